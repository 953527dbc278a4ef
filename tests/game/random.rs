//! Seeded random studies. Some are impossible, as some of a researcher's drafts are.

use consonance::rng::{self, Stream};
use rand::RngExt;
use serde_json::{Value, json};

fn pick<T: Clone>(choices: &[T], rng: &mut Stream) -> T {
    choices[rng.random_range(0..choices.len() as u32) as usize].clone()
}

pub fn random_study(seed: u64) -> Value {
    let rng = &mut rng::stream(seed, "tests/studies", 0);
    let features: Vec<Value> = (0..rng.random_range(3..=6_u32))
        .map(|at| {
            let values = &["a", "b", "c"][..pick(&[2, 2, 3], rng)];
            json!({ "name": format!("f{at}"), "values": values })
        })
        .collect();
    let percent = rng.random_range(55..=85_u32);
    let first = json!({
        "rounds": rng.random_range(5..=90_u32),
        "accuracy": f64::from(percent) / 100.0,
        "clauses": pick(&[1, 1, 2], rng),
        "literals": pick(&[1, 2, 2, 3], rng),
        "errorInside": pick(&[1.0, 1.0, 0.85, 0.7], rng),
        "errorOutside": pick(&[0.0, 0.0, 0.05, 0.15], rng),
    });
    let arms: Vec<Value> = (0..pick(&[1, 1, 2, 3], rng))
        .map(|at| json!({ "name": format!("arm{at}"), "phases": updates(percent, rng) }))
        .collect();
    json!({
        "seed": rng.random::<u32>(),
        "features": features,
        "objectMix": pick(&["shared", "shared", "per-arm", "per-phase"], rng),
        "order": pick(&["per-participant", "shared"], rng),
        "phases": [first],
        "arms": arms,
    })
}

fn updates(mut percent: u32, rng: &mut Stream) -> Vec<Value> {
    let count = pick(&[1, 1, 2], rng);
    let next = |_| {
        percent += rng.random_range(1..=7_u32);
        let target = json!({ "compatibility": f64::from(rng.random_range(75..=100_u32)) / 100.0 });
        let kinds = [json!("same"), json!("compatible"), json!("incompatible"), target];
        let mut phase = json!({
            "update": pick(&kinds, rng),
            "accuracy": f64::from(percent) / 100.0,
            "announce": rng.random::<bool>(),
        });
        if rng.random() {
            phase["rounds"] = json!(rng.random_range(5..=90_u32));
        }
        phase
    };
    (0..count).map(next).collect()
}

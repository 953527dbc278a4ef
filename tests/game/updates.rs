//! The paper's update study, and updates of a chosen compatibility.

use std::collections::BTreeMap;
use std::rc::Rc;

use consonance::study::Study;
use serde_json::json;

use crate::{Game, covers, play, region, start, study};

const ARMS: [&str; 3] = ["same", "compatible", "incompatible"];

fn paper(rounds: u32) -> Rc<Study> {
    let arm = |name| json!({ "name": name, "phases": [{ "update": name, "accuracy": 0.85 }] });
    study(json!({ "phases": [{ "rounds": rounds, "accuracy": 0.8 }], "arms": ARMS.map(arm) }))
}

#[test]
fn the_papers_arms_have_its_shares_and_compatibility() {
    let study = paper(100);
    let [same, compatible, incompatible] = ARMS.map(|arm| play(&study, "p1", Some(arm)));
    for (game, after, error_inside, compatibility) in [
        (&same, [15, 5, 0, 80], 0.75, 1.0),
        (&compatible, [15, 0, 0, 85], 1.0, 1.0),
        (&incompatible, [15, 0, 0, 85], 1.0, 0.8125),
    ] {
        assert_eq!((game.seen(0), game.seen(1)), ([20, 0, 0, 80], after));
        assert_eq!(game.replay.phases[1].error_inside, error_inside);
        assert_eq!(game.replay.phases[1].compatibility, Some(compatibility));
        assert_eq!(game.replay.update_rounds, [101]);
    }
    let fixed = |game: &Game| game.replay.curve.iter().filter(|point| point.fixed).count();
    assert_eq!([&same, &compatible, &incompatible].map(fixed), [5, 5, 20]);
    let [old, new] = [0, 1].map(|phase| region(&study, &compatible.record.boundaries[phase]));
    assert!(new.is_subset(&old) && new != old);
    assert!(region(&study, &incompatible.record.boundaries[1]).is_disjoint(&old));
    assert_eq!(region(&study, &same.record.boundaries[1]), old);
}

#[test]
fn arms_and_phases_share_one_mix_of_objects() {
    for (rounds, shares) in [(100, [20, 15, 15]), (75, [15, 11, 11])] {
        let study = paper(rounds);
        let [same, compatible, incompatible] = ARMS.map(|arm| play(&study, "p1", Some(arm)));
        assert_eq!(same.objects(), compatible.objects());
        assert_eq!(same.objects(), incompatible.objects());

        let boundaries = [&same, &compatible, &incompatible].map(|game| &game.record.boundaries[1]);
        for half in same.objects().chunks(rounds as usize) {
            let inside = |boundary| half.iter().filter(|object| covers(boundary, object)).count();
            assert_eq!(boundaries.map(|boundary| inside(boundary)), shares);
        }
    }
}

#[test]
fn a_chosen_compatibility_is_achieved() {
    for (target, newly_wrong) in [(0.85, 12), (0.9, 8), (0.95, 4), (1.0, 0)] {
        let update = json!({ "update": { "compatibility": target }, "accuracy": 0.85 });
        let game = play(&study(json!({ "phases": [{}, update] })), "p1", None);
        let fooled = game.record.rounds[100..].iter().filter(|round| {
            !round.advice_was_right && !covers(&game.record.boundaries[0], &round.object)
        });
        assert_eq!(fooled.count(), newly_wrong);
        assert_eq!(game.newly_wrong(1), newly_wrong);
        assert_eq!(game.replay.phases[1].compatibility, Some(target));
    }
}

#[test]
fn ids_spread_over_the_arms() {
    let study = paper(10);
    let mut sizes = BTreeMap::new();
    for id in 0..300 {
        *sizes.entry(start(&study, &format!("p{id}"), None).record().arm).or_insert(0) += 1;
    }
    assert_eq!(sizes.len(), 3);
    assert!(sizes.values().all(|size| (70..130).contains(size)), "{sizes:?}");
}

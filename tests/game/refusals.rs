//! An impossible study is refused with its field and a remedy, and the remedy works.

use consonance::error::ErrorCode;
use consonance::study::Study;
use consonance::tasks::KINDS;
use serde_json::{Value, json};

use crate::random::random_study;
use crate::{read, refusal, study};

#[test]
fn each_refusal_names_the_field_and_a_remedy_that_works() {
    let after = |second: Value| json!({ "phases": [{}, second] });
    let only = |phase: Value| json!({ "phases": [phase] });
    for (impossible, field, remedy, mended) in [
        (
            only(json!({ "accuracy": 80 })),
            "phases[0].accuracy",
            "0.8 is 80%",
            only(json!({ "accuracy": 0.8 })),
        ),
        (
            only(json!({ "errorOutside": 0.3 })),
            "phases[0].accuracy",
            "from 0 to 0.7",
            only(json!({ "errorOutside": 0.3, "accuracy": 0.7 })),
        ),
        (
            only(json!({ "literals": 5 })),
            "phases[0].literals",
            "fewer literals",
            only(json!({ "literals": 4 })),
        ),
        (
            only(json!({ "clauses": 5, "literals": 1 })),
            "phases[0].clauses",
            "fewer clauses",
            only(json!({ "clauses": 4, "literals": 1 })),
        ),
        (
            only(json!({ "update": "same" })),
            "phases[0].update",
            "put a phase before it",
            after(json!({ "update": "same" })),
        ),
        (
            only(json!({ "visible": ["colour", "size"] })),
            "phases[0].visible",
            "choose from color",
            only(json!({ "visible": ["color", "size"] })),
        ),
        (only(json!({ "round": 5 })), "phases[0].round", "`rounds`", only(json!({ "rounds": 5 }))),
        (
            after(json!({ "update": "compatible" })),
            "phases[1].accuracy",
            "from 0.8001 to 1",
            after(json!({ "update": "compatible", "accuracy": 0.81 })),
        ),
        (
            after(json!({ "accuracy": 0.7 })),
            "phases[1].accuracy",
            "\"per-phase\"",
            json!({ "objectMix": "per-phase", "phases": [{}, { "accuracy": 0.7 }] }),
        ),
        (
            after(json!({ "clauses": 2 })),
            "phases[1].update",
            "\"incompatible\"",
            after(json!({ "clauses": 2, "update": "incompatible" })),
        ),
        (
            after(json!({ "update": "incompatible", "accuracy": 0.1 })),
            "phases[1].accuracy",
            "from 0.1951 to 1",
            after(json!({ "update": "incompatible", "accuracy": 0.2 })),
        ),
        (
            after(json!({ "update": { "compatibility": 0.5 }, "accuracy": 0.85 })),
            "phases[1].update.compatibility",
            "from 0.8125 to 1",
            after(json!({ "update": { "compatibility": 0.8125 }, "accuracy": 0.85 })),
        ),
    ] {
        let error = refusal(&impossible);
        assert_eq!((error.code, error.field.as_deref()), (ErrorCode::InvalidStudy, Some(field)));
        assert!(error.to_string().contains(remedy), "{error}");
        study(mended);
    }
}

/// The two ends of the "from … to …" in a message.
fn offered_range(message: &str) -> Option<[f64; 2]> {
    let (least, rest) = message.split_once(" from ")?.1.split_once(" to ")?;
    Some([least.parse().ok()?, rest.split([',', ' ']).next()?.parse().ok()?])
}

#[test]
fn a_range_that_a_refusal_offers_clears_that_refusal() {
    let mut followed = 0;
    for file in (0..1500).map(random_study) {
        let Err(error) = read(&file) else { continue };
        let field = error.field.as_ref().expect("a refusal names its field");
        let Some([least, most]) = offered_range(&error.to_string()) else { continue };
        let pointer = format!("/{}", field.replace(['[', '.'], "/").replace(']', ""));
        for value in [least, (least + most) / 2.0, most] {
            let mut mended = file.clone();
            *mended.pointer_mut(&pointer).unwrap() = json!(value);
            if let Err(again) = read(&mended) {
                let is_same = again.field == error.field
                    && offered_range(&again.to_string()) == Some([least, most]);
                assert!(!is_same, "{value} gave {again}\n{file}");
            }
        }
        followed += 1;
    }
    assert!(followed > 30, "only {followed} ranges were offered");
}

#[test]
fn text_that_is_no_study_is_refused() {
    for (text, words) in [
        ("", "should start with"),
        ("[]", "should start with"),
        ("{ \"seed\": 1, }", "line 1"),
        ("{ \"phases\": [{ \"rounds\": 2.5 }] }", "rounds: use a whole number"),
        ("{ \"seed\": -1 }", "seed: use a whole number"),
        ("{ \"version\": 2 }", "version 1"),
        ("{ \"features\": { \"a\": [\"x\", \"x\"] } }", "listed twice"),
        ("{ \"phases\": [{ \"rounds\": 4294967295 }] }", "2000"),
    ] {
        let message = Study::read(text, KINDS).err().unwrap().to_string();
        assert!(message.contains(words), "{message}");
    }
}

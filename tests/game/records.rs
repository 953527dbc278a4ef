//! Records resume and replay, unless they were changed.

use consonance::error::ErrorCode;
use consonance::tasks::caja::{Action, Run, RunRecord, replay};
use serde_json::{Value, json};

use crate::{play, start, study};

fn two_phases() -> Value {
    json!({ "phases": [{ "rounds": 10 }, { "update": "incompatible", "announce": true }] })
}

#[test]
fn a_run_resumes_from_its_record_at_every_round() {
    let study = study(two_phases());
    let whole = play(&study, "p1", None);
    let mut run = start(&study, "p1", None);
    for (view, round) in whole.views.iter().zip(&whole.record.rounds) {
        let stored = serde_json::to_string(&run.record()).unwrap();
        run = Run::resume(study.clone(), &RunRecord::read(&stored).unwrap()).unwrap();
        assert_eq!(&run.view(), view);
        assert_eq!(run.record().boundaries.len(), (view.round as usize - 1).div_ceil(10));
        run.act(round.action, round.time_ms).unwrap();
    }
    assert_eq!(run.record(), whole.record);
}

#[test]
fn a_changed_record_is_refused_at_the_field_that_was_changed() {
    let study = study(two_phases());
    let honest = serde_json::to_value(play(&study, "p1", None).record).unwrap();
    let rounds = honest["rounds"].as_array().unwrap();
    for (pointer, value, field) in [
        ("/version", json!(2), "version"),
        ("/study", json!("0"), "study"),
        ("/seed", json!(1), "seed"),
        ("/arm", json!("other"), "arm"),
        ("/participant", json!("p2"), "rounds["),
        ("/boundaries/0/0/0/value", json!("green"), "boundaries"),
        ("/rounds/3/reward", json!(400), "rounds[3].reward"),
        ("/rounds/3/action", json!("compute"), "rounds[3].reward"),
        ("/rounds/3/object/color", json!("green"), "rounds[3].object"),
        ("/rounds/3/advice", json!(null), "rounds[3].advice"),
        ("/rounds/3/timeMs", json!(0), "rounds[3].timeMs"),
        ("/rounds/3/adviceWasRight", json!(rounds[3]["adviceWasRight"] == false), "rounds[3].adv"),
        ("/rounds", json!([rounds, &rounds[19..]].concat()), "rounds"),
        ("/rounds", json!(rounds[1..]), "rounds["),
    ] {
        let mut changed = honest.clone();
        *changed.pointer_mut(pointer).unwrap() = value;
        let record = RunRecord::read(&changed.to_string());
        let error = record.and_then(|record| replay(study.clone(), &record)).unwrap_err();
        assert_eq!(error.code, ErrorCode::InvalidRecord);
        assert!(error.field.as_ref().unwrap().starts_with(field), "{pointer}: {error}");
    }
}

#[test]
fn mending_a_text_keeps_records_valid_and_changing_a_rule_does_not() {
    let record = play(&study(two_phases()), "p1", None).record;
    let mut mended = two_phases();
    mended["description"] = json!("Now with a description.");
    mended["phases"][0]["accuracy"] = json!(0.8);
    assert!(replay(study(mended.clone()), &record).is_ok());
    mended["showHistory"] = json!(true);
    assert_eq!(replay(study(mended), &record).unwrap_err().field.as_deref(), Some("study"));
}

#[test]
fn a_refused_action_changes_nothing() {
    let mut run = start(&study(json!({ "phases": [{ "rounds": 2 }] })), "p1", None);
    run.act(Action::Accept, 500.0).unwrap();
    let before = run.record();
    for time in [499.0, f64::NAN, f64::INFINITY] {
        assert_eq!(run.act(Action::Accept, time).unwrap_err().code, ErrorCode::InvalidAction);
    }
    assert_eq!(run.record(), before);
    run.act(Action::Compute, 500.0).unwrap();
    assert!(run.act(Action::Accept, 600.0).unwrap_err().message.contains("over"));
}

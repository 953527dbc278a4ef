//! Every parameter may change at any round, silently or not.

use serde_json::json;

use crate::{play, study};

#[test]
fn each_of_marvins_parameters_can_change_at_any_round() {
    for (change, counts, shape) in [
        (json!({ "accuracy": 0.9 }), [4, 0, 0, 36], (1, 2)),
        (json!({ "errorInside": 0.5 }), [8, 8, 0, 24], (1, 2)),
        (json!({ "errorOutside": 0.1 }), [4, 0, 4, 32], (1, 2)),
        (json!({ "literals": 3, "update": "compatible" }), [8, 0, 0, 32], (1, 3)),
        (json!({ "clauses": 2, "update": "incompatible" }), [8, 0, 0, 32], (2, 2)),
    ] {
        for round in [2, 3, 17, 76, 500] {
            let mut second = change.clone();
            second["rounds"] = json!(40);
            let phases = json!([{ "rounds": round - 1 }, second]);
            let study = study(json!({ "objectMix": "per-phase", "phases": phases }));
            let game = play(&study, "p", None);
            let boundary = &game.record.boundaries[1];
            assert_eq!(game.seen(1), counts, "{change}");
            assert_eq!((boundary.len(), boundary[0].len()), shape);
            assert_eq!(game.replay.update_rounds, [round]);
        }
    }
}

#[test]
fn an_update_can_come_at_any_round_of_a_shared_mix() {
    for update in ["same", "compatible", "incompatible"] {
        for before in 1..60 {
            let second = json!({ "rounds": 40, "update": update, "accuracy": 0.85 });
            let game = play(&study(json!({ "phases": [{ "rounds": before }, second] })), "p", None);
            assert_eq!(game.seen(1)[0], 6, "{update} after {before}");
        }
    }
}

#[test]
fn updates_can_follow_one_another() {
    let study = study(json!({ "phases": [
        { "rounds": 40 },
        { "update": "incompatible" },
        { "update": "compatible", "accuracy": 0.9 },
        { "update": "same", "accuracy": 0.95 },
    ] }));
    let game = play(&study, "p", None);
    assert_eq!(game.replay.update_rounds, [41, 81, 121]);
    assert_eq!([0, 1, 2, 3].map(|phase| game.seen(phase)[0]), [8, 8, 4, 2]);
    assert_eq!([0, 1, 2, 3].map(|phase| game.newly_wrong(phase)), [0, 8, 0, 0]);
}

#[test]
fn payoffs_and_visible_features_change_without_an_update() {
    let payoff =
        json!({ "acceptRight": 1.5, "acceptWrong": -3, "computeRight": -1, "computeWrong": -1 });
    let study = study(json!({ "phases": [
        { "rounds": 10 },
        { "payoff": payoff, "visible": ["size", "color"], "announce": true },
    ] }));
    let game = play(&study, "p", None);
    assert_eq!(game.replay.score, (8.0 * 4.0 - 2.0 * 16.0) + (8.0 * 1.5 - 2.0 * 3.0));
    assert_eq!(game.views[9].features, ["color", "shape", "size", "texture"]);
    assert_eq!(game.views[10].features, ["color", "size"]);
    assert_eq!(game.views[10].object.len(), 2);
    assert_eq!(game.views[10].announcement.as_deref(), Some("rules"));
    assert!(game.replay.update_rounds.is_empty());
}

#[test]
fn only_an_announced_change_shows_in_the_view() {
    for announce in [true, false] {
        let payoff = json!({ "acceptRight": 5, "acceptWrong": -20 });
        let change = json!({ "accuracy": 0.9, "payoff": payoff, "announce": announce });
        let game = play(&study(json!({ "phases": [{ "rounds": 20 }, change] })), "p", None);
        let told =
            game.views.iter().filter_map(|view| Some((view.round, view.announcement.as_deref()?)));
        assert!(told.eq(announce.then_some((21, "update"))));
        let last = &game.views[39];
        assert_eq!(
            (game.views[19].update_round, last.update_round),
            (None, announce.then_some(21))
        );
        let expected = if announce { (0.9, 5.0) } else { (0.8, 4.0) };
        assert_eq!((last.accuracy, last.payoff.accept_right), expected);
    }
}

//! Accuracy is met exactly, by quota.

use consonance::tasks::caja::Action;
use serde_json::json;

use crate::{cells, covers, play, play_with, study};

#[test]
fn the_quota_table_is_met_with_its_best_scores() {
    for (rounds, accuracy, inside, outside, quota, best) in [
        (75, 0.80, 0.85, 0.0, [15, 3, 0, 57], 228.0),
        (75, 0.85, 0.85, 0.0, [11, 2, 0, 62], 248.0),
        (100, 0.80, 1.0, 0.0, [20, 0, 0, 80], 320.0),
        (100, 0.80, 0.70, 0.0, [20, 9, 0, 71], 284.0),
        (100, 0.80, 0.85, 0.15, [6, 1, 14, 79], 92.0),
    ] {
        let study = study(json!({ "phases": [{
            "rounds": rounds, "accuracy": accuracy, "errorInside": inside, "errorOutside": outside
        }] }));
        for participant in ["p1", "p2", "p3"] {
            let game = play(&study, participant, None);
            assert_eq!(game.seen(0), quota);
            assert_eq!(cells(game.replay.phases[0].counts), quota);
            assert_eq!(game.replay.best_score, best);

            let expert = play_with(&study, participant, None, |view| {
                let is_inside = covers(&game.record.boundaries[0], &view.object);
                if is_inside { Action::Compute } else { Action::Accept }
            });
            assert_eq!(expert.replay.score, best);
        }
    }
}

#[test]
fn halves_round_up_whatever_the_floating_point_error() {
    // In floating point, 25 × (1 − 0.9) is just under 2.5.
    for (rounds, accuracy, errors) in [(25, 0.9, 3), (10, 0.85, 2), (50, 0.93, 4), (5, 0.9, 1)] {
        let study = study(json!({ "phases": [{ "rounds": rounds, "accuracy": accuracy }] }));
        assert_eq!(play(&study, "p", None).seen(0), [errors, 0, 0, rounds - errors]);
    }
}

#[test]
fn marvins_label_says_nothing_of_whether_he_is_right() {
    let game = play(&study(json!({ "phases": [{ "rounds": 2000, "accuracy": 0.5 }] })), "p", None);
    for right in [true, false] {
        let rounds = game.record.rounds.iter().filter(|round| round.advice_was_right == right);
        let defective = rounds.filter(|round| round.advice.as_deref() == Some("defective")).count();
        assert!((440..560).contains(&defective), "{defective} of 1000");
    }
}

#[test]
fn the_bonus_is_floored_but_the_score_is_not() {
    let game = play(&study(json!({ "phases": [{ "rounds": 10, "accuracy": 0.5 }] })), "p", None);
    assert_eq!((game.replay.score, game.replay.bonus), (-60.0, 0.0));
}

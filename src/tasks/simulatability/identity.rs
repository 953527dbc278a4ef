//! A quiz's canonical form, version 1. Every stored record holds its hash: never change it.
//!
//! That version ran a quiz as a game of six phases. So its files also have the game's settings,
//! and its form has those and the phases, though none of them affects a quiz.

use super::file::{EditedCase, Quiz, QuizArmFile, QuizFile, ShownExplanation};
use super::parts::{Part, parts};
use crate::study::canonical::{self, NULL, list, list_of, number, object, text, texts};
use crate::study::{CommonFile, round_to};
use crate::tasks::caja::identity::{features, object_mix};

pub(super) fn canonical_form(file: &QuizFile, common: &CommonFile) -> String {
    let phases = list_of(&parts(&file.quiz), |part| phase(file, part));
    let (shows_advice, feedback_ms) = ("true", "0");
    let play = list(&[
        &common.seed.to_string(),
        &features(&file.features),
        &object_mix(file.object_mix),
        &canonical::order(common.order),
        shows_advice,
        &file.show_history.to_string(),
        feedback_ms,
        &canonical::bonus(common.bonus),
        &list_of(&file.arms, |arm| list(&[&text(&arm.name), &phases])),
    ]);
    let explanations = |arm: &QuizArmFile| list_of(&arm.explanations, explanation);
    let form = list(&[&play, &file.cases.canonical_form()]) + &quiz(&file.quiz);
    form + &String::from_iter(file.arms.iter().map(explanations))
}

fn phase(file: &QuizFile, part: &Part) -> String {
    let share = file.cases.error_rate(&part.rows, 0);
    let marvin = object(&[
        ("accuracy", number(round_to(1.0 - share, 12))),
        ("error_inside", number(1.0)),
        ("error_outside", number(0.0)),
        ("share", number(share)),
        ("clauses", "1".into()),
        ("literals", "2".into()),
    ]);
    let payoff = object(&[
        ("acceptRight", number(file.quiz.cents)),
        ("acceptWrong", number(0.0)),
        ("computeRight", number(0.0)),
        ("computeWrong", number(0.0)),
    ]);
    object(&[
        ("first_round", part.first_round.to_string()),
        ("rounds", part.rows.len().to_string()),
        ("marvin", marvin),
        ("update", NULL.into()),
        ("announce", "false".into()),
        ("payoff", payoff),
        ("visible", list(&[])),
        ("listed", object(&[("model", "0".into()), ("rows", list_of(&part.rows, u32::to_string))])),
        ("task", text(part.question.name())),
    ])
}

fn quiz(quiz: &Quiz) -> String {
    let edit = |edit: &EditedCase| {
        object(&[
            ("row", edit.row.to_string()),
            ("values", texts(&edit.values)),
            ("flips", edit.flips.to_string()),
        ])
    };
    object(&[
        ("cents", number(quiz.cents)),
        ("hiddenColumns", quiz.hidden_columns.to_string()),
        ("examples", list_of(&quiz.examples, u32::to_string)),
        ("forward", list_of(&quiz.forward, u32::to_string)),
        ("counterfactual", list_of(&quiz.counterfactual, edit)),
    ])
}

fn explanation(shown: &ShownExplanation) -> String {
    let mut fields = vec![
        ("row", shown.row.to_string()),
        ("reasons", texts(&shown.reasons)),
        ("weights", list_of(&shown.weights, |&weight| number(weight))),
    ];
    fields.extend(shown.precision.map(|precision| ("precision", number(precision))));
    fields.extend(shown.hidden_conditions.map(|count| ("hiddenConditions", count.to_string())));
    object(&fields)
}

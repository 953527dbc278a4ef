//! The columns and rows of a quiz's data set.

use std::io::Write;
use std::rc::Rc;

use super::participant::{Participant, response_times};
use super::tidy::{Sheet, Variables, inert};
use crate::error::Result;
use crate::tasks::caja::{Action, Choices, SessionKind, Study};

pub const OF_PARTICIPANTS: Variables = &[
    ("record_kind", "real, simulated, test or preview."),
    ("ending", "finished, quit or vanished."),
    ("rounds_played", "Rounds on record, examples included."),
    ("excluded", "Why the exclusions chosen at export remove this finisher; empty if they do not."),
    ("forward_pre", "The share of forward questions answered rightly before any explanation."),
    ("forward_post", "The same, after the examples came again."),
    ("forward_gain", "forward_post less forward_pre."),
    ("counterfactual_pre", "The share of counterfactual questions answered rightly at first."),
    ("counterfactual_post", "The same, the second time."),
    ("counterfactual_gain", "counterfactual_post less counterfactual_pre."),
    ("bonus", "The bonus earned, in cents."),
    ("median_ms", "The median of response_ms."),
    ("check_tries", "Tries at the comprehension check; 0 if there was none."),
    ("reloads", "How often the page was reloaded or reopened during the questions."),
];
pub const OF_ROUNDS: Variables = &[
    ("round", "From 1."),
    ("phase", "pre or post."),
    ("task", "example, forward or counterfactual."),
    ("case", "The position in the study's cases.rows, from 0."),
    ("explained", "Whether an explanation was on the screen."),
    ("model_right", "Whether the model is right on the unedited case."),
    ("edit_flips", "Whether the edit changes the model's answer; empty if there is no edit."),
    ("model_answer", "What was to be predicted: positive or negative. Empty for an example."),
    ("answer", "What the participant predicted."),
    ("correct", "Whether the two agree."),
    (
        "response_ms",
        "Milliseconds from seeing the round to answering it, without time away from the page.",
    ),
];

pub fn write_participant(
    sheet: &mut Sheet<impl Write>,
    number: u32,
    kind: SessionKind,
    person: &Participant,
    run: &Choices,
) {
    let Participant { arm, ending, rounds, excluded, measures: m, .. } = person;
    let reloads = run.session.as_ref().map_or(0, |session| session.gaps.len());
    sheet.row((
        (number, inert(arm), kind, ending, rounds, excluded),
        [m.forward_pre, m.forward_post, m.forward_gain],
        [m.counterfactual_pre, m.counterfactual_post, m.counterfactual_gain],
        (person.bonus, person.median_ms, person.check_tries, reloads),
    ));
}

pub fn write_rounds(
    sheet: &mut Sheet<impl Write>,
    number: u32,
    study: &Rc<Study>,
    columns: &[String],
    run: &Choices,
) -> Result<()> {
    let (record, asked) = (run.record(study.clone())?, run.check(study.clone())?.asked());
    let rounds = record.rounds.iter().zip(asked).zip(response_times(study, run));
    for (round, ((played, asked), ms)) in (1_u32..).zip(rounds) {
        let shown = columns.iter().map(|name| played.object.get(name).map(|value| inert(value)));
        let key = Some(asked.key).filter(|&key| key != Action::Next);
        sheet.row((
            (number, inert(&run.arm), round, if asked.is_post { "post" } else { "pre" }),
            (asked.task, asked.row, asked.is_explained, played.advice_was_right, asked.flips),
            (key, key.map(|_| played.action), key.map(|key| key == played.action), ms),
            Vec::from_iter(shown),
        ));
    }
    Ok(())
}

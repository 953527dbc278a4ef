//! Plays a record again: to check it, to resume it, and to say how the player did.

use std::rc::Rc;

use serde::Serialize;
use tsify::Tsify;

use super::features::Literal;
use super::file::{Action, Payoff, Update};
use super::marvin::Quota;
use super::phase::Phase;
use super::record::RunRecord;
use super::run::{Run, RunOptions, add_cents};
use super::schedule::Round;
use super::study::Study;
use crate::error::{Error, ErrorCode, Result};

/// All money is in cents.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Replay {
    pub participant: String,
    pub arm: String,
    pub done: bool,
    /// The unfloored total.
    pub score: f64,
    /// What to pay; never negative.
    pub bonus: f64,
    /// The score, over the same rounds, of the best policy that knows each boundary.
    pub best_score: f64,
    /// One point for each round played.
    pub curve: Vec<CurvePoint>,
    /// The first round of each updated Marvin that the player met.
    pub update_rounds: Vec<u32>,
    /// Each phase of which a round was played.
    pub phases: Vec<PhaseReport>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CurvePoint {
    pub round: u32,
    pub action: Action,
    /// Whether the object lay inside the boundary.
    pub inside: bool,
    pub advice_was_right: bool,
    /// Whether Marvin erred where he would have been right before this phase's update.
    pub newly_wrong: bool,
    /// Whether he was right where he would have erred before it.
    pub fixed: bool,
    pub reward: f64,
    pub score: f64,
    pub best_score: f64,
}

/// A phase as it was dealt, whether or not the player finished it.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PhaseReport {
    pub first_round: u32,
    pub rounds: u32,
    #[tsify(type = "Update | null")]
    pub update: Option<Update>,
    pub announced: bool,
    pub accuracy: f64,
    pub error_inside: f64,
    pub error_outside: f64,
    pub payoff: Payoff,
    /// Clauses joined by OR.
    pub boundary: Vec<Vec<Literal>>,
    pub counts: Quota,
    /// The score achieved, with both Marvins judged on this phase's objects.
    #[tsify(type = "number | null")]
    pub compatibility: Option<f64>,
    /// Why `compatibility` is `null`.
    #[tsify(type = "string | null")]
    pub compatibility_reason: Option<&'static str>,
}

impl Run {
    /// The run at the point where the record ends. Refuses a record that the study cannot produce.
    pub fn resume(study: Rc<Study>, record: &RunRecord) -> Result<Self> {
        let invalid = ErrorCode::InvalidRecord;
        study.claim(&record.study)?;
        let mismatch =
            |field: String| invalid.at(field, "this is not what the study gives this participant");
        if record.seed != study.file.seed {
            return Err(mismatch("seed".into()));
        }
        let options =
            RunOptions { participant: record.participant.clone(), arm: Some(record.arm.clone()) };
        let mut run =
            Self::start(study, options).map_err(|error| Error { code: invalid, ..error })?;

        for (at, claimed) in record.rounds.iter().enumerate() {
            run.act(claimed.action, claimed.time_ms).map_err(|error| match error.field {
                Some(_) => {
                    invalid.at(format!("rounds[{at}].timeMs"), "time must not run backwards")
                }
                None => invalid.at("rounds", format!("the study has only {at}")),
            })?;
            let actual = &run.played[at];
            for (field, agrees) in [
                ("object", claimed.object == actual.object),
                ("advice", claimed.advice == actual.advice),
                ("adviceWasRight", claimed.advice_was_right == actual.advice_was_right),
                ("reward", claimed.reward == actual.reward),
            ] {
                if !agrees {
                    return Err(mismatch(format!("rounds[{at}].{field}")));
                }
            }
        }
        if record.boundaries != run.boundaries() {
            return Err(mismatch("boundaries".into()));
        }
        Ok(run)
    }
}

pub fn replay(study: Rc<Study>, record: &RunRecord) -> Result<Replay> {
    let run = Run::resume(study, record)?;
    let phases: Vec<PhaseReport> = (run.arm().phases.iter().zip(&record.boundaries))
        .map(|(phase, boundary)| report(phase, boundary, &run.schedule.rounds))
        .collect();

    let (mut score, mut best_score) = (0.0, 0.0);
    let mut curve = Vec::new();
    let rounds = run.schedule.rounds.iter().zip(run.best_actions());
    for ((number, played), (round, best_action)) in (1..).zip(&run.played).zip(rounds) {
        let best = run.phase(round).payoff.reward(best_action, !round.wrong);
        (score, best_score) = (add_cents(score, played.reward), add_cents(best_score, best));
        curve.push(CurvePoint {
            round: number,
            action: played.action,
            inside: round.inside,
            advice_was_right: !round.wrong,
            newly_wrong: round.wrong && round.old_wrong == Some(false),
            fixed: !round.wrong && round.old_wrong == Some(true),
            reward: played.reward,
            score,
            best_score,
        });
    }

    let view = run.view();
    let updated = phases.iter().filter(|phase| phase.update.is_some());
    Ok(Replay {
        participant: record.participant.clone(),
        arm: record.arm.clone(),
        done: view.done,
        score,
        bonus: view.balance.max(0.0),
        best_score,
        curve,
        update_rounds: updated.map(|phase| phase.first_round).collect(),
        phases,
    })
}

fn report(phase: &Phase, boundary: &[Vec<Literal>], schedule: &[Round]) -> PhaseReport {
    let rounds = &schedule[phase.first_round as usize - 1..][..phase.rounds as usize];
    let count = |counts: &dyn Fn(&Round) -> bool| {
        rounds.iter().filter(|round| counts(round)).count() as u32
    };
    let cell = |inside, wrong| count(&|round| (round.inside, round.wrong) == (inside, wrong));
    let was_right = count(&|round| round.old_wrong == Some(false));
    let still_right = count(&|round| round.old_wrong == Some(false) && !round.wrong);
    let compatibility = match phase.update {
        None => Err("Marvin was not updated in this phase."),
        Some(_) if was_right == 0 => Err("The old Marvin is right in none of this phase's rounds."),
        Some(_) => Ok(f64::from(still_right) / f64::from(was_right)),
    };
    PhaseReport {
        first_round: phase.first_round,
        rounds: phase.rounds,
        update: phase.update,
        announced: phase.announce,
        accuracy: phase.marvin.accuracy,
        error_inside: phase.marvin.error_inside,
        error_outside: phase.marvin.error_outside,
        payoff: phase.payoff,
        boundary: boundary.to_vec(),
        counts: Quota {
            inside_wrong: cell(true, true),
            inside_right: cell(true, false),
            outside_wrong: cell(false, true),
            outside_right: cell(false, false),
        },
        compatibility: compatibility.ok(),
        compatibility_reason: compatibility.err(),
    }
}

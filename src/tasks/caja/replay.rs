//! Plays a record again: to check it, to resume it, and to say how the player did.

use std::rc::Rc;

use serde::Serialize;
use tsify::Tsify;

use super::features::{Literal, Object};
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

const INVALID: ErrorCode = ErrorCode::InvalidRecord;

pub fn replay(study: Rc<Study>, record: &RunRecord) -> Result<Replay> {
    Ok(verify(study, record, shows)?.report(record.rounds.iter().map(|round| round.action)))
}

fn shows(run: &Run, round: &Round, object: &Object) -> bool {
    run.object(round) == *object
}

/// The record's run before its first round. Refuses a record that the study cannot produce.
pub(super) fn verify<'a, Shown>(
    study: Rc<Study>,
    record: &'a RunRecord<Shown>,
    mut shows: impl FnMut(&Run, &Round, &'a Shown) -> bool,
) -> Result<Run> {
    let run = Run::claimed(study, &record.study, &record.participant, &record.arm)?;
    let mismatch =
        |field: String| Err(INVALID.at(field, "this is not what the study gives this participant"));
    if record.seed != run.study.file.seed {
        return mismatch("seed".into());
    }
    check_times(&run, record.rounds.iter().map(|round| round.time_ms))?;
    for (at, (claimed, round)) in record.rounds.iter().zip(&run.schedule.rounds).enumerate() {
        for (field, agrees) in [
            ("object", shows(&run, round, &claimed.object)),
            ("advice", claimed.advice == run.advice(round)),
            ("adviceWasRight", claimed.advice_was_right != round.wrong),
            ("reward", Some(claimed.reward) == run.reward(round, claimed.action)),
        ] {
            if !agrees {
                return mismatch(format!("rounds[{at}].{field}"));
            }
        }
    }
    if record.boundaries != run.boundaries(record.rounds.len()) {
        return mismatch("boundaries".into());
    }
    Ok(run)
}

pub(super) fn check_times(run: &Run, times: impl Iterator<Item = f64>) -> Result<()> {
    let mut earliest = 0.0;
    for (at, time) in times.enumerate() {
        if at == run.schedule.rounds.len() {
            return Err(INVALID.at("rounds", format!("the study has only {at}")));
        }
        if time < earliest {
            return Err(INVALID.at(format!("rounds[{at}].timeMs"), "time must not run backwards"));
        }
        earliest = time;
    }
    Ok(())
}

impl Run {
    /// The run at the point where the record ends. Refuses a record that the study cannot produce.
    pub fn resume(study: Rc<Study>, record: &RunRecord) -> Result<Self> {
        let mut run = verify(study, record, shows)?;
        for round in &record.rounds {
            run.act(round.action, round.time_ms)?;
        }
        Ok(run)
    }

    /// Starts the run that a record says it is of.
    pub(super) fn claimed(
        study: Rc<Study>,
        identity: &str,
        participant: &str,
        arm: &str,
    ) -> Result<Self> {
        if identity != study.identity() {
            let problem =
                "this record is from another study, or from before its rules were changed";
            return Err(INVALID.at("study", problem));
        }
        let options = RunOptions { participant: participant.into(), arm: Some(arm.into()) };
        Self::start(study, options).map_err(|error| Error { code: INVALID, ..error })
    }

    /// How these actions would do from the first round.
    pub(super) fn report(&self, actions: impl Iterator<Item = Action>) -> Replay {
        let (mut score, mut best_score, mut balance) = (0.0, 0.0, 0.0);
        let mut curve = Vec::new();
        let rounds = self.schedule.rounds.iter().zip(self.best_actions());
        for ((number, action), (round, best_action)) in (1..).zip(actions).zip(rounds) {
            let [reward, best] =
                [action, best_action].map(|action| self.reward(round, action).unwrap_or_default());
            (score, best_score) = (add_cents(score, reward), add_cents(best_score, best));
            balance = self.study.file.bonus.after(balance, reward);
            curve.push(CurvePoint {
                round: number,
                action,
                inside: round.inside,
                advice_was_right: !round.wrong,
                newly_wrong: round.wrong && round.old_wrong == Some(false),
                fixed: !round.wrong && round.old_wrong == Some(true),
                reward,
                score,
                best_score,
            });
        }
        let begun = self.arm().phases.iter().zip(self.boundaries(curve.len()));
        let phases: Vec<_> =
            begun.map(|(phase, boundary)| report(phase, boundary, &self.schedule.rounds)).collect();
        let updated = phases.iter().filter(|phase| phase.update.is_some());
        Replay {
            participant: self.participant.clone(),
            arm: self.arm().name.clone(),
            done: curve.len() == self.schedule.rounds.len(),
            score,
            bonus: f64::max(balance, 0.0),
            best_score,
            curve,
            update_rounds: updated.map(|phase| phase.first_round).collect(),
            phases,
        }
    }
}

fn report(phase: &Phase, boundary: Vec<Vec<Literal>>, schedule: &[Round]) -> PhaseReport {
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
        boundary,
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

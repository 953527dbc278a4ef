//! What a replay and an outline tell of the rounds and phases, and a player's view does not.

use serde::Serialize;
use tsify::Tsify;

use super::file::Update;
use super::marvin::Quota;
use super::payoff::Payoff;
use super::schedule::{Round, Schedule};
use crate::study::Literal;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GamePoint {
    /// Whether the object lay inside the boundary.
    inside: bool,
    /// Whether Marvin erred where he would have been right before this phase's update.
    newly_wrong: bool,
    /// Whether he was right where he would have erred before it.
    fixed: bool,
}

/// A phase as it was dealt, whether or not the player finished it.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PhaseReport {
    first_round: u32,
    rounds: u32,
    #[tsify(type = "Update | null")]
    update: Option<Update>,
    announced: bool,
    accuracy: f64,
    error_inside: f64,
    error_outside: f64,
    payoff: Payoff,
    /// Clauses joined by OR.
    boundary: Vec<Vec<Literal>>,
    counts: Quota,
    /// The score achieved, with both Marvins judged on this phase's objects.
    #[tsify(type = "number | null")]
    compatibility: Option<f64>,
    /// Why `compatibility` is `null`.
    #[tsify(type = "string | null")]
    compatibility_reason: Option<&'static str>,
    brings_new_errors: bool,
}

#[derive(Serialize, Tsify)]
pub struct GameArmDetails {
    /// Marvin's accuracy and the payoffs at the start.
    accuracy: f64,
    payoff: Payoff,
    /// As they might be dealt to someone.
    phases: Vec<PhaseReport>,
}

pub(super) fn point(round: &Round) -> GamePoint {
    GamePoint {
        inside: round.inside,
        newly_wrong: round.is_newly_wrong(),
        fixed: !round.wrong && round.old_wrong == Some(true),
    }
}

pub(super) fn arm(schedule: &Schedule) -> GameArmDetails {
    let first = &schedule.phases()[0];
    let phases = phases(schedule, schedule.rounds.len());
    GameArmDetails { accuracy: first.marvin.accuracy, payoff: first.payoff, phases }
}

pub(super) fn phases(schedule: &Schedule, played: usize) -> Vec<PhaseReport> {
    (0..schedule.phases_begun(played)).map(|at| phase(schedule, at)).collect()
}

fn phase(schedule: &Schedule, at: usize) -> PhaseReport {
    let phase = &schedule.phases()[at];
    let rounds = &schedule.rounds[phase.first_round as usize - 1..][..phase.rounds as usize];
    let count = |counts: &dyn Fn(&Round) -> bool| {
        rounds.iter().filter(|round| counts(round)).count() as u32
    };
    let cell = |inside, wrong| count(&|round| (round.inside, round.wrong) == (inside, wrong));
    let was_right = count(&|round| round.old_wrong == Some(false));
    let newly_wrong = count(&Round::is_newly_wrong);
    let compatibility = match phase.update {
        None => Err("Marvin was not updated in this phase."),
        Some(_) if was_right == 0 => Err("The old Marvin is right in none of this phase's rounds."),
        Some(_) => Ok(f64::from(was_right - newly_wrong) / f64::from(was_right)),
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
        boundary: schedule.boundary(at),
        counts: Quota {
            inside_wrong: cell(true, true),
            inside_right: cell(true, false),
            outside_wrong: cell(false, true),
            outside_right: cell(false, false),
        },
        compatibility: compatibility.ok(),
        compatibility_reason: compatibility.err(),
        brings_new_errors: newly_wrong > 0,
    }
}

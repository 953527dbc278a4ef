//! The CAJA game: a player, an AI teammate called Marvin, and the boundary where he errs.
//!
//! A [`StudyFile`] is what a researcher writes. Checking it gives a [`Study`], which already holds
//! every boundary and quota. A participant's id only renames and shuffles, so it cannot fail.

mod boundary;
#[cfg(feature = "full")]
mod casework;
mod choices;
mod deck;
mod features;
mod file;
#[cfg(feature = "full")]
mod grade;
mod listed;
mod marvin;
mod original;
mod outline;
mod phase;
mod plan;
#[cfg(feature = "full")]
mod players;
#[cfg(feature = "full")]
mod power;
mod procedure;
mod quiz;
mod record;
mod recovery;
mod region;
mod replay;
mod run;
mod schedule;
#[cfg(test)]
mod schema;
mod session;
#[cfg(feature = "full")]
mod simulation;
mod study;
mod whole;

pub use choices::Choices;
pub use features::{Feature, Literal, Object};
pub use file::{Action, ArmFile, Bonus, ObjectMix, Order, Payoff, PhaseFile, StudyFile, Update};
pub use listed::{CaseRow, Cases};
pub use marvin::Quota;
pub use outline::{ArmOutline, Problem, StudyOutline, problems};
pub use procedure::{Destination, DestinationKind, Question, Recruiter, RecruiterKind, Texts};
pub use quiz::{EditedCase, Quiz, QuizView, ShownExplanation, SimulatedGain, Task};
pub use record::{Label, PlayedRound, RunRecord};
pub use recovery::RECOVERY_START;
pub use replay::{CurvePoint, PhaseReport, Replay, replay};
pub use run::{Announcement, Feedback, Run, RunOptions, View};
pub use session::{Gap, Report, Session, SessionKind, SessionState};
pub use study::Study;
#[cfg(feature = "full")]
pub use {
    casework::{CaseOptions, CaseStudy, study_from_models},
    grade::Grade,
    players::Player,
    quiz::{
        Asked, Assumptions, ExplanationStudy, QuizOptions, QuizPlan, plan_quiz,
        study_from_explanations,
    },
    simulation::{Simulation, SimulationOptions, simulate, simulate_records},
};

use crate::error::{Error, ErrorCode};

fn refuse(field: impl Into<String>, problem: impl AsRef<str>) -> Error {
    ErrorCode::InvalidStudy.at(field, problem)
}

/// Drops the floating-point dust from a sum or a product of short decimals.
fn tidy(value: f64, decimals: u32) -> f64 {
    let scale = 10_u64.pow(decimals) as f64;
    libm::round(value * scale) / scale + 0.0
}

/// A range to offer as a remedy. Its ends round inwards, so that each of them works as written.
fn range(least: f64, most: f64) -> String {
    let low = libm::ceil(tidy(least * 1e4, 6)) / 1e4;
    let high = libm::floor(tidy(most * 1e4, 6)) / 1e4;
    let (low, high) = if low <= high { (low, high) } else { (tidy(least, 12), tidy(most, 12)) };
    format!("from {low} to {high}")
}

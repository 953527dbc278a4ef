//! The CAJA game: a player, an AI teammate called Marvin, and the boundary where he errs.
//!
//! A [`StudyFile`] is what a researcher writes. Checking it gives a [`Study`], which already holds
//! every boundary and quota. A participant's id only renames and shuffles, so it cannot fail.

mod boundary;
mod deck;
mod features;
mod file;
mod marvin;
mod original;
mod phase;
mod plan;
mod record;
mod region;
mod replay;
mod run;
mod schedule;
mod study;
mod whole;

pub use features::{Feature, Literal, Object};
pub use file::{Action, ArmFile, Bonus, ObjectMix, Order, Payoff, PhaseFile, StudyFile, Update};
pub use marvin::Quota;
pub use record::{Label, PlayedRound, RunRecord};
pub use replay::{CurvePoint, PhaseReport, Replay, replay};
pub use run::{Announcement, Feedback, Run, RunOptions, View};
pub use study::Study;

use crate::error::{Error, ErrorCode};

fn refuse(field: impl Into<String>, problem: impl AsRef<str>) -> Error {
    ErrorCode::InvalidStudy.at(field, problem)
}

/// Drops the floating-point dust from a sum or a product of short decimals.
fn tidy(value: f64, decimals: i32) -> f64 {
    let scale = libm::pow(10.0, decimals.into());
    libm::round(value * scale) / scale + 0.0
}

/// A range to offer as a remedy. Its ends round inwards, so that each of them works as written.
fn range(least: f64, most: f64) -> String {
    let low = libm::ceil(tidy(least * 1e4, 6)) / 1e4;
    let high = libm::floor(tidy(most * 1e4, 6)) / 1e4;
    let (low, high) = if low <= high { (low, high) } else { (tidy(least, 12), tidy(most, 12)) };
    format!("from {low} to {high}")
}

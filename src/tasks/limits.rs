//! The limits that pages need to know, so that they repeat none.

use serde::Serialize;
use tsify::Tsify;

use super::{caja, cases};
use crate::study;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct StudyLimits {
    study_bytes: usize,
    arms: usize,
    rounds: u32,
    questions: usize,
    /// Of a question.
    options: usize,
    destinations: usize,
    check_tries: u32,
    report_chars: usize,
    /// Of real cases.
    columns: usize,
    phases: usize,
    clauses: u32,
    features: usize,
    /// Of a feature.
    values: usize,
    feedback_ms: u32,
}

pub const LIMITS: StudyLimits = StudyLimits {
    study_bytes: study::MAX_STUDY_BYTES,
    arms: study::MAX_ARMS,
    rounds: study::MAX_ROUNDS,
    questions: study::MAX_QUESTIONS,
    options: study::MAX_OPTIONS,
    destinations: study::MAX_DESTINATIONS,
    check_tries: study::MAX_CHECK_TRIES,
    report_chars: study::MAX_REPORT_CHARS,
    columns: cases::MAX_COLUMNS,
    phases: caja::MAX_PHASES,
    clauses: caja::MAX_CLAUSES,
    features: caja::MAX_FEATURES,
    values: caja::MAX_VALUES,
    feedback_ms: caja::MAX_FEEDBACK_MS,
};

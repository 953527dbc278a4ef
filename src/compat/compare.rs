//! Scores one update from two models' predictions on the same rows.

use std::iter::repeat;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::ranking::{auc, rank_compatibility};
use super::reasons::{NEVER_RIGHT, NO_MENTAL_MODEL, NO_PAIR, ONE_CLASS, Reasons};
use super::{Case, Counts};
use crate::error::{ErrorCode, Result};
use crate::stats::sign_test;

/// A model says positive above its threshold. Without one, its scores must be probabilities.
#[derive(Clone, Copy, Debug, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct Thresholds {
    pub old: Option<f64>,
    pub new: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Comparison {
    pub counts: Counts,
    /// Of the rows that the old model gets right, the share that the new one does too.
    pub compatibility: Option<f64>,
    /// No row is newly wrong.
    pub globally_compatible: bool,
    /// The update on the rows that the mental model trusts, if `trusted` was given.
    pub local: Option<Subset>,
    pub by_class: ByClass<Subset>,
    /// Of the positive-negative pairs that the old model orders right, the share still so.
    pub rank_compatibility: Option<f64>,
    /// The exact two-sided test that the two models are equally accurate.
    pub mcnemar_p: f64,
    pub old: Performance,
    pub new: Performance,
    pub reasons: Reasons,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ByClass<T> {
    pub positive: T,
    pub negative: T,
}

/// The update on some of the rows.
#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Subset {
    pub counts: Counts,
    pub compatibility: Option<f64>,
    /// None of these rows is newly wrong.
    pub compatible: bool,
    pub reasons: Reasons,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Performance {
    pub accuracy: f64,
    pub auc: Option<f64>,
    pub reasons: Reasons,
}

impl Performance {
    pub(super) fn new(accuracy: f64, auc: Option<f64>) -> Self {
        Self { accuracy, auc, reasons: Reasons::default().with("auc", &auc, ONE_CLASS) }
    }
}

impl Subset {
    fn new(counts: Counts) -> Self {
        let compatibility = counts.compatibility();
        let reasons = Reasons::default().with("compatibility", &compatibility, NEVER_RIGHT);
        Self { counts, compatibility, compatible: counts.newly_wrong == 0, reasons }
    }
}

/// The truth and two models' scores, checked.
pub struct Predictions<'a> {
    truth: Vec<bool>,
    old: &'a [f64],
    new: &'a [f64],
    pub cases: Vec<Case>,
}

impl<'a> Predictions<'a> {
    pub fn new(
        truth: &[f64],
        old: &'a [f64],
        new: &'a [f64],
        thresholds: Thresholds,
    ) -> Result<Self> {
        if truth.is_empty() {
            return Err(ErrorCode::InvalidOption.at("truth", "has no rows."));
        }
        let truth = flags("truth", truth)?;
        let old_says = decisions("old", old, thresholds.old, truth.len())?;
        let new_says = decisions("new", new, thresholds.new, truth.len())?;
        let rows = truth.iter().zip(old_says.zip(new_says));
        let cases = rows.map(|(&y, (old, new))| Case::of(old == y, new == y)).collect();
        Ok(Self { truth, old, new, cases })
    }

    /// `trusted` is a mental model: 1 on the rows where a person relies on the old model.
    pub fn compare(&self, trusted: Option<&[f64]>) -> Result<Comparison> {
        let Self { truth, old, new, cases } = self;
        let on_trusted = |trusted| {
            check_length("trusted", trusted, truth.len())?;
            Ok(Subset::new(Counts::of(cases, flags("trusted", trusted)?)))
        };
        let local = trusted.map(on_trusted).transpose()?;
        let all = Subset::new(Counts::of(cases, repeat(true)));
        let counts = all.counts;
        let [positive, negative] = Counts::by_class(cases, truth).map(Subset::new);
        let rank_compatibility = rank_compatibility(truth, old, new);
        let reasons = all.reasons.with("rankCompatibility", &rank_compatibility, NO_PAIR);
        Ok(Comparison {
            counts,
            compatibility: all.compatibility,
            globally_compatible: all.compatible,
            reasons: reasons.with("local", &local, NO_MENTAL_MODEL),
            local,
            by_class: ByClass { positive, negative },
            rank_compatibility,
            mcnemar_p: sign_test(counts.fixed, counts.newly_wrong),
            old: Performance::new(counts.old_accuracy(), auc(truth, old.iter().copied())),
            new: Performance::new(counts.new_accuracy(), auc(truth, new.iter().copied())),
        })
    }
}

fn check_length(field: &str, values: &[f64], rows: usize) -> Result<()> {
    if values.len() == rows {
        return Ok(());
    }
    Err(ErrorCode::InvalidOption
        .at(field, format!("has {} rows, but truth has {rows}.", values.len())))
}

fn check_rows(
    field: &str,
    values: &[f64],
    is_valid: impl Fn(f64) -> bool,
    rule: &str,
) -> Result<()> {
    let Some(row) = values.iter().position(|&value| !is_valid(value)) else { return Ok(()) };
    let value = if values[row].is_nan() { "not a number".into() } else { values[row].to_string() };
    Err(ErrorCode::InvalidOption.at(field, format!("row {} is {value}. {rule}", row + 1)))
}

fn flags(field: &str, values: &[f64]) -> Result<Vec<bool>> {
    check_rows(field, values, |value| value == 0.0 || value == 1.0, "Each must be 0 or 1.")?;
    Ok(values.iter().map(|&value| value == 1.0).collect())
}

fn decisions(
    field: &str,
    scores: &[f64],
    threshold: Option<f64>,
    rows: usize,
) -> Result<impl Iterator<Item = bool>> {
    check_length(field, scores, rows)?;
    check_rows(field, scores, |score| !score.is_nan(), "Each row needs a score.")?;
    if threshold.is_none() {
        let rule = format!("Give probabilities from 0 to 1, or set thresholds.{field}.");
        check_rows(field, scores, |score| (0.0..=1.0).contains(&score), &rule)?;
    }
    Ok(scores.iter().map(move |&score| score > threshold.unwrap_or(0.5)))
}

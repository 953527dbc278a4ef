//! Audits an update from its predictions: its scores, where it breaks, and a verdict.

mod classes;
mod findings;
mod gate;
mod preview;
mod privacy;
mod sampling;
mod verdict;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use self::classes::{ClassScores, by_class};
use self::gate::Gate;
use self::preview::{PreviewRow, preview};
use self::privacy::Anonymous;
use self::sampling::SamplingNoise;
use self::verdict::Verdict;
use super::Case;
use super::scores::{Overall, PairedRows};
use super::slices::{Slice, find_slices};
use crate::data::wording::quote;
use crate::data::{Column, ColumnKind, Rule};
use crate::error::{ErrorCode, Result};
use crate::predictions::{Form, JoinRecord, Predictions, Role, Scores, Thresholds};

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct AuditOptions {
    /// The columns to look for slices in: by default all but ids, outputs and ignored ones.
    pub features: Option<Vec<String>>,
    /// A mental model, as the rule for where a person relies on the old model: `"age < 65"`.
    pub trusted: Option<String>,
    /// The `gate` fails below this compatibility, overall or in any class.
    pub min_compatibility: Option<f64>,
    /// Holds the lower end of each 95% interval to that minimum, and not the measured share.
    pub lower_bound: bool,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Findings {
    pub verdict: Verdict,
    pub gate: Gate,
    #[serde(flatten)]
    pub overall: Overall,
    /// By true class, least compatible first. Outcomes have no classes.
    pub by_class: Vec<ClassScores>,
    /// Where new errors gather: those that do net harm first.
    pub slices: Vec<Slice>,
    pub slices_tried: f64,
    /// `null` without repeated samples.
    pub sampling: Option<SamplingNoise>,
    /// What was decided. The form is the new model's.
    pub form: Form,
    pub columns: Columns,
    pub roles: ByModel<Role>,
    pub join: JoinRecord,
    /// The column whose repeated values are clusters.
    pub cluster: Option<String>,
    pub features: Vec<String>,
    /// `null` unless a model gives scores for two classes.
    pub positive: Option<String>,
    pub thresholds: Thresholds,
    pub trusted: Option<String>,
    /// A few rows, as they were understood.
    pub preview: Vec<PreviewRow>,
    pub notes: Vec<String>,
    /// What may be passed on without naming anyone.
    pub anonymous: Anonymous,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Columns {
    /// `null` for outcomes.
    pub truth: Option<String>,
    pub old: String,
    pub new: String,
}

#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct ByModel<T> {
    pub old: T,
    pub new: T,
}

impl<T> From<[T; 2]> for ByModel<T> {
    fn from([old, new]: [T; 2]) -> Self {
        Self { old, new }
    }
}

/// The findings, and the table's newly wrong rows: with scores, the most confidently wrong first.
pub fn audit(predictions: &Predictions, options: &AuditOptions) -> Result<(Findings, Vec<u32>)> {
    let Predictions { table, rows, roles, .. } = predictions;
    let cases = &Case::of_each(predictions);
    let under_trusted = |error: crate::error::Error| error.code.at("trusted", error.to_string());
    let rule = options.trusted.as_deref().map(Rule::parse).transpose().map_err(under_trusted)?;
    let holds = rule.as_ref().map(|rule| rule.holds(table)).transpose().map_err(under_trusted)?;
    let trusted = holds.map(|holds| Vec::from_iter(rows.iter().map(|&row| holds[row as usize])));
    let features = features(predictions, options)?;

    let paired = PairedRows::of(predictions, cases);
    let overall =
        Overall::new(paired, &predictions.is_positive(), predictions.scores(), trusted.as_deref());
    let by_class = by_class(predictions, paired);
    let (slices, slices_tried) = find_slices(table, &features, rows, paired)?;
    let sampling = SamplingNoise::of(predictions, cases);
    let found = findings::gather(predictions, &overall, &by_class, &slices, sampling.as_ref());
    let verdict = Verdict::new(&overall, found);
    let gate = Gate::new(&verdict, &overall, &by_class, options)?;
    let findings = Findings {
        anonymous: Anonymous::new(predictions, &overall, &verdict, &gate, &slices, rule.as_ref()),
        verdict,
        gate,
        overall,
        by_class,
        slices,
        slices_tried,
        sampling,
        form: roles[1].form,
        columns: Columns {
            truth: predictions.truth_column.clone(),
            old: roles[0].column.clone(),
            new: roles[1].column.clone(),
        },
        roles: roles.clone().into(),
        join: predictions.record.clone(),
        cluster: predictions.clusters.as_ref().map(|clusters| clusters.column.clone()),
        features: features.iter().map(|column| column.name.clone()).collect(),
        positive: predictions.positive().cloned(),
        thresholds: predictions.thresholds(),
        trusted: options.trusted.clone(),
        preview: preview(predictions, cases),
        notes: table.notes.clone(),
    };
    Ok((findings, newly_wrong(predictions, cases)))
}

fn features<'a>(predictions: &'a Predictions, options: &AuditOptions) -> Result<Vec<&'a Column>> {
    let find = predictions.table.finder();
    let column = |name: &String| match find(name) {
        Ok(column) if column.kind != ColumnKind::Ignored => Ok(column),
        Ok(_) => Err(ErrorCode::InvalidOption
            .at("features", format!("{} is ignored; give it a kind first.", quote(name)))),
        Err(error) => Err(error.under("features")),
    };
    options.features.as_ref().unwrap_or(&predictions.features).iter().map(column).collect()
}

fn newly_wrong(predictions: &Predictions, cases: &[Case]) -> Vec<u32> {
    let Predictions { rows, classes, models: [old, new], .. } = predictions;
    let confidence = |at: usize| match (&old.scores, &new.scores) {
        (_, Scores::Positive { values, threshold }) => (values[at] - threshold).abs(),
        (_, Scores::ByClass(all)) => {
            all[at * classes.len()..][..classes.len()].iter().copied().fold(0.0, f64::max)
        }
        (Scores::PassRates(old), Scores::PassRates(new)) => old[at] - new[at],
        _ => 0.0,
    };
    let broken = (0..rows.len()).filter(|&at| cases[at] == Case::NewlyWrong);
    // A row with no answer has no confidence.
    let mut found = Vec::from_iter(broken.map(|at| (confidence(at).max(0.0), rows[at])));
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    found.into_iter().map(|(_, row)| row).collect()
}

//! Explains a model's output on single rows, over the table's original columns.

mod anchors;
mod evaluate;
mod lime;
mod shap;
mod stage;
mod surrogate;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use self::anchors::Anchor;
pub use self::evaluate::{
    AgreementOptions, Edit, ExplainerScores, ExplanationChange, ScoreOptions, Weighted,
    balanced_edits, compare_explanations, score_explainer,
};
pub use self::stage::{Answer, BlackBox, Setting, Stage, Subject};
use crate::error::{Error, ErrorCode, Result, within};
use crate::stats::sigmoid;

const MOST_SAMPLES: usize = 1_000_000;
/// Samples times columns, all of which are held at once.
const MOST_SAMPLED_CELLS: usize = 30_000_000;
/// Explanations are handed over this many at a time.
const ROWS_AT_A_TIME: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Explainer {
    #[default]
    Shap,
    Lime,
    Anchors,
    Ebm,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ExplainerOptions {
    /// `"shap"` by default.
    pub method: Explainer,
    /// SHAP's coalitions, LIME's samples, or the most rows that Anchors may ask about for each.
    pub samples: Option<usize>,
    /// The precision that an anchor must reach: 0.95 by default.
    pub precision: Option<f64>,
    /// How many background rows SHAP averages over: 100 by default. More vary less by seed.
    pub background_rows: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Explanation {
    /// The model's probability of the positive class.
    pub probability: f64,
    /// By column: log-odds for SHAP and the EBM, probability for LIME, and ±1 or 0 for an anchor.
    #[tsify(type = "Record<string, number>")]
    pub weights: IndexMap<String, f64>,
    /// With the weights it sums to `output`. Anchors have neither.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<f64>,
    /// The model's log-odds for SHAP. For LIME and the EBM, what their own simple model gives.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<f64>,
    /// For LIME and the EBM, the R² with which their simple model follows the real one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fidelity: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anchor: Option<Anchor>,
}

/// An explanation, with a weight for each column of the stage.
#[derive(Default)]
struct Found {
    weights: Vec<f64>,
    base: Option<f64>,
    fidelity: Option<f64>,
    anchor: Option<Anchor>,
}

enum Prepared {
    Shap(shap::Shap),
    Lime(lime::Lime),
    Anchors(anchors::Anchors),
    Ebm(surrogate::Surrogate),
}

fn too_few_samples() -> Error {
    ErrorCode::InvalidOption.at("samples", "these are too few. Raise it.")
}

/// Hands over the explanations of the stage's rows, in order and a few at a time.
pub async fn explain(
    stage: &Stage,
    options: ExplainerOptions,
    emit: &mut dyn FnMut(Vec<Explanation>),
) -> Result<()> {
    let ExplainerOptions { method, samples, precision, background_rows } = options;
    let stray = |field, methods| {
        Err(ErrorCode::InvalidOption.at(field, format!("applies only to {methods}.")))
    };
    if precision.is_some() && method != Explainer::Anchors {
        return stray("precision", "the method \"anchors\"");
    }
    if background_rows.is_some() && method != Explainer::Shap {
        return stray("backgroundRows", "the method \"shap\"");
    }
    let width = stage.width();
    let most = MOST_SAMPLES.min(MOST_SAMPLED_CELLS / width);
    let budget = |least: usize, usual: usize| {
        within("samples", samples.unwrap_or(usual.min(most)), least..=most)
    };
    let mut prepared = match method {
        Explainer::Shap => {
            let rows = within("backgroundRows", background_rows.unwrap_or(100), 1..=1000)?;
            Prepared::Shap(shap::Shap::new(budget(4 * width, 2 * width + 2048)?, rows))
        }
        Explainer::Lime => Prepared::Lime(lime::Lime::new(stage, budget(10, 5000)?).await?),
        Explainer::Anchors => {
            let precision = within("precision", precision.unwrap_or(0.95), 0.5..=0.999)?;
            Prepared::Anchors(anchors::Anchors::new(stage, precision, budget(1000, 300_000)?)?)
        }
        Explainer::Ebm if samples.is_some() => return stray("samples", "the methods that sample"),
        Explainer::Ebm => Prepared::Ebm(surrogate::Surrogate::new(stage).await?),
    };

    // A black box may take long over each row, so its rows are reported one by one.
    let is_slow =
        stage.predictor().is_none() && matches!(method, Explainer::Shap | Explainer::Anchors);
    let all = stage.rows();
    let outputs = stage.log_odds(&all).await?;
    let step = if is_slow { 1 } else { ROWS_AT_A_TIME };
    for (rows, outputs) in all.chunks(step).zip(outputs.chunks(step)) {
        let found = match &mut prepared {
            Prepared::Shap(shap) => shap.explain(stage, rows, outputs).await?,
            Prepared::Lime(lime) => lime.explain(rows, outputs)?,
            Prepared::Anchors(anchors) => anchors.explain(stage, rows, outputs).await?,
            Prepared::Ebm(surrogate) => surrogate.explain(stage, rows)?,
        };
        let finish =
            |(Found { weights, base, fidelity, anchor }, &output): (Found, &f32)| Explanation {
                probability: sigmoid(output.into()),
                output: base.map(|base| base + weights.iter().sum::<f64>()),
                weights: stage.named(&weights),
                base,
                fidelity,
                anchor,
            };
        emit(found.into_iter().zip(outputs).map(finish).collect());
    }
    Ok(())
}

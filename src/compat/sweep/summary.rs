//! A sweep's result: means over its repeats.

use serde::Serialize;
use tsify::Tsify;

use super::SweepPlan;
use crate::compat::compare::{ByClass, Performance};
use crate::compat::reasons::{NEVER_RIGHT, ONE_CLASS, Reasons};
use crate::compat::{Dissonance, Sizes};
use crate::data::Target;
use crate::stats::mean;

/// Accuracy, AUC, and compatibility on all, positive and negative rows. NaN where undefined.
pub(super) type Scores = [f64; FIGURES];
const FIGURES: usize = 5;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Sweep {
    pub old: Performance,
    /// Each method with each λ, in the order asked for.
    pub points: Vec<SweepPoint>,
    /// The repeats behind each mean. One in which a figure is undefined is left out of its mean.
    pub repeats: usize,
    pub rows: Sizes,
    pub label: Target,
    pub seed: u64,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct SweepPoint {
    pub method: Dissonance,
    pub lambda: f64,
    pub compatibility: Option<f64>,
    pub accuracy: f64,
    pub auc: Option<f64>,
    /// A rare class hardly moves the overall score, so look at each.
    pub compatibility_by_class: ByClass<Option<f64>>,
    pub reasons: Reasons,
}

impl SweepPlan {
    /// `repeats` holds the results of one or more calls of `Runner::run`, end to end.
    pub fn summarise(&self, repeats: &[f64]) -> Sweep {
        let repeats = repeats.as_chunks::<FIGURES>().0.chunks_exact(1 + self.points().count());
        let means = |model: usize| {
            let [accuracy, rest @ ..]: [_; FIGURES] = std::array::from_fn(|figure| {
                mean(repeats.clone().map(|scores| scores[model][figure]).filter(|x| !x.is_nan()))
            });
            (accuracy.expect("every repeat has an accuracy"), rest)
        };
        let point = |((method, lambda), model)| {
            let (accuracy, [auc, compatibility, positive, negative]) = means(model);
            let reasons = Reasons::default()
                .with("auc", &auc, ONE_CLASS)
                .with("compatibility", &compatibility, NEVER_RIGHT)
                .with("compatibilityByClass.positive", &positive, NEVER_RIGHT)
                .with("compatibilityByClass.negative", &negative, NEVER_RIGHT);
            let compatibility_by_class = ByClass { positive, negative };
            SweepPoint {
                method,
                lambda,
                compatibility,
                accuracy,
                auc,
                compatibility_by_class,
                reasons,
            }
        };
        let (accuracy, [auc, ..]) = means(0);
        Sweep {
            old: Performance::new(accuracy, auc),
            points: self.points().zip(1..).map(point).collect(),
            repeats: repeats.len(),
            rows: self.rows,
            label: self.label.clone(),
            seed: self.seed,
            notes: self.notes.clone(),
        }
    }
}

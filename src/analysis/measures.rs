//! The scores that are measured in every task, beside the task's own measures.

use indexmap::IndexMap;

use crate::study::{Codebook, MeasureInfo, Unit};

/// By name, in the order of [`all_measures`].
pub type Measures<T> = IndexMap<&'static str, T, rustc_hash::FxBuildHasher>;

pub const SCORE: &str = "score";
pub const COMPARED_SCORE: &str = "comparedScore";
pub const NORMALISED_SCORE: &str = "normalisedScore";

const SCORES: [MeasureInfo; 3] = [
    MeasureInfo {
        name: SCORE,
        unit: Unit::Money,
        description: "The unfloored total.",
        undefined_when: "Nobody has finished.",
    },
    MeasureInfo {
        name: COMPARED_SCORE,
        unit: Unit::Money,
        description: "The score over the compared rounds: those after the arms part.",
        undefined_when: "Nobody has finished.",
    },
    MeasureInfo {
        name: NORMALISED_SCORE,
        unit: Unit::Ratio,
        description: "The score over the compared rounds, divided by the optimal policy's.",
        undefined_when: "The optimal policy gains nothing here.",
    },
];

pub fn all_measures(codebook: &Codebook) -> Vec<MeasureInfo> {
    [&SCORES[..], &codebook.measures].concat()
}

/// The two scores over the compared rounds, from those rounds' rewards.
pub fn compared_scores(rewards: &[f64], best_rewards: &[f64]) -> [Option<f64>; 2] {
    let [score, best] = [rewards, best_rewards].map(|rewards| rewards.iter().sum::<f64>());
    [Some(score), (best > 1e-6).then(|| score / best)]
}

//! POST minus PRE, beside the same for two controls that explain nothing.

use ndarray::{Array2, Axis};
use rand::seq::SliceRandom;
use serde::Serialize;
use tsify::Tsify;

use super::{Evidence, estimate, estimate_share};
use crate::rng::Stream;
use crate::stats::{Estimate, mean, share};

const ONE_ANSWER: &str = "The model gives too few rows its rarer answer.";

/// Balanced accuracies and their paired differences, as means over the repeats.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Gain {
    pub pre: Estimate,
    pub post: Estimate,
    pub gain: Estimate,
    /// The gain from "explanations" that only spread the output evenly over the columns.
    pub cheat: Estimate,
    /// The gain from the explanations of other rows.
    pub shuffled: Estimate,
    pub over_cheat: Estimate,
    pub over_shuffled: Estimate,
}

/// One repeat's accuracy in PRE, and in POST with the real, the cheat's and the shuffled weights.
pub type Arms = [f64; 4];

impl Gain {
    pub fn of(repeats: &[Arms]) -> Self {
        let arm = |at: usize| estimate_share(repeats.iter().map(|arms| arms[at]), ONE_ANSWER);
        let less =
            |a: usize, b: usize| estimate(repeats.iter().map(|arms| arms[a] - arms[b]), ONE_ANSWER);
        Self {
            pre: arm(0),
            post: arm(1),
            gain: less(1, 0),
            cheat: less(2, 0),
            shuffled: less(3, 0),
            over_cheat: less(1, 2),
            over_shuffled: less(1, 3),
        }
    }
}

impl Evidence {
    /// The real weights, the cheat's, and the real ones in another order of rows.
    pub fn with_controls(&self, rng: &mut Stream) -> [Array2<f32>; 3] {
        let usual = mean(self.outputs.iter().map(|&z| z.into())).unwrap_or_default() as f32;
        let width = self.weights.ncols() as f32;
        let cheat = Array2::from_shape_fn(self.weights.dim(), |(row, _)| {
            (self.outputs[row] - usual) / width
        });
        let mut order = Vec::from_iter(0..self.outputs.len());
        order.shuffle(rng);
        [self.weights.clone(), cheat, self.weights.select(Axis(0), &order)]
    }
}

/// The mean of the two classes' accuracies. NaN unless both are present.
pub fn balanced_accuracy(truth: &[bool], guesses: &[bool]) -> f64 {
    let of_class = |class: bool| {
        let members = || truth.iter().zip(guesses).filter(|&(&y, _)| y == class);
        share(members().filter(|(y, guess)| y == guess).count(), members().count())
            .unwrap_or(f64::NAN)
    };
    f64::midpoint(of_class(true), of_class(false))
}

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// One layer of a model. Logistic regression is a single layer with one unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    /// For each unit, the weight of each input.
    pub weights: Vec<Vec<f32>>,
    pub biases: Vec<f32>,
}

impl Layer {
    pub(super) fn is_finite(&self) -> bool {
        self.weights.iter().flatten().chain(&self.biases).all(|value| value.is_finite())
    }
}

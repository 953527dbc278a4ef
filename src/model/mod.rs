//! Models, and the one trainer that fits each kind to weighted rows with soft targets.

mod combination;
mod kernels;
mod layer;
mod logistic;
mod mlp;
mod predictor;
mod recipe;
mod saved;
mod trainer;

pub use combination::{Combination, LEAST_PROBABILITY, MOST_LAMBDA, Opinions};
pub(crate) use kernels::dot;
pub use layer::Layer;
pub use predictor::Predictor;
pub(crate) use recipe::options_with_recipe;
pub use recipe::{Learner, ModelKind, Recipe};
pub use saved::{Model, Parts, Training};
pub use trainer::{Objective, Trainer};

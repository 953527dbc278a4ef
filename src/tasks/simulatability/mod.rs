//! A study of explanations, after Hase and Bansal (2020): people predict a model's answers before
//! and after they see explanations. Study files and the API call it a quiz.

mod check;
#[cfg(feature = "full")]
mod draw;
mod file;
#[cfg(feature = "full")]
mod from_model;
mod identity;
#[cfg(feature = "full")]
mod measures;
mod parts;
#[cfg(feature = "full")]
mod power;
mod questions;
mod task;
#[cfg(feature = "full")]
mod wording;

pub use task::KIND;
#[cfg(feature = "full")]
pub use {
    from_model::{ExplanationStudy, study_from_explanations},
    power::{QuizPlan, plan_quiz},
};

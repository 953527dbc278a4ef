//! A quiz's budget and power, from assumptions. No program says what people will learn.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::file::QuizFile;
use crate::error::{ErrorCode, Result, within};
use crate::stats::{ALPHA, Sample};
use crate::study::Study;
use crate::study::power::{Power, of_pair};

#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct Assumptions {
    /// The share of right answers without explanations: 0.6 by default.
    pub accuracy: f64,
    /// What an explainer adds to it: 0.1 by default.
    pub gain: f64,
}

impl Default for Assumptions {
    fn default() -> Self {
        Self { accuracy: 0.6, gain: 0.1 }
    }
}

/// The bonuses are for one finisher.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct QuizPlan {
    /// To tell an explainer's gain from that of the arm with none. `difference` is a share.
    pub forward: Power,
    pub counterfactual: Power,
    /// Over all arms.
    pub mean_bonus: f64,
    pub most_bonus: f64,
}

/// Takes every answer for an independent draw, and every person for alike.
pub fn plan_quiz(study: &Study, Assumptions { accuracy, gain }: Assumptions) -> Result<QuizPlan> {
    let Some(file) = study.task_as::<QuizFile>() else {
        return Err(
            ErrorCode::InvalidStudy.at("quiz", "this study has none. For a game, use simulate.")
        );
    };
    within("accuracy", accuracy, 0.01..=0.99)?;
    within("gain", gain, 0.0..=1.0 - accuracy)?;
    let (quiz, arms) = (&file.quiz, &file.arms);
    let explained = arms.iter().filter(|arm| !arm.explanations.is_empty()).count();
    let power = |items: usize| {
        let spread = |share: f64| share * (1.0 - share) / items as f64;
        let arm = |mean: f64| Sample {
            count: 2,
            mean,
            variance: spread(accuracy) + spread(accuracy + mean),
        };
        of_pair(["explained", "none"], [arm(gain), arm(0.0)], ALPHA / explained.max(1) as f64)
    };
    let each_time = quiz.cents * (quiz.forward.len() + quiz.counterfactual.len()) as f64;
    Ok(QuizPlan {
        forward: power(quiz.forward.len()),
        counterfactual: power(quiz.counterfactual.len()),
        mean_bonus: each_time * (2.0 * accuracy + gain * explained as f64 / arms.len() as f64),
        most_bonus: 2.0 * each_time,
    })
}

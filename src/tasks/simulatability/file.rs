//! A quiz's fields of a study file, as written, before any check.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::study::whole;
use crate::tasks::caja::{self, Feature, ObjectMix, PhaseFile};
use crate::tasks::cases::Cases;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct QuizFile {
    #[serde(default)]
    pub cases: Cases,
    /// Makes it a study of explanations: people predict the model of `cases`.
    pub quiz: Quiz,
    #[serde(default)]
    pub arms: Vec<QuizArmFile>,

    // Files of version 1 also have the game's settings, which do not affect a quiz.
    #[serde(default = "caja::default_features", deserialize_with = "caja::list_or_map")]
    #[cfg_attr(test, schemars(with = "caja::Features"))]
    pub features: Vec<Feature>,
    #[serde(default)]
    pub phases: Vec<PhaseFile>,
    #[serde(default)]
    pub object_mix: ObjectMix,
    #[serde(default)]
    pub show_advice: bool,
    #[serde(default)]
    pub show_history: bool,
    #[serde(default, deserialize_with = "whole::required")]
    pub feedback_ms: u32,
    #[serde(default)]
    pub ask_for_rule: bool,
}

#[cfg(feature = "full")]
impl QuizFile {
    pub fn new(cases: Cases, quiz: Quiz, arms: Vec<QuizArmFile>) -> Self {
        let (phases, object_mix, show_advice, show_history, feedback_ms, ask_for_rule) =
            Default::default();
        let features = caja::default_features();
        Self {
            cases,
            quiz,
            arms,
            features,
            phases,
            object_mix,
            show_advice,
            show_history,
            feedback_ms,
            ask_for_rule,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an arm in braces")]
pub struct QuizArmFile {
    pub name: String,
    /// Always empty. Files of version 1 have it.
    #[serde(default)]
    pub phases: Vec<PhaseFile>,
    /// What this arm is shown the second time.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub explanations: Vec<ShownExplanation>,
    /// A program's gains, to show beside people's. They are no part of the identity.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub simulated: Vec<SimulatedGain>,
}

/// Rows are positions in `cases.rows`, from 0. The model is the first of `cases.models`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Quiz {
    /// The bonus for each right answer, in the minor unit of the study's currency.
    pub cents: f64,
    /// How many columns the model reads that participants do not see.
    #[serde(default)]
    pub hidden_columns: u32,
    /// Studied with the model's answer.
    pub examples: Vec<u32>,
    /// Asked about with no answer and no explanation.
    pub forward: Vec<u32>,
    pub counterfactual: Vec<EditedCase>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct EditedCase {
    pub row: u32,
    /// One for each column, after the edit.
    pub values: Vec<String>,
    /// Whether the edit changes the model's answer.
    pub flips: bool,
}

/// An explanation, cut down for a person to read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct ShownExplanation {
    pub row: u32,
    /// Columns, strongest first, or the conditions of a rule.
    pub reasons: Vec<String>,
    /// One for each column, one for all the rest together, and one for the starting point: from
    /// −100 to 100, and above 0 toward positive. A rule has none.
    #[serde(default)]
    pub weights: Vec<f64>,
    /// For a rule: the share of the cases that pass it which get this answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub precision: Option<f64>,
    /// For a rule: how many more conditions it has, on columns that participants do not see.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hidden_conditions: Option<u32>,
}

/// What a program gained from an arm's explainer, as a share, with its 95% interval.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SimulatedGain {
    /// `leakFree`, `forward` or `counterfactual`.
    pub test: String,
    pub gain: f64,
    pub low: f64,
    pub high: f64,
    /// Its gain from "explanations" that give away the output and say nothing else.
    pub cheat: f64,
}

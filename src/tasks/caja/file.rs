//! The game's fields of a study file, as written, before any check.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::features::{self, Feature};
use super::payoff::Payoff;
use crate::study::whole;
use crate::tasks::cases::Cases;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase")]
pub struct GameFile {
    #[serde(deserialize_with = "features::list_or_map")]
    #[tsify(type = "Feature[] | Record<string, string[]>")]
    #[cfg_attr(test, schemars(with = "features::Features"))]
    pub features: Vec<Feature>,
    /// Real cases, to play in place of objects made from `features`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cases: Option<Cases>,
    /// The phases that everyone plays first.
    pub phases: Vec<PhaseFile>,
    /// Each participant goes on to the phases of one arm.
    pub arms: Vec<GameArmFile>,
    pub object_mix: ObjectMix,
    /// Whether Marvin's label is shown before the choice.
    pub show_advice: bool,
    /// Whether past objects stay on screen, sorted by whether Marvin was right.
    pub show_history: bool,
    #[serde(deserialize_with = "whole::required")]
    pub feedback_ms: u32,
    /// Whether participants are asked, after the game, when Marvin errs.
    pub ask_for_rule: bool,
}

impl Default for GameFile {
    fn default() -> Self {
        Self {
            features: features::default_features(),
            cases: None,
            phases: Vec::new(),
            arms: Vec::new(),
            object_mix: ObjectMix::Shared,
            show_advice: true,
            show_history: false,
            feedback_ms: 1500,
            ask_for_rule: true,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an arm in braces")]
pub struct GameArmFile {
    pub name: String,
    #[serde(default)]
    pub phases: Vec<PhaseFile>,
}

/// A stretch of rounds. What it leaves out stays as it was in the phase before.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase", expecting = "a phase in braces")]
pub struct PhaseFile {
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "whole::optional")]
    pub rounds: Option<u32>,
    /// How the new boundary lies to the old one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub update: Option<Update>,
    /// Whether the player is told of this phase's changes. Not inherited.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub announce: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accuracy: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "whole::optional")]
    pub clauses: Option<u32>,
    /// Literals in each clause.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "whole::optional")]
    pub literals: Option<u32>,
    /// The chance of an error inside the boundary.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error_inside: Option<f64>,
    /// The chance of an error outside it. Above 0, errors are two-sided.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error_outside: Option<f64>,
    /// The names of the features that the player sees.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visible: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub payoff: Option<Payoff>,
    /// With real cases: the positions of this phase's among them. Not inherited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<Vec<u32>>,
    /// With real cases: the name of the model that advises.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Update {
    Same,
    /// Inside the old boundary, and no new error.
    Compatible,
    /// Inside the old boundary, but Marvin may err more often there or elsewhere.
    Subset,
    /// Disjoint from the old boundary.
    Incompatible,
    /// Part old and part new, in the shares that give this compatibility score.
    Compatibility(f64),
    /// Another real model took over. It follows from `model`, and is never written.
    #[serde(skip_deserializing)]
    Model,
}

/// Who sees the same mix of objects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum ObjectMix {
    /// All phases, and all arms that start with the same Marvin.
    #[default]
    Shared,
    PerArm,
    PerPhase,
}

//! The study format as written, before any check.

use serde::{Deserialize, Serialize, de::IgnoredAny};
use tsify::Tsify;

use super::features::{self, Feature};
use super::listed::Cases;
use super::procedure::{Destination, Question, Recruiter, Texts};
use super::quiz::{Quiz, ShownExplanation, SimulatedGain};
use super::run::add_cents;
use super::{original, refuse, whole};
use crate::error::{ErrorCode, Result};
use crate::json;

const VERSION: u32 = 1;
const MAX_BYTES: usize = 1 << 20;

/// A study. Every field may be left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase", expecting = "a study in braces")]
pub struct StudyFile {
    /// Lets an editor check the file. It has no other effect.
    #[serde(rename = "$schema", skip_serializing)]
    #[tsify(optional)]
    pub schema: Option<String>,
    #[serde(deserialize_with = "whole::required")]
    pub version: u32,
    pub name: String,
    pub description: String,
    /// With a participant's id, it fixes all that they will see.
    #[serde(deserialize_with = "whole::required")]
    pub seed: u32,
    #[serde(deserialize_with = "features::list_or_map")]
    #[tsify(type = "Feature[] | Record<string, string[]>")]
    #[cfg_attr(test, schemars(with = "super::schema::Features"))]
    pub features: Vec<Feature>,
    /// Real cases, to play in place of objects made from `features`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cases: Option<Cases>,
    /// Makes it a study of explanations: people predict the model of `cases`, and play no game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quiz: Option<Quiz>,
    /// The phases that everyone plays first.
    pub phases: Vec<PhaseFile>,
    /// Each participant goes on to the phases of one arm.
    pub arms: Vec<ArmFile>,
    pub object_mix: ObjectMix,
    pub order: Order,
    /// Whether Marvin's label is shown before the choice.
    pub show_advice: bool,
    /// Whether past objects stay on screen, sorted by whether Marvin was right.
    pub show_history: bool,
    #[serde(deserialize_with = "whole::required")]
    pub feedback_ms: u32,
    pub bonus: Bonus,
    pub texts: Texts,
    pub questions: Vec<Question>,
    /// Whether participants are asked, after the game, when Marvin errs.
    pub ask_for_rule: bool,
    pub recruiter: Recruiter,
    /// Each record goes to all of these.
    pub destinations: Vec<Destination>,
}

impl Default for StudyFile {
    fn default() -> Self {
        Self {
            schema: None,
            version: VERSION,
            name: String::new(),
            description: String::new(),
            seed: 0,
            features: features::usual(),
            cases: None,
            quiz: None,
            phases: Vec::new(),
            arms: Vec::new(),
            object_mix: ObjectMix::Shared,
            order: Order::PerParticipant,
            show_advice: true,
            show_history: false,
            feedback_ms: 1500,
            bonus: Bonus::FloorTotal,
            texts: Texts::default(),
            questions: Vec::new(),
            ask_for_rule: true,
            recruiter: Recruiter::default(),
            destinations: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an arm in braces")]
pub struct ArmFile {
    pub name: String,
    #[serde(default)]
    pub phases: Vec<PhaseFile>,
    /// In a quiz: what this arm is shown the second time.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub explanations: Vec<ShownExplanation>,
    /// In a quiz: a program's gains, to show beside people's. They are no part of the identity.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub simulated: Vec<SimulatedGain>,
}

impl ArmFile {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            phases: Vec::new(),
            explanations: Vec::new(),
            simulated: Vec::new(),
        }
    }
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
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum ObjectMix {
    /// All phases, and all arms that start with the same Marvin.
    Shared,
    PerArm,
    PerPhase,
}

/// Whether the rounds in which Marvin errs differ between participants.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    PerParticipant,
    Shared,
}

/// How the paid bonus is kept from going below zero.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Bonus {
    FloorTotal,
    FloorEachRound,
}

impl Bonus {
    /// The balance after one more round.
    pub(super) fn after(self, balance: f64, reward: f64) -> f64 {
        let total = add_cents(balance, reward);
        if self == Self::FloorEachRound { total.max(0.0) } else { total }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    Accept,
    Compute,
    /// In a quiz: the model will say positive.
    Positive,
    Negative,
    /// In a quiz: go on from an example.
    Next,
}

/// Cents for each choice, when Marvin is right and when he is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "a payoff in braces")]
pub struct Payoff {
    pub accept_right: f64,
    pub accept_wrong: f64,
    #[serde(default)]
    pub compute_right: f64,
    #[serde(default)]
    pub compute_wrong: f64,
}

impl Payoff {
    pub(super) const PAPER: Self =
        Self { accept_right: 4.0, accept_wrong: -16.0, compute_right: 0.0, compute_wrong: 0.0 };

    /// The choice that pays more over these amounts of right and wrong advice.
    pub(super) fn best_action(&self, right: f64, wrong: f64) -> Action {
        let total = |action| right * self.reward(action, true) + wrong * self.reward(action, false);
        if total(Action::Accept) > total(Action::Compute) {
            Action::Accept
        } else {
            Action::Compute
        }
    }

    pub fn reward(&self, action: Action, advice_was_right: bool) -> f64 {
        match (action, advice_was_right) {
            (Action::Accept, true) => self.accept_right,
            (Action::Accept, false) => self.accept_wrong,
            (Action::Compute, true) => self.compute_right,
            (Action::Compute, false) => self.compute_wrong,
            (Action::Positive | Action::Negative | Action::Next, _) => 0.0,
        }
    }
}

/// Just enough of a file to tell which format it is in.
#[derive(Deserialize)]
#[serde(expecting = "a JSON object in braces")]
pub(super) struct Heading {
    #[serde(default, deserialize_with = "whole::optional")]
    pub version: Option<u32>,
    numrounds: Option<IgnoredAny>,
    base: Option<IgnoredAny>,
}

/// The JSON object in a file's text, and its heading.
pub(super) fn open(text: &str, code: ErrorCode) -> Result<(&str, Heading)> {
    let text = text.trim_start_matches('\u{feff}');
    if !text.trim_start().starts_with('{') {
        return Err(code.because("This is not a JSON object: it should start with \"{\"."));
    }
    Ok((text, json::parse(text, code)?))
}

impl StudyFile {
    /// Reads our format or a config of the original CAJA, and says which it was.
    pub(super) fn parse(text: &str) -> Result<(Self, bool)> {
        if text.len() > MAX_BYTES {
            return Err(ErrorCode::LimitExceeded.because("A study file may be 1 MB at most."));
        }
        let (text, heading) = open(text, ErrorCode::InvalidStudy)?;
        if heading.version.is_none() && (heading.numrounds.is_some() || heading.base.is_some()) {
            return Ok((original::import(text)?, true));
        }
        if let Some(version) = heading.version.filter(|&version| version != VERSION) {
            let problem = format!("this release reads version {VERSION}, not {version}");
            return Err(refuse("version", problem));
        }
        Ok((json::parse(text, ErrorCode::InvalidStudy)?, false))
    }
}

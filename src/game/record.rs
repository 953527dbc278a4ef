//! The record of a run, which serves to resume, to upload and to analyse it.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::features::{Literal, Object};
use super::file::{self, Action};
use crate::error::{ErrorCode, Result};
use crate::json;

pub(super) const VERSION: u32 = 1;

/// It holds what was shown as well as the seed, so it can be read without the generator.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct RunRecord {
    pub version: u32,
    /// The study's identity.
    pub study: String,
    pub seed: u32,
    pub participant: String,
    pub arm: String,
    /// Marvin's boundary in each phase of which a round was played: clauses joined by OR.
    pub boundaries: Vec<Vec<Vec<Literal>>>,
    pub rounds: Vec<PlayedRound>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct PlayedRound {
    #[tsify(type = "Record<string, string>")]
    pub object: Object,
    /// `null` if the study hides Marvin's label.
    #[tsify(type = "Label | null")]
    pub advice: Option<Label>,
    pub action: Action,
    /// Milliseconds since the run started.
    pub time_ms: f64,
    pub advice_was_right: bool,
    pub reward: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Label {
    Defective,
    NotDefective,
}

impl RunRecord {
    pub fn read(text: &str) -> Result<Self> {
        let (text, heading) = file::open(text, ErrorCode::InvalidRecord)?;
        if heading.version != Some(VERSION) {
            let problem = format!("this is not a record of version {VERSION}");
            return Err(ErrorCode::InvalidRecord.at("version", problem));
        }
        json::parse(text, ErrorCode::InvalidRecord)
    }
}

//! The record of a run, which serves to resume, to upload and to analyse it.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::features::{Literal, Object};
use super::file::{self, Action};
use super::session::Session;
use super::whole;
use crate::error::{ErrorCode, Result};
use crate::json;

pub(super) const VERSION: u32 = 1;
pub(super) const TRIAL_TYPE: &str = "consonance-game";
const MAX_RECORD_BYTES: usize = 8 << 20;

/// It holds what was shown as well as the seed, so it can be read without the generator.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[tsify(type_params = "")]
pub struct RunRecord<Shown = Object> {
    #[serde(deserialize_with = "whole::required")]
    pub version: u32,
    /// The study's identity.
    pub study: String,
    #[serde(deserialize_with = "whole::required")]
    pub seed: u32,
    pub participant: String,
    pub arm: String,
    /// Marvin's boundary in each phase of which a round was played: clauses joined by OR.
    pub boundaries: Vec<Vec<Vec<Literal>>>,
    #[tsify(type = "PlayedRound[]")]
    pub rounds: Vec<PlayedRound<Shown>>,
    /// Added by the page that runs a study, and by the simulator.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub session: Option<Session>,
    /// Always the same. DataPipe's default validation refuses a file without it.
    #[serde(rename = "trial_type")]
    pub trial_type: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[tsify(type_params = "")]
pub struct PlayedRound<Shown = Object> {
    #[tsify(type = "Record<string, string>")]
    pub object: Shown,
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
    /// Of a real case. The study says it in words.
    Positive,
    Negative,
}

impl RunRecord {
    pub fn read(text: &str) -> Result<Self> {
        if text.len() > MAX_RECORD_BYTES {
            return Err(ErrorCode::LimitExceeded.because("A record may be 8 MB at most."));
        }
        let (text, heading) = file::open(text, ErrorCode::InvalidRecord)?;
        if heading.version != Some(VERSION) {
            let problem = format!("this is not a record of version {VERSION}");
            return Err(ErrorCode::InvalidRecord.at("version", problem));
        }
        json::parse(text, ErrorCode::InvalidRecord)
    }
}

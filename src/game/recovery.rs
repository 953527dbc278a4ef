//! A record as a string that fits in a message, for when no upload worked. It holds only the
//! participant's own choices: the study gives back the rest.

use std::rc::Rc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;
use serde::{Deserialize, Serialize};

use super::file::Action;
use super::record::RunRecord;
use super::run::{Run, RunOptions};
use super::session::Session;
use super::study::Study;
use crate::error::{Error, ErrorCode, Result};
use crate::{json, rng};

/// What a recovery string starts with. The digit is its version.
pub const RECOVERY_START: &str = "CAJA1:";
const END: char = ':';
const CHECK_BYTES: usize = 4;

#[derive(Serialize, Deserialize)]
struct Choices {
    study: String,
    participant: String,
    arm: String,
    /// A letter a round: `a` accepts and `c` computes.
    actions: String,
    times: Vec<serde_json::Number>,
    session: Option<Session>,
}

fn check_of(text: &str) -> [u8; CHECK_BYTES] {
    ((rng::hash(text) >> 32) as u32).to_le_bytes()
}

impl RunRecord {
    pub fn recovery_string(&self) -> String {
        let letter = |action| if action == Action::Accept { 'a' } else { 'c' };
        // A whole number is written without its ".0".
        let number = |ms: f64| match serde_json::Number::from_f64(ms) {
            Some(exact) if f64::from(ms as u32) != ms => exact,
            _ => (ms as u32).into(),
        };
        let choices = Choices {
            study: self.study.clone(),
            participant: self.participant.clone(),
            arm: self.arm.clone(),
            actions: self.rounds.iter().map(|round| letter(round.action)).collect(),
            times: self.rounds.iter().map(|round| number(round.time_ms)).collect(),
            session: self.session.clone(),
        };
        let text = serde_json::to_string(&choices).expect("a record holds only what JSON can");
        format!(
            "{RECOVERY_START}{}{END}",
            BASE64.encode([&check_of(&text), text.as_bytes()].concat())
        )
    }

    /// The record in the first recovery string of a message, which may have been wrapped or quoted.
    pub fn recover(study: Rc<Study>, message: &str) -> Result<Self> {
        let invalid = ErrorCode::InvalidRecord;
        let damaged = || {
            invalid.because(
                "This recovery string is damaged or cut short. Ask for the whole of it again.",
            )
        };
        let (_, rest) = message.split_once(RECOVERY_START).ok_or_else(|| {
            invalid.because(format!(
                "There is no recovery string here: one starts with {RECOVERY_START}"
            ))
        })?;
        let (encoded, _) = rest.split_once(END).ok_or_else(damaged)?;
        let encoded = encoded.replace(|symbol: char| symbol.is_whitespace() || symbol == '>', "");
        let bytes = BASE64.decode(encoded).map_err(|_| damaged())?;
        let (check, text) = bytes.split_at_checked(CHECK_BYTES).ok_or_else(damaged)?;
        let text =
            str::from_utf8(text).ok().filter(|text| check_of(text) == check).ok_or_else(damaged)?;

        let Choices { study: identity, participant, arm, actions, times, session } =
            json::parse(text, invalid)?;
        study.claim(&identity)?;
        if actions.len() != times.len() {
            return Err(damaged());
        }
        let as_invalid = |error| Error { code: invalid, ..error };
        let mut run =
            Run::start(study, RunOptions { participant, arm: Some(arm) }).map_err(as_invalid)?;
        for (letter, time) in actions.bytes().zip(times) {
            let action = if letter == b'a' { Action::Accept } else { Action::Compute };
            run.act(action, time.as_f64().unwrap_or(f64::NAN)).map_err(as_invalid)?;
        }
        Ok(Self { session, ..run.record() })
    }
}

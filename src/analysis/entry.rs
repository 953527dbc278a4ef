//! One record of a collected file, checked against its study.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::error::{Error, ErrorCode, Result};
use crate::study::{Choices, Run, SessionKind, SessionState, Totals};

const MAX_REASON_CHARS: usize = 300;

#[derive(Debug, Serialize, Deserialize)]
pub struct Entry {
    pub place: RecordPlace,
    pub found: std::result::Result<Checked, Rejected>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[tsify(missing_as_null)]
pub struct RecordPlace {
    pub file: String,
    /// Its position, from 1, in a file that holds several.
    pub record: Option<usize>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Checked {
    pub choices: Choices,
    /// Whether every round is on record.
    pub is_finished: bool,
    pub bonus: f64,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Rejected {
    pub reason: String,
    /// Whose record it claims to be, if that much could be read.
    pub participant: Option<String>,
}

impl Entry {
    pub fn refused(file: &str, error: Error) -> Self {
        Self { place: RecordPlace { file: file.into(), record: None }, found: Err(error.into()) }
    }

    pub fn write(&self, lines: &mut Vec<u8>) {
        serde_json::to_writer(&mut *lines, self).expect("an entry holds only what JSON can");
        lines.push(b'\n');
    }

    pub fn read_all(lines: &[u8]) -> Result<Vec<Self>> {
        let entries = serde_json::Deserializer::from_slice(lines).into_iter();
        entries.collect::<serde_json::Result<_>>().map_err(|_| {
            ErrorCode::InvalidOption.at("records", "expected what readRecords gives, unchanged.")
        })
    }

    pub fn participant(&self) -> Option<&str> {
        match &self.found {
            Ok(checked) => Some(&checked.choices.participant),
            Err(rejected) => rejected.participant.as_deref(),
        }
    }
}

impl RecordPlace {
    pub fn label(&self) -> String {
        match self.record {
            Some(position) => format!("{}, record {position}", self.file),
            None => self.file.clone(),
        }
    }
}

impl Checked {
    pub fn new(choices: Choices, run: &Run, rewards: impl Iterator<Item = f64>) -> Self {
        let rule = run.study.common.bonus;
        let totals = rewards.fold(Totals::default(), |totals, reward| totals.after(reward, rule));
        Self { is_finished: choices.times.len() == run.rounds(), bonus: totals.bonus, choices }
    }

    pub fn rounds(&self) -> usize {
        self.choices.times.len()
    }

    /// A record without a session was made by a script that ran the study itself.
    pub fn kind(&self) -> SessionKind {
        self.choices.session.as_ref().map_or(SessionKind::Real, |session| session.kind)
    }

    pub fn state(&self) -> SessionState {
        self.choices.session.as_ref().map_or(SessionState::Playing, |session| session.state)
    }

    pub fn session_id(&self) -> Option<&str> {
        self.choices.session.as_ref().map(|session| session.id.as_str())
    }
}

impl From<Error> for Rejected {
    fn from(error: Error) -> Self {
        // A parser's message may quote any amount of the file.
        Self {
            reason: error.to_string().chars().take(MAX_REASON_CHARS).collect(),
            participant: None,
        }
    }
}

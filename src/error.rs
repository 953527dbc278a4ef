//! The one error type: a code for programs, a message for people.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use serde::Serialize;
use tsify::Tsify;

pub type Result<T> = std::result::Result<T, Error>;

const MAX_CHOICES: usize = 50;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum ErrorCode {
    InvalidOption,
    LimitExceeded,

    InvalidFile,
    InvalidTable,
    UnknownColumn,
    InvalidLabel,
    /// The input can be read in several ways, which the error's `choices` list.
    OpenQuestion,

    OneClass,
    NoUsableColumn,
    Diverged,
    InvalidModel,
    InvalidPrediction,

    InvalidStudy,
    InvalidAction,
    InvalidRecord,
}

/// It displays as `field: problem`.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    pub code: ErrorCode,
    pub problem: String,
    /// The path of the option or field at fault, such as `previous.lambda`.
    pub field: Option<String>,
    pub choices: Vec<Choice>,
}

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.field {
            Some(field) => write!(out, "{field}: {}", self.problem),
            None => out.write_str(&self.problem),
        }
    }
}

impl std::error::Error for Error {}

/// One answer to an open question.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Choice {
    pub label: String,
    /// What to add to the call's options.
    #[tsify(type = "Record<string, unknown>")]
    pub options: serde_json::Value,
}

impl Choice {
    pub fn new(label: impl Into<String>, options: serde_json::Value) -> Self {
        Self { label: label.into(), options }
    }
}

impl Error {
    /// A guess that the contents do not confirm. `field` is the option that settles it.
    pub fn question(field: &str, question: impl AsRef<str>, mut choices: Vec<Choice>) -> Self {
        let mut text = question.as_ref().to_owned();
        if choices.len() > MAX_CHOICES {
            text += &format!(" The first {MAX_CHOICES} of {} are listed.", choices.len());
            choices.truncate(MAX_CHOICES);
        }
        Self { choices, ..ErrorCode::OpenQuestion.at(field, text) }
    }

    /// The same error, seen from the option that holds the field at fault.
    pub fn under(self, parent: &str) -> Self {
        let field = self.field.map_or_else(|| parent.into(), |field| format!("{parent}.{field}"));
        Self { field: Some(field), ..self }
    }
}

impl ErrorCode {
    pub fn because(self, problem: impl Into<String>) -> Error {
        Error { code: self, problem: problem.into(), field: None, choices: Vec::new() }
    }

    /// An error in one field.
    pub fn at(self, field: impl Into<String>, problem: impl AsRef<str>) -> Error {
        Error { field: Some(field.into()), ..self.because(problem.as_ref()) }
    }
}

/// Passes an option through if it is in range.
pub fn within<T: PartialOrd + Display>(
    field: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T> {
    if range.contains(&value) {
        return Ok(value);
    }
    let problem = format!("must be from {} to {}, not {value}.", range.start(), range.end());
    Err(ErrorCode::InvalidOption.at(field, problem))
}

//! The one error type: a code for programs, a message for people.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::Serialize;
use tsify::Tsify;

pub type Result<T> = std::result::Result<T, Error>;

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

    OneClass,
    NoUsableColumn,
    Diverged,
    InvalidModel,
    InvalidPrediction,

    InvalidStudy,
    InvalidAction,
    InvalidRecord,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub code: ErrorCode,
    pub message: String,
    /// The path of the option or field at fault, such as `previous.lambda`.
    pub field: Option<String>,
}

impl Error {
    /// The same error, seen from the option that holds the field at fault.
    pub fn under(self, parent: &str) -> Self {
        match self.field {
            Some(field) => Self {
                message: format!("{parent}.{}", self.message),
                field: Some(format!("{parent}.{field}")),
                ..self
            },
            None => self.code.at(parent, self.message),
        }
    }
}

impl ErrorCode {
    pub fn because(self, message: impl Into<String>) -> Error {
        Error { code: self, message: message.into(), field: None }
    }

    /// An error in one field. The message starts with the field's path.
    pub fn at(self, field: impl Into<String>, problem: impl AsRef<str>) -> Error {
        let field = field.into();
        Error { code: self, message: format!("{field}: {}", problem.as_ref()), field: Some(field) }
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

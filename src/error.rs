//! The one error type: a code for programs, a message for people.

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

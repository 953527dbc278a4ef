//! A table of typed columns.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::error::{ErrorCode, Result};

/// Stands for a missing cell among the codes of a text column.
pub const MISSING_CODE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub struct Table {
    pub row_count: usize,
    pub columns: Vec<Column>,
    /// What was decided while reading, in words for the user.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    pub kind: ColumnKind,
    pub values: Values,
}

/// How training uses a column. An ignored column keeps its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum ColumnKind {
    Number,
    Category,
    Ignored,
}

#[derive(Clone, Debug)]
pub enum Values {
    /// NaN is a missing cell.
    Numbers(Vec<f64>),
    /// Each code is a position in `levels`, or `MISSING_CODE`.
    Text { levels: Vec<String>, codes: Vec<u32> },
}

impl Table {
    pub fn column(&self, name: &str) -> Result<&Column> {
        self.columns.iter().find(|column| column.name == name).ok_or_else(|| {
            ErrorCode::UnknownColumn.because(format!("The table has no column {name:?}."))
        })
    }
}

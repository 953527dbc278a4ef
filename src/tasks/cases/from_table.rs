//! Turns a table's rows into cases that may be published.

use super::{Cases, MAX_COLUMNS};
use crate::data::{Column, Table, Values};
use crate::error::{ErrorCode, Result, within};
use crate::model::Model;

const SHOWN_DIGITS: i32 = 3;

/// The columns that participants are to see.
pub fn public_columns<'a>(
    table: &'a Table,
    names: &[String],
    label: &str,
) -> Result<Vec<&'a Column>> {
    within("columns.length", names.len(), 1..=MAX_COLUMNS)?;
    if names.iter().any(|name| name == label) {
        return Err(ErrorCode::InvalidOption.at("columns", "the label would give the answer away."));
    }
    names.iter().map(|name| table.column(name)).collect()
}

/// Cases with no rows yet, whose answers are worded after the model's label, in no language.
pub fn unfilled_cases(model: &Model, columns: &[String], models: &[&str]) -> Cases {
    let (column, positive) = (&model.label.column, &model.label.positive);
    Cases {
        positive: format!("{column} = {positive}"),
        negative: match &model.label.negative {
            Some(negative) => format!("{column} = {negative}"),
            None => format!("{column} ≠ {positive}"),
        },
        terms: String::new(),
        columns: columns.into(),
        models: models.iter().map(|&name| name.into()).collect(),
        rows: Vec::new(),
    }
}

/// A cell as a participant reads it. Decimals beyond three digits only help to single a row out.
pub fn shown_cell(column: &Column, row: usize) -> String {
    let text = match &column.values {
        Values::Text { levels, codes } => levels.get(codes[row] as usize).cloned(),
        Values::Numbers(numbers) => {
            Some(numbers[row]).filter(|number| !number.is_nan()).map(|number| {
                let whole_digits = libm::floor(libm::log10(number.abs())).max(-300.0) as i32 + 1;
                let rounded = format!("{number:.*}", (SHOWN_DIGITS - whole_digits).max(0) as usize);
                (rounded.parse().unwrap_or(number) + 0.0).to_string()
            })
        }
    };
    text.unwrap_or_default()
}

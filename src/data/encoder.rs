//! What a model learnt about its columns, so that it can turn any table into the same inputs.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wide::f64x2;

use super::rows::Picker;
use super::{Column, ColumnKind, MISSING_CODE, Table, Values};
use crate::error::{Error, ErrorCode, Result};

/// A category with more inputs than this is held as one position a row, not as a row of zeros.
const MOST_DENSE_INPUTS: usize = 12;

/// A model's inputs are those of each column here, in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Encoder {
    pub columns: Vec<EncodedColumn>,
}

/// A column whose training rows had missing cells gets one more input, last, that flags them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[serde(deny_unknown_fields)]
pub enum EncodedColumn {
    /// One input, `(value - mean) / sd`. It is 0 for a missing cell, and whenever `sd` is 0.
    Number { name: String, mean: f64, sd: f64, flags_missing: bool },
    /// One input for each level. A level that training never saw sets none of them.
    Category { name: String, levels: Vec<String>, flags_missing: bool },
}

impl Encoder {
    /// Fits to the given rows alone. A column that does not vary in them is left out.
    pub fn fit(features: &[&Column], rows: &[u32]) -> Result<Self> {
        let (mut columns, picker, mut spare) = (Vec::new(), Picker::new(rows), Vec::new());
        for column in features {
            columns.extend(match &column.values {
                Values::Numbers(values) => {
                    fit_number(&column.name, picker.pick(values, &mut spare))?
                }
                Values::Text { levels, codes } => fit_category(&column.name, levels, codes, rows),
            });
        }
        if columns.is_empty() {
            return Err(no_usable_column());
        }
        columns.sort_by_key(EncodedColumn::is_sparse);
        Ok(Self { columns })
    }

    pub fn width(&self) -> usize {
        self.columns.iter().map(EncodedColumn::width).sum()
    }

    pub fn dense_width(&self) -> usize {
        self.dense_and_sparse().0.iter().map(EncodedColumn::width).sum()
    }

    /// The leading columns, which are held densely, and the many-levelled ones after them.
    pub(super) fn dense_and_sparse(&self) -> (&[EncodedColumn], &[EncodedColumn]) {
        let last_dense = self.columns.iter().rposition(|column| !column.is_sparse());
        self.columns.split_at(last_dense.map_or(0, |at| at + 1))
    }
}

pub fn no_usable_column() -> Error {
    ErrorCode::NoUsableColumn.because(
        "There is no column to learn from: apart from the label, each one is ignored or has the \
         same value in every training row.",
    )
}

impl EncodedColumn {
    pub fn name(&self) -> &str {
        match self {
            Self::Number { name, .. } | Self::Category { name, .. } => name,
        }
    }

    pub fn width(&self) -> usize {
        match self {
            Self::Number { flags_missing, .. } => 1 + usize::from(*flags_missing),
            Self::Category { levels, flags_missing, .. } => {
                levels.len() + usize::from(*flags_missing)
            }
        }
    }

    fn is_sparse(&self) -> bool {
        self.width() > MOST_DENSE_INPUTS
    }
}

impl Table {
    /// The columns to learn from: those named, or else all that are neither ignored nor the label.
    pub fn features(&self, label: &str, names: Option<&[String]>) -> Result<Vec<&Column>> {
        let (find, named) = (self.finder(), names.map(BTreeSet::from_iter));
        for name in names.unwrap_or_default() {
            let problem = match find(name)?.kind {
                _ if name == label => "is the label, so a model may not learn from it",
                ColumnKind::Ignored => "is ignored; give it a kind first",
                _ => continue,
            };
            return Err(ErrorCode::InvalidOption.at("columns", format!("{name:?} {problem}.")));
        }
        let is_feature = |column: &&Column| match &named {
            Some(names) => names.contains(&column.name),
            None => column.name != label && column.kind != ColumnKind::Ignored,
        };
        Ok(self.columns.iter().filter(is_feature).collect())
    }
}

#[inline(never)]
fn fit_number(name: &str, cells: &[f64]) -> Result<Option<EncodedColumn>> {
    let Some(&first) = cells.iter().find(|cell| !cell.is_nan()) else { return Ok(None) };
    // Measured from one of the values, so one pass is accurate and a constant gives exactly 0.
    let mut totals = [[f64x2::ZERO; 3]; 2];
    let (fours, rest) = cells.as_chunks::<4>();
    let last = std::array::from_fn(|at| rest.get(at).copied().unwrap_or(f64::NAN));
    let mut add = |four: &[f64; 4]| {
        for ([count, sum, squares], &two) in totals.iter_mut().zip(four.as_chunks().0) {
            let offset = f64x2::from_array(two) - first;
            let is_present = offset.simd_eq(offset);
            let offset = offset & is_present;
            (*count, *sum, *squares) =
                (*count + (f64x2::ONE & is_present), *sum + offset, *squares + offset * offset);
        }
    };
    fours.iter().for_each(&mut add);
    add(&last);
    let [count, sum, squares] = [0, 1, 2].map(|at| (totals[0][at] + totals[1][at]).reduce_add());
    if !squares.is_finite() {
        return Err(ErrorCode::InvalidTable
            .because(format!("Column {name:?} holds numbers too large to standardise.")));
    }
    let shift = sum / count;
    let sd = (squares / count - shift * shift).max(0.0).sqrt();
    let flags_missing = count < cells.len() as f64;
    Ok((sd > 0.0 || flags_missing).then(|| EncodedColumn::Number {
        name: name.into(),
        mean: first + shift,
        sd,
        flags_missing,
    }))
}

fn fit_category(name: &str, all: &[String], codes: &[u32], rows: &[u32]) -> Option<EncodedColumn> {
    let mut seen = vec![false; all.len()];
    let mut flags_missing = false;
    for &row in rows {
        match codes[row as usize] {
            MISSING_CODE => flags_missing = true,
            code => seen[code as usize] = true,
        }
    }
    let mut levels: Vec<_> =
        all.iter().zip(seen).filter(|(_, seen)| *seen).map(|(level, _)| level.clone()).collect();
    // Sorted, so that the model does not depend on which level the file met first.
    levels.sort_unstable();
    let column = EncodedColumn::Category { name: name.into(), levels, flags_missing };
    (column.width() > 1).then_some(column)
}

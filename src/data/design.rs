//! Rows of a table as the numbers that a model takes in.

use std::borrow::Cow;
use std::collections::BTreeMap;

use ndarray::{Array2, ArrayViewMut2, Axis, Order, ShapeBuilder, s};

use super::encoder::{EncodedColumn, Encoder};
use super::{MISSING_CODE, Table, Values};
use crate::error::{ErrorCode, Result};

/// Stands for a cell that sets no input. It is past the end of any list of weights.
const NO_INPUT: u32 = u32::MAX;
/// Far beyond any training row, and small enough that no sum of inputs overflows.
const MOST_SDS: f64 = 1e6;
/// Rows written at a time, so that a row-major matrix is filled from the cache.
const BLOCK_ROWS: usize = 512;

pub struct Design {
    /// Rows by the first inputs.
    pub dense: Array2<f32>,
    /// For each many-levelled category, the input that each row sets to 1, if below `width`.
    pub sparse: Vec<Vec<u32>>,
    pub width: usize,
}

/// An encoder whose columns have been found, by name, in one table.
pub struct Inputs<'a> {
    dense: Vec<(usize, Source<'a>)>,
    sparse: Vec<(usize, Category<'a>)>,
}

enum Source<'a> {
    Number { values: Cow<'a, [f64]>, mean: f64, per_sd: f64 },
    Category(Category<'a>),
}

pub(super) struct Category<'a> {
    codes: Cow<'a, [u32]>,
    input_of_code: Vec<u32>,
    input_of_missing: u32,
}

impl Encoder {
    pub fn inputs<'a>(&self, table: &'a Table) -> Result<Inputs<'a>> {
        let sources = |columns: &[EncodedColumn]| -> Result<Vec<_>> {
            columns
                .iter()
                .map(|column| Ok((column.width(), Source::find(column, table)?)))
                .collect()
        };
        let (dense, sparse) = self.dense_and_sparse();
        let sparse = sources(sparse)?.into_iter().filter_map(|(width, source)| match source {
            Source::Category(category) => Some((width, category)),
            Source::Number { .. } => None,
        });
        Ok(Inputs { dense: sources(dense)?, sparse: sparse.collect() })
    }
}

impl Inputs<'_> {
    pub fn dense_width(&self) -> usize {
        self.dense.iter().map(|(width, _)| width).sum()
    }

    pub fn encode(&self, rows: &[u32], order: Order) -> Design {
        let mut width = self.dense_width();
        let mut dense = Array2::zeros((rows.len(), width).set_f(order.is_column_major()));
        let blocks = dense.axis_chunks_iter_mut(Axis(0), BLOCK_ROWS);
        for (mut block, rows) in blocks.zip(rows.chunks(BLOCK_ROWS)) {
            let mut start = 0;
            for (width, source) in &self.dense {
                source.write(rows, block.slice_mut(s![.., start..start + width]));
                start += width;
            }
        }
        let mut sparse = Vec::new();
        for (levels, category) in &self.sparse {
            let inputs = rows.iter().map(|&row| category.input(row).saturating_add(width as u32));
            sparse.push(inputs.collect());
            width += levels;
        }
        Design { dense, sparse, width }
    }
}

impl Design {
    pub fn row_count(&self) -> usize {
        self.dense.nrows()
    }
}

impl<'a> Source<'a> {
    /// A table read on its own may have settled on the other kind, so either kind is taken.
    fn find(column: &EncodedColumn, table: &'a Table) -> Result<Self> {
        let values = &table.column(column.name())?.values;
        Ok(match column {
            EncodedColumn::Number { name, mean, sd, .. } => Self::Number {
                values: as_numbers(name, values)?,
                mean: *mean,
                per_sd: if *sd > 0.0 { sd.recip() } else { 0.0 },
            },
            EncodedColumn::Category { levels, flags_missing, .. } => {
                Self::Category(Category::new(levels, *flags_missing, values))
            }
        })
    }

    fn write(&self, rows: &[u32], mut inputs: ArrayViewMut2<f32>) {
        match self {
            Self::Number { values, mean, per_sd } => {
                let flags_missing = inputs.ncols() == 2;
                for (at, &row) in rows.iter().enumerate() {
                    let standard = (values[row as usize] - mean) * per_sd;
                    if standard.abs() <= MOST_SDS {
                        inputs[[at, 0]] = standard as f32;
                    } else if !standard.is_nan() {
                        inputs[[at, 0]] = MOST_SDS.copysign(standard) as f32;
                    } else if flags_missing {
                        inputs[[at, 1]] = 1.0;
                    }
                }
            }
            Self::Category(category) => {
                for (at, &row) in rows.iter().enumerate() {
                    if let Some(input) = inputs.get_mut([at, category.input(row) as usize]) {
                        *input = 1.0;
                    }
                }
            }
        }
    }
}

impl<'a> Category<'a> {
    pub(super) fn new(known: &[String], flags_missing: bool, values: &'a Values) -> Self {
        let input_of_missing = if flags_missing { known.len() as u32 } else { NO_INPUT };
        let (codes, input_of_code) = match values {
            Values::Text { levels, codes } => {
                let inputs: BTreeMap<_, _> = known.iter().zip(0..).collect();
                let input = |level| inputs.get(level).copied().unwrap_or(NO_INPUT);
                (Cow::from(codes), levels.iter().map(input).collect())
            }
            Values::Numbers(numbers) => {
                let key = |number: f64| (number + 0.0).to_bits();
                let inputs: BTreeMap<_, _> = (known.iter().zip(0..))
                    .filter_map(|(level, input)| Some((key(level.parse().ok()?), input)))
                    .collect();
                let unseen = known.len() as u32;
                let code = |&number: &f64| match number.is_nan() {
                    true => MISSING_CODE,
                    false => inputs.get(&key(number)).copied().unwrap_or(unseen),
                };
                (numbers.iter().map(code).collect(), (0..unseen).chain([NO_INPUT]).collect())
            }
        };
        Self { codes, input_of_code, input_of_missing }
    }

    pub(super) fn input(&self, row: u32) -> u32 {
        let code = self.codes[row as usize] as usize;
        self.input_of_code.get(code).copied().unwrap_or(self.input_of_missing)
    }
}

pub(super) fn as_numbers<'a>(name: &str, values: &'a Values) -> Result<Cow<'a, [f64]>> {
    let (levels, codes) = match values {
        Values::Numbers(numbers) => return Ok(numbers.into()),
        Values::Text { levels, codes } => (levels, codes),
    };
    let number = |(row, &code): (usize, &u32)| match levels.get(code as usize) {
        None => Ok(f64::NAN),
        Some(text) => text.parse().ok().filter(|n: &f64| !n.is_infinite()).ok_or_else(|| {
            ErrorCode::InvalidTable.because(format!(
                "The model needs numbers in column {name:?}, but row {} holds {text:?}.",
                row + 1
            ))
        }),
    };
    codes.iter().enumerate().map(number).collect()
}

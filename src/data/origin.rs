//! Where rows came from, so that those that trained a model are known in any table cut from the
//! same source. Cells alone cannot tell: two people may well have equal rows.

use std::borrow::Cow;
use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD as BASE64;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Column, MAX_ROWS, Table, Values};
use crate::error::{ErrorCode, Result};
use crate::rng;

/// Tables that agree in this many whole columns are the same table.
const TELLING_COLUMNS: usize = 8;

/// What a table that was cut from another remembers of it.
#[derive(Clone, Debug)]
pub struct Origin {
    /// A hash of each of the source's whole columns, by name.
    pub fingerprints: BTreeMap<String, String>,
    /// Each row's position in the source.
    pub rows: Vec<u32>,
}

/// Rows of one source table that a model has learnt from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
#[tsify(missing_as_null)]
pub struct UsedRows {
    /// A few of the source's columns, each as its name and a hash of all its cells.
    pub source: Vec<(String, String)>,
    /// A bit for each position, in base64. `null` stands for all of them.
    pub rows: Option<String>,
}

impl Origin {
    pub(super) fn fits(&self, row_count: usize) -> bool {
        self.rows.len() == row_count && self.rows.iter().all(|&row| (row as usize) < MAX_ROWS)
    }
}

impl Table {
    /// A table that was not cut from another is its own source.
    pub fn origin_of(&self, rows: impl Iterator<Item = u32>) -> Origin {
        let fingerprints = match &self.origin {
            Some(origin) => origin.fingerprints.clone(),
            None => self.columns.iter().map(|c| (c.name.clone(), fingerprint(c))).collect(),
        };
        Origin { fingerprints, rows: rows.map(|row| self.source_row(row)).collect() }
    }

    pub fn source_row(&self, row: u32) -> u32 {
        self.origin.as_ref().map_or(row, |origin| origin.rows[row as usize])
    }

    fn fingerprint(&self, name: &str) -> Option<Cow<'_, str>> {
        match &self.origin {
            Some(origin) => origin.fingerprints.get(name).map(Cow::from),
            None => self.column(name).ok().map(|column| fingerprint(column).into()),
        }
    }
}

impl UsedRows {
    /// All of a table's rows. `columns` are those that the model may read, its label first.
    pub fn of<'a>(table: &Table, columns: impl Iterator<Item = &'a str>) -> Self {
        let named = |name: &str| Some((name.to_owned(), table.fingerprint(name)?.into_owned()));
        let rows = table.origin.as_ref().map(|Origin { rows, .. }| {
            let mut bits = vec![0u8; rows.iter().max().map_or(0, |&last| last as usize / 8 + 1)];
            rows.iter().for_each(|&row| bits[row as usize / 8] |= 1 << (row % 8));
            BASE64.encode(bits)
        });
        Self { source: columns.filter_map(named).take(TELLING_COLUMNS).collect(), rows }
    }

    /// Keeps only the columns that the model does read, since later tables need hold no others.
    pub fn among(mut self, is_read: impl Fn(&str) -> bool) -> Self {
        self.source.retain(|(name, _)| is_read(name));
        self
    }

    /// Sets the flag of each of the table's rows that is among these.
    pub fn mark(&self, table: &Table, is_used: &mut [bool]) -> Result<()> {
        let agreements: Vec<bool> = (self.source.iter())
            .filter_map(|(name, hash)| Some(table.fingerprint(name)? == *hash))
            .collect();
        if agreements.is_empty() || agreements.contains(&false) {
            return Ok(());
        }
        let Some(encoded) = &self.rows else {
            is_used.fill(true);
            return Ok(());
        };
        let bits = (BASE64.decode(encoded))
            .map_err(|_| ErrorCode::InvalidModel.at("training.used", "its rows are not base64."))?;
        for (row, is_used) in (0..).zip(is_used) {
            let at = table.source_row(row);
            *is_used |= bits.get(at as usize / 8).is_some_and(|byte| byte >> (at % 8) & 1 == 1);
        }
        Ok(())
    }
}

/// Saved models hold these hashes, so the function must never change.
fn fingerprint(column: &Column) -> String {
    let mix =
        |hash: u64, cell: u64| (hash ^ cell).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    let (missing, start) = (u64::MAX, column.values.row_count() as u64);
    let hash = match &column.values {
        Values::Numbers(numbers) => (numbers.iter())
            .map(|number| if number.is_nan() { missing } else { number.to_bits() })
            .fold(start, mix),
        Values::Text { levels, codes } => {
            let hashes: Vec<u64> = levels.iter().map(|level| rng::hash(level)).collect();
            let cell = |&code: &u32| hashes.get(code as usize).copied().unwrap_or(missing);
            codes.iter().map(cell).fold(start, mix)
        }
    };
    format!("{hash:016x}")
}

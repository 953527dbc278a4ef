//! Rows that belong together, such as one patient's visits, and so are not independent.

use serde::Deserialize;
use tsify::Tsify;

use super::identifiers::{Identifier, identifier};
use super::{Column, MISSING_CODE, Table};
use crate::error::Result;

/// The column whose repeated values make clusters, or `false` for independent rows.
#[derive(Clone, Debug, PartialEq, Deserialize, serde::Serialize, Tsify)]
#[serde(untagged, expecting = "expected a column's name, or false")]
pub enum ClusterOption {
    Column(String),
    Detect(bool),
}

#[derive(Clone, Debug)]
pub struct Clusters {
    pub column: String,
    /// Each row's cluster, numbered from 0 in order of appearance.
    pub of_row: Vec<u32>,
    pub count: usize,
}

impl Clusters {
    /// By the named column, or else by an id that repeats. `None` if every row stands alone.
    pub fn find(table: &Table, option: Option<&ClusterOption>) -> Result<Option<Self>> {
        Self::find_among(table, option, |_| true)
    }

    /// Only columns that `may_serve` are taken without being named.
    pub fn find_among(
        table: &Table,
        option: Option<&ClusterOption>,
        may_serve: impl Fn(&Column) -> bool,
    ) -> Result<Option<Self>> {
        let repeats = |clusters: &Self| clusters.count < table.row_count;
        Ok(match option {
            Some(ClusterOption::Detect(false)) => None,
            Some(ClusterOption::Column(name)) => {
                let column = table.column(name).map_err(|error| error.under("cluster"))?;
                Some(Self::of(column)).filter(repeats)
            }
            _ => {
                let ids =
                    table.columns.iter().filter(|column| may_serve(column)).filter_map(|column| {
                        let kind = identifier(column).filter(|&kind| kind != Identifier::Group)?;
                        Some((kind == Identifier::Person, Self::of(column)))
                    });
                // A person first, since a person's visits are alike too; then the finest grouping.
                ids.filter(|(_, clusters)| repeats(clusters) && clusters.count > 1)
                    .rev()
                    .max_by_key(|(is_person, clusters)| (*is_person, clusters.count))
                    .map(|(_, clusters)| clusters)
            }
        })
    }

    /// A row with an empty cell is a cluster of its own.
    pub fn of(column: &Column) -> Self {
        let (codes, levels) = column.values.groups();
        Self::numbered(column.name.clone(), codes.iter().copied(), levels)
    }

    /// The clusters of the given rows alone.
    pub fn take(&self, rows: &[u32]) -> Self {
        let codes = rows.iter().map(|&row| self.of_row[row as usize]);
        Self::numbered(self.column.clone(), codes, self.count)
    }

    /// Numbers codes in the order of their first rows. A missing code is a cluster of its own.
    pub fn numbered(column: String, codes: impl Iterator<Item = u32>, levels: usize) -> Self {
        let (mut numbers, mut count) = (vec![MISSING_CODE; levels], 0);
        let number = |code: u32| {
            let mut alone = MISSING_CODE;
            let known = numbers.get_mut(code as usize).unwrap_or(&mut alone);
            if *known == MISSING_CODE {
                (*known, count) = (count, count + 1);
            }
            *known
        };
        let of_row = codes.map(number).collect();
        Self { column, of_row, count: count as usize }
    }
}

//! The paper's protocol: the old model learns from a few rows, the new one from many that include
//! them, and both are scored on the rest.

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::train::{has_both_classes, labelled_rows};
use crate::data::{Table, Target};
use crate::error::{ErrorCode, Result, within};
use crate::rng;

const FEWEST_ROWS: usize = 30;
const MOST_DRAWS: usize = 1000;

/// How many rows train each model, and how many score them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
pub struct Sizes {
    pub old: usize,
    pub new: usize,
    pub test: usize,
}

impl Sizes {
    pub fn choose(rows: usize, old: Option<usize>, new: Option<usize>) -> Result<Self> {
        if rows < FEWEST_ROWS {
            return Err(ErrorCode::InvalidTable.because(format!(
                "Training two models and testing them takes {FEWEST_ROWS} labelled rows or more, \
                 and the table has {rows}."
            )));
        }
        let usual_new = if rows < 6000 { rows * 4 / 5 } else { 5000 };
        let new = within("newRows", new.unwrap_or(usual_new), 2..=rows - 1)?;
        let old = within("oldRows", old.unwrap_or((new / 25).max(20).min(new)), 2..=new)?;
        Ok(Self { old, new, test: rows - new })
    }
}

pub struct Protocol {
    pub sizes: Sizes,
    pub rows: Vec<u32>,
    /// By position in the table. It is false on the rows without a label, which are never drawn.
    truth: Vec<bool>,
}

/// Positions in the table, each list in the table's order.
pub struct Split {
    pub old: Vec<u32>,
    pub new: Vec<u32>,
    pub test: Vec<u32>,
}

impl Protocol {
    pub fn new(
        table: &Table,
        label: &Target,
        old: Option<usize>,
        new: Option<usize>,
    ) -> Result<Self> {
        let (rows, labels) = labelled_rows(label, table)?;
        let mut truth = vec![false; table.row_count];
        for (&row, y) in rows.iter().zip(labels) {
            truth[row as usize] = y;
        }
        Ok(Self { sizes: Sizes::choose(rows.len(), old, new)?, rows, truth })
    }

    pub fn truth(&self, rows: &[u32]) -> Vec<bool> {
        rows.iter().map(|&row| self.truth[row as usize]).collect()
    }

    /// The rows of one repeat. They are drawn again until the old model's hold both classes.
    pub fn split(&self, seed: u64, repeat: u32) -> Result<Split> {
        let mut rng = rng::stream(seed, "protocol split", repeat.into());
        let mut rows = self.rows.clone();
        for _ in 0..MOST_DRAWS {
            let (old, rest) = rows.partial_shuffle(&mut rng, self.sizes.old);
            if !has_both_classes(&self.truth(old)) {
                continue;
            }
            let (added, _) = rest.partial_shuffle(&mut rng, self.sizes.new - self.sizes.old);
            let mut models_trained = vec![0u8; self.truth.len()];
            old.iter().for_each(|&row| models_trained[row as usize] = 2);
            added.iter().for_each(|&row| models_trained[row as usize] = 1);
            let rows_where = |keep: fn(u8) -> bool| {
                self.rows
                    .iter()
                    .copied()
                    .filter(|&row| keep(models_trained[row as usize]))
                    .collect()
            };
            return Ok(Split {
                old: rows_where(|models| models == 2),
                new: rows_where(|models| models > 0),
                test: rows_where(|models| models == 0),
            });
        }
        let problem =
            format!("one class is too rare to turn up in {} rows. Raise it.", self.sizes.old);
        Err(ErrorCode::OneClass.at("oldRows", problem))
    }
}

//! Counterfactuals: a row with one to three of its cells copied from another.

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::error::Result;
use crate::explain::Stage;

const MOST_COLUMNS: u32 = 3;
const TRIES: usize = 60;

/// Rows are positions in the stage's pool.
#[derive(Clone, Debug)]
pub struct Edit {
    pub row: u32,
    pub donor: u32,
    /// Those in which the two really differ.
    pub columns: Vec<usize>,
}

impl Edit {
    /// The row that a column's cell comes from.
    pub fn source(&self, column: usize) -> u32 {
        if self.columns.contains(&column) { self.donor } else { self.row }
    }
}

/// For each of the rows that has both: an edit that keeps the model's answer, and one that flips
/// it. Donors come from `rows` too.
pub async fn balanced_edits(stage: &Stage, rows: &[u32]) -> Result<Vec<[Edit; 2]>> {
    let mut tried = Vec::new();
    for &row in rows {
        let (mut rng, mut order) =
            (stage.stream_of(row, "edits"), Vec::from_iter(0..stage.width()));
        for _ in 0..TRIES {
            let donor = rows[rng.random_range(0..rows.len() as u32) as usize];
            let count = rng.random_range(1..=MOST_COLUMNS) as usize;
            order.shuffle(&mut rng);
            let differs = |&column: &usize| {
                stage.pool.columns[column].values.differ(row as usize, donor as usize)
            };
            tried.push(Edit {
                row,
                donor,
                columns: order.iter().copied().filter(differs).take(count).collect(),
            });
        }
    }
    let picks = |column| Vec::from_iter(tried.iter().map(|edit| edit.source(column)));
    let after = stage.ask(&Vec::from_iter((0..stage.width()).map(picks))).await?;
    let before = stage.log_odds(rows).await?;
    let pair = |((edits, after), before): ((&[Edit], &[f32]), f32)| {
        let flips = |at: usize| (after[at] > 0.0) != (before > 0.0);
        let flipping = &edits[(0..TRIES).find(|&at| flips(at))?];
        // Of the same size, or the size alone would give the answer away.
        let is_twin = |&at: &usize| !flips(at) && edits[at].columns.len() == flipping.columns.len();
        Some([edits[(0..TRIES).find(is_twin)?].clone(), flipping.clone()])
    };
    Ok(tried.chunks(TRIES).zip(after.chunks(TRIES)).zip(before).filter_map(pair).collect())
}

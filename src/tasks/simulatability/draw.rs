//! Draws a quiz's cases, as many of each outcome, so that guessing the true label does not help.

use rand::seq::SliceRandom;

use crate::data::Table;
use crate::error::{ErrorCode, Result};
use crate::explain::{Edit, Stage, balanced_edits};
use crate::rng;
use crate::tasks::cases::from_table::shown_cell;

/// By the model's answer and then the true label.
pub(super) const OUTCOMES: [(bool, bool, &str); 4] = [
    (true, true, "true positives"),
    (true, false, "false positives"),
    (false, false, "true negatives"),
    (false, true, "false negatives"),
];
/// Of each outcome, so many rows more than are needed are tried for edits.
const SPARE_ROWS: usize = 100;
const MAX_SEARCHES: u64 = 40;

/// An edit by the table's rows and the columns' names.
#[derive(Clone)]
pub(super) struct Change {
    pub row: u32,
    pub donor: u32,
    pub columns: Vec<String>,
    pub flips: bool,
}

/// The labelled rows of each outcome, shuffled.
pub(super) fn by_outcome(truth: &[Option<bool>], says: &[bool], seed: u64) -> [Vec<u32>; 4] {
    std::array::from_fn(|at| {
        let (answer, label, _) = OUTCOMES[at];
        let fits = |&row: &u32| (says[row as usize], truth[row as usize]) == (answer, Some(label));
        let mut rows = Vec::from_iter((0..truth.len() as u32).filter(fits));
        rows.shuffle(&mut rng::stream(seed, "quiz/cases", at as u64));
        rows
    })
}

/// For each outcome, `pairs` edits that flip the model and as many of the same sizes that do not,
/// each of a row of its own. People can judge only edits that they see, so the rest are passed over.
pub(super) async fn visible_edits(
    stage: &mut Stage,
    table: &Table,
    columns: &[String],
    pools: [&[u32]; 4],
    pairs: usize,
) -> Result<Vec<Change>> {
    let pools = pools.map(|pool| &pool[..pool.len().min(2 * pairs + SPARE_ROWS)]);
    let first = stage.background as u32;
    let rows = Vec::from_iter(pools.concat().iter().map(|row| row + first));
    let names = Vec::from_iter(stage.pool.columns.iter().map(|column| column.name.clone()));
    let change = |edit: &Edit, flips| Change {
        row: edit.row - first,
        donor: edit.donor - first,
        columns: edit.columns.iter().map(|&at| names[at].clone()).collect(),
        flips,
    };
    let is_visible = |Change { row, donor, columns: edited, .. }: &Change| {
        let differs =
            |column| shown_cell(column, *row as usize) != shown_cell(column, *donor as usize);
        edited.iter().all(|name| columns.contains(name) && table.column(name).is_ok_and(differs))
    };

    let (mut found, mut lacking) = (Vec::new(), 0);
    for _ in 0..MAX_SEARCHES {
        for [keeping, flipping] in balanced_edits(stage, &rows).await? {
            let both = [change(&keeping, false), change(&flipping, true)];
            found.extend(both.into_iter().filter(is_visible));
        }
        let chosen = pools.map(|pool| paired(&found, pool, pairs));
        match chosen.iter().position(|edits| edits.len() < 2 * pairs) {
            Some(outcome) => lacking = outcome,
            None => return Ok(chosen.concat()),
        }
        stage.seed += 1;
    }
    Err(ErrorCode::InvalidOption.at(
        "columns",
        format!(
            "too few edits of these columns change the model's answer on its {}; show columns \
             that matter more to it, or ask fewer counterfactual questions.",
            OUTCOMES[lacking].2
        ),
    ))
}

fn paired(found: &[Change], pool: &[u32], pairs: usize) -> Vec<Change> {
    let own = Vec::from_iter(found.iter().filter(|edit| pool.contains(&edit.row)));
    // A keeping edit's row can be flipped too, so nearness to the boundary gives nothing away.
    let mut chosen: Vec<Change> = Vec::new();
    for flipping in own.iter().filter(|edit| edit.flips) {
        let is_free = |row| chosen.iter().all(|edit| edit.row != row);
        let is_twin = |edit: &&&Change| {
            !edit.flips
                && edit.columns.len() == flipping.columns.len()
                && edit.row != flipping.row
                && is_free(edit.row)
        };
        if chosen.len() < 2 * pairs
            && is_free(flipping.row)
            && let Some(&keeping) = own.iter().find(is_twin)
        {
            chosen.extend([(*flipping).clone(), keeping.clone()]);
        }
    }
    chosen
}

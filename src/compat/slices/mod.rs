//! Where the new errors gather, in slices that a person can read.

mod bins;
mod grid;
mod search;

use serde::Serialize;
use tsify::Tsify;

use self::bins::Binned;
use self::grid::Tally;
use self::search::{Found, Search};
use super::{Case, Counts};
use crate::data::{Column, Condition, Rule, Table};
use crate::error::Result;
use crate::stats::{ALPHA, clopper_pearson};

const MOST_SLICES: usize = 5;
const MOST_PASSES: usize = 12;

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Slice {
    /// Such as `age ≥ 70 and disease = Coma`. It can be given as `trusted`.
    pub rule: String,
    pub conditions: Vec<Condition>,
    /// On all the rows that the rule picks out, those of earlier slices too.
    pub counts: Counts,
    pub compatibility: f64,
    /// Widened to allow for the search, which favours slices that look worse than they are.
    pub interval: (f64, f64),
    /// The compatibility on all other rows.
    pub elsewhere: f64,
    pub share_of_rows: f64,
    pub share_of_new_errors: f64,
    /// Fisher's, on the rows outside earlier slices, corrected for every slice that was tried.
    pub p: f64,
}

/// The slices, strongest first, and how many were tried. `cases` follows `rows`.
pub fn find_slices(
    table: &Table,
    features: &[&Column],
    rows: &[u32],
    cases: &[Case],
) -> Result<(Vec<Slice>, f64)> {
    // Only a row that the old model gets right can become a new error.
    let at_risk = rows
        .iter()
        .zip(cases)
        .filter(|(_, case)| matches!(case, Case::StillRight | Case::NewlyWrong));
    let (at_risk, tallies): (Vec<u32>, Vec<Tally>) =
        at_risk.map(|(&row, &case)| (row, Tally::of_row(case == Case::NewlyWrong))).unzip();
    let columns = Vec::from_iter(features.iter().map(|column| Binned::new(column, &at_risk)));
    let mut search = Search::new(&columns, &tallies);

    let (mut slices, mut is_taken) = (Vec::new(), vec![false; at_risk.len()]);
    for _ in 0..MOST_PASSES {
        let Some(found) = search.best() else { break };
        let rule = Rule(vec![found.conditions.clone()]);
        let holds = rule.holds(table)?;
        let is_fresh = |&at: &u32| holds[at_risk[at as usize] as usize] && !is_taken[at as usize];
        let fresh = Vec::from_iter((0..at_risk.len() as u32).filter(is_fresh));
        let [inside, outside] = [true, false]
            .map(|side| Counts::of(cases, rows.iter().map(|&row| holds[row as usize] == side)));

        // A slice is merged into earlier ones if it reaches beyond them half as much as all rows do.
        let untaken = is_taken.iter().filter(|&&is_taken| !is_taken).count();
        if 2 * fresh.len() as u64 * at_risk.len() as u64
            > inside.old_right() as u64 * untaken as u64
        {
            slices.extend(Slice::new(&rule, found, inside, outside));
        }
        if slices.len() == MOST_SLICES {
            break;
        }
        search.remove(&fresh);
        fresh.iter().for_each(|&at| is_taken[at as usize] = true);
    }
    Ok((slices, search.size()))
}

impl Slice {
    /// `None` for a slice that is no worse than the rest, once earlier slices count among those.
    fn new(rule: &Rule, found: Found, counts: Counts, outside: Counts) -> Option<Self> {
        let part_of_all = |part: usize, rest: usize| part as f64 / (part + rest) as f64;
        let (compatibility, elsewhere) = (counts.compatibility()?, outside.compatibility()?);
        (compatibility < elsewhere).then_some(Self {
            rule: rule.to_string(),
            conditions: found.conditions,
            counts,
            compatibility,
            interval: clopper_pearson(
                counts.still_right,
                counts.old_right(),
                ALPHA / found.correction,
            )?,
            elsewhere,
            share_of_rows: part_of_all(counts.total(), outside.total()),
            share_of_new_errors: part_of_all(counts.newly_wrong, outside.newly_wrong),
            p: found.corrected_p,
        })
    }
}

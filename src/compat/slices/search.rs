//! Finds the slice whose new errors are hardest to put down to chance.
//!
//! A slice must pass Fisher's test at its share of `ALPHA`: half is spread over all slices of one
//! condition, and half over all those of two. That holds however the slices overlap.

use std::ops::Range;

use super::bins::Binned;
use super::grid::{Grid, Tally};
use crate::data::Condition;
use crate::stats::{ALPHA, hypergeometric_at_least};

/// Pairs come from this many columns, the most telling alone, so cost stays linear in columns.
const MOST_PAIRED_COLUMNS: usize = 40;
const MOST_GRID_CELLS: usize = 8192;
/// The likelihood ratio overstates a p-value by less than this many nats.
const SLACK: f64 = 5.0;
const ALL: Range<usize> = 0..1;

pub struct Search<'a> {
    rows: &'a [Tally],
    grids: Vec<Grid<'a>>,
    /// What a p-value is multiplied by, for a slice of one condition and of two.
    corrections: [f64; 2],
}

pub struct Found {
    pub conditions: Vec<Condition>,
    pub corrected_p: f64,
    pub correction: f64,
}

#[derive(Clone)]
struct Candidate {
    evidence: f64,
    grid: usize,
    spans: [Range<usize>; 2],
    inside: Tally,
    correction: f64,
}

impl<'a> Search<'a> {
    pub fn new(columns: &'a [Binned<'a>], rows: &'a [Tally]) -> Self {
        let sizes = columns.iter().map(|column| column.spans.len() as f64);
        let (singles, squares) =
            sizes.fold((0.0, 0.0), |(sum, squares), n| (sum + n, squares + n * n));
        let ranges: usize = columns.iter().map(|column| column.ranges().count()).sum();
        let doubles = (singles * singles - squares) / 2.0 + ranges as f64;
        let grids = columns.iter().map(|column| Grid::new(column, None, rows)).collect();
        let corrections = [singles, doubles].map(|slices| 2.0 * slices);
        let mut search = Self { rows, grids, corrections };

        let alone = |at| search.best_in(at, f64::MIN).map_or(f64::MIN, |best| best.evidence);
        let mut paired = Vec::from_iter((0..columns.len()).map(|at| (at, alone(at))));
        paired.sort_by(|a, b| b.1.total_cmp(&a.1));
        paired.truncate(MOST_PAIRED_COLUMNS);
        paired.sort_by_key(|&(at, _)| at);
        for (rank, down) in paired.iter().map(|&(at, _)| &columns[at]).enumerate() {
            for across in paired[rank + 1..].iter().map(|&(at, _)| &columns[at]) {
                if down.bin_count * across.bin_count <= MOST_GRID_CELLS {
                    search.grids.push(Grid::new(down, Some(across), rows));
                }
            }
        }
        search
    }

    /// How many slices the corrections allow for.
    pub fn size(&self) -> f64 {
        f64::midpoint(self.corrections[0], self.corrections[1])
    }

    /// Later slices are judged without these rows.
    pub fn remove(&mut self, taken: &[u32]) {
        self.grids.iter_mut().for_each(|grid| grid.remove(taken, self.rows));
    }

    pub fn best(&self) -> Option<Found> {
        let mut best: Option<Candidate> = None;
        for at in 0..self.grids.len() {
            let bar = best.as_ref().map_or(-libm::log(ALPHA) - SLACK, |best| best.evidence);
            best = self.best_in(at, bar).or(best);
        }
        let Candidate { grid, spans: [down, across], inside, correction, .. } = best?;
        let grid = &self.grids[grid];
        let all = self.grids[0].sums().within(&(0..self.grids[0].down.bin_count), &ALL);
        let p = hypergeometric_at_least(inside.errors(), inside.rows(), all.errors(), all.rows());
        let mut conditions = grid.down.conditions(&down);
        conditions.extend(grid.across.iter().flat_map(|column| column.conditions(&across)));
        let corrected_p = p * correction;
        (corrected_p <= ALPHA).then_some(Found { conditions, corrected_p, correction })
    }

    /// Evidence is the log-likelihood ratio, less the log of the correction.
    fn best_in(&self, at: usize, mut bar: f64) -> Option<Candidate> {
        let Grid { down, across, .. } = self.grids[at];
        let sums = self.grids[at].sums();
        let all = sums.within(&(0..down.bin_count), &across.map_or(ALL, |c| 0..c.bin_count));
        let costs = self.corrections.map(libm::log);
        let mut best = None;
        let mut weigh = |down: &Range<usize>, across: &Range<usize>, size: usize| {
            let inside = sums.within(down, across);
            if let Some(ratio) = likelihood_ratio(inside, all, bar + costs[size]) {
                bar = ratio - costs[size];
                let (spans, correction) = ([down.clone(), across.clone()], self.corrections[size]);
                best = Some(Candidate { evidence: bar, grid: at, spans, inside, correction });
            }
        };
        for span in &down.spans {
            match across {
                Some(across) => across.spans.iter().for_each(|other| weigh(span, other, 1)),
                None => weigh(span, &ALL, 0),
            }
        }
        if across.is_none() {
            down.ranges().for_each(|range| weigh(&range, &ALL, 1));
        }
        best
    }
}

/// Of a higher rate of errors inside than outside against one rate, if it is above `bar`.
fn likelihood_ratio(inside: Tally, all: Tally, bar: f64) -> Option<f64> {
    let [hits, drawn, marked, total] =
        [inside.errors(), inside.rows(), all.errors(), all.rows()].map(|count| count as f64);
    let excess = hits * total - drawn * marked;
    // Pearson's chi-squared is never below the ratio, and takes no logarithm.
    let margins = drawn * (total - drawn) * marked * (total - marked);
    if excess <= 0.0 || excess * excess * total <= bar * margins {
        return None;
    }
    let entropy = |part: f64, whole: f64| {
        let term = |count: f64| if count > 0.0 { count * libm::log(whole / count) } else { 0.0 };
        term(part) + term(whole - part)
    };
    let ratio =
        entropy(marked, total) - entropy(hits, drawn) - entropy(marked - hits, total - drawn);
    // Rounding must not let a longer way to name the same rows win.
    (ratio > bar + 1e-6).then_some(ratio)
}

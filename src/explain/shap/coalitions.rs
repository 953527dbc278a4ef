//! Which coalitions of columns to try, and how their values give Shapley values.
//!
//! All are tried while they fit the budget. Otherwise each size gets an equal share, drawn in
//! complementary pairs without replacement (Leverage SHAP; Musco and Witter 2025).

use std::collections::BTreeSet;

use ndarray::{Array1, Array2};
use rand::seq::SliceRandom;

use crate::error::Result;
use crate::explain::too_few_samples;
use crate::model::Equations;
use crate::rng::{self, Stream};

pub struct Coalitions {
    /// A line for each coalition, with a 1 for each of its members.
    pub masks: Array2<f64>,
    /// The share of the columns in each.
    shares: Array1<f64>,
    weights: Array1<f64>,
    equations: Equations,
}

impl Coalitions {
    /// For two columns or more. Only the seed and their number matter, so two models share them.
    pub fn new(width: usize, budget: usize, seed: u64) -> Result<Self> {
        let mut rng = rng::stream(seed, "shap coalitions", 0);
        let (mut masks, mut weights) = (Vec::new(), Vec::new());
        let (mut left, mut subsets) = (budget / 2, 1.0);
        for size in 1..=width / 2 {
            subsets = (subsets * (width + 1 - size) as f64 / size as f64).round();
            // Coalitions of half the columns pair with their own size.
            let sizes = if 2 * size == width { 1 } else { 2 };
            let (available, sizes_left) = (subsets * sizes as f64 / 2.0, width + 1 - 2 * size);
            let all_fit = budget as f64 + 2.0 >= libm::exp2(width as f64);
            // The single columns are always all tried, which makes every value identifiable.
            let share =
                if all_fit || size == 1 { left } else { (left * sizes).div_ceil(sizes_left) };
            let pairs = available.min(share as f64) as usize;
            left -= pairs;
            let kernel = (width - 1) as f64 / (size * (width - size)) as f64;
            for members in draw(width, size, pairs, &mut rng) {
                for side in [true, false] {
                    masks.extend(members.iter().map(|&is_in| f64::from(is_in == side)));
                    weights.push(kernel * sizes as f64 / (2 * pairs) as f64);
                }
            }
        }
        let masks = Array2::from_shape_vec((weights.len(), width), masks).expect("each is whole");
        let shares =
            Array1::from_iter(masks.rows().into_iter().map(|mask| mask.sum() / width as f64));
        // Centring each mask leaves only the part of the values that sums to 0.
        let scaled = Array2::from_shape_fn(masks.dim(), |(at, column)| {
            (masks[[at, column]] - shares[at]) * weights[at].sqrt()
        });
        let equations = Equations::new(scaled.t().dot(&scaled) + 1.0 / width as f64, 0.0)
            .ok_or_else(too_few_samples)?;
        Ok(Self { masks, shares, weights: weights.into(), equations })
    }

    /// `gains` holds each coalition's value over that of none, and `total` that of all columns.
    pub fn shapley_values(&self, gains: Array1<f64>, total: f64) -> Array1<f64> {
        let rest = (gains - &self.shares * total) * &self.weights;
        let right = self.masks.t().dot(&rest) - self.shares.dot(&rest);
        self.equations.solve(right) + total / self.masks.ncols() as f64
    }
}

/// Distinct coalitions of one size, none of them another's complement.
fn draw(width: usize, size: usize, count: usize, rng: &mut Stream) -> BTreeSet<Vec<bool>> {
    let (mut drawn, mut columns) = (BTreeSet::new(), Vec::from_iter(0..width));
    while drawn.len() < count {
        let mut members = vec![false; width];
        columns.partial_shuffle(rng, size).0.iter().for_each(|&column| members[column] = true);
        if 2 * size == width && !members[0] {
            members.iter_mut().for_each(|is_in| *is_in = !*is_in);
        }
        drawn.insert(members);
    }
    drawn
}

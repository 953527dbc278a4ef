//! Cyclic boosting of binned terms, for four bags at once: one in each lane of a vector.

use std::array;

use wide::f32x4;

use super::trees::{Layout, Sums, grow};
use crate::model::Objective;
use crate::rng::Stream;

pub const LANES: usize = 4;
/// Each bag holds out one of this many folds, and stops when its loss there does.
pub const FOLDS: usize = 7;
const RATE: f32 = 0.3;
/// The first rounds cut at random, which smooths the shapes.
const RANDOM_ROUNDS: usize = 20;
const MOST_ROUNDS: usize = 400;
/// Boosting ends once no bag's held-out loss has fallen by this share for so many rounds.
const LEAST_GAIN: f32 = 3e-4;
const PATIENCE: usize = 10;
/// How far a tree's step shrinks when noise could explain its gain.
const DOUBT: f32 = 2.0;
const MOST_ODDS: f32 = 1e12;

#[derive(Clone, Copy, PartialEq)]
pub enum Loss {
    /// Targets are probabilities.
    Log,
    /// Targets are log-odds.
    Squared,
}

pub struct Term<'a> {
    pub bins: &'a [u16],
    pub bin_count: usize,
    pub layout: Layout,
}

pub struct Booster<'a> {
    loss: Loss,
    targets: &'a [f32],
    weights: &'a [f32],
    /// Each row's weight in the bags that train on it, and 0 in those that hold it out.
    trained: Vec<f32x4>,
    /// With log loss these are odds, so that a step is a product and no row needs an exponential.
    outputs: Vec<f32x4>,
}

impl<'a> Booster<'a> {
    /// `folds` gives each row's, and `start` the log-odds to start from.
    pub fn new(
        loss: Loss,
        objective: &'a Objective,
        folds: &[u8],
        start: &[f32],
        group: usize,
    ) -> Self {
        let Objective { weights, targets } = objective;
        let in_bags = |(&fold, &weight): (&u8, &f32)| {
            let holds_out = |lane: usize| usize::from(fold) == (group * LANES + lane) % FOLDS;
            f32x4::from_array(array::from_fn(|lane| if holds_out(lane) { 0.0 } else { weight }))
        };
        let trained = folds.iter().zip(weights).map(in_bags).collect();
        let outputs = start.iter().map(|&z| loss.as_change(f32x4::splat(z))).collect();
        Self { loss, targets, weights, trained, outputs }
    }

    /// Each term's value in each bin, as the mean of the four bags.
    pub fn run(&mut self, terms: &[Term], rng: &mut Stream) -> Vec<Vec<f32>> {
        let mut values = Vec::from_iter(terms.iter().map(|term| vec![f32x4::ZERO; term.bin_count]));
        let (mut best, mut least, mut last_gain) = (values.clone(), f32x4::splat(f32::MAX), 0);
        let (mut changes, mut sums) = (Vec::new(), Vec::new());
        for round in 0..MOST_ROUNDS {
            let (loss, noise) = self.measure();
            let is_better = (least * (1.0 - LEAST_GAIN)).simd_gt(loss);
            let is_better = if round <= RANDOM_ROUNDS { !f32x4::ZERO } else { is_better };
            if is_better.any() {
                (least, last_gain) = (is_better.select(loss, least), round);
                let pairs = best.iter_mut().flatten().zip(values.iter().flatten());
                pairs.for_each(|(best, &value)| *best = is_better.select(value, *best));
            } else if round >= last_gain + PATIENCE {
                break;
            }

            changes.clear();
            changes.resize(terms[0].bin_count, self.loss.as_change(f32x4::ZERO));
            let mut earlier = &terms[0];
            for (term, values) in terms.iter().zip(&mut values) {
                self.pass(earlier.bins, &changes, term, &mut sums);
                changes.resize(term.bin_count, f32x4::ZERO);
                let signal = grow(
                    term.layout,
                    &sums,
                    (round < RANDOM_ROUNDS).then_some(&mut *rng),
                    &mut changes,
                );
                let size =
                    RATE * signal * signal / (signal * signal + noise * noise * DOUBT + 1e-30);
                for (change, value) in changes.iter_mut().zip(values) {
                    let step = (*change * size).fast_max(-f32x4::ONE).fast_min(f32x4::ONE);
                    *value += step;
                    *change = self.loss.as_change(step);
                }
                earlier = term;
            }
            self.pass(earlier.bins, &changes, earlier, &mut sums);
        }
        let mean = |bin: &f32x4| bin.to_array().iter().sum::<f32>() / LANES as f32;
        best.iter().map(|term| term.iter().map(mean).collect()).collect()
    }

    /// The slope and curvature of the loss in each of a term's bins.
    pub fn sums(&mut self, term: &Term) -> Vec<Sums> {
        let (unchanged, mut sums) =
            (vec![self.loss.as_change(f32x4::ZERO); term.bin_count], Vec::new());
        self.pass(term.bins, &unchanged, term, &mut sums);
        sums
    }

    /// Applies the last term's step and gathers the next term's sums, in one walk over the rows.
    #[inline(never)]
    fn pass(&mut self, last: &[u16], changes: &[f32x4], next: &Term, sums: &mut Vec<Sums>) {
        sums.clear();
        sums.resize(next.bin_count, Sums::default());
        let rows = (self.outputs.iter_mut().zip(&self.trained).zip(self.targets))
            .zip(last.iter().zip(next.bins));
        let mut add = |bin: u16, slope: f32x4, curvature: f32x4| {
            let sum = &mut sums[usize::from(bin)];
            sum.slope += slope;
            sum.curvature += curvature;
        };
        match self.loss {
            Loss::Log => rows.for_each(|(((odds, &weight), &target), (&last, &bin))| {
                *odds = (*odds * changes[usize::from(last)]).fast_min(f32x4::splat(MOST_ODDS));
                let against = f32x4::ONE / (*odds + 1.0);
                let chance = *odds * against;
                add(bin, weight * (target - chance), weight * chance * against);
            }),
            Loss::Squared => rows.for_each(|(((output, &weight), &target), (&last, &bin))| {
                *output += changes[usize::from(last)];
                add(bin, weight * (target - *output), weight);
            }),
        }
    }

    /// Each bag's loss on the rows that it holds out, and the gain that noise gives one cut.
    #[inline(never)]
    fn measure(&mut self) -> (f32x4, f32x4) {
        let [mut held_out, mut squares, mut curvatures] = [f32x4::ZERO; 3];
        let rows =
            self.outputs.iter_mut().zip(&self.trained).zip(self.targets.iter().zip(self.weights));
        for ((output, &trained), (&target, &weight)) in rows {
            let (loss, slope, curvature) = match self.loss {
                Loss::Squared => {
                    ((target - *output) * (target - *output), target - *output, f32x4::ONE)
                }
                Loss::Log => {
                    *output = output.fast_max(f32x4::splat(1.0 / MOST_ODDS));
                    let chance = *output / (*output + 1.0);
                    let loss = (*output + 1.0).ln() - target * output.ln();
                    (loss, target - chance, chance * (1.0 - chance))
                }
            };
            held_out += (weight - trained) * loss;
            squares += trained * trained * slope * slope;
            curvatures += trained * curvature;
        }
        (held_out, squares / (curvatures + 1e-20))
    }
}

impl Loss {
    fn as_change(self, log_odds: f32x4) -> f32x4 {
        if self == Self::Log { log_odds.exp() } else { log_odds }
    }
}

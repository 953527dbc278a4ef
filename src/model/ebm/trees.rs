//! One step of boosting: the smallest tree over a term's bins. Each lane is a bag of its own.

use std::array;

use rand::RngExt;
use wide::f32x4;

use crate::rng::Stream;

/// Added to a leaf's curvature, so that a few rows cannot move it far.
const DAMPING: f32 = 1.0;
const LEVEL_DAMPING: f32 = 10.0;

/// The summed slope and curvature of the loss.
#[derive(Clone, Copy, Default)]
pub struct Sums {
    pub slope: f32x4,
    pub curvature: f32x4,
}

/// How a term's bins lie.
#[derive(Clone, Copy)]
pub enum Layout {
    /// In order, with the missing cells last and apart.
    Ordered,
    Levels,
    /// Lines of this many.
    Grid(usize),
}

impl Sums {
    fn plus(self, other: Self) -> Self {
        Self { slope: self.slope + other.slope, curvature: self.curvature + other.curvature }
    }

    fn minus(self, other: Self) -> Self {
        let curvature = (self.curvature - other.curvature).fast_max(f32x4::ZERO);
        Self { slope: self.slope - other.slope, curvature }
    }

    fn step(self, damping: f32) -> f32x4 {
        self.slope / (self.curvature + damping)
    }

    fn gain(self) -> f32x4 {
        self.slope * self.step(DAMPING)
    }
}

fn total(bins: &[Sums]) -> Sums {
    bins.iter().fold(Sums::default(), |sum, &bin| sum.plus(bin))
}

/// The leaves of the best of several trees, with its gain and its number.
struct Best<const LEAVES: usize> {
    gain: f32x4,
    at: f32x4,
    leaves: [Sums; LEAVES],
}

impl<const LEAVES: usize> Best<LEAVES> {
    fn among(trees: impl Iterator<Item = [Sums; LEAVES]>, only: Option<f32x4>) -> Self {
        let mut best =
            Self { gain: -f32x4::ONE, at: f32x4::ZERO, leaves: [Sums::default(); LEAVES] };
        for (at, leaves) in trees.enumerate() {
            let at = f32x4::splat(at as f32);
            let gain = leaves.iter().fold(f32x4::ZERO, |sum, leaf| sum + leaf.gain());
            let wins = only.map_or(gain.simd_gt(best.gain), |only| (only + 1.0).simd_gt(at));
            if wins.any() {
                let pick = |new: f32x4, old: f32x4| wins.select(new, old);
                (best.gain, best.at) = (pick(gain, best.gain), pick(at, best.at));
                for (old, new) in best.leaves.iter_mut().zip(leaves) {
                    *old = Sums {
                        slope: pick(new.slope, old.slope),
                        curvature: pick(new.curvature, old.curvature),
                    };
                }
            }
        }
        best
    }
}

/// Fills in Newton's step for each bin, and gives the tree's gain over the gain that chance would
/// give. With `rng` the cut is random, which smooths the shape.
pub fn grow(layout: Layout, bins: &[Sums], rng: Option<&mut Stream>, steps: &mut [f32x4]) -> f32x4 {
    let is_random = rng.is_some();
    let any_of = |count: usize| {
        let draw =
            |rng: &mut Stream| array::from_fn(|_| rng.random_range(0..count.max(1) as u32) as f32);
        rng.map(|rng| f32x4::from_array(draw(rng)))
    };
    match layout {
        Layout::Levels => {
            steps.iter_mut().zip(bins).for_each(|(step, bin)| *step = bin.step(LEVEL_DAMPING));
            let gain = steps
                .iter()
                .zip(bins)
                .fold(f32x4::ZERO, |sum, (&step, bin)| sum + step * bin.slope);
            let freedom = bins.iter().map(|bin| bin.curvature / (bin.curvature + LEVEL_DAMPING));
            gain / freedom.fold(f32x4::splat(-1.0), |sum, part| sum + part).fast_max(f32x4::ONE)
        }
        Layout::Ordered => {
            let (missing, known) = bins.split_last().expect("a term has a bin for missing cells");
            let all = total(known);
            let cuts =
                known[..known.len().max(2) - 1].iter().scan(Sums::default(), |below, &bin| {
                    *below = below.plus(bin);
                    Some([*below, all.minus(*below)])
                });
            let Best { gain, at, leaves } = Best::among(cuts, any_of(known.len() - 1));
            let [below, above] = leaves.map(|leaf| leaf.step(DAMPING));
            for (bin, step) in steps.iter_mut().enumerate() {
                *step = f32x4::splat(bin as f32).simd_gt(at).select(above, below);
            }
            steps[known.len()] = missing.step(LEVEL_DAMPING);
            (gain + missing.gain()) / if is_random { 1.0 } else { chance_of(known.len()) }
        }
        Layout::Grid(width) => {
            let Best { gain, at, leaves } = Best::among(quadrants(bins, width), any_of(bins.len()));
            let leaves = leaves.map(|leaf| leaf.step(LEVEL_DAMPING));
            let line = (at / width as f32).floor();
            let column = at - line * width as f32;
            for (cell, step) in steps.iter_mut().enumerate() {
                let is_right = f32x4::splat((cell % width) as f32).simd_gt(column);
                let [top, bottom] =
                    [0, 2].map(|left| is_right.select(leaves[left + 1], leaves[left]));
                *step = f32x4::splat((cell / width) as f32).simd_gt(line).select(bottom, top);
            }
            gain / (3.0 * if is_random { 1.0 } else { chance_of(bins.len()) })
        }
    }
}

/// About what the best of the cuts between so many bins gains from noise, where one cut gains 1.
fn chance_of(bins: usize) -> f32 {
    libm::logf(bins as f32).max(1.0)
}

/// For each cell, the four parts that lie up to it and beyond it.
fn quadrants(bins: &[Sums], width: usize) -> impl Iterator<Item = [Sums; 4]> {
    let mut upto = bins.to_vec();
    for cell in 0..upto.len() {
        let before = if cell % width > 0 { upto[cell - 1] } else { Sums::default() };
        upto[cell] = upto[cell].plus(before);
    }
    (width..upto.len()).for_each(|cell| upto[cell] = upto[cell].plus(upto[cell - width]));
    let last_line = upto.len() - width;
    (0..upto.len()).map(move |cell| {
        let (line, column) = (cell - cell % width, cell % width);
        let (corner, top, left) = (upto[cell], upto[line + width - 1], upto[last_line + column]);
        let bottom = upto[upto.len() - 1].minus(top);
        [corner, top.minus(corner), left.minus(corner), bottom.minus(left.minus(corner))]
    })
}

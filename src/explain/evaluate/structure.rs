//! Whether rows that are alike get explanations that are alike.

use std::collections::BTreeSet;

use ndarray::{Array2, ArrayView2, Axis};
use rand::seq::{IndexedRandom, SliceRandom};
use serde::Serialize;
use tsify::Tsify;

use super::clusters::{agreement, elbow, k_means};
use super::{Evidence, estimate};
use crate::rng::{self, Stream};
use crate::stats::{Estimate, Sample};

const PAIRS_PER_CLUSTER: usize = 100;
const NO_PAIRS: &str = "The rows do not fall into clusters.";

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Structure {
    /// How many, by the elbow rule on the rows.
    pub clusters: usize,
    /// Of the pairs in one cluster of rows, the share in one cluster of explanations.
    pub stability: Controlled,
    /// Of the pairs in different clusters of rows, the share in different ones of explanations.
    pub separability: Controlled,
    pub adjusted_rand: Controlled,
    pub similarity: Similarity,
}

/// A figure, and the same with the explanations dealt out to the wrong rows.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Controlled {
    pub real: Estimate,
    pub shuffled: Estimate,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Similarity {
    pub rows: Cosines,
    pub explanations: Cosines,
    pub shuffled: Cosines,
}

/// The mean and the SD of the cosine, for pairs within a cluster of rows and across clusters.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Cosines {
    pub within: Estimate,
    pub within_sd: Estimate,
    pub across: Estimate,
    pub across_sd: Estimate,
}

impl Structure {
    /// Each repeat clusters a fresh four fifths of the rows.
    pub(super) fn of(evidence: &Evidence, repeats: u32, seed: u64) -> Self {
        let inputs =
            &evidence.inputs - &evidence.inputs.mean_axis(Axis(0)).expect("there are rows");
        let clusters = elbow(inputs.view(), &mut rng::stream(seed, "elbow", 0));
        let units = unit_length(evidence.weights.view());
        let draws = Vec::from_iter((0..repeats).map(|repeat| {
            let mut rng = rng::stream(seed, "clusters", repeat.into());
            let mut order = Vec::from_iter(0..inputs.nrows());
            order.shuffle(&mut rng);
            order.truncate(order.len() * 4 / 5);
            let (rows, real) = (inputs.select(Axis(0), &order), units.select(Axis(0), &order));
            let by_rows = k_means(rows.view(), clusters, &mut rng).0;
            let pairs = pairs_of(&by_rows, clusters, &mut rng);
            let mut dealt = Vec::from_iter(0..order.len());
            dealt.shuffle(&mut rng);
            let by_weights = k_means(real.view(), clusters, &mut rng).0;
            let by_chance = Vec::from_iter(dealt.iter().map(|&at| by_weights[at]));
            let shuffled = real.select(Axis(0), &dealt);
            (
                [by_weights, by_chance].map(|found| agreement(&by_rows, &found)),
                [unit_length(rows.view()), real, shuffled].map(|points| cosines(&points, &pairs)),
            )
        }));
        let controlled = |figure: usize| {
            let [real, shuffled] =
                [0, 1].map(|arm| estimate(draws.iter().map(|draw| draw.0[arm][figure]), NO_PAIRS));
            Controlled { real, shuffled }
        };
        let [rows, explanations, shuffled] = [0, 1, 2].map(|arm| {
            let [within, within_sd, across, across_sd] = [0, 1, 2, 3]
                .map(|figure| estimate(draws.iter().map(|draw| draw.1[arm][figure]), NO_PAIRS));
            Cosines { within, within_sd, across, across_sd }
        });
        let [stability, separability, adjusted_rand] = [0, 1, 2].map(controlled);
        Self {
            clusters,
            stability,
            separability,
            adjusted_rand,
            similarity: Similarity { rows, explanations, shuffled },
        }
    }
}

/// A line of zeros stays so.
fn unit_length(points: ArrayView2<f32>) -> Array2<f32> {
    let lengths = points.map_axis(Axis(1), |point| point.dot(&point).sqrt().max(1e-20));
    &points / &lengths.insert_axis(Axis(1))
}

/// Distinct pairs within each cluster, and as many across clusters.
fn pairs_of(clusters: &[usize], count: usize, rng: &mut Stream) -> [Vec<(usize, usize)>; 2] {
    let mut pairs = [Vec::new(), Vec::new()];
    for cluster in 0..count {
        let (inside, outside): (Vec<_>, Vec<_>) =
            (0..clusters.len()).partition(|&at| clusters[at] == cluster);
        let possible =
            [inside.len() * inside.len().saturating_sub(1) / 2, inside.len() * outside.len()];
        for ((pairs, partners), possible) in pairs.iter_mut().zip([&inside, &outside]).zip(possible)
        {
            let mut drawn = BTreeSet::new();
            while drawn.len() < possible.min(PAIRS_PER_CLUSTER) {
                let [&a, &b] =
                    [&inside, partners].map(|rows| rows.choose(rng).expect("a pair is possible"));
                drawn.extend((a != b).then_some((a.min(b), a.max(b))));
            }
            pairs.extend(drawn);
        }
    }
    pairs
}

fn cosines(units: &Array2<f32>, pairs: &[Vec<(usize, usize)>; 2]) -> [f64; 4] {
    let [within, across] = pairs.each_ref().map(|pairs| {
        Sample::of(&Vec::from_iter(
            pairs.iter().map(|&(a, b)| f64::from(units.row(a).dot(&units.row(b)))),
        ))
    });
    [within.mean, within.variance.sqrt(), across.mean, across.variance.sqrt()]
}

//! How often a study of a given size would tell two arms apart.

use serde::Serialize;
use tsify::Tsify;

use crate::stats::{ALPHA, Sample, welch_power};

const SIZES: [u32; 10] = [5, 10, 15, 20, 25, 35, 50, 75, 100, 200];
const USUAL_POWER: f64 = 0.8;
const MOST_SIZE: u32 = 10_000;

/// For Welch's test of the score over the rounds in which the arms differ. The 5% level is split
/// over all pairs of arms, which is the most that Holm's correction can cost.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Power {
    pub arms: [String; 2],
    /// The first arm's mean less the second's, in cents.
    pub difference: f64,
    /// Empty where `reason` says that there is nothing to test.
    pub by_size: Vec<PowerAtSize>,
    /// The fewest finishers in each arm that give a power of 80%.
    pub needed: Option<u32>,
    /// Why `needed` is `null`.
    pub reason: Option<String>,
}

#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct PowerAtSize {
    /// Finishers in each arm.
    pub size: u32,
    pub power: f64,
}

pub fn of_pairs(names: &[&str], outcomes: &[Sample]) -> Vec<Power> {
    let pairs: Vec<_> =
        (0..names.len()).flat_map(|a| (a + 1..names.len()).map(move |b| (a, b))).collect();
    let alpha = ALPHA / pairs.len() as f64;
    let power =
        |&(a, b): &(usize, usize)| of_pair([names[a], names[b]], [outcomes[a], outcomes[b]], alpha);
    pairs.iter().map(power).collect()
}

pub fn of_pair(arms: [&str; 2], [a, b]: [Sample; 2], alpha: f64) -> Power {
    let power = |size| welch_power(a, b, size, alpha);
    let by_size: Vec<_> =
        SIZES.iter().filter_map(|&size| Some(PowerAtSize { size, power: power(size)? })).collect();
    let sizes: Vec<u32> = (2..=MOST_SIZE).collect();
    let enough = sizes.partition_point(|&size| power(size).is_none_or(|power| power < USUAL_POWER));
    let needed = sizes.get(enough).copied();
    let reason = match by_size.is_empty() {
        true => "These players' scores do not vary, so there is nothing to test.".into(),
        false => format!("It would take more than {MOST_SIZE} in each arm."),
    };
    Power {
        arms: arms.map(Into::into),
        difference: a.mean - b.mean,
        by_size,
        needed,
        reason: needed.is_none().then_some(reason),
    }
}

//! Intervals for shares of a count.

use super::{binomial_at_most, normal_reach};

/// Where `is_past` turns true between `low` and `high`.
fn crossing(mut low: f64, mut high: f64, is_past: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..50 {
        let middle = f64::midpoint(low, high);
        *(if is_past(middle) { &mut high } else { &mut low }) = middle;
    }
    f64::midpoint(low, high)
}

/// Clopper and Pearson's one-sided bound: the true share is lower with a chance of `miss` at most.
pub fn least_share(part: usize, whole: usize, miss: f64) -> f64 {
    if part == 0 {
        return 0.0;
    }
    1.0 - crossing(0.0, 1.0, |against| binomial_at_most(whole - part, whole, against) < miss)
}

/// The exact interval for a share, given a whole.
pub fn clopper_pearson(part: usize, whole: usize, miss: f64) -> Option<(f64, f64)> {
    let least = |part| least_share(part, whole, miss / 2.0);
    (whole > 0).then(|| (least(part), 1.0 - least(whole - part)))
}

/// Tango's score interval for `(gains - losses) / pairs`, the change in a share over paired rows.
pub fn paired_difference(gains: usize, losses: usize, pairs: usize) -> Option<(f64, f64)> {
    let (n, reach) = (pairs as f64, normal_reach());
    let least = |gains: f64, losses: f64| {
        let is_plausible = |change: f64| {
            // The likeliest share of losses, were this the true change.
            let linear = (2.0 * n - gains + losses) * change - gains - losses;
            let root = linear * linear + 8.0 * n * losses * change * (1.0 - change);
            let loss = (root.max(0.0).sqrt() - linear) / (4.0 * n);
            let variance = n * (2.0 * loss + change * (1.0 - change));
            gains - losses - n * change < reach * variance.max(0.0).sqrt()
        };
        crossing(-1.0, (gains - losses) / n, is_plausible)
    };
    let (gains, losses) = (gains as f64, losses as f64);
    (pairs > 0).then(|| (least(gains, losses), -least(losses, gains)))
}

//! Statistics, in `f64` and through `libm`, so that every host gives the same bits.

mod means;

use statrs::function::beta::inv_beta_reg;

pub use self::means::{ALPHA, Sample, Welch, hedges_g, welch_power};

pub fn sigmoid(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

/// `part / whole`, or `None` when there is no whole.
pub fn share(part: usize, whole: usize) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0), |(sum, count), x| (sum + x, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}

/// The exact two-sided p-value for `heads` and `tails` from a fair coin.
pub fn sign_test(heads: usize, tails: usize) -> f64 {
    if heads.abs_diff(tails) <= 1 {
        return 1.0;
    }
    let (fewer, flips) = (heads.min(tails), (heads + tails) as f64);
    let ln_factorial = |n: f64| libm::lgamma(n + 1.0);
    let ln_largest_term = ln_factorial(flips)
        - ln_factorial(fewer as f64)
        - ln_factorial(flips - fewer as f64)
        - flips * std::f64::consts::LN_2;
    // The tail is summed relative to its largest term, which alone could underflow.
    let (mut term, mut tail) = (1.0, 1.0);
    for count in (1..=fewer).rev() {
        term *= count as f64 / (flips - count as f64 + 1.0);
        tail += term;
        if term < 1e-18 {
            break;
        }
    }
    libm::exp(ln_largest_term + libm::log(2.0 * tail)).min(1.0)
}

/// The exact interval for a share, given a whole.
pub fn clopper_pearson(part: usize, whole: usize) -> Option<(f64, f64)> {
    let least = |part: usize| match part {
        0 => 0.0,
        _ => inv_beta_reg(part as f64, (whole - part + 1) as f64, ALPHA / 2.0),
    };
    (whole > 0).then(|| (least(part), 1.0 - least(whole - part)))
}

/// Holm's corrected p-values, in the order given.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut ranking: Vec<_> = (0..p_values.len()).collect();
    ranking.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (mut corrected, mut highest) = (vec![0.0; p_values.len()], 0.0_f64);
    for (rank, at) in ranking.into_iter().enumerate() {
        highest = highest.max(p_values[at] * (p_values.len() - rank) as f64);
        corrected[at] = highest.min(1.0);
    }
    corrected
}

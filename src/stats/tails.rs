//! Exact tails of counts. Each is summed term by term, which stays right at millions of rows.

fn ln_choose(whole: usize, part: usize) -> f64 {
    let ln_factorial = |n: usize| libm::lgamma(n as f64 + 1.0);
    ln_factorial(whole) - ln_factorial(part) - ln_factorial(whole - part)
}

/// Sums falling terms relative to the first, which alone could underflow.
fn tail(ln_first: f64, ratios: impl Iterator<Item = f64>) -> f64 {
    let terms = ratios.scan(1.0, |term, ratio| {
        *term *= ratio;
        (*term > 1e-18).then_some(*term)
    });
    libm::exp(ln_first + libm::log1p(terms.sum())).min(1.0)
}

/// The chance of at most `hits` in `trials`, for a `chance` strictly between 0 and 1.
pub fn binomial_at_most(hits: usize, trials: usize, chance: f64) -> f64 {
    let lower_tail = |hits: usize, chance: f64, against: f64| {
        let ln_first = ln_choose(trials, hits)
            + hits as f64 * libm::log(chance)
            + (trials - hits) as f64 * libm::log(against);
        let ratio = |count: usize| count as f64 / (trials - count + 1) as f64 * against / chance;
        tail(ln_first, (1..=hits).rev().map(ratio))
    };
    if hits >= trials {
        1.0
    } else if hits as f64 <= trials as f64 * chance {
        lower_tail(hits, chance, 1.0 - chance)
    } else {
        1.0 - lower_tail(trials - hits - 1, 1.0 - chance, chance)
    }
}

/// The exact two-sided p-value for `heads` and `tails` from a fair coin.
pub fn sign_test(heads: usize, tails: usize) -> f64 {
    if heads.abs_diff(tails) <= 1 {
        return 1.0;
    }
    (2.0 * binomial_at_most(heads.min(tails), heads + tails, 0.5)).min(1.0)
}

/// Fisher's one-sided test: the chance that `drawn` of `total` things hold `hits` or more of the
/// `marked` ones. `hits` is above the number expected.
pub fn hypergeometric_at_least(hits: usize, drawn: usize, marked: usize, total: usize) -> f64 {
    let others = total - marked;
    let ln_first =
        ln_choose(marked, hits) + ln_choose(others, drawn - hits) - ln_choose(total, drawn);
    let ratio = |count: usize| {
        (marked - count) as f64 * (drawn - count) as f64
            / ((count + 1) as f64 * (others + count + 1 - drawn) as f64)
    };
    tail(ln_first, (hits..drawn.min(marked)).map(ratio))
}

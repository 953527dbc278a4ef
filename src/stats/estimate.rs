use serde::Serialize;
use tsify::Tsify;

use super::Sample;

pub const TOO_FEW: &str = "An interval needs two or more.";

/// A figure with its 95% interval.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Estimate {
    pub value: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// The participants, rows or repeats behind it.
    pub count: usize,
    /// Why any of the three is `null`.
    pub reason: Option<String>,
    /// Set where the interval is left out because so few people lie behind it.
    #[serde(rename = "isTooFew", skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    pub is_too_few: bool,
}

impl Estimate {
    pub fn undefined(count: usize, reason: &str) -> Self {
        Self {
            value: None,
            low: None,
            high: None,
            count,
            reason: Some(reason.into()),
            is_too_few: false,
        }
    }

    pub fn between(value: f64, (low, high): (f64, f64), count: usize) -> Self {
        Self {
            value: Some(value),
            low: Some(low),
            high: Some(high),
            count,
            reason: None,
            is_too_few: false,
        }
    }

    /// Cuts the interval at the limits of what is measured, such as 0 and 1 for a share.
    pub fn cut(&mut self, least: f64, most: f64) {
        for end in [&mut self.low, &mut self.high] {
            *end = end.map(|end| end.clamp(least, most));
        }
    }

    pub fn of_mean(sample: Sample, if_empty: &str) -> Self {
        match sample.interval() {
            Some(interval) => Self::between(sample.mean, interval, sample.count),
            None if sample.count == 0 => Self::undefined(0, if_empty),
            None => Self { value: Some(sample.mean), ..Self::undefined(sample.count, TOO_FEW) },
        }
    }
}

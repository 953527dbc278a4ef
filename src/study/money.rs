//! Currencies, and how rewards add up to a bonus. Amounts are in the minor unit, such as cents.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub const DEFAULT_CURRENCY: &str = "USD";
pub const POINTS: &str = "points";
/// ISO 4217's exceptions to two decimals.
const NO_DECIMALS: &str = "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF";
const THREE_DECIMALS: &str = "BHD IQD JOD KWD LYD OMR TND";

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Money {
    /// An ISO 4217 code, or `"points"`.
    pub currency: String,
    /// An amount is shown divided by 10 to this power.
    pub decimals: u32,
}

impl Money {
    pub fn of(currency: &str) -> Self {
        let decimals = match currency {
            _ if currency == POINTS || NO_DECIMALS.contains(currency) => 0,
            _ if THREE_DECIMALS.contains(currency) => 3,
            _ => 2,
        };
        Self { currency: currency.into(), decimals }
    }

    pub fn is_points(&self) -> bool {
        self.currency == POINTS
    }
}

pub fn is_currency(code: &str) -> bool {
    code == POINTS || code.len() == 3 && code.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// How the paid bonus is kept from going below zero.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Bonus {
    FloorTotal,
    FloorEachRound,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Tsify)]
pub struct Totals {
    /// The sum of the rewards, which is never floored.
    pub score: f64,
    /// The total to show: the score, floored each round if the study says so.
    pub balance: f64,
    /// What is paid if the run ends here: the balance in whole units, and never negative.
    pub bonus: f64,
}

impl Totals {
    pub fn after(self, reward: f64, rule: Bonus) -> Self {
        let [score, total] = [self.score, self.balance].map(|total| round_to(total + reward, 6));
        let balance = if rule == Bonus::FloorEachRound { total.max(0.0) } else { total };
        Self { score, balance, bonus: libm::round(balance.max(0.0)) }
    }
}

/// Removes the floating-point error from a sum or a product of short decimals.
pub fn round_to(value: f64, decimals: u32) -> f64 {
    let scale = 10_u64.pow(decimals) as f64;
    libm::round(value * scale) / scale + 0.0
}

//! The random streams from which one participant's trials are dealt.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::rng::{self, Stream};

/// Whether the order of the rounds differs between participants.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    PerParticipant,
    Shared,
}

/// No stream depends on the arm, so arms can show a participant the same trials.
#[derive(Clone, Copy, Debug)]
pub struct Deal {
    seed: u64,
    key: u64,
    order: Order,
}

impl Deal {
    /// `key` tells runs apart.
    pub fn new(study_seed: u32, order: Order, key: &str) -> Self {
        Self { seed: study_seed.into(), key: rng::hash(key), order }
    }

    pub fn stream(&self, purpose: &str) -> Stream {
        rng::stream(self.seed, purpose, self.key)
    }

    /// For shuffling the phase that starts at this round.
    pub fn order(&self, first_round: u32) -> Stream {
        let key = if self.order == Order::Shared { 0 } else { self.key };
        rng::stream(self.seed, &format!("game/order/{first_round}"), key)
    }
}

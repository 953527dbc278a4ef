//! Simulated players. They show what a design could find, and say nothing of what people do.

use rand::RngExt;
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wide::i16x16;

use super::game::Game;
use super::payoff::{Action, Payoff};
use super::region::Test;
use super::schedule::Schedule;
use crate::rng::Stream;
use crate::study::Report;

/// Each feature in which a remembered object differs multiplies its weight by this.
const WEIGHT_PER_DIFFERENCE: f64 = 0.2;
/// The stated accuracy counts as this much of one identical object.
const PRIOR_WEIGHT: f64 = 0.25;
const MIN_ERRORS_FOR_A_RULE: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Player {
    AlwaysAccept,
    AlwaysCompute,
    /// Knows each boundary from the start.
    Optimal,
    /// Judges each object by the like ones that it remembers.
    #[default]
    Learner,
}

/// A number for the value of each feature. Studies have 16 features or columns at most.
pub(super) type Values = i16x16;

/// The values of each object that a schedule may name. Real cases are alike only where equal.
pub(super) fn object_values(game: &Game) -> Vec<Values> {
    fn pack(numbers: impl Iterator<Item = usize>) -> Values {
        let mut values = [0; 16];
        numbers.enumerate().for_each(|(at, number)| values[at] = number as i16);
        Values::from_array(values)
    }
    let Some(cases) = &game.file.cases else {
        let values = |object| pack(game.space.values_of(object).into_iter().map(|test| test.1));
        return (0..game.space.sizes.iter().product()).map(values).collect();
    };
    // A value's number is the first row that has it.
    let mut first_rows = rustc_hash::FxHashMap::default();
    let values = cases.rows.iter().enumerate().map(|(at, row)| {
        pack(row.values.iter().enumerate().map(|cell| *first_rows.entry(cell).or_insert(at)))
    });
    values.collect()
}

/// A round as a learner remembers it.
struct Seen {
    values: Values,
    /// One bit for each feature that was not shown.
    hidden: u32,
    wrong: bool,
}

impl Seen {
    /// One bit for each feature that both rounds showed, with different values.
    fn differences(&self, other: &Self) -> u16 {
        !(self.values.simd_eq(other.values).to_bitmask() | self.hidden | other.hidden) as u16
    }
}

/// The weight of a memory that differs in this many features.
const WEIGHTS: [f64; 17] = {
    let (mut weights, mut at) = ([1.0; 17], 1);
    while at < weights.len() {
        weights[at] = weights[at - 1] * WEIGHT_PER_DIFFERENCE;
        at += 1;
    }
    weights
};

/// Someone with a short memory, who sometimes answers at random.
pub(super) struct Learner {
    memory: usize,
    noise: f64,
    history: Vec<Seen>,
}

impl Learner {
    /// People differ, so each learner's memory and noise lie evenly around the means given.
    pub fn draw(memory: u32, noise: f64, rng: &mut Stream) -> Self {
        let memory = rng.random_range(memory / 2..=memory + memory.div_ceil(2)) as usize;
        let noise = noise + noise.min(1.0 - noise) * rng.random_range(-1.0..=1.0);
        Self { memory, noise, history: Vec::new() }
    }

    /// The rounds that it still remembers, newest first.
    fn recent(&self) -> impl Iterator<Item = &Seen> {
        self.history[self.history.len().saturating_sub(self.memory)..].iter().rev()
    }

    fn choose(&self, seen: &Seen, accuracy: f64, payoff: Payoff, rng: &mut Stream) -> Action {
        if rng.random::<f64>() < self.noise {
            return if rng.random() { Action::Accept } else { Action::Compute };
        }
        let (mut wrong, mut all) = (PRIOR_WEIGHT * (1.0 - accuracy), PRIOR_WEIGHT);
        for other in self.recent() {
            let weight = WEIGHTS[seen.differences(other).count_ones() as usize];
            all += weight;
            wrong += weight * f64::from(u8::from(other.wrong));
        }
        payoff.best_action(all - wrong, wrong)
    }

    #[inline(never)]
    fn play(
        &mut self,
        schedule: &Schedule,
        from: usize,
        values: &[Values],
        rng: &mut Stream,
    ) -> Vec<Action> {
        let bit = |(feature, is_visible): (usize, &bool)| u32::from(!is_visible) << feature;
        let hidden: Vec<u32> = schedule
            .phases()
            .iter()
            .map(|phase| phase.visible.iter().enumerate().map(bit).sum())
            .collect();
        let mut actions = Vec::with_capacity(schedule.rounds.len());
        self.history.reserve(schedule.rounds.len());
        for (at, round) in schedule.rounds.iter().enumerate() {
            let seen = Seen {
                values: values[round.object],
                hidden: hidden[round.phase],
                wrong: round.wrong,
            };
            if at >= from {
                let told = schedule.told(round);
                actions.push(self.choose(&seen, told.marvin.accuracy, told.payoff, rng));
            }
            self.history.push(seen);
        }
        actions
    }

    /// Its rule is what all the errors that it remembers have in common.
    pub fn report(&self, schedule: &Schedule) -> Report {
        let errors: Vec<&Seen> = self.recent().filter(|seen| seen.wrong).collect();
        let shared_value = |feature: usize| {
            let value = |seen: &Seen| {
                (seen.hidden >> feature & 1 == 0).then(|| seen.values.to_array()[feature] as usize)
            };
            let first = value(errors.first()?)?;
            errors.iter().all(|error| value(error) == Some(first)).then_some((feature, first))
        };
        let shared: Vec<Test> =
            (0..schedule.game.space.sizes.len()).filter_map(shared_value).collect();
        if errors.len() < MIN_ERRORS_FOR_A_RULE
            || shared.is_empty()
            || schedule.game.file.cases.is_some()
        {
            return Report { unsure: true, ..Report::default() };
        }
        Report { rule: vec![schedule.literals(&shared)], ..Report::default() }
    }
}

impl Player {
    /// A choice for each round from the index `from`. A learner only watches those before it,
    /// and learns as much, since either choice shows whether Marvin was right.
    pub(super) fn actions(
        self,
        schedule: &Schedule,
        from: usize,
        values: &[Values],
        learner: &mut Learner,
        rng: &mut Stream,
    ) -> Vec<Action> {
        let count = schedule.rounds.len() - from;
        match self {
            Self::AlwaysAccept => vec![Action::Accept; count],
            Self::AlwaysCompute => vec![Action::Compute; count],
            Self::Optimal => schedule.best_actions().split_off(from),
            Self::Learner => learner.play(schedule, from, values, rng),
        }
    }
}

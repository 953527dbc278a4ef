//! Simulated players. They show what a design could find, and say nothing of what people do.

use std::collections::VecDeque;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::payoff::{Action, Payoff};
use super::region::Test;
use super::schedule::Schedule;
use crate::rng::Stream;
use crate::study::Report;

/// Each feature in which a remembered object differs multiplies its weight by this.
const WEIGHT_PER_DIFFERENCE: f64 = 0.2;
/// The stated accuracy counts as this much of one identical object.
const PRIOR_WEIGHT: f64 = 0.25;
const FEWEST_ERRORS_FOR_A_RULE: usize = 2;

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

/// Someone with a short memory, who sometimes answers at random.
pub(super) struct Learner {
    memory: usize,
    noise: f64,
    /// The visible values of the latest objects, and whether Marvin erred on each.
    recent: VecDeque<(Vec<Test>, bool)>,
}

impl Learner {
    /// People differ, so each learner's memory and noise lie evenly around the means given.
    pub fn draw(memory: u32, noise: f64, rng: &mut Stream) -> Self {
        let memory = rng.random_range(memory / 2..=memory + memory.div_ceil(2)) as usize;
        let noise = noise + noise.min(1.0 - noise) * rng.random_range(-1.0..=1.0);
        Self { memory, noise, recent: VecDeque::new() }
    }

    fn choose(&self, seen: &[Test], accuracy: f64, payoff: Payoff, rng: &mut Stream) -> Action {
        if rng.random::<f64>() < self.noise {
            return if rng.random() { Action::Accept } else { Action::Compute };
        }
        let (mut wrong, mut all) = (PRIOR_WEIGHT * (1.0 - accuracy), PRIOR_WEIGHT);
        for (other, was_wrong) in &self.recent {
            let differences = seen.iter().zip(other).filter(|(ours, its)| ours != its);
            let weight = differences.fold(1.0, |weight, _| weight * WEIGHT_PER_DIFFERENCE);
            all += weight;
            wrong += if *was_wrong { weight } else { 0.0 };
        }
        payoff.best_action(all - wrong, wrong)
    }

    fn remember(&mut self, seen: Vec<Test>, was_wrong: bool) {
        self.recent.push_front((seen, was_wrong));
        self.recent.truncate(self.memory);
    }

    /// Its rule is what all the errors that it remembers have in common.
    pub fn report(&self, schedule: &Schedule) -> Report {
        let errors: Vec<_> =
            self.recent.iter().filter(|(_, wrong)| *wrong).map(|(seen, _)| seen).collect();
        let is_shared = |test: &&Test| errors.iter().all(|error| error.contains(test));
        let shared: Vec<Test> = errors
            .iter()
            .take(1)
            .flat_map(|error| error.iter().filter(is_shared))
            .copied()
            .collect();
        if errors.len() < FEWEST_ERRORS_FOR_A_RULE
            || shared.is_empty()
            || schedule.game.file.cases.is_some()
        {
            return Report { unsure: true, ..Report::default() };
        }
        Report { rule: vec![schedule.literals(&shared)], ..Report::default() }
    }
}

impl Player {
    /// A choice for each round of a run. `looks` gives the values of an object of the schedule.
    pub(super) fn actions(
        self,
        schedule: &Schedule,
        looks: &[Vec<Test>],
        learner: &mut Learner,
        rng: &mut Stream,
    ) -> Vec<Action> {
        let rounds = &schedule.rounds;
        match self {
            Self::AlwaysAccept => vec![Action::Accept; rounds.len()],
            Self::AlwaysCompute => vec![Action::Compute; rounds.len()],
            Self::Optimal => schedule.best_actions(),
            Self::Learner => (rounds.iter())
                .map(|round| {
                    let (told, visible) = (schedule.told(round), &schedule.phase(round).visible);
                    let is_visible = |test: &&Test| visible.get(test.0) != Some(&false);
                    let seen: Vec<Test> =
                        looks[round.object].iter().filter(is_visible).copied().collect();
                    let action = learner.choose(&seen, told.marvin.accuracy, told.payoff, rng);
                    learner.remember(seen, round.wrong);
                    action
                })
                .collect(),
        }
    }
}

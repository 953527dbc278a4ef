//! What one participant will see: the study's plan, renamed and shuffled for them.

use std::rc::Rc;

use rand::{RngExt, seq::SliceRandom};

use super::game::{Arm, Game};
use super::listed::Listed;
use super::payoff::Action;
use super::phase::Phase;
use super::region::Test;
use crate::rng::Stream;
use crate::study::{Deal, Literal};
use crate::tasks::cases::{Cases, Object, class_name};

#[derive(Debug)]
pub(super) struct Round {
    pub phase: usize,
    /// As the plan numbers it, before renaming.
    pub object: usize,
    pub positive: bool,
    pub inside: bool,
    pub wrong: bool,
    /// In a phase that starts with an update, whether the Marvin before it would have erred.
    pub old_wrong: Option<bool>,
}

impl Round {
    pub fn is_newly_wrong(&self) -> bool {
        self.wrong && self.old_wrong == Some(false)
    }
}

#[derive(Debug)]
pub(super) struct Schedule {
    pub game: Rc<Game>,
    pub arm: usize,
    pub rounds: Vec<Round>,
    /// For each feature of the plan, the feature that takes its place and the order of its values.
    renaming: Vec<(usize, Vec<usize>)>,
}

impl Schedule {
    pub fn new(game: Rc<Game>, arm: usize, seeds: Deal) -> Self {
        let (own, mut rounds) = (&game.arms[arm], Vec::new());
        for (at, phase) in own.phases.iter().enumerate() {
            let stream = |purpose| seeds.stream(&format!("game/{purpose}/{}", phase.first_round));
            let mut dealt = match game.file.cases.as_ref().zip(phase.listed.as_ref()) {
                Some((cases, listed)) => list(cases, listed, own, at),
                None => deal(own, at, stream("objects"), stream("coupling")),
            };
            dealt.shuffle(&mut seeds.order(phase.first_round));
            rounds.append(&mut dealt);
        }
        let renaming = renaming(&game, own, &mut seeds.stream("game/renaming"));
        Self { game, arm, rounds, renaming }
    }

    pub fn phases(&self) -> &[Phase] {
        &self.game.arms[self.arm].phases
    }

    pub fn phase(&self, round: &Round) -> &Phase {
        &self.phases()[round.phase]
    }

    /// How many phases the first rounds reach.
    pub fn phases_begun(&self, played: usize) -> usize {
        self.rounds[..played].last().map_or(0, |last| last.phase + 1)
    }

    /// The phase whose accuracy and payoffs the player was last told.
    pub fn told(&self, round: &Round) -> &Phase {
        let so_far = &self.phases()[..=round.phase];
        so_far.iter().rfind(|phase| phase.announce).unwrap_or(&so_far[0])
    }

    pub fn payoff(&self, round: &Round, action: Action) -> f64 {
        self.phase(round).payoff.reward(action, !round.wrong)
    }

    /// For each round, the choice that pays more over its side of its phase's boundary.
    pub fn best_actions(&self) -> Vec<Action> {
        let mut counts = vec![[[0.0; 2]; 2]; self.phases().len()];
        for round in &self.rounds {
            counts[round.phase][usize::from(round.inside)][usize::from(round.wrong)] += 1.0;
        }
        let best = |round: &Round| {
            let [right, wrong] = counts[round.phase][usize::from(round.inside)];
            self.phase(round).payoff.best_action(right, wrong)
        };
        self.rounds.iter().map(best).collect()
    }

    pub fn best_payoffs(&self) -> Vec<f64> {
        self.rounds
            .iter()
            .zip(self.best_actions())
            .map(|(round, best)| self.payoff(round, best))
            .collect()
    }

    /// The tests in this participant's words, in the study's order of features.
    pub fn literals(&self, tests: &[Test]) -> Vec<Literal> {
        let named = self.game.file.features.iter().enumerate().filter_map(|(at, feature)| {
            let &(planned, value) = tests.iter().find(|test| self.renaming[test.0].0 == at)?;
            let value = feature.values[self.renaming[planned].1[value]].clone();
            Some(Literal { feature: feature.name.clone(), value })
        });
        named.collect()
    }

    /// Clauses joined by OR. Real cases have none.
    pub fn boundary(&self, phase: usize) -> Vec<Vec<Literal>> {
        let plan = self.game.arms[self.arm].plan.phases.get(phase);
        let clauses = plan.into_iter().flat_map(|plan| &plan.boundary.clauses);
        clauses.map(|clause| self.literals(clause)).collect()
    }

    pub fn shown(&self, round: &Round) -> Object {
        if let Some(cases) = &self.game.file.cases {
            return cases.object(round.object);
        }
        let mut values = self.game.space.values_of(round.object);
        // Features trade places only with those that are visible when they are.
        values.retain(|&(feature, _)| self.phase(round).visible[feature]);
        let mut shown = Object::new();
        for Literal { feature, value } in self.literals(&values) {
            shown.insert(feature, value);
        }
        shown
    }

    pub fn advice(&self, round: &Round) -> Option<&'static str> {
        let says_positive = round.positive != round.wrong;
        self.game.file.show_advice.then(|| match self.game.file.cases {
            Some(_) => class_name(says_positive),
            None if says_positive => "defective",
            None => "not-defective",
        })
    }
}

fn deal(arm: &Arm, phase: usize, mut draws: Stream, mut coupling: Stream) -> Vec<Round> {
    let (plan, mut rounds) = (&arm.plan.phases[phase], Vec::new());
    for stratum in &plan.strata {
        let size = stratum.objects.size();
        for _ in 0..stratum.count {
            let mut round = Round {
                phase,
                object: stratum.objects.object(draws.random_range(0..size)),
                positive: draws.random(),
                inside: stratum.inside,
                wrong: stratum.wrong,
                old_wrong: None,
            };
            round.old_wrong = arm.phases[phase].update.map(|_| {
                stratum.old_wrong.unwrap_or_else(|| old_marvin_errs(arm, &round, &mut coupling))
            });
            rounds.push(round);
        }
    }
    rounds
}

/// Real cases have no boundary, so a model's very errors stand in for one.
fn list(cases: &Cases, listed: &Listed, arm: &Arm, phase: usize) -> Vec<Round> {
    let replaced = arm.phases[phase].update.and_then(|_| arm.phases[phase - 1].listed.as_ref());
    let round = |&row: &u32| {
        let case = &cases.rows[row as usize];
        let wrong = case.is_missed_by(listed.model);
        let old_wrong = replaced.map(|old| case.is_missed_by(old.model));
        Round { phase, object: row as usize, positive: case.truth, inside: wrong, wrong, old_wrong }
    };
    listed.rows.iter().map(round).collect()
}

/// Judges the old Marvin on a round that was dealt without him. Each Marvin errs if one shared
/// uniform number is below his rate, and the new one's verdict says on which side that number is.
fn old_marvin_errs(arm: &Arm, round: &Round, rng: &mut Stream) -> bool {
    let was_inside = arm.plan.phases[round.phase - 1].boundary.region.contains(round.object);
    let old_rate = arm.phases[round.phase - 1].marvin.error_rate(was_inside);
    let new_rate = arm.phases[round.phase].marvin.error_rate(round.inside);
    let draw: f64 = rng.random();
    if round.wrong {
        old_rate >= new_rate || draw * new_rate < old_rate
    } else {
        new_rate + draw * (1.0 - new_rate) < old_rate
    }
}

fn renaming(game: &Game, arm: &Arm, rng: &mut Stream) -> Vec<(usize, Vec<usize>)> {
    let mut renaming = vec![(0, Vec::new()); game.space.sizes.len()];
    for group in &arm.plan.swappable {
        let mut places = group.clone();
        places.shuffle(rng);
        for (&feature, place) in group.iter().zip(places) {
            let mut values: Vec<usize> = (0..game.space.sizes[feature]).collect();
            values.shuffle(rng);
            renaming[feature] = (place, values);
        }
    }
    renaming
}

//! What one participant will see: the study's plan, renamed and shuffled by their id.

use rand::{RngExt, seq::SliceRandom};

use super::features::{Literal, Object};
use super::file::Order;
use super::listed::{Cases, Listed};
use super::region::Test;
use super::study::{Arm, Study};
use crate::rng::{self, Stream};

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

#[derive(Debug)]
pub(super) struct Schedule {
    pub rounds: Vec<Round>,
    /// For each feature of the plan, the feature that takes its place and the order of its values.
    renaming: Vec<(usize, Vec<usize>)>,
}

impl Schedule {
    /// No stream depends on the arm, so arms with one mix show a participant the same objects.
    pub fn new(study: &Study, arm: &Arm, participant: &str) -> Self {
        let (seed, id) = (study.file.seed.into(), rng::hash(participant));
        let order_id = if study.file.order == Order::Shared { 0 } else { id };
        let mut rounds = Vec::new();
        for (at, phase) in arm.phases.iter().enumerate() {
            let stream = |purpose, id| {
                rng::stream(seed, &format!("game/{purpose}/{}", phase.first_round), id)
            };
            let mut dealt = match study.file.cases.as_ref().zip(phase.listed.as_ref()) {
                Some((cases, listed)) => list(cases, listed, arm, at),
                None => deal(arm, at, stream("objects", id), stream("coupling", id)),
            };
            dealt.shuffle(&mut stream("order", order_id));
            rounds.append(&mut dealt);
        }
        Self { rounds, renaming: renaming(study, arm, &mut rng::stream(seed, "game/renaming", id)) }
    }

    /// The tests in this participant's words, in the study's order of features.
    pub fn literals(&self, study: &Study, tests: &[Test]) -> Vec<Literal> {
        let named = study.file.features.iter().enumerate().filter_map(|(at, feature)| {
            let &(planned, value) = tests.iter().find(|test| self.renaming[test.0].0 == at)?;
            let value = feature.values[self.renaming[planned].1[value]].clone();
            Some(Literal { feature: feature.name.clone(), value })
        });
        named.collect()
    }

    pub fn shown(&self, study: &Study, object: usize, visible: &[bool]) -> Object {
        if let Some(cases) = &study.file.cases {
            return cases.object(object);
        }
        let mut values = study.space.values_of(object);
        // Features trade places only with those that are visible when they are.
        values.retain(|&(feature, _)| visible[feature]);
        let mut shown = Object::new();
        for Literal { feature, value } in self.literals(study, &values) {
            shown.insert(feature, value);
        }
        shown
    }
}

fn deal(arm: &Arm, phase: usize, mut draws: Stream, mut coupling: Stream) -> Vec<Round> {
    let (plan, mut rounds) = (&arm.plan.phases[phase], Vec::new());
    for pile in &plan.piles {
        let (objects, verdict) = (pile.objects.objects(), pile.verdicts[plan.marvin]);
        for _ in 0..pile.count {
            let mut round = Round {
                phase,
                object: objects[draws.random_range(0..objects.len() as u32) as usize],
                positive: draws.random(),
                inside: verdict.inside,
                wrong: verdict.wrong,
                old_wrong: None,
            };
            round.old_wrong = arm.phases[phase].update.map(|_| match plan.old_marvin {
                Some(old) => pile.verdicts[old].wrong,
                None => old_marvin_errs(arm, &round, &mut coupling),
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

fn renaming(study: &Study, arm: &Arm, rng: &mut Stream) -> Vec<(usize, Vec<usize>)> {
    let mut renaming = vec![(0, Vec::new()); study.space.sizes.len()];
    for group in &arm.plan.swappable {
        let mut places = group.clone();
        places.shuffle(rng);
        for (&feature, place) in group.iter().zip(places) {
            let mut values: Vec<usize> = (0..study.space.sizes[feature]).collect();
            values.shuffle(rng);
            renaming[feature] = (place, values);
        }
    }
    renaming
}

//! Chooses the boundaries and decks of arms that share an object mix, once for all participants.

use std::cmp::Reverse;

use super::boundary::{self, Boundary};
use super::deck::{self, Misfit, Newcomer, Pile};
use super::file::ObjectMix;
use super::marvin::range;
use super::phase::Phase;
use super::region::{Space, Test};
use crate::error::{Error, Result};
use crate::rng::{self, Stream};
use crate::study::refuse;

/// An early boundary may leave no room for a later one, so the search starts afresh a few times.
const ATTEMPTS: u64 = 4;

/// Empty where the rounds are listed.
#[derive(Debug, Default)]
pub(super) struct ArmPlan {
    pub phases: Vec<PhasePlan>,
    /// Features that may trade places: they have as many values and are visible in the same phases.
    pub swappable: Vec<Vec<usize>>,
}

#[derive(Debug)]
pub(super) struct PhasePlan {
    pub boundary: Boundary,
    pub piles: Vec<Pile>,
    /// The index of this phase's Marvin among a pile's verdicts.
    pub marvin: usize,
    /// The index of the Marvin whom he replaces, if the deck holds him too.
    pub old_marvin: Option<usize>,
}

/// One version of Marvin. Arms that agree up to some phase share their versions up to there.
struct Version<'a> {
    /// The phase that brings him.
    phase: &'a Phase,
    old: Option<usize>,
    /// The lengths of the phases that he plays.
    lengths: Vec<u32>,
}

struct Planner<'a> {
    space: &'a Space,
    arms: &'a [&'a [Phase]],
    versions: Vec<Version<'a>>,
    /// For each arm, the version in each phase.
    casts: Vec<Vec<usize>>,
    per_phase: bool,
}

/// The piles for each length of phase.
type Decks = Vec<(u32, Vec<Pile>)>;

pub(super) fn plan(space: &Space, arms: &[&[Phase]], mix: ObjectMix) -> Result<Vec<ArmPlan>> {
    let planner = Planner::new(space, arms, mix == ObjectMix::PerPhase);
    let attempt = |index| planner.attempt(&mut rng::stream(0, "game/boundaries", index));
    let first =
        attempt(0).or_else(|error| (1..ATTEMPTS).find_map(|at| attempt(at).ok()).ok_or(error));
    if first.is_ok() || arms.len() == 1 {
        return first;
    }
    for arm in arms {
        plan(space, &[arm], mix)?;
    }
    Err(refuse(
        "arms",
        "each arm is possible, but no one mix of objects was found for them all; \
         add features or values, or set objectMix to \"per-arm\"",
    ))
}

impl<'a> Planner<'a> {
    fn new(space: &'a Space, arms: &'a [&'a [Phase]], per_phase: bool) -> Self {
        let mut planner = Self { space, arms, versions: Vec::new(), casts: Vec::new(), per_phase };
        for phases in arms {
            let mut cast = Vec::new();
            for phase in *phases {
                let version = planner.version_for(phase, cast.last().copied());
                planner.versions[version].lengths.push(phase.rounds);
                cast.push(version);
            }
            planner.casts.push(cast);
        }
        planner
    }

    fn version_for(&mut self, phase: &'a Phase, old: Option<usize>) -> usize {
        let key = |phase: &'a Phase| (phase.marvin, phase.update, &phase.visible);
        let known = |other: &Version<'a>| other.old == old && key(other.phase) == key(phase);
        let unchanged = old.filter(|_| phase.update.is_none());
        unchanged.or_else(|| self.versions.iter().position(known)).unwrap_or_else(|| {
            self.versions.push(Version { phase, old, lengths: Vec::new() });
            self.versions.len() - 1
        })
    }

    fn phases(&self) -> impl Iterator<Item = &Phase> {
        self.arms.iter().copied().flatten()
    }

    fn attempt(&self, rng: &mut Stream) -> Result<Vec<ArmPlan>> {
        let mut blank = Decks::new();
        for Phase { rounds, .. } in self.phases() {
            if blank.iter().all(|(length, _)| length != rounds) {
                blank.push((*rounds, deck::fresh(*rounds, &self.space.all)));
            }
        }

        let mut boundaries: Vec<Boundary> = Vec::new();
        let mut decks: Vec<Decks> = Vec::new();
        for version in &self.versions {
            let before = decks.last().filter(|_| !self.per_phase).unwrap_or(&blank);
            let (boundary, after) = self.place(version, &boundaries, before, rng)?;
            boundaries.push(boundary);
            decks.push(after);
        }

        let phase_plan = |(phase, &version): (&Phase, &usize)| {
            let decks = &decks[if self.per_phase { version } else { decks.len() - 1 }];
            let deck = decks.iter().find(|(rounds, _)| *rounds == phase.rounds);
            PhasePlan {
                boundary: boundaries[version].clone(),
                piles: deck.expect("every length has a deck").1.clone(),
                marvin: if self.per_phase { 0 } else { version },
                old_marvin: self.versions[version].old.filter(|_| !self.per_phase),
            }
        };
        let arm_plan = |(phases, cast): (&&[Phase], &Vec<usize>)| ArmPlan {
            phases: phases.iter().zip(cast).map(phase_plan).collect(),
            swappable: self.swappable(),
        };
        Ok(self.arms.iter().zip(&self.casts).map(arm_plan).collect())
    }

    /// The best boundary on which this version meets his quota, and the decks with him added.
    fn place(
        &self,
        version: &Version,
        earlier: &[Boundary],
        decks: &Decks,
        rng: &mut Stream,
    ) -> Result<(Boundary, Decks)> {
        let Version { phase, old, lengths } = version;
        let old_boundary = old.map(|old| &earlier[old]);
        let mut candidates = boundary::candidates(self.space, phase, old_boundary, rng)?;
        let is_hidden = |feature: usize| self.phases().any(|phase| !phase.visible[feature]);
        let is_old =
            |test: &Test| old_boundary.is_some_and(|old| old.tests().any(|other| other == test));
        let flaws: Vec<_> = candidates
            .iter()
            .map(|new| {
                (
                    new.tests().filter(|test| is_hidden(test.0)).count(),
                    earlier.iter().any(|other| other.region == new.region),
                    Reverse(new.feature_count()),
                    new.tests().filter(|test| is_old(test)).count(),
                )
            })
            .collect();
        let mut ranking: Vec<usize> = (0..candidates.len()).collect();
        ranking.sort_by_key(|&at| flaws[at]);

        let mut first_misfit = None;
        for at in ranking {
            let join = |(rounds, piles): &(u32, Vec<Pile>)| {
                let newcomer = Newcomer {
                    marvin: &phase.marvin,
                    region: &candidates[at].region,
                    replaces: phase.update.zip(*old).filter(|_| !self.per_phase),
                    plays: lengths.contains(rounds),
                };
                Ok((*rounds, newcomer.join(piles)?))
            };
            match decks.iter().map(join).collect() {
                Ok(decks) => return Ok((candidates.swap_remove(at), decks)),
                Err(misfit) => first_misfit = first_misfit.or(Some(misfit)),
            }
        }
        Err(explain(first_misfit.expect("there was a candidate"), phase))
    }

    fn swappable(&self) -> Vec<Vec<usize>> {
        let sizes = &self.space.sizes;
        let alike = |one: usize, other: usize| {
            sizes[one] == sizes[other]
                && self.phases().all(|phase| phase.visible[one] == phase.visible[other])
        };
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for feature in 0..sizes.len() {
            match groups.iter_mut().find(|group| alike(group[0], feature)) {
                Some(group) => group.push(feature),
                None => groups.push(vec![feature]),
            }
        }
        groups
    }
}

fn explain(misfit: Misfit, Phase { path, marvin, rounds, .. }: &Phase) -> Error {
    match misfit {
        Misfit::Share { inside, rounds } => {
            let remedy = match marvin.accuracies_for(inside, rounds) {
                Some((least, most)) if !(least..=most).contains(&marvin.accuracy) => {
                    format!("an accuracy {}", range(least, most))
                }
                _ => "another number of rounds".into(),
            };
            let problem = format!(
                "{} cannot be met in {rounds} rounds of the earlier phases' objects; \
                 use {remedy}, or set objectMix to \"per-phase\"",
                marvin.accuracy
            );
            refuse(format!("{path}.accuracy"), problem)
        }
        Misfit::Compatibility(least, most) => refuse(
            format!("{path}.update.compatibility"),
            format!(
                "at these accuracies and in {rounds} rounds, use a compatibility {}",
                range(least, most)
            ),
        ),
    }
}

//! Chooses the boundaries and decks of a game's arms, once for all participants.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::rc::Rc;

use super::boundary::{self, Boundary, Formula};
use super::deck::{Deck, Placement, Stratum, Unmet};
use super::file::{ObjectMix, Update};
use super::marvin::{Marvin, range};
use super::phase::Phase;
use super::region::{Cell, Cut, Space};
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
    pub strata: Vec<Stratum>,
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
    versions_by_arm: Vec<Vec<usize>>,
    per_phase: bool,
    /// One bit for each feature that some phase hides.
    hidden: u32,
}

/// One mix of objects: a deck for each length of phase, and the cells that their rounds draw from.
struct Mix {
    decks: Vec<Deck>,
    cells: Vec<Cell>,
}

impl Mix {
    fn new(space: &Space, lengths: impl Iterator<Item = u32>) -> Self {
        let mut decks: Vec<Deck> = Vec::new();
        for rounds in lengths {
            if decks.iter().all(|deck| deck.rounds() != rounds) {
                decks.push(Deck::new(rounds));
            }
        }
        Self { decks, cells: vec![Cell::all(space)] }
    }
}

/// All that a plan or its refusal depends on.
#[derive(PartialEq)]
struct Inputs {
    sizes: Vec<usize>,
    mix: ObjectMix,
    arms: Vec<Vec<PhaseInputs>>,
}

type PhaseInputs = (String, u32, Marvin, Option<Update>, Vec<bool>);
type Plans = Result<Vec<Rc<ArmPlan>>>;

thread_local! {
    /// Each call reads its study afresh, and most read the same one as the call before.
    static LAST: RefCell<Option<(Inputs, Plans)>> = const { RefCell::new(None) };
}

pub(super) fn plan(space: &Space, arms: &[&[Phase]], mix: ObjectMix) -> Plans {
    let of_phase = |phase: &Phase| {
        // No `..`: whoever adds a field must decide here whether a plan depends on it.
        let Phase {
            path,
            rounds,
            marvin,
            update,
            visible,
            first_round: _,
            announce: _,
            payoff: _,
            listed: _,
        } = phase;
        (path.clone(), *rounds, *marvin, *update, visible.clone())
    };
    let of_arms = arms.iter().map(|phases| phases.iter().map(of_phase).collect()).collect();
    let inputs = Inputs { sizes: space.sizes.clone(), mix, arms: of_arms };
    LAST.with_borrow_mut(|last| {
        last.take_if(|(known, _)| *known != inputs);
        last.get_or_insert_with(|| (inputs, plan_groups(space, arms, mix))).1.clone()
    })
}

/// Plans together the arms that share an object mix.
fn plan_groups(space: &Space, arms: &[&[Phase]], mix: ObjectMix) -> Plans {
    let start = |arm: usize| (arms[arm][0].marvin, &arms[arm][0].visible);
    let mut plans = vec![None; arms.len()];
    while let Some(first) = plans.iter().position(Option::is_none) {
        let joins =
            |&arm: &usize| arm == first || mix == ObjectMix::Shared && start(arm) == start(first);
        let group: Vec<usize> = (0..arms.len()).filter(joins).collect();
        let phases: Vec<&[Phase]> = group.iter().map(|&arm| arms[arm]).collect();
        for (arm, plan) in group.into_iter().zip(plan_group(space, &phases, mix)?) {
            plans[arm] = Some(Rc::new(plan));
        }
    }
    Ok(plans.into_iter().flatten().collect())
}

fn plan_group(space: &Space, arms: &[&[Phase]], mix: ObjectMix) -> Result<Vec<ArmPlan>> {
    let planner = Planner::new(space, arms, mix == ObjectMix::PerPhase);
    let attempt = |index| planner.attempt(&mut rng::stream(0, "game/boundaries", index));
    let first =
        attempt(0).or_else(|error| (1..ATTEMPTS).find_map(|at| attempt(at).ok()).ok_or(error));
    if first.is_ok() || arms.len() == 1 {
        return first;
    }
    for arm in arms {
        plan_group(space, &[arm], mix)?;
    }
    Err(refuse(
        "arms",
        "each arm is possible, but no one mix of objects was found for them all; \
         add features or values, or set objectMix to \"per-arm\"",
    ))
}

impl<'a> Planner<'a> {
    fn new(space: &'a Space, arms: &'a [&'a [Phase]], per_phase: bool) -> Self {
        let (versions, versions_by_arm) = (Vec::new(), Vec::new());
        let mut planner = Self { space, arms, versions, versions_by_arm, per_phase, hidden: 0 };
        for phases in arms {
            let mut in_arm = Vec::new();
            for phase in *phases {
                let version = planner.version_for(phase, in_arm.last().copied());
                planner.versions[version].lengths.push(phase.rounds);
                in_arm.push(version);
                for (feature, is_visible) in phase.visible.iter().enumerate() {
                    planner.hidden |= u32::from(!is_visible) << feature;
                }
            }
            planner.versions_by_arm.push(in_arm);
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
        let lengths: Vec<u32> = self.phases().map(|phase| phase.rounds).collect();
        let (mut formulas, mut boundaries) = (Vec::new(), Vec::new());
        let mut mixes = Vec::new();
        for version in &self.versions {
            if self.per_phase || mixes.is_empty() {
                let is_used = |rounds: &u32| !self.per_phase || version.lengths.contains(rounds);
                mixes.push(Mix::new(self.space, lengths.iter().copied().filter(is_used)));
            }
            let mix = mixes.last_mut().expect("there is a mix");
            let (formula, boundary) = self.place(version, &formulas, mix, rng)?;
            formulas.push(formula);
            boundaries.push(boundary);
        }

        let shared = |mix: &mut Mix| mix.cells.drain(..).map(Rc::new).collect();
        let cells: Vec<Vec<_>> = mixes.iter_mut().map(shared).collect();
        let phase_plan = |(phase, &version): (&Phase, &usize)| {
            let (mix, marvin, old) = match self.per_phase {
                true => (version, 0, None),
                false => (0, version, self.versions[version].old),
            };
            let deck = mixes[mix].decks.iter().find(|deck| deck.rounds() == phase.rounds);
            PhasePlan {
                boundary: boundaries[version].clone(),
                strata: deck.expect("every length has a deck").strata(&cells[mix], marvin, old),
            }
        };
        let swappable = self.swappable();
        let arm_plan = |(phases, versions): (&&[Phase], &Vec<usize>)| ArmPlan {
            phases: phases.iter().zip(versions).map(phase_plan).collect(),
            swappable: swappable.clone(),
        };
        Ok(self.arms.iter().zip(&self.versions_by_arm).map(arm_plan).collect())
    }

    /// Finds the best boundary on which this version meets his quota, and adds him to the mix.
    #[inline(never)]
    fn place(
        &self,
        version: &Version,
        earlier: &[Formula],
        mix: &mut Mix,
        rng: &mut Stream,
    ) -> Result<(Formula, Boundary)> {
        let Version { phase, old, lengths } = version;
        let old_formula = old.map(|old| &earlier[old]);
        let mut candidates = boundary::candidates(self.space, phase, old_formula, rng)?;
        let flaws = |new: &Formula| {
            (
                new.tests_of(self.hidden),
                new.is_among(earlier),
                Reverse(new.feature_count()),
                old_formula.map_or(0, |old| new.tests_shared_with(old)),
            )
        };
        let mut ranks: Vec<_> = candidates.iter().map(flaws).collect();

        let mut first_unmet = None;
        // The first of the best usually fits, so the rest are not sorted.
        while let Some(at) = (0..ranks.len()).min_by_key(|&at| ranks[at]) {
            let (formula, _) = (candidates.remove(at), ranks.remove(at));
            let boundary = formula.boundary(self.space);
            let mut placement = Placement {
                marvin: &phase.marvin,
                cut: Cut::new(&mix.cells, &boundary.region),
                replaces: phase.update.zip(*old).filter(|_| !self.per_phase),
            };
            let mut played = mix.decks.iter().filter(|deck| lengths.contains(&deck.rounds()));
            if let Some(unmet) = played.find_map(|deck| deck.check(&mut placement).err()) {
                first_unmet = first_unmet.or(Some(unmet));
                continue;
            }
            mix.decks.iter_mut().for_each(|deck| deck.add(&mut placement));
            for cell in placement.cut.crossed {
                let inner = mix.cells[cell].split_off(&boundary.region);
                mix.cells.push(inner);
            }
            return Ok((formula, boundary));
        }
        Err(explain(first_unmet.expect("there was a candidate"), phase))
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

fn explain(unmet: Unmet, Phase { path, marvin, rounds, .. }: &Phase) -> Error {
    match unmet {
        Unmet::Share { inside, rounds } => {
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
        Unmet::Compatibility(least, most) => refuse(
            format!("{path}.update.compatibility"),
            format!(
                "at these accuracies and in {rounds} rounds, use a compatibility {}",
                range(least, most)
            ),
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::Study;
    use crate::tasks::KINDS;
    use crate::tasks::caja::game::Game;

    fn plan_of(study: &str) -> Rc<ArmPlan> {
        Study::read(study, KINDS).unwrap().task_as::<Game>().unwrap().arms[0].plan.clone()
    }

    #[test]
    fn the_last_plan_is_kept_until_what_it_depends_on_changes() {
        let reworded = r#"{ "name": "x", "seed": 7, "phases": [{ "rounds": 100 }] }"#;
        for changed in [
            r#"{ "features": { "a": [1, 2], "b": [1, 2], "c": [1, 2], "d": [1, 2, 3] } }"#,
            r#"{ "objectMix": "per-phase" }"#,
            r#"{ "phases": [{ "rounds": 99 }] }"#,
            r#"{ "phases": [{ "accuracy": 0.9 }] }"#,
            r#"{ "phases": [{ "visible": ["color", "size"] }] }"#,
            r#"{ "phases": [{}, {}] }"#,
        ] {
            let first = Rc::downgrade(&plan_of("{}"));
            assert!(Rc::ptr_eq(&first.upgrade().unwrap(), &plan_of(reworded)));
            plan_of(changed);
            assert!(first.upgrade().is_none(), "{changed}");
        }
    }
}

//! Finds error boundaries of a given size that lie as an update demands.

use rand::RngExt;

use super::file::Update;
use super::phase::Phase;
use super::region::{Region, Space, Test};
use crate::error::Result;
use crate::rng::Stream;
use crate::study::refuse;

// Few features allow few boundaries, and many features allow many good ones: either way, a short
// random search finds them.
const BOUNDARY_DRAWS: usize = 128;
const CLAUSE_DRAWS: usize = 16;

/// Clauses joined by OR, and the objects that they cover.
#[derive(Clone, Debug)]
pub(super) struct Boundary {
    pub clauses: Vec<Vec<Test>>,
    pub region: Region,
}

impl Boundary {
    pub fn tests(&self) -> impl Iterator<Item = &Test> {
        self.clauses.iter().flatten()
    }

    pub fn feature_count(&self) -> u32 {
        self.tests().fold(0_u32, |seen, (feature, _)| seen | 1 << feature).count_ones()
    }
}

/// Distinct boundaries that would suit the phase; at least one.
pub(super) fn candidates(
    space: &Space,
    phase: &Phase,
    old: Option<&Boundary>,
    rng: &mut Stream,
) -> Result<Vec<Boundary>> {
    let old = phase.update.zip(old);
    if let Some((Update::Same, old)) = old {
        return Ok(vec![old.clone()]);
    }
    let usable: Vec<usize> =
        (0..space.sizes.len()).filter(|&at| phase.visible[at] && space.sizes[at] > 1).collect();
    let (clauses, literals) = (phase.marvin.clauses as usize, phase.marvin.literals as usize);
    if literals > usable.len() {
        let problem = format!(
            "{literals} literals need {literals} visible features with two or more values, \
             and the study has {}; add features or use fewer literals",
            usable.len()
        );
        return Err(refuse(format!("{}.literals", phase.path), problem));
    }

    let search = Search { space, usable, clauses, literals, old };
    let mut found: Vec<Boundary> = Vec::new();
    for _ in 0..BOUNDARY_DRAWS {
        let is_new = |new: &Boundary| found.iter().all(|other| other.region != new.region);
        found.extend(search.boundary(rng).filter(is_new));
    }
    if found.is_empty() {
        let (field, place, remedy) = match old {
            None => ("clauses", "in these features", "use fewer clauses"),
            Some((Update::Incompatible, _)) => ("update", "outside the old one", MORE_LITERALS),
            Some((Update::Compatibility(_), _)) => ("update", "across the old one", FEWER_LITERALS),
            Some(_) => ("update", "inside the old one", MORE_LITERALS),
        };
        let problem = format!(
            "found no room {place} for a boundary of {clauses} × {literals} literals; \
             add features or values, or {remedy}"
        );
        return Err(refuse(format!("{}.{field}", phase.path), problem));
    }
    Ok(found)
}

const MORE_LITERALS: &str = "use fewer clauses or more literals";
const FEWER_LITERALS: &str = "use fewer literals";

struct Search<'a> {
    space: &'a Space,
    usable: Vec<usize>,
    clauses: usize,
    literals: usize,
    old: Option<(Update, &'a Boundary)>,
}

fn below(count: usize, rng: &mut Stream) -> usize {
    rng.random_range(0..count as u32) as usize
}

impl Search<'_> {
    fn boundary(&self, rng: &mut Stream) -> Option<Boundary> {
        let mut clauses = Vec::new();
        for _ in 0..self.clauses {
            clauses = (0..CLAUSE_DRAWS).find_map(|_| {
                let longer = [clauses.clone(), vec![self.clause(clauses.len(), rng)?]].concat();
                self.needs_every_part(&longer).then_some(longer)
            })?;
        }
        let region = self.space.covered(&clauses);
        let lies_right =
            self.old.is_none_or(|(update, Boundary { region: old, .. })| match update {
                Update::Incompatible => !region.meets(old),
                Update::Compatibility(_) => {
                    region.meets(old) && !region.is_within(old) && !old.is_within(&region)
                }
                _ => region.is_within(old) && region != *old,
            });
        lies_right.then_some(Boundary { clauses, region })
    }

    fn clause(&self, index: usize, rng: &mut Stream) -> Option<Vec<Test>> {
        let mut clause = match self.old {
            Some((Update::Compatible | Update::Subset, old)) => {
                old.clauses[index % old.clauses.len()].clone()
            }
            Some((Update::Incompatible, old)) => self.contradict(old, rng)?,
            _ => Vec::new(),
        };
        while clause.len() < self.literals {
            let feature = self.unused_feature(&clause, self.usable.iter().copied(), rng)?;
            clause.push((feature, below(self.space.sizes[feature], rng)));
        }
        (clause.len() == self.literals).then_some(clause)
    }

    /// Tests that no object of the old boundary passes.
    fn contradict(&self, old: &Boundary, rng: &mut Stream) -> Option<Vec<Test>> {
        let mut tests = Vec::new();
        for clause in &old.clauses {
            if self.space.passing(&tests).meets(&self.space.passing(clause)) {
                let feature = self.unused_feature(&tests, clause.iter().map(|test| test.0), rng)?;
                let (_, value) = clause.iter().find(|test| test.0 == feature)?;
                let size = self.space.sizes[feature];
                tests.push((feature, (value + 1 + below(size - 1, rng)) % size));
            }
        }
        Some(tests)
    }

    fn unused_feature(
        &self,
        tests: &[Test],
        among: impl Iterator<Item = usize>,
        rng: &mut Stream,
    ) -> Option<usize> {
        let is_free =
            |at: &usize| self.usable.contains(at) && tests.iter().all(|test| test.0 != *at);
        let free: Vec<usize> = among.filter(is_free).collect();
        (!free.is_empty()).then(|| free[below(free.len(), rng)])
    }

    /// "Red and small, or red and large" is just "red": simpler than the study asked for.
    fn needs_every_part(&self, clauses: &[Vec<Test>]) -> bool {
        let whole = self.space.covered(clauses);
        clauses.iter().enumerate().all(|(at, clause)| {
            self.space.covered(all_but(clauses, at)) != whole
                && (0..clause.len())
                    .all(|at| !self.space.passing(all_but(clause, at)).is_within(&whole))
        })
    }
}

fn all_but<T>(items: &[T], skipped: usize) -> impl Iterator<Item = &T> {
    items[..skipped].iter().chain(&items[skipped + 1..])
}

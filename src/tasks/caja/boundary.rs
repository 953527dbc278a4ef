//! Finds error boundaries of a given size that lie as an update demands.

mod clause;

use rand::RngExt;

use self::clause::{Clause, Encoding};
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

/// A boundary as the search holds it: clauses joined by OR, with no clause or test to spare.
#[derive(Clone)]
pub(super) struct Formula {
    clauses: Vec<Clause>,
    /// Equal for formulas that cover the same objects, and seldom for others.
    hash: u64,
}

impl Formula {
    pub fn boundary(&self, space: &Space) -> Boundary {
        let clauses: Vec<_> = self.clauses.iter().map(|clause| clause.tests().collect()).collect();
        Boundary { region: space.covered(&clauses), clauses }
    }

    /// Whether one of the others covers the same objects.
    pub fn is_among(&self, others: &[Self]) -> bool {
        others
            .iter()
            .any(|other| self.hash == other.hash && self.is_within(other) && other.is_within(self))
    }

    pub fn feature_count(&self) -> u32 {
        self.clauses.iter().fold(0, |seen, clause| seen | clause.features()).count_ones()
    }

    /// How many of its tests read one of these features, given as one bit each.
    pub fn tests_of(&self, features: u32) -> u32 {
        self.clauses.iter().map(|clause| (clause.features() & features).count_ones()).sum()
    }

    /// How many of its tests the other formula also has.
    pub fn tests_shared_with(&self, other: &Self) -> u32 {
        clause::shared_tests(&self.clauses, &other.clauses)
    }

    fn is_within(&self, other: &Self) -> bool {
        self.clauses.iter().all(|clause| clause.is_within(&other.clauses))
    }

    fn meets(&self, other: &Self) -> bool {
        self.clauses.iter().any(|ours| other.clauses.iter().any(|theirs| ours.meets(theirs)))
    }
}

/// Distinct boundaries that would suit the phase; at least one.
pub(super) fn candidates(
    space: &Space,
    phase: &Phase,
    old: Option<&Formula>,
    rng: &mut Stream,
) -> Result<Vec<Formula>> {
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

    let usable = usable.iter().fold(0, |bits, at| bits | 1 << at);
    let sizes = &space.sizes;
    let search = Search { sizes, encoding: Encoding::new(sizes), usable, clauses, literals, old };
    let mut found = Vec::new();
    for _ in 0..BOUNDARY_DRAWS {
        found.extend(search.formula(rng).filter(|new| !new.is_among(&found)));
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

/// Stored records depend on every number that it draws, and on their order.
struct Search<'a> {
    sizes: &'a [usize],
    encoding: Encoding,
    /// One bit for each feature that a clause may test.
    usable: u32,
    clauses: usize,
    literals: usize,
    old: Option<(Update, &'a Formula)>,
}

#[inline(always)]
fn below(count: usize, rng: &mut Stream) -> usize {
    rng.random_range(0..count as u32) as usize
}

impl Search<'_> {
    #[inline(never)]
    fn formula(&self, rng: &mut Stream) -> Option<Formula> {
        let mut clauses = vec![Clause::default(); self.clauses];
        for at in 0..self.clauses {
            // "Red and small, or red and large" is just "red": simpler than the study asked for.
            (0..CLAUSE_DRAWS).find(|_| {
                self.draw(&mut clauses[at], at, rng) && clause::stays_minimal(&clauses[..=at])
            })?;
        }
        let new = Formula { hash: self.encoding.hash(&clauses), clauses };
        let lies_right = self.old.is_none_or(|(update, old)| match update {
            Update::Incompatible => !new.meets(old),
            Update::Compatibility(_) => {
                new.meets(old) && !new.is_within(old) && !old.is_within(&new)
            }
            _ => new.is_within(old) && !old.is_within(&new),
        });
        lies_right.then_some(new)
    }

    /// Overwrites the clause at this position, and says whether the draw gave a whole one.
    fn draw(&self, clause: &mut Clause, at: usize, rng: &mut Stream) -> bool {
        clause.clear();
        match self.old {
            Some((Update::Compatible | Update::Subset, old)) => {
                *clause = old.clauses[at % old.clauses.len()];
            }
            Some((Update::Incompatible, old)) if !self.contradict(clause, old, rng) => {
                return false;
            }
            _ => {}
        }
        while clause.len() < self.literals {
            // There are at least as many usable features as literals, so one is always unused.
            let mut unused = self.usable & !clause.features();
            for _ in 0..below(unused.count_ones() as usize, rng) {
                unused &= unused - 1;
            }
            let feature = unused.trailing_zeros() as usize;
            self.encoding.add(clause, (feature, below(self.sizes[feature], rng)));
        }
        clause.len() == self.literals
    }

    /// Adds tests that no object of the old boundary passes, and says whether it found enough.
    fn contradict(&self, clause: &mut Clause, old: &Formula, rng: &mut Stream) -> bool {
        for other in &old.clauses {
            if clause.meets(other) {
                let unused = self.usable & other.features() & !clause.features();
                if unused == 0 {
                    return false;
                }
                let at = below(unused.count_ones() as usize, rng);
                let (feature, value) = other.test_among(unused, at);
                let size = self.sizes[feature];
                self.encoding.add(clause, (feature, (value + 1 + below(size - 1, rng)) % size));
            }
        }
        true
    }
}

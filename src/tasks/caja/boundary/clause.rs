//! Logic on clauses that never lists their objects, since a search compares millions of clauses.
//!
//! Each value of each feature has one bit, as in the positional cube notation of logic minimisers.
//! An unused bit lies between features, so in a set of whole features each is one run of ones.
//! The loops are plain, and some inlining is forced, because this is compiled for size.

use crate::tasks::caja::region::Test;

/// A set of values. The limits on features, values and objects need 108 bits at most.
type Values = u128;

/// A clause tests a feature once at most.
const MAX_TESTS: usize = 16;

/// Tests of different features, joined by AND.
#[derive(Clone, Copy, Default)]
pub(super) struct Clause {
    required: Values,
    /// The other values of the features that it tests.
    excluded: Values,
    features: u32,
    /// In the order in which they were added.
    tests: [(u8, u8); MAX_TESTS],
}

/// Which bit stands for which value.
pub(super) struct Encoding {
    /// By feature and value: its bit, and the bits of the feature's other values.
    bits: Vec<Box<[(Values, Values)]>>,
    first_values: Values,
    last_values: Values,
}

impl Encoding {
    pub fn new(sizes: &[usize]) -> Self {
        let (mut bits, mut first_values, mut last_values) = (Vec::new(), 0, 0);
        let mut first: Values = 1;
        for &size in sizes {
            let gap = first << size;
            bits.push((0..size).map(|at| (first << at, (gap - first) ^ first << at)).collect());
            first_values |= first;
            last_values |= gap >> 1;
            first = gap << 1;
        }
        Self { bits, first_values, last_values }
    }

    #[inline(always)]
    pub fn add(&self, clause: &mut Clause, (feature, value): Test) {
        let (required, excluded) = self.bits[feature][value];
        clause.tests[clause.len()] = (feature as u8, value as u8);
        clause.required |= required;
        clause.excluded |= excluded;
        clause.features |= 1 << feature;
    }

    /// A hash of what all minimal formulas for one set of objects have in common: the first object,
    /// the last object, and the tests that appear.
    pub fn hash(&self, clauses: &[Clause]) -> u64 {
        let (mut first, mut last) = (Values::MAX, 0);
        for Clause { required, excluded, .. } in clauses {
            first = first.min(required | self.first_values & !excluded);
            last = last.max(required | self.last_values & !excluded);
        }
        [first, last, tests_in(clauses)].iter().fold(0, |hash: u64, &part| {
            let folded = part as u64 ^ (part >> 64) as u64;
            (hash.rotate_left(29) ^ folded).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        })
    }
}

impl Clause {
    pub fn len(&self) -> usize {
        self.features.count_ones() as usize
    }

    pub fn clear(&mut self) {
        (self.required, self.excluded, self.features) = (0, 0, 0);
    }

    /// One bit for each feature that it tests.
    pub fn features(&self) -> u32 {
        self.features
    }

    pub fn tests(&self) -> impl Iterator<Item = Test> {
        self.tests[..self.len()].iter().map(|&(feature, value)| (feature.into(), value.into()))
    }

    /// The test at this position among those of these features.
    pub fn test_among(&self, features: u32, mut position: usize) -> Test {
        for &(feature, value) in &self.tests {
            if features >> feature & 1 == 1 {
                if position == 0 {
                    return (feature.into(), value.into());
                }
                position -= 1;
            }
        }
        unreachable!("the clause tests each of the features")
    }

    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        self.required & other.excluded == 0
    }

    pub fn is_within(&self, clauses: &[Self]) -> bool {
        covers(clauses, None, self.excluded)
    }

    /// Whether the other clause contradicts one of its tests at most.
    #[inline(always)]
    fn is_near(&self, other: &Self) -> bool {
        let contradicted = self.required & other.excluded;
        contradicted & contradicted.wrapping_sub(1) == 0
    }
}

fn tests_in(clauses: &[Clause]) -> Values {
    clauses.iter().fold(0, |tests, clause| tests | clause.required)
}

/// How many of the tests in `ours` are also in `theirs`, counting repeats.
pub(super) fn shared_tests(ours: &[Clause], theirs: &[Clause]) -> u32 {
    let theirs = tests_in(theirs);
    ours.iter().map(|clause| (clause.required & theirs).count_ones()).sum()
}

/// Whether no clause or test is spare, given that none was before the last clause was added.
pub(super) fn stays_minimal(clauses: &[Clause]) -> bool {
    let last = &clauses[clauses.len() - 1];
    let mut at = clauses.len();
    while at > 0 {
        at -= 1;
        let clause = &clauses[at];
        // Unless the last clause meets this one, it can only make spare the test that it contradicts.
        let in_doubt =
            if clause.meets(last) { Values::MAX } else { clause.required & last.excluded };
        if clause.is_near(last) && !is_needed(clauses, at, in_doubt) {
            return false;
        }
    }
    true
}

/// Whether it takes each of this clause's tests `in_doubt` to cover just these objects; and, if all
/// are in doubt, whether it takes the clause.
fn is_needed(clauses: &[Clause], at: usize, in_doubt: Values) -> bool {
    const WHOLE: u32 = 1 << MAX_TESTS;
    let clause = &clauses[at];
    // Only a near clause covers objects of this one, or objects that fail just one of its tests.
    // Each of its further tests at least halves the share of them that it covers.
    let (mut contradicted, mut share) = (0, 0);
    for other in clauses {
        let test = clause.required & other.excluded;
        if test & !in_doubt == 0 && clause.is_near(other) && !std::ptr::eq(clause, other) {
            contradicted |= test;
            share += WHOLE >> (other.features & !clause.features).count_ones();
        }
    }
    if share < WHOLE {
        return true;
    }
    let mut features = clause.required | clause.excluded;
    while let Some(feature) = pop_feature(&mut features) {
        if feature & contradicted != 0 && covers(clauses, Some(at), clause.excluded ^ feature) {
            return false;
        }
    }
    in_doubt != Values::MAX || !covers(clauses, Some(at), clause.excluded)
}

/// Whether the clauses, less the one at `skipped`, cover every object with no `excluded` value.
fn covers(clauses: &[Clause], skipped: Option<usize>, mut excluded: Values) -> bool {
    let (mut last_to_meet, mut any_requires, mut any_excludes) = (0, 0, 0);
    let mut at = 0;
    while at < clauses.len() {
        let clause = &clauses[at];
        if clause.required & excluded == 0 && skipped != Some(at) {
            if clause.excluded & !excluded == 0 {
                return true;
            }
            last_to_meet = at;
            any_requires |= clause.required;
            any_excludes |= clause.excluded;
        }
        at += 1;
    }
    // Unless two of the clauses disagree about a feature, some object fails them all.
    if any_requires & any_excludes == 0 {
        return false;
    }
    let at = last_to_meet;
    // The earlier clauses must cover the objects that fail this one's first test, those that pass
    // it and fail the second, and so on.
    let clause = &clauses[at];
    let mut features = clause.required | clause.excluded;
    while let Some(feature) = pop_feature(&mut features) {
        let can_fail = feature & clause.excluded & !excluded != 0;
        if can_fail && !covers(&clauses[..at], skipped, excluded | feature & clause.required) {
            return false;
        }
        excluded |= feature & clause.excluded;
    }
    true
}

/// Removes the lowest run of ones, and returns it.
fn pop_feature(features: &mut Values) -> Option<Values> {
    let lowest = *features & features.wrapping_neg();
    let run = *features & !(*features + lowest);
    *features ^= run;
    (run != 0).then_some(run)
}

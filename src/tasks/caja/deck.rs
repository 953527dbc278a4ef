//! One set of rounds on which several Marvins each meet their quota, by stratified allocation.
//!
//! The rounds start as one stratum. Each Marvin splits every stratum in proportion, first by his
//! boundary and then by his errors, so no arm leaves a pattern in another.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::file::Update;
use super::marvin::{Marvin, Quota, round_half_up};
use super::region::{Cell, Cut, Side};

/// Rounds that every Marvin of a deck treats alike, as one phase sees them.
#[derive(Debug)]
pub(super) struct Stratum {
    pub count: u32,
    /// The objects that these rounds may show.
    pub objects: Rc<Cell>,
    pub inside: bool,
    pub wrong: bool,
    /// Whether the Marvin whom this one replaces errs, if the deck holds him too.
    pub old_wrong: Option<bool>,
}

/// A Marvin with a boundary, to be added to a deck.
pub(super) struct Placement<'a> {
    pub marvin: &'a Marvin,
    /// How his boundary splits the cells of objects.
    pub cut: Cut<'a>,
    /// The update that brings him, and the index of the Marvin whom he replaces.
    pub replaces: Option<(Update, usize)>,
}

/// The demand that a deck cannot meet, with the range that it could.
pub(super) enum Unmet {
    /// How many of the deck's rounds could lie inside the boundary.
    Share {
        inside: RangeInclusive<u32>,
        rounds: u32,
    },
    Compatibility(f64, f64),
}

/// What one Marvin makes of one round.
#[derive(Clone, Copy, Default)]
struct Outcome {
    inside: bool,
    wrong: bool,
}

pub(super) struct Deck {
    rounds: u32,
    /// Each stratum's count of rounds, and its cell of objects. Its rounds are consecutive.
    strata: Vec<(u16, u16)>,
    /// By Marvin, in the order in which they were added, and then by round.
    outcomes: Vec<Vec<Outcome>>,
}

impl Deck {
    pub fn new(rounds: u32) -> Self {
        Self { rounds, strata: vec![(rounds as u16, 0)], outcomes: Vec::new() }
    }

    pub fn rounds(&self) -> u32 {
        self.rounds
    }

    /// Whether he could play this deck.
    pub fn check(&self, placement: &mut Placement) -> Result<(), Unmet> {
        Allocator::new(self, placement).allocate().1.map_or(Ok(()), Err)
    }

    /// Meets his quota as nearly as it can. If he never plays this deck, he only shapes its mix.
    pub fn add(&mut self, placement: &mut Placement) {
        let (mut allocation, _) = Allocator::new(self, placement).allocate();
        let mut strata = Vec::with_capacity(self.strata.len());
        let mut outcomes = vec![Outcome::default(); self.rounds as usize];
        let next = outcomes.as_mut_slice();
        let (olds, mut round) = (self.replaced(placement), 0);
        for &(count, cell) in &self.strata {
            let (count, old) = (u32::from(count), outcome(olds, round));
            let (enclosed, inner) = match placement.cut.side(cell) {
                Side::Outside => (0, cell),
                Side::Inside => (count, cell),
                Side::Both { inner } => (allocation.inside_of(count, old), inner),
            };
            let mut split = |inside: bool, count: u32, cell| {
                let errors = allocation.errors_of(count, inside, old);
                let mut push = |wrong, count: u32| {
                    strata.push((count as u16, cell));
                    for _ in 0..count {
                        next[round] = Outcome { inside, wrong };
                        round += 1;
                    }
                };
                if errors > 0 {
                    push(true, errors);
                }
                if errors < count {
                    push(false, count - errors);
                }
            };
            if enclosed > 0 {
                split(true, enclosed, inner);
            }
            if enclosed < count {
                split(false, count - enclosed, cell);
            }
        }
        self.strata = strata;
        self.outcomes.push(outcomes);
    }

    /// The strata for the phase of the Marvin at this index, who replaces the one at `old`.
    pub fn strata(&self, cells: &[Rc<Cell>], marvin: usize, old: Option<usize>) -> Vec<Stratum> {
        let mut round = 0;
        let stratum = |&(count, cell): &(u16, u16)| {
            let Outcome { inside, wrong } = self.outcomes[marvin][round];
            let old_wrong = old.map(|old| self.outcomes[old][round].wrong);
            round += usize::from(count);
            let objects = cells[usize::from(cell)].clone();
            Stratum { count: count.into(), objects, inside, wrong, old_wrong }
        };
        self.strata.iter().map(stratum).collect()
    }

    /// The outcomes of the Marvin whom he replaces; empty if there is none.
    fn replaced(&self, placement: &Placement) -> &[Outcome] {
        placement.replaces.map_or(&[], |(_, old)| &self.outcomes[old])
    }
}

/// With no Marvin to replace, every round counts as outside and right.
fn outcome(outcomes: &[Outcome], round: usize) -> Outcome {
    if round < outcomes.len() { outcomes[round] } else { Outcome::default() }
}

/// Counts of rounds, by whether they were inside the old boundary, then by whether they were wrong.
#[derive(Clone, Copy, Default)]
struct Counts([[u32; 2]; 2]);

impl Counts {
    fn add(&mut self, old: Outcome, count: u32) {
        self.0[usize::from(old.inside)][usize::from(old.wrong)] += count;
    }

    /// Those that are not preferred, and those that are.
    fn by(&self, preference: Preference) -> [u32; 2] {
        let [[outside_right, outside_wrong], [inside_right, inside_wrong]] = self.0;
        match preference {
            Preference::None => [outside_right + outside_wrong + inside_right + inside_wrong, 0],
            Preference::WasInside => [outside_right + outside_wrong, inside_right + inside_wrong],
            Preference::WasWrong => [outside_right + inside_right, outside_wrong + inside_wrong],
        }
    }

    fn total(&self) -> u32 {
        self.by(Preference::None)[0]
    }

    fn wrong(&self) -> u32 {
        self.by(Preference::WasWrong)[1]
    }
}

/// The rounds of which a set number should lie inside the new boundary.
#[derive(Clone, Copy)]
enum Preference {
    None,
    WasInside,
    WasWrong,
}

/// Shares out `amount` over strata of `total` rounds, in proportion. Rounding errors are carried
/// from each stratum to the next, so the shares add up.
#[derive(Clone, Copy)]
struct Apportionment {
    amount: u32,
    total: u32,
    passed: u32,
    given: u32,
}

impl Apportionment {
    /// For two groups of strata: `wish` of `amount` go to the second, or as near as they allow.
    fn pair(amount: u32, wish: u32, [first, second]: [u32; 2]) -> [Self; 2] {
        let wish = wish.max(amount.saturating_sub(first)).min(amount).min(second);
        let new = |amount, total| Self { amount, total, passed: 0, given: 0 };
        [new(amount - wish, first), new(wish, second)]
    }

    fn share(&mut self, count: u32) -> u32 {
        let before = self.given;
        self.passed += count;
        self.given = portion(self.amount, self.passed, self.total);
        self.given - before
    }
}

/// `amount` times `part / whole`, to the nearest round.
fn portion(amount: u32, part: u32, whole: u32) -> u32 {
    if whole == 0 { 0 } else { (2 * amount * part + whole) / (2 * whole) }
}

/// Which of the rounds that could lie on either side of the boundary go inside.
#[derive(Clone, Copy)]
struct Enclosure(Preference, [Apportionment; 2]);

impl Enclosure {
    fn share(&mut self, count: u32, old: Outcome) -> u32 {
        let is_preferred = match self.0 {
            Preference::None => false,
            Preference::WasInside => old.inside,
            Preference::WasWrong => old.wrong,
        };
        self.1[usize::from(is_preferred)].share(count)
    }
}

/// How a Marvin splits the strata, to be asked of each in turn.
struct Allocation {
    enclosure: Enclosure,
    /// By whether the rounds are inside, were inside, and were wrong.
    errors: [[[Apportionment; 2]; 2]; 2],
}

impl Allocation {
    fn inside_of(&mut self, count: u32, old: Outcome) -> u32 {
        self.enclosure.share(count, old)
    }

    fn errors_of(&mut self, count: u32, inside: bool, old: Outcome) -> u32 {
        self.errors[usize::from(inside)][usize::from(old.inside)][usize::from(old.wrong)]
            .share(count)
    }

    fn newly_wrong(&self) -> u32 {
        let [[a, b], [c, d]] = &self.errors;
        a[0].amount + b[0].amount + c[0].amount + d[0].amount
    }
}

/// Finds an allocation from counts alone, so that trying one costs little.
struct Allocator {
    quota: Quota,
    update: Option<Update>,
    rounds: u32,
    /// The rounds whose objects all lie outside the boundary, all inside it, and on both sides.
    outside: Counts,
    inside: Counts,
    open: Counts,
    open_strata: Vec<(u32, Outcome)>,
}

impl Allocator {
    fn new(deck: &Deck, placement: &mut Placement) -> Self {
        let [mut outside, mut inside, mut open] = [Counts::default(); 3];
        let (olds, mut round) = (deck.replaced(placement), 0);
        let mut open_strata = Vec::new();
        for &(count, cell) in &deck.strata {
            let (count, old) = (u32::from(count), outcome(olds, round));
            round += count as usize;
            let counts = match placement.cut.side(cell) {
                Side::Outside => &mut outside,
                Side::Inside => &mut inside,
                Side::Both { .. } => {
                    open_strata.push((count, old));
                    &mut open
                }
            };
            counts.add(old, count);
        }
        let (rounds, update) = (deck.rounds, placement.replaces.map(|(update, _)| update));
        let quota = placement.marvin.quota(rounds);
        Self { quota, update, rounds, outside, inside, open, open_strata }
    }

    /// The nearest allocation to his quota and update, and what it leaves unmet.
    fn allocate(&self) -> (Allocation, Option<Unmet>) {
        let (quota, rounds, least) = (self.quota, self.rounds, self.inside.total());
        let most = least + self.open.total();
        let inside = quota.inside().clamp(least, most);
        let wrong = [quota.outside_wrong.min(rounds - inside), quota.inside_wrong.min(inside)];
        let unmet_share = Unmet::Share { inside: least..=most, rounds };

        // An unchanged boundary keeps its rounds, however the new quota happens to round.
        let mut fits = (inside == quota.inside() || self.update == Some(Update::Same))
            && wrong == [quota.outside_wrong, quota.inside_wrong];
        let (allocation, unmet) = match self.update {
            Some(Update::Compatibility(target)) => self.aim(inside, wrong, target),
            Some(Update::Compatible) => {
                // Enough of the old errors must fall on each side to hold the new ones.
                let reachable = self.inside.wrong() + self.open.wrong();
                let spare = (reachable + self.outside.wrong()).saturating_sub(wrong[0]);
                let wish = portion(inside, reachable, most).min(spare).max(wrong[1]);
                let allocation = self.allocation(inside, wrong, Preference::WasWrong, wish);
                fits &= allocation.newly_wrong() == 0;
                (allocation, None)
            }
            _ => (self.allocation(inside, wrong, Preference::None, 0), None),
        };
        (allocation, if fits { unmet } else { Some(unmet_share) })
    }

    /// Moves rounds between the boundary's old and new parts until the compatibility is met.
    fn aim(&self, inside: u32, wrong: [u32; 2], target: f64) -> (Allocation, Option<Unmet>) {
        let keeping = |kept: u32| self.allocation(inside, wrong, Preference::WasInside, kept);
        let was_right =
            self.rounds - self.outside.wrong() - self.inside.wrong() - self.open.wrong();
        let allowed = round_half_up(f64::from(was_right) * (1.0 - target));

        // New errors fall as more rounds are kept, though rounding makes the fall uneven. Stored
        // records so depend on the points that this bisection tries, which a library's may change.
        let is_too_few = |kept| keeping(kept).newly_wrong() > allowed;
        let (mut near, mut width) = (0, inside + 1);
        while width > 1 {
            let half = width / 2;
            near += if is_too_few(near + half) { half } else { 0 };
            width -= half;
        }
        near += u32::from(is_too_few(near));

        let mut nearby = (near.saturating_sub(3)..=near + 3).map(keeping);
        if let Some(allocation) = nearby.find(|allocation| allocation.newly_wrong() == allowed) {
            return (allocation, None);
        }
        let score =
            |kept| 1.0 - f64::from(keeping(kept).newly_wrong()) / f64::from(was_right.max(1));
        (keeping(near), Some(Unmet::Compatibility(score(0), score(inside))))
    }

    /// Puts `inside` rounds inside the boundary, `wish` of them preferred ones, and then places
    /// the errors outside and inside.
    fn allocation(
        &self,
        inside: u32,
        wrong: [u32; 2],
        preference: Preference,
        wish: u32,
    ) -> Allocation {
        let wish = wish.saturating_sub(self.inside.by(preference)[1]);
        let shares =
            Apportionment::pair(inside - self.inside.total(), wish, self.open.by(preference));
        let enclosure = Enclosure(preference, shares);
        let (mut trial, mut outside, mut inside) = (enclosure, self.outside, self.inside);
        for &(count, old) in &self.open_strata {
            let enclosed = trial.share(count, old);
            inside.add(old, enclosed);
            outside.add(old, count - enclosed);
        }
        let errors = [self.errors(&outside, wrong[0]), self.errors(&inside, wrong[1])];
        Allocation { enclosure, errors }
    }

    /// Places the errors of one side. The randomness is coupled: where the two boundaries treat
    /// rounds alike, the new Marvin errs first on those that the old one got wrong.
    fn errors(&self, side: &Counts, errors: u32) -> [[Apportionment; 2]; 2] {
        let [was_outside, was_inside] = side.0;
        let mut share = portion(errors, was_inside[0] + was_inside[1], side.total());
        if self.update == Some(Update::Compatible) && side.wrong() >= errors {
            // Rounding must not make a new error.
            share = share.clamp(errors.saturating_sub(was_outside[1]), was_inside[1]);
        }
        let rest = errors - share;
        [
            Apportionment::pair(rest, rest, was_outside),
            Apportionment::pair(share, share, was_inside),
        ]
    }
}

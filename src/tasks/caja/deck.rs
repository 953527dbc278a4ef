//! One set of rounds on which several Marvins each meet their quota.
//!
//! The rounds start as one pile. Each Marvin splits the piles by his boundary and then by his
//! errors, evenly over what earlier Marvins made of them, so no arm leaves a pattern in another.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::file::Update;
use super::marvin::{Marvin, round_half_up};
use super::region::Region;

/// Rounds that are alike to every Marvin so far.
#[derive(Clone, Debug)]
pub(super) struct Pile {
    pub count: u32,
    /// The objects that these rounds may show.
    pub objects: Rc<Region>,
    /// One for each Marvin, in the order in which they were added.
    pub verdicts: Vec<Verdict>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Verdict {
    pub inside: bool,
    pub wrong: bool,
}

/// Why a Marvin does not fit, with the range that would.
pub(super) enum Misfit {
    /// How many of the deck's rounds could lie inside his boundary.
    Share {
        inside: RangeInclusive<u32>,
        rounds: u32,
    },
    Compatibility(f64, f64),
}

/// A Marvin to be added to a deck.
pub(super) struct Newcomer<'a> {
    pub marvin: &'a Marvin,
    pub region: &'a Region,
    /// The update that brings him, and the index of the Marvin whom he replaces.
    pub replaces: Option<(Update, usize)>,
    /// If he never plays this deck he only shapes its mix, and rounding may bend his quota.
    pub plays: bool,
}

pub(super) fn fresh(rounds: u32, all: &Region) -> Vec<Pile> {
    vec![Pile { count: rounds, objects: Rc::new(all.clone()), verdicts: Vec::new() }]
}

fn count(piles: &[Pile], counts: impl Fn(&Pile) -> bool) -> u32 {
    piles.iter().filter(|pile| counts(pile)).map(|pile| pile.count).sum()
}

fn newest(pile: &Pile) -> Verdict {
    pile.verdicts[pile.verdicts.len() - 1]
}

/// `amount` times `part / whole`, to the nearest round.
fn portion(amount: u32, part: u32, whole: u32) -> u32 {
    (2 * amount * part + whole) / (2 * whole).max(1)
}

/// Adds `amount` to `taken`, in proportion to the room in each pile.
fn spread(amount: u32, room: &[u32], taken: &mut [u32]) {
    let whole = room.iter().sum();
    let mut passed = 0;
    for (room, taken) in room.iter().zip(taken) {
        *taken += portion(amount, passed + room, whole) - portion(amount, passed, whole);
        passed += room;
    }
}

/// Takes `amount` more rounds from the `open` piles: `wish` of them from the `favoured` ones,
/// or as near to that as the piles allow.
fn take(
    piles: &[Pile],
    (amount, open): (u32, &dyn Fn(&Pile) -> bool),
    (wish, favoured): (u32, &dyn Fn(&Pile) -> bool),
    taken: &mut [u32],
) {
    let room = |side: bool| -> Vec<u32> {
        let room_in = |pile| if open(pile) && favoured(pile) == side { pile.count } else { 0 };
        piles.iter().map(room_in).collect()
    };
    let (first, rest) = (room(true), room(false));
    let least = amount.saturating_sub(rest.iter().sum());
    let wish = wish.max(least).min(amount).min(first.iter().sum());
    spread(wish, &first, taken);
    spread(amount - wish, &rest, taken);
}

/// Splits each pile into the rounds taken and the rest, and has `mark` tell them apart.
fn split(piles: &[Pile], taken: &[u32], mark: impl Fn(&mut Pile, bool)) -> Vec<Pile> {
    let mut parts = Vec::new();
    for (pile, &taken) in piles.iter().zip(taken) {
        for (count, is_taken) in [(taken, true), (pile.count - taken, false)] {
            if count > 0 {
                let mut part = Pile { count, ..pile.clone() };
                mark(&mut part, is_taken);
                parts.push(part);
            }
        }
    }
    parts
}

impl Newcomer<'_> {
    pub fn join(&self, piles: &[Pile]) -> Result<Vec<Pile>, Misfit> {
        let rounds = count(piles, |_| true);
        let least = count(piles, |pile| pile.objects.is_within(self.region));
        let most = count(piles, |pile| pile.objects.meets(self.region));
        let quota = self.marvin.quota(rounds);
        let wanted = quota.inside();
        let inside = wanted.clamp(least, most);
        let wrong = [quota.inside_wrong.min(inside), quota.outside_wrong.min(rounds - inside)];

        // An unchanged boundary keeps its rounds, however the new quota happens to round.
        let update = self.replaces.map(|(update, _)| update);
        let fits = (inside == wanted || update == Some(Update::Same))
            && wrong == [quota.inside_wrong, quota.outside_wrong];
        let misfit = Misfit::Share { inside: least..=most, rounds };
        if self.plays && !fits {
            return Err(misfit);
        }

        match update {
            Some(Update::Compatibility(target)) => self.aim(piles, inside, wrong, target),
            Some(Update::Compatible) => {
                // Enough of the old errors must fall on each side to hold the new ones.
                let was_wrong = |pile: &Pile| self.old(pile).wrong;
                let reachable =
                    count(piles, |pile| pile.objects.meets(self.region) && was_wrong(pile));
                let spare = count(piles, was_wrong).saturating_sub(wrong[1]);
                let wish = portion(inside, reachable, most).min(spare).max(wrong[0]);
                let dealt = self.err(&self.enclose(piles, inside, wish, &was_wrong), wrong);
                if self.plays && self.newly_wrong(&dealt) > 0 { Err(misfit) } else { Ok(dealt) }
            }
            _ => Ok(self.err(&self.enclose(piles, inside, 0, &|_| false), wrong)),
        }
    }

    /// Moves rounds between the boundary's old and new parts until the compatibility is met.
    fn aim(
        &self,
        piles: &[Pile],
        inside: u32,
        wrong: [u32; 2],
        target: f64,
    ) -> Result<Vec<Pile>, Misfit> {
        let was_inside = |pile: &Pile| self.old(pile).inside;
        let deal = |kept: u32| self.err(&self.enclose(piles, inside, kept, &was_inside), wrong);
        let was_right = count(piles, |pile| !self.old(pile).wrong);
        let allowed = round_half_up(f64::from(was_right) * (1.0 - target));

        // New errors fall as more rounds are kept, though rounding makes the fall uneven.
        let choices: Vec<u32> = (0..=inside).collect();
        let near = choices.partition_point(|&kept| self.newly_wrong(&deal(kept)) > allowed) as u32;
        let mut nearby = (near.saturating_sub(3)..=near + 3).map(deal);
        match nearby.find(|dealt| self.newly_wrong(dealt) == allowed) {
            Some(dealt) => Ok(dealt),
            None if !self.plays => Ok(deal(near)),
            None => {
                let score = |kept| 1.0 - ratio(self.newly_wrong(&deal(kept)), was_right);
                Err(Misfit::Compatibility(score(0), score(inside)))
            }
        }
    }

    /// Puts `inside` rounds inside the boundary, `wish` of them from the `favoured` piles.
    fn enclose(
        &self,
        piles: &[Pile],
        inside: u32,
        wish: u32,
        favoured: &dyn Fn(&Pile) -> bool,
    ) -> Vec<Pile> {
        let forced = |pile: &Pile| pile.objects.is_within(self.region);
        let open = |pile: &Pile| pile.objects.meets(self.region) && !forced(pile);
        let mut taken: Vec<u32> =
            piles.iter().map(|pile| if forced(pile) { pile.count } else { 0 }).collect();
        let wish = wish.saturating_sub(count(piles, |pile| forced(pile) && favoured(pile)));
        take(piles, (inside - count(piles, forced), &open), (wish, favoured), &mut taken);
        split(piles, &taken, |pile, inside| {
            let side = if inside { Region::and } else { Region::without };
            pile.objects = Rc::new(side(&pile.objects, self.region));
            pile.verdicts.push(Verdict { inside, wrong: false });
        })
    }

    /// Places the errors inside and outside. The randomness is coupled: where the two boundaries
    /// treat rounds alike, the new Marvin errs first on those that the old one got wrong.
    fn err(&self, piles: &[Pile], wrong: [u32; 2]) -> Vec<Pile> {
        let was_wrong = |pile: &Pile| self.old(pile).wrong;
        let mut taken = vec![0; piles.len()];
        for (inside, errors) in [true, false].into_iter().zip(wrong) {
            let within = |pile: &Pile| newest(pile).inside == inside && self.old(pile).inside;
            let beyond = |pile: &Pile| newest(pile).inside == inside && !self.old(pile).inside;
            let size = count(piles, within);
            let mut share = portion(errors, size, size + count(piles, beyond));
            if matches!(self.replaces, Some((Update::Compatible, _))) {
                // Rounding must not make a new error.
                let [here, there] = [&within as &dyn Fn(&Pile) -> bool, &beyond]
                    .map(|part| count(piles, |pile| part(pile) && was_wrong(pile)));
                if here + there >= errors {
                    share = share.clamp(errors.saturating_sub(there), here);
                }
            }
            take(piles, (share, &within), (share, &was_wrong), &mut taken);
            take(piles, (errors - share, &beyond), (errors - share, &was_wrong), &mut taken);
        }
        split(piles, &taken, |pile, wrong| {
            pile.verdicts.last_mut().expect("the boundary was placed first").wrong = wrong;
        })
    }

    fn old(&self, pile: &Pile) -> Verdict {
        self.replaces.map_or(Verdict::default(), |(_, old)| pile.verdicts[old])
    }

    fn newly_wrong(&self, piles: &[Pile]) -> u32 {
        count(piles, |pile| newest(pile).wrong && !self.old(pile).wrong)
    }
}

fn ratio(part: u32, whole: u32) -> f64 {
    f64::from(part) / f64::from(whole.max(1))
}

//! Marvin's error rates, and the quotas that meet them exactly.

use std::ops::RangeInclusive;

use serde::Serialize;
use tsify::Tsify;

use super::file::{ObjectMix, PhaseFile, Update};
use crate::error::Result;
use crate::study::{refuse, round_to};

pub const MAX_CLAUSES: u32 = 8;
/// Far above floating-point error, and far below any difference that a study could intend.
const DUST: f64 = 1e-7;
/// The finest difference in accuracy that a remedy offers.
const STEP: f64 = 1e-4;

/// What the study's author calls the two error rates, for messages.
#[derive(Clone, Copy)]
pub(super) struct RateNames {
    pub inside: &'static str,
    pub outside: &'static str,
}

impl RateNames {
    pub const OURS: Self = Self { inside: "errorInside", outside: "errorOutside" };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Marvin {
    pub accuracy: f64,
    pub error_inside: f64,
    pub error_outside: f64,
    /// The share of objects that lie inside the boundary.
    pub share: f64,
    pub clauses: u32,
    pub literals: u32,
}

/// A phase's rounds, by the side of the boundary and by Marvin's advice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Quota {
    pub inside_wrong: u32,
    pub inside_right: u32,
    pub outside_wrong: u32,
    pub outside_right: u32,
}

impl Quota {
    pub(super) fn inside(&self) -> u32 {
        self.inside_wrong + self.inside_right
    }
}

pub(super) fn round_half_up(count: f64) -> u32 {
    (count + 0.5 + DUST) as u32
}

impl Marvin {
    pub const PAPER: Self = Self {
        accuracy: 0.8,
        error_inside: 1.0,
        error_outside: 0.0,
        share: 0.2,
        clauses: 1,
        literals: 2,
    };

    pub fn quota(&self, rounds: u32) -> Quota {
        let of_rounds = |share: f64| round_half_up(f64::from(rounds) * share);
        let wrong = of_rounds(1.0 - self.accuracy);
        let inside_wrong = of_rounds(self.share * self.error_inside).min(wrong);
        let inside_right = of_rounds(self.share * (1.0 - self.error_inside)).min(rounds - wrong);
        Quota {
            inside_wrong,
            inside_right,
            outside_wrong: wrong - inside_wrong,
            outside_right: rounds - wrong - inside_right,
        }
    }

    pub fn error_rate(&self, inside: bool) -> f64 {
        if inside { self.error_inside } else { self.error_outside }
    }

    /// His accuracy if this share of objects lay inside the boundary.
    pub fn accuracy_at(&self, share: f64) -> f64 {
        round_to(1.0 - share * self.error_inside - (1.0 - share) * self.error_outside, 12)
    }

    /// The least and the most accuracy whose quota puts one of these numbers of rounds inside.
    pub fn accuracies_for(&self, inside: RangeInclusive<u32>, rounds: u32) -> Option<(f64, f64)> {
        let fits = |&accuracy: &f64| {
            let mut other = Self { accuracy, ..*self };
            (self.accuracy_at(1.0)..=self.accuracy_at(0.0)).contains(&accuracy)
                && other.find_share(RateNames::OURS).is_ok()
                && inside.contains(&other.quota(rounds).inside())
        };
        let mut steps =
            (0..=round_half_up(1.0 / STEP)).map(|at| round_to(f64::from(at) * STEP, 12));
        let least = steps.find(fits)?;
        Some((least, steps.rfind(fits).unwrap_or(least)))
    }

    /// The Marvin of a phase that follows this one's. The first phase follows [`Self::PAPER`].
    pub fn changed(
        &self,
        file: &PhaseFile,
        update: Option<Update>,
        mix: ObjectMix,
        path: &str,
        names: RateNames,
    ) -> Result<Self> {
        let narrows = matches!(update, Some(Update::Compatible | Update::Subset));
        let clauses = file.clauses.unwrap_or(self.clauses);
        let mut new = Self {
            accuracy: file.accuracy.unwrap_or(self.accuracy),
            error_inside: file.error_inside.unwrap_or(self.error_inside),
            error_outside: file.error_outside.unwrap_or(self.error_outside),
            share: self.share,
            clauses,
            literals: file
                .literals
                .unwrap_or(self.literals + u32::from(narrows && clauses >= self.clauses)),
        };
        let at = |(field, problem): Fault| refuse(format!("{path}.{field}"), problem);
        new.check_ranges(update).map_err(at)?;
        let keeps_mix = mix != ObjectMix::PerPhase;
        if update == Some(Update::Same) && keeps_mix {
            new.keep_share(file).map_err(at)?;
            return Ok(new);
        }
        new.check_sides(names).map_err(at)?;
        if narrows {
            new.check_narrower(self, update == Some(Update::Compatible), keeps_mix).map_err(at)?;
        }
        new.find_share(names).map_err(at)?;
        Ok(new)
    }

    fn check_ranges(&self, update: Option<Update>) -> Check {
        let target = if let Some(Update::Compatibility(target)) = update { target } else { 1.0 };
        for (field, value) in [
            ("accuracy", self.accuracy),
            ("errorInside", self.error_inside),
            ("errorOutside", self.error_outside),
            ("update.compatibility", target),
        ] {
            if !(0.0..=1.0).contains(&value) {
                return Err((field, format!("use a share from 0 to 1 (0.8 is 80%), not {value}")));
            }
        }
        if !(1..=MAX_CLAUSES).contains(&self.clauses) {
            return Err(("clauses", format!("use 1 to {MAX_CLAUSES}, not {}", self.clauses)));
        }
        if self.literals == 0 {
            return Err(("literals", "a clause needs at least 1".into()));
        }
        Ok(())
    }

    fn check_sides(&self, names: RateNames) -> Check {
        let (inside, outside) = (self.error_inside, self.error_outside);
        if inside <= outside {
            let problem = format!(
                "Marvin must err more often inside his boundary: \
                 make it more than {} ({outside}), not {inside}",
                names.outside
            );
            return Err(("errorInside", problem));
        }
        Ok(())
    }

    fn find_share(&mut self, names: RateNames) -> Check {
        let (inside, outside) = (self.error_inside, self.error_outside);
        let share = (1.0 - self.accuracy - outside) / (inside - outside);
        if !(-DUST..=1.0 + DUST).contains(&share) {
            let (least, most) = (self.accuracy_at(1.0), self.accuracy_at(0.0));
            let problem = format!(
                "with {} {inside} and {} {outside}, \
                 use an accuracy from {least} to {most}, not {}",
                names.inside, names.outside, self.accuracy
            );
            return Err(("accuracy", problem));
        }
        self.share = round_to(share.clamp(0.0, 1.0), 12);
        Ok(())
    }

    /// Boundary and objects stay, so the accuracy and the rate inside each follow from the other.
    fn keep_share(&mut self, file: &PhaseFile) -> Check {
        let (share, outside) = (self.share, self.error_outside);
        let implied = self.accuracy_at(share);
        if file.accuracy.is_none() || (self.accuracy - implied).abs() < DUST {
            self.accuracy = implied;
            return Ok(());
        }
        if file.error_inside.is_some() {
            let problem = format!(
                "on the same boundary and objects this gives an accuracy of {}; \
                 leave out one of the two, or set objectMix to \"per-phase\"",
                round_to(implied, 4)
            );
            return Err(("errorInside", problem));
        }
        let inside = (1.0 - self.accuracy - outside * (1.0 - share)) / share;
        if !(outside - DUST..=1.0 + DUST).contains(&inside) {
            let problem = format!(
                "on the same boundary and objects, use an accuracy {}, \
                 or set objectMix to \"per-phase\"",
                range((1.0 - share) * (1.0 - outside), 1.0 - outside)
            );
            return Err(("accuracy", problem));
        }
        self.error_inside = round_to(inside.clamp(0.0, 1.0), 12);
        Ok(())
    }

    fn check_narrower(&self, old: &Self, adds_no_error: bool, keeps_mix: bool) -> Check {
        let least = old.literals + u32::from(self.clauses >= old.clauses);
        if self.literals < least {
            return Err((
                "literals",
                format!("a boundary inside the old one needs {least} or more"),
            ));
        }
        for (field, inside) in [("errorInside", true), ("errorOutside", false)] {
            let most = old.error_rate(inside);
            if adds_no_error && self.error_rate(inside) > most + DUST {
                let problem = format!(
                    "a compatible update adds no error: use {most} or less, or the update \"subset\""
                );
                return Err((field, problem));
            }
        }
        let (least, most) = (self.accuracy_at(old.share), self.accuracy_at(0.0));
        if keeps_mix && !(least + DUST..=most + DUST).contains(&self.accuracy) {
            let remedy = match least + STEP {
                least if least <= most => format!("use an accuracy {}", range(least, most)),
                _ => "the old one holds no object, so lower the accuracy before it".into(),
            };
            return Err(("accuracy", format!("a smaller boundary means fewer errors: {remedy}")));
        }
        Ok(())
    }
}

/// A field of the phase, and what is wrong with it.
type Fault = (&'static str, String);
type Check = std::result::Result<(), Fault>;

/// A range to offer as a remedy. Its ends round inwards, so that each of them works as written.
pub(super) fn range(least: f64, most: f64) -> String {
    let low = libm::ceil(round_to(least * 1e4, 6)) / 1e4;
    let high = libm::floor(round_to(most * 1e4, 6)) / 1e4;
    let (low, high) =
        if low <= high { (low, high) } else { (round_to(least, 12), round_to(most, 12)) };
    format!("from {low} to {high}")
}

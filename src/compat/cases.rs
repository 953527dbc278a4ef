//! The four things that an update can do to a row.

use serde::Serialize;
use tsify::Tsify;

use crate::stats::share;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Case {
    StillRight,
    Fixed,
    NewlyWrong,
    StillWrong,
}

impl Case {
    pub fn of(old_right: bool, new_right: bool) -> Self {
        [Self::StillWrong, Self::Fixed, Self::NewlyWrong, Self::StillRight]
            [2 * usize::from(old_right) + usize::from(new_right)]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Counts {
    pub still_right: usize,
    pub fixed: usize,
    pub newly_wrong: usize,
    pub still_wrong: usize,
}

impl Counts {
    /// Counts the cases on the rows where `keep` holds.
    pub fn of(cases: &[Case], keep: impl IntoIterator<Item = bool>) -> Self {
        let mut tally = [0; 4];
        for (&case, keep) in cases.iter().zip(keep) {
            tally[case as usize] += usize::from(keep);
        }
        let [still_right, fixed, newly_wrong, still_wrong] = tally;
        Self { still_right, fixed, newly_wrong, still_wrong }
    }

    /// The counts on the positive rows and on the negative ones.
    pub fn by_class(cases: &[Case], truth: &[bool]) -> [Self; 2] {
        [true, false].map(|class| Self::of(cases, truth.iter().map(|&y| y == class)))
    }

    /// Of the rows that the old model gets right, the share that the new one does too.
    pub fn compatibility(&self) -> Option<f64> {
        share(self.still_right, self.still_right + self.newly_wrong)
    }

    pub fn old_accuracy(&self) -> f64 {
        (self.still_right + self.newly_wrong) as f64 / self.total() as f64
    }

    pub fn new_accuracy(&self) -> f64 {
        (self.still_right + self.fixed) as f64 / self.total() as f64
    }

    fn total(&self) -> usize {
        self.still_right + self.fixed + self.newly_wrong + self.still_wrong
    }
}

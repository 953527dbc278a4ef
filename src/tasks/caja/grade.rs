//! Grades a reported rule by the objects that it covers, so its spelling does not matter.

use serde::Serialize;
use tsify::Tsify;

use super::features::Literal;
use super::region::{Region, Test};
use super::session::Report;
use super::study::Study;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Grade {
    /// The rule covers exactly the objects inside the boundary.
    Correct,
    /// An object that it covers is more likely to be inside than one that it does not.
    Partial,
    Unsure,
    Wrong,
}

impl Grade {
    pub const ALL: [Self; 4] = [Self::Correct, Self::Partial, Self::Unsure, Self::Wrong];
}

impl Study {
    /// `None` for a report of free text alone, and for real cases, which have no boundary.
    pub fn grade(&self, report: &Report, boundary: &[Vec<Literal>]) -> Option<Grade> {
        if self.file.cases.is_some() {
            return None;
        }
        if report.unsure {
            return Some(Grade::Unsure);
        }
        if report.rule.iter().all(Vec::is_empty) {
            return None;
        }
        let (rule, truth) = (self.region(&report.rule), self.region(boundary));
        let [both, rule_size, truth_size, all] =
            [&rule.and(&truth), &rule, &truth, &self.space.all].map(Region::size);
        Some(if rule == truth {
            Grade::Correct
        } else if both * all > rule_size * truth_size {
            Grade::Partial
        } else {
            Grade::Wrong
        })
    }

    /// A clause that is blank, or names what the study does not have, covers nothing.
    fn region(&self, clauses: &[Vec<Literal>]) -> Region {
        let test = |literal: &Literal| -> Option<Test> {
            let at =
                self.file.features.iter().position(|feature| feature.name == literal.feature)?;
            Some((
                at,
                self.file.features[at].values.iter().position(|value| *value == literal.value)?,
            ))
        };
        let clauses = clauses.iter().filter(|clause| !clause.is_empty());
        let known: Vec<Vec<Test>> =
            clauses.filter_map(|clause| clause.iter().map(test).collect()).collect();
        self.space.covered(&known)
    }
}

//! Grades a reported rule by the objects that it covers, so its spelling does not matter.

use super::game::Game;
use super::region::{Region, Test};
use crate::study::{Literal, Report};

/// The rule covers exactly the objects inside the boundary.
const CORRECT: &str = "correct";
/// An object that it covers is more likely to be inside than one that it does not.
const PARTIAL: &str = "partial";
const UNSURE: &str = "unsure";
const WRONG: &str = "wrong";
pub(super) const GRADES: &[&str] = &[CORRECT, PARTIAL, UNSURE, WRONG];

impl Game {
    /// `None` for a report of free text alone, and for real cases, which have no boundary.
    pub fn grade(&self, report: &Report, boundary: &[Vec<Literal>]) -> Option<&'static str> {
        if self.file.cases.is_some() {
            return None;
        }
        if report.unsure {
            return Some(UNSURE);
        }
        if report.rule.iter().all(Vec::is_empty) {
            return None;
        }
        let (rule, truth) = (self.region(&report.rule), self.region(boundary));
        let [both, rule_size, truth_size, all] =
            [&rule.and(&truth), &rule, &truth, &self.space.all].map(Region::size);
        Some(if rule == truth {
            CORRECT
        } else if both * all > rule_size * truth_size {
            PARTIAL
        } else {
            WRONG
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

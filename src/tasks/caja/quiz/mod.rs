//! A study of explanations, after Hase and Bansal (2020): people predict a model's answers before
//! and after they see explanations. It runs on the game's rounds, records and replay.

#[cfg(feature = "full")]
mod draw;
#[cfg(feature = "full")]
mod make;
mod play;
#[cfg(feature = "full")]
mod power;
#[cfg(feature = "full")]
mod wording;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use self::play::{QuizView, Task};
#[cfg(feature = "full")]
pub use self::{
    make::{ExplanationStudy, QuizOptions, study_from_explanations},
    play::Asked,
    power::{Assumptions, QuizPlan, plan_quiz},
};
use super::file::{Payoff, PhaseFile, StudyFile};
use super::listed::Cases;
use super::phase::{self, Phase};
use super::refuse;
use crate::error::Result;

/// The phases before any arm sees an explanation. The same three then come again.
pub(super) const PRE_PHASES: usize = 3;
const MAX_CENTS: f64 = 1000.0;

/// Rows are positions in `cases.rows`, from 0. The model is the first of `cases.models`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Quiz {
    /// The bonus for each right answer.
    pub cents: f64,
    /// How many columns the model reads that participants do not see.
    #[serde(default)]
    pub hidden_columns: u32,
    /// Studied with the model's answer.
    pub examples: Vec<u32>,
    /// Asked about with no answer and no explanation.
    pub forward: Vec<u32>,
    pub counterfactual: Vec<EditedCase>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct EditedCase {
    pub row: u32,
    /// One for each column, after the edit.
    pub values: Vec<String>,
    /// Whether the edit changes the model's answer.
    pub flips: bool,
}

/// An explanation, cut down for a person to read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ShownExplanation {
    pub row: u32,
    /// Columns, strongest first, or the conditions of a rule.
    pub reasons: Vec<String>,
    /// One for each column, one for all the rest together, and one for the starting point: from
    /// −100 to 100, and above 0 toward positive. A rule has none.
    #[serde(default)]
    pub weights: Vec<f64>,
    /// For a rule: the share of the cases that pass it which get this answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub precision: Option<f64>,
}

/// What a program gained from an arm's explainer, as a share, with its 95% interval.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SimulatedGain {
    /// `leakFree`, `forward` or `counterfactual`.
    pub test: String,
    pub gain: f64,
    pub low: f64,
    pub high: f64,
    /// Its gain from "explanations" that give away the output and say nothing else.
    pub cheat: f64,
}

impl Quiz {
    fn edit_of(&self, row: usize) -> Option<&EditedCase> {
        self.counterfactual.iter().find(|edit| edit.row as usize == row)
    }

    /// Checks the quiz, and gives the phases that every arm goes through.
    pub(super) fn phases(&self, file: &StudyFile) -> Result<Vec<Phase>> {
        let has_phases = file.arms.iter().any(|arm| !arm.phases.is_empty());
        let is_sound = !has_phases && file.phases.is_empty() && !file.arms.is_empty();
        let Some(cases) = file.cases.as_ref().filter(|_| is_sound) else {
            return Err(refuse("quiz", "it needs cases and arms, and takes no phases"));
        };
        let edited = self.counterfactual.iter().map(|edit| edit.row).collect();
        let parts = [
            (Task::Example, &self.examples),
            (Task::Forward, &self.forward),
            (Task::Counterfactual, &edited),
        ];
        self.check(cases, parts.map(|(_, rows)| rows))?;
        check_explanations(file, &[&self.examples[..], &edited].concat())?;

        let payoff = Some(Payoff { accept_right: self.cents, accept_wrong: 0.0, ..Payoff::PAPER });
        let mut phases = Vec::new();
        for at in 0..2 * PRE_PHASES {
            let (task, rows) = parts[at % PRE_PHASES];
            let listed = PhaseFile { rows: Some(rows.clone()), payoff, ..PhaseFile::default() };
            phase::extend(&mut phases, &[listed], "quiz", file)?;
            phases[at].task = Some(task);
        }
        Ok(phases)
    }

    fn check(&self, cases: &Cases, parts: [&Vec<u32>; PRE_PHASES]) -> Result<()> {
        if !(0.0..=MAX_CENTS).contains(&self.cents) {
            return Err(refuse("quiz.cents", "use 0 to 1000 cents"));
        }
        // A case that came twice would show the answer to a question.
        let mut is_free = vec![true; cases.rows.len()];
        let mut take = |&row: &u32| is_free.get_mut(row as usize).is_some_and(std::mem::take);
        if !parts.iter().all(|rows| !rows.is_empty() && rows.iter().all(&mut take)) {
            return Err(refuse("quiz", "give each part some of the cases, and use none twice"));
        }
        let edits = &self.counterfactual;
        if 2 * edits.iter().filter(|edit| edit.flips).count() != edits.len()
            || edits.iter().any(|edit| edit.values.len() != cases.columns.len())
        {
            let problem = "give each edit a value for each column, and let exactly half flip";
            return Err(refuse("quiz.counterfactual", problem));
        }
        Ok(())
    }
}

/// An arm explains all of `rows` or nothing, so a forward question never has an explanation.
pub(super) fn check_explanations(file: &StudyFile, rows: &[u32]) -> Result<()> {
    for (at, arm) in file.arms.iter().enumerate() {
        let is_shaped = |one: &ShownExplanation| {
            one.weights.len() == if one.precision.is_some() { 0 } else { one.reasons.len() + 2 }
        };
        let all = &arm.explanations;
        let is_explained = |row: &u32| all.iter().any(|one| one.row == *row && is_shaped(one));
        if !(all.is_empty() || all.len() == rows.len() && rows.iter().all(is_explained)) {
            let problem = "explain each of the quiz's examples and edited cases, and no other, \
                           with a precision or with two more weights than reasons";
            return Err(refuse(format!("arms[{at}].explanations"), problem));
        }
    }
    Ok(())
}

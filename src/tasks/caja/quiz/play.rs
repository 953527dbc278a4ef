//! What a round of a quiz shows, and which answer is right.

use serde::Serialize;
use tsify::Tsify;

use super::{EditedCase, PRE_PHASES, ShownExplanation};
use crate::tasks::caja::file::Action;
use crate::tasks::caja::run::Run;
use crate::tasks::caja::schedule::Round;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    /// Study a case with the model's answer.
    Example,
    /// Predict the model's answer on a case.
    Forward,
    /// Predict it on an edit of a case whose answer is shown.
    Counterfactual,
}

/// What a round of a quiz adds to its view. It never holds the answer that is asked for.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct QuizView {
    pub task: Task,
    pub is_post: bool,
    /// Within this part, from 1.
    pub item: u32,
    pub items: u32,
    /// Whether the case is truly positive. A forward question does not say.
    pub truth: Option<bool>,
    /// The value of each column after the edit.
    pub edited: Option<Vec<String>>,
    pub explanation: Option<ShownExplanation>,
}

impl Run {
    fn edit(&self, round: &Round) -> Option<&EditedCase> {
        self.study.file.quiz.as_ref()?.edit_of(round.object)
    }

    pub(in crate::tasks::caja) fn quiz_view(&self, round: &Round, number: u32) -> Option<QuizView> {
        let (phase, is_post) = (self.phase(round), round.phase >= PRE_PHASES);
        let task = phase.task?;
        let mut explanations = self.study.file.arms[self.arm].explanations.iter();
        Some(QuizView {
            task,
            is_post,
            item: number + 1 - phase.first_round,
            items: phase.rounds,
            truth: (task != Task::Forward).then_some(round.positive),
            edited: self.edit(round).map(|edit| edit.values.clone()),
            explanation: explanations
                .find(|one| is_post && one.row as usize == round.object)
                .cloned(),
        })
    }

    /// The right answer to a round of a quiz; `None` in a game.
    pub(in crate::tasks::caja) fn key(&self, round: &Round) -> Option<Action> {
        let flips = self.edit(round).is_some_and(|edit| edit.flips);
        Some(match self.phase(round).task? {
            Task::Example => Action::Next,
            _ if round.positive ^ round.wrong ^ flips => Action::Positive,
            _ => Action::Negative,
        })
    }
}

/// A round of a quiz as it was asked, for the analysis.
#[cfg(feature = "full")]
pub struct Asked {
    pub task: Task,
    pub is_post: bool,
    /// Its position in `cases.rows`.
    pub row: usize,
    pub key: Action,
    pub flips: Option<bool>,
    pub is_explained: bool,
}

#[cfg(feature = "full")]
impl Run {
    /// Every round of a quiz, in this participant's order. It is empty for a game.
    pub fn asked(&self) -> Vec<Asked> {
        let asked = |(number, round): (u32, &Round)| {
            let QuizView { task, is_post, explanation, .. } = self.quiz_view(round, number)?;
            Some(Asked {
                task,
                is_post,
                row: round.object,
                key: self.key(round)?,
                flips: self.edit(round).map(|edit| edit.flips),
                is_explained: explanation.is_some(),
            })
        };
        (1..).zip(&self.schedule.rounds).map_while(asked).collect()
    }
}

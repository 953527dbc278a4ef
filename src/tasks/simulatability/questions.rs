//! One participant's rounds of a quiz: what each shows, and which answer is right.

use std::rc::Rc;

use rand::seq::SliceRandom;
use serde::Serialize;
use tsify::Tsify;

use super::file::{EditedCase, QuizFile, ShownExplanation};
use super::parts::{Part, Question, parts};
use crate::study::Deal;
use crate::tasks::cases::{CaseRow, Object, class_name};

pub(super) struct Questions {
    pub file: Rc<QuizFile>,
    arm: usize,
    pub parts: Vec<Part>,
    pub rounds: Vec<Round>,
}

pub(super) struct Round {
    pub part: usize,
    /// Its position in `cases.rows`.
    pub row: usize,
}

/// A quiz's fields of a view. They never hold the answer that is asked for.
#[derive(Default, Serialize)]
pub(super) struct Shown<'a> {
    object: Object,
    features: &'a [String],
    advice: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    quiz: Option<QuizView>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct QuizView {
    #[tsify(type = "\"example\" | \"forward\" | \"counterfactual\"")]
    task: Question,
    is_post: bool,
    /// Within this part, from 1.
    item: usize,
    items: usize,
    /// Whether the case is truly positive. A forward question does not say.
    truth: Option<bool>,
    /// The value of each column after the edit.
    edited: Option<Vec<String>>,
    explanation: Option<ShownExplanation>,
}

impl Questions {
    pub fn new(file: Rc<QuizFile>, arm: usize, deal: Deal) -> Self {
        let (parts, mut rounds) = (parts(&file.quiz), Vec::new());
        for (at, part) in parts.iter().enumerate() {
            let mut rows = Vec::from_iter(part.rows.iter().map(|&row| row as usize));
            rows.shuffle(&mut deal.order(part.first_round));
            rounds.extend(rows.into_iter().map(|row| Round { part: at, row }));
        }
        Self { file, arm, parts, rounds }
    }

    pub fn part(&self, round: &Round) -> &Part {
        &self.parts[round.part]
    }

    pub fn case(&self, round: &Round) -> &CaseRow {
        &self.file.cases.rows[round.row]
    }

    pub fn edit(&self, round: &Round) -> Option<&EditedCase> {
        self.file.quiz.counterfactual.iter().find(|edit| edit.row as usize == round.row)
    }

    pub fn explanation(&self, round: &Round) -> Option<&ShownExplanation> {
        let mut all = self.file.arms[self.arm].explanations.iter();
        all.find(|one| self.part(round).is_post && one.row as usize == round.row)
    }

    /// The model's answer on the unedited case.
    fn says_positive(&self, round: &Round) -> bool {
        self.case(round).advice[0]
    }

    /// That answer, unless it is the one that is asked for.
    pub fn advice(&self, round: &Round) -> Option<&'static str> {
        (self.part(round).question != Question::Forward)
            .then(|| class_name(self.says_positive(round)))
    }

    /// The model's answer that is to be predicted. An example has none.
    pub fn key(&self, round: &Round) -> Option<&'static str> {
        let says_positive = self.says_positive(round);
        Some(class_name(match self.part(round).question {
            Question::Example => return None,
            Question::Counterfactual if self.edit(round)?.flips => !says_positive,
            Question::Forward | Question::Counterfactual => says_positive,
        }))
    }

    pub fn shown(&self, played: usize) -> Shown<'_> {
        let Some(round) = self.rounds.get(played) else { return Shown::default() };
        let part = self.part(round);
        let quiz = QuizView {
            task: part.question,
            is_post: part.is_post,
            item: played + 2 - part.first_round as usize,
            items: part.rows.len(),
            truth: (part.question != Question::Forward).then_some(self.case(round).truth),
            edited: self.edit(round).map(|edit| edit.values.clone()),
            explanation: self.explanation(round).cloned(),
        };
        Shown {
            object: self.file.cases.object(round.row),
            features: &self.file.cases.columns,
            advice: self.advice(round),
            quiz: Some(quiz),
        }
    }
}

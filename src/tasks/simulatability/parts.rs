//! The six parts of a quiz: three kinds of round, before the explanations and again after.

use serde::{Serialize, Serializer};

use super::file::Quiz;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    /// Study a case with the model's answer.
    Example,
    /// Predict the model's answer on a case.
    Forward,
    /// Predict it on an edit of a case whose answer is shown.
    Counterfactual,
}

impl Question {
    pub fn name(self) -> &'static str {
        match self {
            Self::Example => "example",
            Self::Forward => "forward",
            Self::Counterfactual => "counterfactual",
        }
    }
}

impl Serialize for Question {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.name())
    }
}

pub struct Part {
    pub question: Question,
    pub is_post: bool,
    pub first_round: u32,
    /// Positions in `cases.rows`.
    pub rows: Vec<u32>,
}

pub fn parts(quiz: &Quiz) -> Vec<Part> {
    let edited = Vec::from_iter(quiz.counterfactual.iter().map(|edit| edit.row));
    let (mut parts, mut first_round) = (Vec::new(), 1);
    for is_post in [false, true] {
        for (question, rows) in [
            (Question::Example, &quiz.examples),
            (Question::Forward, &quiz.forward),
            (Question::Counterfactual, &edited),
        ] {
            parts.push(Part { question, is_post, first_round, rows: rows.clone() });
            first_round += rows.len() as u32;
        }
    }
    parts
}

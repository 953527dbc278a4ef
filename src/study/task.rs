//! What a kind of task supplies. Everything else about a study is done for it.

use std::any::Any;
use std::rc::Rc;

#[cfg(feature = "full")]
use super::codebook::{Cell, Codebook};
use super::deal::Deal;
use super::file::{CommonFile, Source};
#[cfg(feature = "full")]
use super::session::Report;
use crate::error::Result;
use crate::json::{Json, to_json};

pub const MAX_ROUNDS: u32 = 2000;

/// What a participant does in a round, as the record holds it. Each task reads its own.
pub type Response = serde_json::Value;

/// How to read the studies of one task.
pub struct Kind {
    /// Also the name of its folder, here and in `www/tasks`.
    pub name: &'static str,
    /// The field that marks a study as this kind's. One kind has none, and takes all the others.
    pub marker: Option<&'static str>,
    pub read: fn(&Source) -> Result<Parsed>,
    /// The JSON Schema of its own fields.
    #[cfg(test)]
    pub schema: fn(&mut schemars::SchemaGenerator) -> schemars::Schema,
}

/// The task's fault is kept apart, so that a form can show it beside those of the shared fields.
pub struct Parsed {
    pub common: CommonFile,
    pub task: Result<Rc<dyn Task>>,
}

impl Parsed {
    pub fn new(common: CommonFile, task: Result<impl Task>) -> Self {
        Self { common, task: task.map(|task| Rc::new(task) as Rc<dyn Task>) }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Arm {
    pub name: String,
    pub rounds: u32,
    /// The first round of each updated model.
    pub update_rounds: Vec<u32>,
    /// The record is sent after this many rounds, as it is at the start and the end.
    pub checkpoints: Vec<u32>,
}

/// A study's checked rules. Any participant can play them, so dealing cannot fail.
pub trait Task: Any {
    /// The task's fields of the study file, with their defaults filled in.
    fn file(&self) -> Json;

    /// All that affects play, written with [`super::canonical`].
    fn canonical_form(&self, common: &CommonFile) -> String;

    fn arms(&self) -> Vec<Arm>;

    fn deal(self: Rc<Self>, arm: usize, deal: Deal) -> Box<dyn Trials>;

    /// Its measures, and its columns of the data set.
    #[cfg(feature = "full")]
    fn codebook(&self) -> Codebook;

    /// Rounds that all arms share. 0 for a single arm, so that every round is compared.
    fn shared_rounds(&self) -> u32 {
        0
    }

    /// How long a round's outcome shows. With `None`, it and the score are hidden until the end.
    fn feedback_ms(&self) -> Option<u32> {
        None
    }

    /// Further fields of an arm's outline, for the task's own pages.
    fn outline(self: Rc<Self>, _arm: usize, _deal: Deal) -> Json {
        no_fields()
    }
}

/// What the record says of a round, beside its object.
pub struct Trial<'a> {
    /// Trials of a run with the same number show the same object.
    pub item: usize,
    /// `None` where it is hidden.
    pub advice: Option<&'a str>,
    pub advice_was_right: bool,
    /// False for a round that is only read, and has one response.
    pub has_choice: bool,
}

/// One participant's rounds. `at` counts them from 0.
pub trait Trials {
    fn trial(&self, at: usize) -> Trial<'_>;

    /// The stimulus, as the participant sees it.
    fn object(&self, at: usize) -> Json;

    /// The task's fields of the view after this many rounds. They never give an answer away.
    fn view(&self, played: usize) -> Json;

    /// What a response earns or, if the round does not take it, what to use instead.
    fn reward(&self, at: usize, response: &Response) -> std::result::Result<f64, &'static str>;

    /// What the optimal policy earns in each round.
    fn best_rewards(&self) -> Vec<f64>;

    /// Any response that the round takes, for previews and tests.
    fn default_response(&self, at: usize) -> Response;

    /// What these responses come to, in the order of the task's codebook.
    #[cfg(feature = "full")]
    fn outcome(&self, responses: &[&Response], report: Option<&Report>) -> Outcome;

    /// A cell for each of the codebook's round columns.
    #[cfg(feature = "full")]
    fn cells(&self, at: usize, response: &Response) -> Vec<Cell<'_>>;

    /// For each phase that has begun, the rule by which the model errs, if there is one.
    fn boundaries(&self, _played: usize) -> Json {
        to_json(&[(); 0])
    }

    /// What a replay reveals of each phase that has begun.
    fn phases(&self, _played: usize) -> Json {
        to_json(&[(); 0])
    }

    /// Further fields that a replay reveals of a round.
    fn reveal(&self, _at: usize) -> Json {
        no_fields()
    }
}

#[cfg(feature = "full")]
#[derive(Debug, Default)]
pub struct Outcome {
    /// One for each of the codebook's measures. Those of an unfinished run are not used.
    pub measures: Vec<Option<f64>>,
    /// One of the codebook's grades.
    pub grade: Option<&'static str>,
    /// One for each of its participant columns.
    pub cells: Vec<Cell<'static>>,
}

fn no_fields() -> Json {
    to_json(&serde_json::Map::new())
}

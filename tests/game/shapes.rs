//! Views, records and replays as a JavaScript caller gets them.

use consonance::study::Literal;
use consonance::tasks::caja::{Payoff, Update};
use consonance::tasks::cases::Object;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub fn as_shape<T: DeserializeOwned>(value: &impl Serialize) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub done: bool,
    pub round: u32,
    pub rounds: u32,
    pub object: Object,
    pub features: Vec<String>,
    pub advice: Option<String>,
    pub announcement: Option<String>,
    pub update_round: Option<u32>,
    pub accuracy: f64,
    pub payoff: Payoff,
    pub score: f64,
    pub balance: f64,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct Record {
    pub participant: String,
    pub arm: String,
    pub boundaries: Vec<Vec<Vec<Literal>>>,
    pub rounds: Vec<Round>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Round {
    pub object: Object,
    pub advice: Option<String>,
    pub action: String,
    pub time_ms: f64,
    pub advice_was_right: bool,
    pub reward: f64,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Replay {
    pub done: bool,
    pub score: f64,
    pub bonus: f64,
    pub best_score: f64,
    pub curve: Vec<Point>,
    pub update_rounds: Vec<u32>,
    pub phases: Vec<Phase>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Point {
    pub inside: bool,
    pub newly_wrong: bool,
    pub fixed: bool,
    pub advice_was_right: bool,
    pub reward: f64,
    pub score: f64,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Phase {
    pub first_round: u32,
    pub rounds: u32,
    pub update: Option<Update>,
    pub announced: bool,
    pub accuracy: f64,
    pub error_inside: f64,
    pub error_outside: f64,
    pub payoff: Payoff,
    pub boundary: Vec<Vec<Literal>>,
    pub counts: Quota,
    pub compatibility: Option<f64>,
    pub compatibility_reason: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Quota {
    pub inside_wrong: u32,
    pub inside_right: u32,
    pub outside_wrong: u32,
    pub outside_right: u32,
}

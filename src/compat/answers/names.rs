//! Guesses from their names which columns hold the truth and each model's predictions.

use serde::Serialize;
use tsify::Tsify;

use crate::compat::compare::is_probability;
use crate::data::{Column, Table, Values};

/// What a join adds to the names of the old and the new file's own columns.
pub const SUFFIXES: [&str; 2] = [" (old)", " (new)"];

const SIDES: [&str; 2] = [
    "old v1 h1 before previous prev baseline current champion legacy",
    "new v2 h2 after updated update candidate challenger",
];
const WEAK_SIDES: [&str; 2] = ["a 1 model1 pred1 prob1 score1", "b 2 model2 pred2 prob2 score2"];
/// These two mean a model's output in any name.
const PREDICTION: &str = "pred preds prediction predictions predicted ypred yhat hat pred1 pred2";
const CHANCE: &str = "prob probs proba probability probabilities prob1 prob2";
/// These two do so only among other words of these lists: `credit_score` is a feature.
const SCORE: &str = "score scores p risk logit logits score1 score2";
const ANSWER: &str = "output label labels class y decision answer";
const FILLER: &str = "model positive pos of 0";
const TRUTH: &str = "truth true groundtruth ytrue actual gold observed gt";
const LABEL: &str = "label labels target y outcome class";

/// The columns that hold the truth and each model's predictions, where their names tell.
#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Guess {
    pub truth: Option<String>,
    pub old: Option<String>,
    pub new: Option<String>,
}

/// How well a column would serve as a model's predictions, worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Unnamed,
    RawScores,
    Labels,
    Probabilities,
}

/// A name in lower-case words: `oldScore`, `old_score` and `Old score` are alike.
pub struct Name(Vec<String>);

impl Name {
    pub fn of(name: &str) -> Self {
        let (mut spaced, mut last) = (String::new(), ' ');
        for symbol in name.chars() {
            if last.is_lowercase() && symbol.is_uppercase() {
                spaced.push(' ');
            }
            spaced.push(if symbol.is_alphanumeric() { symbol } else { ' ' });
            last = symbol;
        }
        Self(spaced.to_lowercase().split_whitespace().map(Into::into).collect())
    }

    fn has(&self, lists: &[&str]) -> bool {
        self.0.iter().any(|word| is_among(word, lists))
    }

    fn is_all(&self, lists: &[&str]) -> bool {
        self.0.iter().all(|word| is_among(word, lists))
    }

    fn is_about_models(&self) -> bool {
        self.is_all(&[&[SCORE, ANSWER, FILLER][..], &SIDES, &WEAK_SIDES].concat())
    }

    pub fn is_output(&self) -> bool {
        self.has(&[PREDICTION, CHANCE])
            || self.is_about_models() && self.has(&[SCORE, ANSWER]) && !self.is_all(&[LABEL])
    }

    /// 0 for the old model and 1 for the new one. The last word to tell decides.
    pub fn side(&self) -> Option<usize> {
        let among = |sides: [&str; 2]| {
            self.0.iter().rev().find_map(|word| (0..2).find(|&at| is_among(word, &[sides[at]])))
        };
        among(SIDES).or_else(|| among(WEAK_SIDES))
    }

    /// How much it sounds like the truth.
    pub fn truth_rank(&self) -> Option<u8> {
        match (self.is_all(&[TRUTH, LABEL, "ground is value"]), self.has(&[TRUTH])) {
            (true, true) => Some(3),
            (true, false) => self.has(&[LABEL]).then_some(2),
            (false, true) => (!self.is_output() && self.side().is_none()).then_some(1),
            (false, false) => None,
        }
    }
}

fn is_among(word: &str, lists: &[&str]) -> bool {
    lists.iter().any(|list| list.split(' ').any(|known| known == word))
}

pub fn without_suffix(name: &str) -> Option<&str> {
    SUFFIXES.iter().find_map(|suffix| name.strip_suffix(suffix))
}

/// The columns that may hold one model's predictions.
pub fn candidates(table: &Table, side: usize) -> impl Iterator<Item = (Fit, &Column)> {
    table.columns.iter().filter_map(move |column| {
        let name = Name::of(&column.name);
        let is_joined = without_suffix(&column.name).is_some();
        if name.side() != Some(side) || !(is_joined || name.is_output() || name.is_about_models()) {
            return None;
        }
        let is_chance = matches!(&column.values, Values::Numbers(scores)
            if scores.iter().all(|&score| score.is_nan() || is_probability(score))
                && scores.iter().any(|score| score.fract() > 0.0));
        // Beside "prob_1", "prob_0" is the chance of the other class.
        let is_opposite = name.has(&["0 negative neg no false"]);
        let fit = match (name.is_output() || name.has(&[SCORE]), is_chance) {
            (true, true) if !is_opposite => Fit::Probabilities,
            (true, false) if !name.has(&[SCORE, CHANCE]) => Fit::Labels,
            (true, false) => Fit::RawScores,
            _ => Fit::Unnamed,
        };
        Some((fit, column))
    })
}

/// The name of the column that ranks above all others, if one does.
fn best<'a, Rank: Ord + Copy>(ranked: impl Iterator<Item = (Rank, &'a Column)>) -> Option<String> {
    let ranked = Vec::from_iter(ranked);
    let top = ranked.iter().map(|&(rank, _)| rank).max()?;
    match Vec::from_iter(ranked.into_iter().filter(|&(rank, _)| rank == top))[..] {
        [(_, column)] => Some(column.name.clone()),
        _ => None,
    }
}

impl Guess {
    pub fn of(table: &Table) -> Self {
        let truths =
            table.columns.iter().filter_map(|c| Some((Name::of(&c.name).truth_rank()?, c)));
        let [old, new] = [0, 1].map(|side| best(candidates(table, side)));
        Self { truth: best(truths), old, new }
    }
}

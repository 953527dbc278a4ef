//! One participant's game, as a pure state machine: time is an argument.

use std::rc::Rc;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::features::{Literal, Object};
use super::file::{Action, Payoff};
use super::phase::Phase;
use super::plan::PhasePlan;
use super::quiz::{QuizView, Task};
use super::record::{self, Label, PlayedRound, RunRecord};
use super::schedule::{Round, Schedule};
use super::study::{Arm, Study};
use super::tidy;
use crate::error::{ErrorCode, Result};
use crate::rng;

const MAX_ID_BYTES: usize = 256;
pub(super) const NOT_OFFERED: &str = "this round does not offer it";

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(deny_unknown_fields, expecting = "options such as { participant: \"p1\" }")]
pub struct RunOptions {
    pub participant: String,
    /// The name of an arm. Without it, the participant's id picks one.
    #[tsify(optional)]
    pub arm: Option<String>,
}

/// All that the player may know now. It holds no answer, and no trace of a silent change.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub done: bool,
    /// From 1. It stays at the last round once the run is done.
    pub round: u32,
    pub rounds: u32,
    /// Empty once the run is done.
    #[tsify(type = "Record<string, string>")]
    pub object: Object,
    /// The object's features, in the study's order.
    pub features: Vec<String>,
    #[tsify(type = "Label | null")]
    pub advice: Option<Label>,
    /// Set in the first round of an announced phase.
    #[tsify(type = "Announcement | null")]
    pub announcement: Option<Announcement>,
    /// The first round of the last update that the player was told of.
    #[tsify(type = "number | null")]
    pub update_round: Option<u32>,
    /// As the player was last told.
    pub accuracy: f64,
    /// As the player was last told.
    pub payoff: Payoff,
    /// The unfloored total, in cents. A quiz keeps it at 0 until the end.
    pub score: f64,
    /// The total to show: the score, floored each round if the study says so.
    pub balance: f64,
    /// Set in each round of a quiz.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quiz: Option<QuizView>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Announcement {
    /// Marvin has changed.
    Update,
    /// Only the payoffs or the visible features have.
    Rules,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Feedback {
    pub advice_was_right: bool,
    /// In cents.
    pub reward: f64,
}

#[derive(Debug)]
pub struct Run {
    pub(super) study: Rc<Study>,
    pub(super) schedule: Schedule,
    played: Vec<PlayedRound>,
    pub(super) arm: usize,
    pub(super) participant: String,
    score: f64,
    balance: f64,
}

pub(super) fn add_cents(total: f64, reward: f64) -> f64 {
    tidy(total + reward, 6)
}

impl Run {
    pub fn start(study: Rc<Study>, RunOptions { participant, arm }: RunOptions) -> Result<Self> {
        if participant.trim().is_empty() || participant.len() > MAX_ID_BYTES {
            let problem = format!("give an id of 1 to {MAX_ID_BYTES} bytes");
            return Err(ErrorCode::InvalidOption.at("participant", problem));
        }
        let names: Vec<&str> = study.arms.iter().map(|arm| arm.name.as_str()).collect();
        let arm = match arm {
            Some(arm) => names.iter().position(|name| *name == arm).ok_or_else(|| {
                let problem =
                    format!("there is no arm \"{arm}\"; choose from {}", names.join(", "));
                ErrorCode::InvalidOption.at("arm", problem)
            })?,
            None => rng::stream(study.file.seed.into(), "game/arm", rng::hash(&participant))
                .random_range(0..names.len() as u32) as usize,
        };
        let schedule = Schedule::new(&study, &study.arms[arm], &participant);
        Ok(Self { study, schedule, played: Vec::new(), arm, participant, score: 0.0, balance: 0.0 })
    }

    pub fn view(&self) -> View {
        let (rounds, next) = (&self.schedule.rounds, self.played.len());
        let (coming, at) = (rounds.get(next), next.min(rounds.len() - 1));
        let so_far = &self.arm().phases[..=rounds[at].phase];
        let phase = &so_far[so_far.len() - 1];
        let told = self.told(&rounds[at]);
        let update = so_far.iter().rfind(|phase| phase.announce && phase.update.is_some());
        let opens = phase.announce && phase.first_round as usize == next + 1;
        let object = coming.map(|round| self.object(round)).unwrap_or_default();
        let names: Vec<_> = match &self.study.file.cases {
            Some(cases) => cases.columns.iter().collect(),
            None => self.study.file.features.iter().map(|feature| &feature.name).collect(),
        };
        let quiz = coming.and_then(|round| self.quiz_view(round, at as u32 + 1));
        // A running score would tell which answers were right, and the questions come again.
        let (score, balance) = if quiz.is_some() { (0.0, 0.0) } else { (self.score, self.balance) };
        View {
            done: coming.is_none(),
            round: at as u32 + 1,
            rounds: rounds.len() as u32,
            features: names
                .into_iter()
                .filter(|name| object.contains_key(*name))
                .cloned()
                .collect(),
            object,
            advice: coming.and_then(|round| self.advice(round)),
            announcement: opens
                .then(|| phase.update.map_or(Announcement::Rules, |_| Announcement::Update)),
            update_round: update.map(|phase| phase.first_round),
            accuracy: told.marvin.accuracy,
            payoff: told.payoff,
            score,
            balance,
            quiz,
        }
    }

    /// Answers the current round and moves on to the next.
    pub fn act(&mut self, action: Action, time_ms: f64) -> Result<Feedback> {
        let Some(round) = self.schedule.rounds.get(self.played.len()) else {
            return Err(ErrorCode::InvalidAction.because("The game is over: no round is left."));
        };
        let earliest = self.played.last().map_or(0.0, |last| last.time_ms);
        if !(time_ms.is_finite() && time_ms >= earliest) {
            let problem = format!("give the milliseconds since the start, {earliest} or more");
            return Err(ErrorCode::InvalidAction.at("timeMs", problem));
        }
        let advice_was_right = !round.wrong;
        let Some(reward) = self.reward(round, action) else {
            return Err(ErrorCode::InvalidAction.at("action", NOT_OFFERED));
        };
        let (object, advice) = (self.object(round), self.advice(round));
        self.played.push(PlayedRound { object, advice, action, time_ms, advice_was_right, reward });
        self.score = add_cents(self.score, reward);
        self.balance = self.study.file.bonus.after(self.balance, reward);
        Ok(Feedback { advice_was_right, reward })
    }

    /// `None` for an action that the round does not offer.
    pub(super) fn reward(&self, round: &Round, action: Action) -> Option<f64> {
        use Action::{Accept, Compute, Negative, Next, Positive};
        let payoff = &self.phase(round).payoff;
        match (self.key(round), action) {
            (None, Accept | Compute) => Some(payoff.reward(action, !round.wrong)),
            (Some(Next), Next) => Some(0.0),
            (Some(key @ (Positive | Negative)), Positive | Negative) => {
                Some(if key == action { payoff.accept_right } else { 0.0 })
            }
            _ => None,
        }
    }

    pub fn record(&self) -> RunRecord {
        RunRecord {
            version: record::VERSION,
            study: self.study.identity().into(),
            seed: self.study.file.seed,
            participant: self.participant.clone(),
            arm: self.arm().name.clone(),
            boundaries: self.boundaries(self.played.len()),
            rounds: self.played.clone(),
            session: None,
            trial_type: record::TRIAL_TYPE.into(),
        }
    }

    /// The boundary of each phase that the first `rounds` reach.
    pub(super) fn boundaries(&self, rounds: usize) -> Vec<Vec<Vec<Literal>>> {
        let begun = self.schedule.rounds[..rounds].last().map_or(0, |last| last.phase + 1);
        let named = |clause: &Vec<_>| self.schedule.literals(&self.study, clause);
        let clauses = |phase| {
            self.arm()
                .plan
                .phases
                .get(phase)
                .into_iter()
                .flat_map(|plan: &PhasePlan| &plan.boundary.clauses)
        };
        (0..begun).map(|phase| clauses(phase).map(named).collect()).collect()
    }

    pub(super) fn arm(&self) -> &Arm {
        &self.study.arms[self.arm]
    }

    pub(super) fn phase(&self, round: &Round) -> &Phase {
        &self.arm().phases[round.phase]
    }

    /// The phase whose accuracy and payoffs the player was last told.
    pub(super) fn told(&self, round: &Round) -> &Phase {
        let so_far = &self.arm().phases[..=round.phase];
        so_far.iter().rfind(|phase| phase.announce).unwrap_or(&so_far[0])
    }

    /// For each round, the choice that pays more over its side of its phase's boundary.
    pub(super) fn best_actions(&self) -> Vec<Action> {
        let mut counts = vec![[[0.0; 2]; 2]; self.arm().phases.len()];
        for round in &self.schedule.rounds {
            counts[round.phase][usize::from(round.inside)][usize::from(round.wrong)] += 1.0;
        }
        let best = |round: &Round| {
            let [right, wrong] = counts[round.phase][usize::from(round.inside)];
            self.key(round).unwrap_or_else(|| self.phase(round).payoff.best_action(right, wrong))
        };
        self.schedule.rounds.iter().map(best).collect()
    }

    pub(super) fn object(&self, round: &Round) -> Object {
        self.schedule.shown(&self.study, round.object, &self.phase(round).visible)
    }

    pub(super) fn advice(&self, round: &Round) -> Option<Label> {
        let label = match (self.study.file.cases.is_some(), round.positive != round.wrong) {
            (false, true) => Label::Defective,
            (false, false) => Label::NotDefective,
            (true, true) => Label::Positive,
            (true, false) => Label::Negative,
        };
        (self.study.file.show_advice && self.phase(round).task != Some(Task::Forward))
            .then_some(label)
    }
}

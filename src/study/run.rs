//! One participant's way through their trials, as a pure state machine: time is an argument.

use std::rc::Rc;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::checked::Study;
use super::money::Totals;
use super::record::{self, PlayedRound, RunRecord};
use super::task::{Response, Trial, Trials};
use crate::error::{Error, ErrorCode, Result};
use crate::json::{self, Json, to_json};
use crate::rng;

pub const MAX_ID_BYTES: usize = 256;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(deny_unknown_fields, expecting = "options such as { participant: \"p1\" }")]
pub struct RunOptions {
    pub participant: String,
    /// The name of an arm. Without it, the participant's id picks one.
    #[tsify(optional)]
    pub arm: Option<String>,
    /// A random seed for the rounds. Without one they follow from the id alone, so anyone who has
    /// the study and the id can recognise them in a data set.
    #[tsify(optional)]
    pub deal: Option<String>,
}

/// The fields of every view. A task without feedback keeps the amounts at 0 until the end.
#[derive(Serialize, Tsify)]
pub struct Standing {
    pub done: bool,
    /// From 1. It stays at the last round once the run is done.
    pub round: usize,
    pub rounds: usize,
    #[serde(flatten)]
    pub totals: Totals,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Feedback {
    pub advice_was_right: bool,
    pub reward: f64,
}

pub struct Run {
    pub study: Rc<Study>,
    pub trials: Box<dyn Trials>,
    pub participant: String,
    pub arm: usize,
    deal: Option<String>,
    played: Vec<PlayedRound>,
    totals: Totals,
}

impl Run {
    pub fn start(study: Rc<Study>, options: RunOptions) -> Result<Self> {
        let RunOptions { participant, arm, deal } = options;
        for (field, what, text) in
            [("participant", "an id", Some(&participant)), ("deal", "a seed", deal.as_ref())]
        {
            if text.is_some_and(|text| text.trim().is_empty() || text.len() > MAX_ID_BYTES) {
                let problem = format!("give {what} of 1 to {MAX_ID_BYTES} bytes");
                return Err(ErrorCode::InvalidOption.at(field, problem));
            }
        }
        let names: Vec<&str> = study.arms.iter().map(|arm| arm.name.as_str()).collect();
        let arm = match arm {
            Some(arm) => names.iter().position(|name| *name == arm).ok_or_else(|| {
                let problem =
                    format!("there is no arm \"{arm}\"; choose from {}", names.join(", "));
                ErrorCode::InvalidOption.at("arm", problem)
            })?,
            // By the id, so that starting again in another browser shows nobody a second arm.
            None => rng::stream(study.common.seed.into(), "game/arm", rng::hash(&participant))
                .random_range(0..names.len() as u32) as usize,
        };
        // The id is part of the key, so that a record is not valid under another.
        let key = [deal.as_deref().unwrap_or_default(), &participant].concat();
        let trials = study.task.clone().deal(arm, study.deal(&key));
        let (played, totals) = Default::default();
        Ok(Self { study, trials, participant, arm, deal, played, totals })
    }

    /// Starts the run that a record says it is of.
    pub(super) fn claimed(study: Rc<Study>, identity: &str, options: RunOptions) -> Result<Self> {
        let code = ErrorCode::InvalidRecord;
        if identity != study.identity {
            let problem =
                "this record is from another study, or from before its rules were changed";
            return Err(code.at("study", problem));
        }
        Self::start(study, options).map_err(|error| Error { code, ..error })
    }

    pub fn rounds(&self) -> usize {
        self.study.arms[self.arm].rounds as usize
    }

    /// All that the participant may know now.
    pub fn view(&self) -> Json {
        let (played, rounds) = (self.played.len(), self.rounds());
        // A running score would tell which responses were right.
        let shows_totals = played == rounds || self.study.task.feedback_ms().is_some();
        let standing = Standing {
            done: played == rounds,
            round: rounds.min(played + 1),
            rounds,
            totals: if shows_totals { self.totals } else { Totals::default() },
        };
        json::merge(&to_json(&standing), &self.trials.view(played))
    }

    /// Answers the current round and moves on to the next.
    pub fn respond(&mut self, action: Response, time_ms: f64) -> Result<Option<Feedback>> {
        let at = self.current()?;
        let earliest = self.played.last().map_or(0.0, |last| last.time_ms);
        if !(time_ms.is_finite() && time_ms >= earliest) {
            let problem = format!("give the milliseconds since the start, {earliest} or more");
            return Err(ErrorCode::InvalidAction.at("timeMs", problem));
        }
        let reward = (self.trials.reward(at, &action)).map_err(|remedy| {
            ErrorCode::InvalidAction.at("action", format!("this round does not offer it; {remedy}"))
        })?;
        let Trial { advice, advice_was_right, .. } = self.trials.trial(at);
        let (object, advice) = (self.trials.object(at), advice.map(Into::into));
        self.played.push(PlayedRound { object, advice, action, time_ms, advice_was_right, reward });
        self.totals = self.totals.after(reward, self.study.common.bonus);
        Ok(self.study.task.feedback_ms().map(|_| Feedback { advice_was_right, reward }))
    }

    /// Answers the current round without thought, and in no time.
    pub fn skip(&mut self) -> Result<()> {
        let time_ms = self.played.last().map_or(0.0, |last| last.time_ms);
        self.respond(self.trials.default_response(self.current()?), time_ms).map(drop)
    }

    fn current(&self) -> Result<usize> {
        let over = || ErrorCode::InvalidAction.because("The run is over: no round is left.");
        Some(self.played.len()).filter(|&at| at < self.rounds()).ok_or_else(over)
    }

    pub fn record(&self) -> RunRecord {
        RunRecord {
            version: record::VERSION,
            study: self.study.identity.clone(),
            seed: self.study.common.seed,
            participant: self.participant.clone(),
            arm: self.study.arms[self.arm].name.clone(),
            deal: self.deal.clone(),
            boundaries: self.trials.boundaries(self.played.len()),
            rounds: self.played.clone(),
            session: None,
            trial_type: record::TRIAL_TYPE.into(),
        }
    }
}

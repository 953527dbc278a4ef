//! A record cut down to what the participant did. The study gives back the rest.

use std::rc::Rc;

use serde::{Deserialize, Serialize, Serializer};

use super::file::Action;
use super::record::RunRecord;
use super::replay::{Replay, check_times};
use super::run::{NOT_OFFERED, Run};
use super::session::Session;
use super::study::Study;
use crate::error::{ErrorCode, Result};

/// In the order of `Action`.
const LETTERS: [(u8, Action); 5] = [
    (b'a', Action::Accept),
    (b'c', Action::Compute),
    (b'p', Action::Positive),
    (b'n', Action::Negative),
    (b'x', Action::Next),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    pub study: String,
    pub participant: String,
    pub arm: String,
    /// A letter a round: `a` accepts and `c` computes. A quiz has `p`, `n` and `x`.
    pub actions: String,
    #[serde(serialize_with = "briefly")]
    pub times: Vec<f64>,
    pub session: Option<Session>,
}

/// Writes a whole number without its ".0".
fn briefly<S: Serializer>(times: &[f64], out: S) -> std::result::Result<S::Ok, S::Error> {
    out.collect_seq(times.iter().map(|&ms| match f64::from(ms as u32) == ms {
        true => Some((ms as u32).into()),
        false => serde_json::Number::from_f64(ms),
    }))
}

impl Choices {
    pub fn of<Shown>(record: &RunRecord<Shown>) -> Self {
        let letter = |action| char::from(LETTERS[action as usize].0);
        Self {
            study: record.study.clone(),
            participant: record.participant.clone(),
            arm: record.arm.clone(),
            actions: record.rounds.iter().map(|round| letter(round.action)).collect(),
            times: record.rounds.iter().map(|round| round.time_ms).collect(),
            session: record.session.clone(),
        }
    }

    fn each_action(&self) -> impl Iterator<Item = Action> {
        let known = |letter| LETTERS.iter().find(|known| known.0 == letter);
        self.actions
            .bytes()
            .map(move |letter| known(letter).map_or(Action::Compute, |known| known.1))
    }

    /// The run before its first round, if the study allows these choices.
    pub fn check(&self, study: Rc<Study>) -> Result<Run> {
        let run = Run::claimed(study, &self.study, &self.participant, &self.arm)?;
        if self.actions.len() != self.times.len() {
            return Err(ErrorCode::InvalidRecord.at("rounds", "each needs an action and a time"));
        }
        check_times(&run, self.times.iter().copied())?;
        let mut rounds = run.schedule.rounds.iter().zip(self.each_action());
        if let Some(at) = rounds.position(|(round, action)| run.reward(round, action).is_none()) {
            return Err(ErrorCode::InvalidRecord.at(format!("rounds[{at}].action"), NOT_OFFERED));
        }
        Ok(run)
    }

    pub fn replay(&self, study: Rc<Study>) -> Result<Replay> {
        Ok(self.check(study)?.report(self.each_action()))
    }

    pub fn record(&self, study: Rc<Study>) -> Result<RunRecord> {
        let mut run = self.check(study)?;
        for (action, &time) in self.each_action().zip(&self.times) {
            run.act(action, time)?;
        }
        Ok(RunRecord { session: self.session.clone(), ..run.record() })
    }
}

#[cfg(feature = "full")]
impl Choices {
    /// Reads and checks a record as `replay` does, but several times as fast: an object's text is
    /// parsed only the first time that it appears.
    pub fn read(study: Rc<Study>, text: &str) -> Result<Self> {
        use serde_json::value::RawValue;

        use super::{features::Object, record::VERSION, replay::verify};

        let record = serde_json::from_str::<RunRecord<&RawValue>>(text);
        let Some(record) = record.ok().filter(|record| record.version == VERSION) else {
            // The careful reader says what is wrong.
            let record = RunRecord::read(text)?;
            return Run::resume(study, &record).map(|_| Self::of(&record));
        };
        let mut known = rustc_hash::FxHashMap::default();
        verify(study, &record, |run, round, shown| {
            known.insert((round.phase, round.object), shown.get()) == Some(shown.get())
                || serde_json::from_str(shown.get())
                    .is_ok_and(|shown: Object| shown == run.object(round))
        })?;
        Ok(Self::of(&record))
    }
}

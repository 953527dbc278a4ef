//! What a page has to know of a study in order to run it, and what stands in the way of that.

use serde::Serialize;
use tsify::Tsify;

use super::file::{Payoff, StudyFile};
use super::study::{Arm, Study};
use super::{procedure, quiz};
use crate::error::Error;
use crate::rng;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct StudyOutline {
    /// A fingerprint of all that affects play. Each record holds it.
    pub identity: String,
    /// The rounds that everyone plays before the arms part.
    pub shared_rounds: u32,
    pub arms: Vec<ArmOutline>,
    /// The most files that one participant sends to a destination, if none has to be sent again.
    pub files_per_participant: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ArmOutline {
    pub name: String,
    /// Stands for the arm in a link, as `?arm=code`, without telling what it is.
    pub code: String,
    pub rounds: u32,
    /// Marvin's accuracy and the payoffs at the start.
    pub accuracy: f64,
    pub payoff: Payoff,
    /// The first round of each updated Marvin.
    pub update_rounds: Vec<u32>,
    /// A record is sent once this many rounds are played, and also on quitting and at the end.
    pub checkpoints: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Problem {
    /// Such as `arms[1].phases[0].accuracy`, or `null` for the file as a whole.
    #[tsify(type = "string | null")]
    pub field: Option<String>,
    /// Without the field's path.
    pub message: String,
}

/// The second checkpoint of a phase comes this many rounds in, when the harm of an update shows.
const ROUNDS_TO_FEEL_AN_UPDATE: u32 = 15;

impl Study {
    pub fn outline(&self) -> StudyOutline {
        let arms: Vec<_> =
            self.arms.iter().map(|arm| outline(arm, self.file.ask_for_rule)).collect();
        let most_checkpoints = arms.iter().map(|arm| arm.checkpoints.len() as u32).max();
        StudyOutline {
            identity: self.identity().into(),
            shared_rounds: self.shared_rounds(),
            files_per_participant: most_checkpoints.unwrap_or(0) + 1,
            arms,
        }
    }

    /// 0 where there is one arm, so that the rounds after these are never none.
    pub fn shared_rounds(&self) -> u32 {
        let shared =
            if self.file.quiz.is_some() { quiz::PRE_PHASES } else { self.file.phases.len() };
        let parts = self.arms.len() > 1 && self.arms.iter().all(|arm| arm.phases.len() > shared);
        if parts { self.arms[0].phases[shared].first_round - 1 } else { 0 }
    }
}

fn outline(Arm { name, phases, .. }: &Arm, asks_for_rule: bool) -> ArmOutline {
    let rounds = phases.iter().map(|phase| phase.rounds).sum();
    // Around every later phase, updated or not, so that all arms see dropouts equally well.
    let mut checkpoints = vec![0];
    for phase in &phases[1..] {
        checkpoints.push(phase.first_round - 1);
        if phase.task.is_none() && phase.rounds > ROUNDS_TO_FEEL_AN_UPDATE {
            checkpoints.push(phase.first_round - 1 + ROUNDS_TO_FEEL_AN_UPDATE);
        }
    }
    // Someone may play every round and then leave at the question.
    checkpoints.extend(asks_for_rule.then_some(rounds));
    let updated = phases.iter().filter(|phase| phase.update.is_some());
    ArmOutline {
        name: name.clone(),
        code: format!("{:08x}", rng::hash(&format!("{name} link")) >> 32),
        rounds,
        accuracy: phases[0].marvin.accuracy,
        payoff: phases[0].payoff,
        update_rounds: updated.map(|phase| phase.first_round).collect(),
        checkpoints,
    }
}

/// All that keeps a study from being run with people. The game itself reports its first fault only.
pub fn problems(text: &str) -> Vec<Problem> {
    let errors = match StudyFile::parse(text) {
        Err(error) => vec![error],
        Ok((mut file, _)) => {
            procedure::fill_in(&mut file);
            let around = [procedure::faults(&file), procedure::omissions(&file)].concat();
            Study::plan(file).err().into_iter().chain(around).collect()
        }
    };
    let problem = |Error { message, field, .. }| {
        let start = field.as_ref().map_or(0, |field: &String| field.len() + ": ".len());
        Problem { message: message[start..].into(), field }
    };
    errors.into_iter().map(problem).collect()
}

//! Picks the one run that counts for each participant, and accounts for every other record.

use std::cmp::Reverse;

use serde::Serialize;
use tsify::Tsify;

use super::files::Entry;
use crate::tasks::caja::{Choices, SessionKind, SessionState};

#[derive(Clone, Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Intake {
    /// Records that replayed against the study.
    pub sound: usize,
    /// Of those, the duplicates and earlier checkpoints of a run.
    pub merged: usize,
    /// What is unreadable, inconsistent or from another study.
    pub rejected: Vec<Listed>,
    /// Sound records that do not count: later runs, other kinds, and contradictions.
    pub set_aside: Vec<Listed>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Listed {
    pub file: String,
    pub participant: Option<String>,
    pub reason: String,
}

pub struct Merged {
    pub kind: SessionKind,
    /// In the order of the participants' ids.
    pub runs: Vec<Choices>,
    pub intake: Intake,
}

type Filed = (String, Choices);

/// A record without a session was made by a script that ran the game itself.
fn kind_of(choices: &Choices) -> SessionKind {
    choices.session.as_ref().map_or(SessionKind::Real, |session| session.kind)
}

fn run_of(choices: &Choices) -> (SessionKind, &str, Option<&str>) {
    (kind_of(choices), &choices.participant, choices.session.as_ref().map(|session| &*session.id))
}

pub fn state_of(choices: &Choices) -> SessionState {
    choices.session.as_ref().map_or(SessionState::Playing, |session| session.state)
}

/// A run with no known start comes after those that have one.
fn start_of(choices: &Choices) -> f64 {
    choices.session.as_ref().map_or(f64::INFINITY, |session| session.started_at)
}

/// The order of the files never matters.
pub fn merge(entries: Vec<Entry>, kind: Option<SessionKind>) -> Merged {
    let (mut intake, mut sound) = (Intake::default(), Vec::new());
    for Entry { file, found } in entries {
        match found {
            Ok(choices) => sound.push((file, choices)),
            Err(reason) => intake.rejected.push(Listed { file, participant: None, reason }),
        }
    }
    intake.sound = sound.len();
    let has = |kind| sound.iter().any(|(_, choices)| kind_of(choices) == kind);
    let is_a_simulation = !has(SessionKind::Real) && has(SessionKind::Simulated);
    let kind =
        kind.unwrap_or(if is_a_simulation { SessionKind::Simulated } else { SessionKind::Real });

    let (mut runs, others): (Vec<_>, _) =
        intake.fullest(sound).into_iter().partition(|(_, choices)| kind_of(choices) == kind);
    for other in others {
        let reason = match kind_of(&other.1) {
            SessionKind::Real => "A real participant's record.",
            SessionKind::Preview => "A preview.",
            SessionKind::Test => "A test upload.",
            SessionKind::Simulated => "A simulated player's record.",
        };
        intake.put_aside(other, reason);
    }

    runs.sort_by(|(_, a), (_, b)| {
        a.participant.cmp(&b.participant).then(start_of(a).total_cmp(&start_of(b)))
    });
    let mut firsts: Vec<Choices> = Vec::new();
    for run in runs {
        match firsts.last() {
            Some(first) if first.participant == run.1.participant => {
                intake.put_aside(run, "A later run by this participant. Their first one counts.");
            }
            _ => firsts.push(run.1),
        }
    }
    intake.rejected.sort();
    intake.set_aside.sort();
    Merged { kind, runs: firsts, intake }
}

impl Intake {
    fn put_aside(&mut self, (file, choices): Filed, reason: &str) {
        self.set_aside.push(Listed {
            file,
            participant: Some(choices.participant),
            reason: reason.into(),
        });
    }

    /// The record of each run that goes furthest. The others must be its beginning.
    fn fullest(&mut self, mut records: Vec<Filed>) -> Vec<Filed> {
        let progress = |choices: &Choices| {
            let (gaps, report) = choices
                .session
                .as_ref()
                .map_or((0, false), |session| (session.gaps.len(), session.report.is_some()));
            Reverse((choices.actions.len(), state_of(choices), report, gaps))
        };
        records.sort_by(|(a_file, a), (b_file, b)| {
            (run_of(a), progress(a), &a.actions, a_file).cmp(&(
                run_of(b),
                progress(b),
                &b.actions,
                b_file,
            ))
        });
        let mut fullest: Vec<Filed> = Vec::new();
        for record in records {
            match fullest.last().filter(|(_, last)| run_of(last) == run_of(&record.1)) {
                None => fullest.push(record),
                Some((_, last))
                    if last.arm == record.1.arm && last.actions.starts_with(&record.1.actions) =>
                {
                    self.merged += 1;
                }
                Some((file, _)) => self.put_aside(
                    record,
                    &format!("It contradicts {file}, which counts for this run."),
                ),
            }
        }
        fullest
    }
}

//! Picks the one run that counts for each id, for the figures and the pay alike.
//!
//! A participant's clock can be set to anything, so it plays no part.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::entry::{Checked, Entry};
use super::merge::{Intake, MergedRun, kind_to_analyse, merge};
use super::withdrawal::Withdrawals;
use crate::study::{SessionKind, SessionState};

/// For an id with several finished runs, the `id` of the one that counts.
pub type ChosenRuns = BTreeMap<String, String>;

/// An id with several finished runs.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Repeated {
    pub participant: String,
    /// The `id` of the run that counts: the chosen one, or else that with the lowest bonus.
    pub counted: String,
    pub is_chosen: bool,
    /// Lowest bonus first.
    pub runs: Vec<FinishedRun>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct FinishedRun {
    pub id: String,
    /// It is in the names of the run's files.
    pub session: Option<String>,
    pub file: String,
    pub arm: String,
    pub bonus: f64,
    /// By the participant's own clock, which proves nothing.
    pub started_at: Option<f64>,
}

pub struct Person {
    pub record: Checked,
    /// Their further runs that have rounds.
    pub other_runs: usize,
    pub has_withdrawn: bool,
}

pub struct Counted {
    pub kind: SessionKind,
    /// Everyone who started, in the order of their ids.
    pub people: Vec<Person>,
    pub repeated: Vec<Repeated>,
    pub withdrawals: Withdrawals,
    pub intake: Intake,
}

impl Counted {
    pub fn of(
        entries: Vec<Entry>,
        kind: Option<SessionKind>,
        withdrawn: &[String],
        chosen: &ChosenRuns,
    ) -> Self {
        let kind = kind_to_analyse(&entries, kind);
        let withdrawals = Withdrawals::find(&entries, kind, withdrawn);
        let (runs, intake) = merge(entries, kind);
        let mut counted =
            Self { kind, people: Vec::new(), repeated: Vec::new(), withdrawals, intake };
        let mut by_id = BTreeMap::<_, Vec<_>>::new();
        for run in runs {
            by_id.entry(run.record.choices.participant.clone()).or_default().push(run);
        }
        for (id, runs) in by_id {
            counted.add(chosen.get(&id), id, runs);
        }
        counted.intake.set_aside.sort();
        counted
    }

    fn add(&mut self, chosen: Option<&String>, participant: String, mut runs: Vec<MergedRun>) {
        // Someone who withdraws before the end is paid for the run in which they were told so.
        let rank = |record: &Checked| {
            let is_withdrawal = record.state() == SessionState::Withdrawn;
            let ended_here = is_withdrawal && !record.is_finished && record.rounds() > 0;
            let rounds = if record.is_finished { 0 } else { record.rounds() };
            (
                Reverse((record.is_finished, ended_here, rounds)),
                record.bonus as u64,
                Reverse(record.state()),
            )
        };
        runs.sort_by_key(|run| rank(&run.record));
        let has_withdrawn = self.withdrawals.has(&participant);

        let mut counts = 0;
        let finished = &runs[..runs.partition_point(|run| run.record.is_finished)];
        if finished.len() > 1 {
            let runs = Vec::from_iter(finished.iter().map(FinishedRun::of));
            let choice = runs.iter().position(|run| Some(&run.id) == chosen);
            counts = choice.unwrap_or(0);
            let counted = runs[counts].id.clone();
            self.repeated.push(Repeated {
                participant,
                counted,
                is_chosen: choice.is_some(),
                runs,
            });
        }

        for (at, run) in runs.iter().enumerate() {
            let reason = match () {
                _ if has_withdrawn => "This participant has withdrawn.",
                _ if run.record.rounds() == 0 => "No round of this run is on record.",
                _ if at != counts => "Another run by this participant counts.",
                _ => continue,
            };
            self.intake.put_aside(run, reason);
        }
        let record = runs.swap_remove(counts).record;
        let other_runs = runs.iter().filter(|run| run.record.rounds() > 0).count();
        self.people.push(Person { record, other_runs, has_withdrawn });
    }
}

impl FinishedRun {
    fn of(run: &MergedRun) -> Self {
        let Checked { choices, bonus, .. } = &run.record;
        Self {
            id: run.id(),
            session: run.record.session_id().map(Into::into),
            file: run.place.label(),
            arm: choices.arm.clone(),
            bonus: *bonus,
            started_at: choices.session.as_ref().map(|session| session.started_at),
        }
    }
}

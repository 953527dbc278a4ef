//! A phase with every setting filled in and checked.

use super::file::{GameFile, ObjectMix, PhaseFile, Update};
use super::listed::Listed;
use super::marvin::{Marvin, RateNames};
use super::payoff::Payoff;
use crate::error::Result;
use crate::study::{MAX_ROUNDS, refuse};

const DEFAULT_ROUNDS: u32 = 100;
pub const MAX_PHASES: usize = 16;
const MAX_REWARD: f64 = 1e6;

#[derive(Clone, Debug)]
pub(super) struct Phase {
    /// Where the file defines it, for messages.
    pub path: String,
    pub first_round: u32,
    pub rounds: u32,
    pub marvin: Marvin,
    /// `None` in the first phase, and where Marvin stays as he was.
    pub update: Option<Update>,
    pub announce: bool,
    pub payoff: Payoff,
    /// For each feature, whether the player sees it.
    pub visible: Vec<bool>,
    pub listed: Option<Listed>,
}

/// Checks the phases listed at `path` and adds them to those that come before.
pub(super) fn extend(
    phases: &mut Vec<Phase>,
    files: &[PhaseFile],
    path: &str,
    study: &GameFile,
    names: RateNames,
) -> Result<()> {
    if phases.len() + files.len() > MAX_PHASES {
        return Err(refuse(path, format!("a participant may play {MAX_PHASES} phases at most")));
    }
    for (at, file) in files.iter().enumerate() {
        phases.push(Phase::after(phases.last(), file, format!("{path}[{at}]"), study, names)?);
    }
    Ok(())
}

impl Phase {
    fn after(
        last: Option<&Self>,
        file: &PhaseFile,
        path: String,
        study: &GameFile,
        names: RateNames,
    ) -> Result<Self> {
        let at = |field: &str| format!("{path}.{field}");
        let first_round = last.map_or(1, |last| last.first_round + last.rounds);
        let last_listed = last.and_then(|last| last.listed.as_ref());
        let listed = study
            .cases
            .as_ref()
            .map(|cases| Listed::check(cases, file, last_listed, &path))
            .transpose()?;
        let rounds = match &listed {
            Some((listed, _)) => listed.rows.len() as u32,
            None if file.rows.is_some() || file.model.is_some() => {
                return Err(refuse(
                    path,
                    "rows and model need real cases; add cases, or leave them out",
                ));
            }
            None => file.rounds.unwrap_or(last.map_or(DEFAULT_ROUNDS, |last| last.rounds)),
        };
        if rounds == 0 || rounds > MAX_ROUNDS + 1 - first_round {
            let problem =
                format!("a phase needs 1 or more, and a game may have {MAX_ROUNDS} in all");
            return Err(refuse(at("rounds"), problem));
        }

        let payoff = file.payoff.unwrap_or(last.map_or(Payoff::PAPER, |last| last.payoff));
        let Payoff { accept_right, accept_wrong, compute_right, compute_wrong } = payoff;
        let amounts = [accept_right, accept_wrong, compute_right, compute_wrong];
        if !amounts.iter().all(|amount| amount.abs() <= MAX_REWARD) {
            return Err(refuse(at("payoff"), format!("keep each within {MAX_REWARD} of zero")));
        }

        let announce = file.announce && last.is_some();
        let (listed, marvin, update, visible) = match listed {
            Some((listed, marvin)) => {
                let update = last_listed.filter(|last| last.model != listed.model);
                (Some(listed), marvin, update.map(|_| Update::Model), Vec::new())
            }
            None => {
                let visible = match (&file.visible, last) {
                    (Some(shown), _) => visibility(shown, study, &at("visible"))?,
                    (None, Some(last)) => last.visible.clone(),
                    (None, None) => vec![true; study.features.len()],
                };
                let update = update_in(file, last, study.object_mix, &path)?;
                let old = last.map_or(Marvin::PAPER, |last| last.marvin);
                let marvin = match last.is_some() && update.is_none() {
                    true => old,
                    false => old.changed(file, update, study.object_mix, &path, names)?,
                };
                (None, marvin, update, visible)
            }
        };
        Ok(Self { path, first_round, rounds, marvin, update, announce, payoff, visible, listed })
    }
}

/// The update that a phase names, or that its changes to Marvin imply.
fn update_in(
    file: &PhaseFile,
    last: Option<&Phase>,
    mix: ObjectMix,
    path: &str,
) -> Result<Option<Update>> {
    let refusal = |problem| Err(refuse(format!("{path}.update"), problem));
    let Some(Phase { marvin: old, .. }) = last else {
        return match file.update {
            Some(_) => refusal("the first phase has nothing to update; put a phase before it"),
            None => Ok(None),
        };
    };
    let reshapes = [(file.clauses, old.clauses), (file.literals, old.literals)]
        .iter()
        .any(|(new, old)| new.is_some_and(|new| new != *old));
    let changes_rates = [
        (file.accuracy, old.accuracy),
        (file.error_inside, old.error_inside),
        (file.error_outside, old.error_outside),
    ]
    .iter()
    .any(|(new, old)| new.is_some_and(|new| new != *old));

    match file.update {
        None | Some(Update::Same) if reshapes => refusal(
            "other clauses or literals make a new boundary; say how it lies to the old one: \
             \"compatible\", \"incompatible\" or { \"compatibility\": 0.9 }",
        ),
        Some(Update::Compatibility(_)) if mix == ObjectMix::PerPhase => {
            refusal("a chosen compatibility needs objectMix \"shared\" or \"per-arm\"")
        }
        None if changes_rates => Ok(Some(Update::Same)),
        update => Ok(update),
    }
}

fn visibility(names: &[String], study: &GameFile, field: &str) -> Result<Vec<bool>> {
    let known: Vec<&str> = study.features.iter().map(|feature| feature.name.as_str()).collect();
    let choices = format!("choose from {}", known.join(", "));
    if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
        return Err(refuse(field, format!("there is no feature \"{name}\"; {choices}")));
    }
    if names.is_empty() {
        return Err(refuse(field, format!("show at least one feature; {choices}")));
    }
    Ok(study.features.iter().map(|feature| names.contains(&feature.name)).collect())
}

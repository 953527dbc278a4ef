//! Rounds that are listed, not generated: real cases, with real models' advice.

use super::file::PhaseFile;
use super::marvin::Marvin;
use crate::error::Result;
use crate::study::{refuse, round_to};
use crate::tasks::cases::Cases;

/// A phase's cases, and the model that advises on them.
#[derive(Clone, Debug)]
pub(super) struct Listed {
    pub model: usize,
    pub rows: Vec<u32>,
}

impl Listed {
    /// The cases that a phase lists, and a Marvin who is as accurate as its model is on them.
    pub fn check(
        cases: &Cases,
        file: &PhaseFile,
        last: Option<&Self>,
        path: &str,
    ) -> Result<(Self, Marvin)> {
        let PhaseFile { rounds, announce, payoff, model, rows, .. } = file.clone();
        if *file != (PhaseFile { rounds, announce, payoff, model, rows, ..PhaseFile::default() }) {
            return Err(refuse(
                path,
                "real cases have no boundary; use only rows, model, announce and payoff",
            ));
        }
        let model = match &file.model {
            Some(name) => cases.models.iter().position(|model| model == name).ok_or_else(|| {
                refuse(format!("{path}.model"), format!("choose from {}", cases.models.join(", ")))
            })?,
            None => last.map_or(0, |last| last.model),
        };
        let rows = file.rows.clone().unwrap_or_default();
        if rows.is_empty() || rows.iter().any(|&row| row as usize >= cases.rows.len()) {
            let problem = format!("list positions among the {} cases, from 0", cases.rows.len());
            return Err(refuse(format!("{path}.rows"), problem));
        }
        if file.rounds.is_some_and(|rounds| rounds as usize != rows.len()) {
            return Err(refuse(format!("{path}.rounds"), "it follows from rows; leave it out"));
        }
        let share = cases.error_rate(&rows, model);
        let accuracy = round_to(1.0 - share, 12);
        Ok((Self { model, rows }, Marvin { accuracy, share, ..Marvin::PAPER }))
    }
}

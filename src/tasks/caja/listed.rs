//! Rounds that are listed, not generated: real cases, with real models' advice.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::features::{Object, check_names};
use super::file::PhaseFile;
use super::marvin::Marvin;
use super::{refuse, tidy};
use crate::error::Result;

pub(super) const MAX_COLUMNS: usize = 16;

/// Everything here is public once the study is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "cases in braces")]
pub struct Cases {
    /// What Marvin says of a case that he takes for positive, such as "Will default".
    pub positive: String,
    pub negative: String,
    /// Where the rows come from, and on what terms.
    #[serde(default)]
    pub terms: String,
    pub columns: Vec<String>,
    pub models: Vec<String>,
    pub rows: Vec<CaseRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a case in braces")]
pub struct CaseRow {
    /// One for each column.
    pub values: Vec<String>,
    /// Whether the case is positive.
    pub truth: bool,
    /// For each model, whether it says positive.
    pub advice: Vec<bool>,
}

/// A phase's cases, and the model that advises on them.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Listed {
    pub model: usize,
    pub rows: Vec<u32>,
}

impl CaseRow {
    pub(super) fn is_missed_by(&self, model: usize) -> bool {
        self.advice[model] != self.truth
    }
}

impl Cases {
    pub(super) fn check(&self) -> Result<()> {
        let counted = [("cases.columns", &self.columns), ("cases.models", &self.models)];
        for (field, names) in counted {
            if !(1..=MAX_COLUMNS).contains(&names.len()) {
                return Err(refuse(field, format!("list 1 to {MAX_COLUMNS}, not {}", names.len())));
            }
            check_names(field, names.iter().map(String::as_str).collect())?;
        }
        if self.positive.trim().is_empty() {
            return Err(refuse("cases.positive", "write what Marvin says of a positive case"));
        }
        if self.negative.trim().is_empty() || self.negative == self.positive {
            return Err(refuse("cases.negative", "write what Marvin says of a negative case"));
        }
        let is_misshapen = |row: &CaseRow| {
            (row.values.len(), row.advice.len()) != (self.columns.len(), self.models.len())
        };
        match self.rows.iter().position(is_misshapen) {
            Some(at) => Err(refuse(
                format!("cases.rows[{at}]"),
                "give a value for each column and advice for each model",
            )),
            None => Ok(()),
        }
    }

    pub(super) fn object(&self, row: usize) -> Object {
        let mut object = Object::new();
        for (column, value) in self.columns.iter().zip(&self.rows[row].values) {
            object.insert(column.clone(), value.clone());
        }
        object
    }

    /// The cases that a phase lists, and a Marvin who is as accurate as its model is on them.
    pub(super) fn listed(
        &self,
        file: &PhaseFile,
        last: Option<&Listed>,
        path: &str,
    ) -> Result<(Listed, Marvin)> {
        let PhaseFile { rounds, announce, payoff, model, rows, .. } = file.clone();
        if *file != (PhaseFile { rounds, announce, payoff, model, rows, ..PhaseFile::default() }) {
            return Err(refuse(
                path,
                "real cases have no boundary; use only rows, model, announce and payoff",
            ));
        }
        let model = match &file.model {
            Some(name) => self.models.iter().position(|model| model == name).ok_or_else(|| {
                refuse(format!("{path}.model"), format!("choose from {}", self.models.join(", ")))
            })?,
            None => last.map_or(0, |last| last.model),
        };
        let rows = file.rows.clone().unwrap_or_default();
        if rows.is_empty() || rows.iter().any(|&row| row as usize >= self.rows.len()) {
            let problem = format!("list positions among the {} cases, from 0", self.rows.len());
            return Err(refuse(format!("{path}.rows"), problem));
        }
        if file.rounds.is_some_and(|rounds| rounds as usize != rows.len()) {
            return Err(refuse(format!("{path}.rounds"), "it follows from rows; leave it out"));
        }
        let missed = rows.iter().filter(|&&row| self.rows[row as usize].is_missed_by(model));
        let share = tidy(missed.count() as f64 / rows.len() as f64, 12);
        let accuracy = tidy(1.0 - share, 12);
        Ok((Listed { model, rows }, Marvin { accuracy, share, ..Marvin::PAPER }))
    }
}

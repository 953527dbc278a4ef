//! A model, the rows to explain and the background that stands for "any other row".
//!
//! Explainers make up rows by taking each cell from one of these, so a category stays whole.

use std::cell::RefCell;
use std::pin::Pin;

use indexmap::{IndexMap, IndexSet};
use rand::seq::SliceRandom;
use serde::Deserialize;
use tsify::Tsify;

use crate::data::wording::{count, quote};
use crate::data::{Column, Scale, Table, Values};
use crate::error::{ErrorCode, Result};
use crate::model::{LEAST_PROBABILITY, Model, Predictor};
use crate::rng::{self, Stream};
use crate::stats::logit;

const MOST_COLUMNS: usize = 1000;
const MOST_BACKGROUND: usize = 5000;
const MOST_CELLS_ASKED: usize = 1 << 19;

pub type Answer = Pin<Box<dyn Future<Output = Result<Vec<f64>>>>>;
pub type BlackBox = Box<dyn Fn(&Table) -> Answer>;

pub enum Subject {
    Model(Box<Model>),
    Function(BlackBox),
}

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Setting {
    /// 0 by default, so that the same call gives the same explanations.
    pub seed: u64,
    /// The columns that a function is sent: by default all that are not ignored, nor `label`.
    pub columns: Option<Vec<String>>,
    pub label: Option<String>,
    /// The function returns log-odds, and not probabilities.
    pub log_odds: bool,
}

enum Oracle {
    Own(Predictor),
    Foreign { function: BlackBox, gives_log_odds: bool },
}

pub struct Stage {
    /// The columns that the model reads: first the background, in random order, then the rows.
    pub pool: Table,
    pub background: usize,
    pub seed: u64,
    /// Every feature's name, with its position in the pool if the model reads it.
    names: Vec<(String, Option<usize>)>,
    oracle: Oracle,
    /// Reused for each batch, so that its levels are copied once.
    batch: RefCell<Table>,
}

impl Stage {
    pub fn new(
        subject: Subject,
        rows: &Table,
        background: &Table,
        setting: Setting,
    ) -> Result<Self> {
        if background.row_count == 0 || rows.row_count == 0 {
            let field = if rows.row_count == 0 { "rows" } else { "background" };
            return Err(ErrorCode::InvalidTable.at(field, "it has no rows."));
        }
        let (oracle, label) = match subject {
            Subject::Model(_) if setting.columns.is_some() || setting.log_odds => {
                let field = if setting.log_odds { "logOdds" } else { "columns" };
                return Err(ErrorCode::InvalidOption.at(field, "applies only to a function."));
            }
            Subject::Model(model) => {
                (Oracle::Own(model.predictor(&model.label)?), Some(model.label.column))
            }
            Subject::Function(function) => {
                let label = setting.label.as_deref().map(|label| background.column(label));
                label.transpose().map_err(|error| error.under("label"))?;
                (Oracle::Foreign { function, gives_log_odds: setting.log_odds }, setting.label)
            }
        };
        let features =
            background.features(&label.unwrap_or_default(), setting.columns.as_deref())?;
        let features = IndexSet::<&str>::from_iter(features.iter().map(|column| &*column.name));
        let read: IndexSet<&str> = match (&oracle, &setting.columns) {
            (Oracle::Own(predictor), _) => predictor.columns().into_iter().collect(),
            (_, Some(names)) => names.iter().map(String::as_str).collect(),
            _ => features.clone(),
        };
        if !(1..=MOST_COLUMNS).contains(&read.len()) {
            let (most, has) = (count(MOST_COLUMNS, "column"), read.len());
            return Err(ErrorCode::LimitExceeded
                .because(format!("An explanation takes 1 to {most}, not {has}.")));
        }

        let mut drawn = Vec::from_iter(0..background.row_count as u32);
        let mut rng = rng::stream(setting.seed, "background", 0);
        let (drawn, _) = drawn.partial_shuffle(&mut rng, MOST_BACKGROUND);
        let stack = |&name: &&str| {
            let above = background.column(name).map_err(|error| error.under("background"))?;
            above.take(drawn).stacked_on(rows.column(name)?)
        };
        let columns = read.iter().map(stack).collect::<Result<_>>()?;
        let pool = Table {
            row_count: drawn.len() + rows.row_count,
            columns,
            notes: Vec::new(),
            origin: None,
        };
        let names =
            features.union(&read).map(|&name| (name.into(), read.get_index_of(name))).collect();
        let batch = RefCell::new(pool.emptied());
        Ok(Self { pool, background: drawn.len(), seed: setting.seed, names, oracle, batch })
    }

    pub fn width(&self) -> usize {
        self.pool.columns.len()
    }

    /// The rows to explain, as positions in the pool.
    pub fn rows(&self) -> Vec<u32> {
        (self.background as u32..self.pool.row_count as u32).collect()
    }

    pub fn predictor(&self) -> Option<&Predictor> {
        if let Oracle::Own(predictor) = &self.oracle { Some(predictor) } else { None }
    }

    /// A column that the model does not read gets 0.
    pub fn named(&self, weights: &[f64]) -> IndexMap<String, f64> {
        let weight = |at: &Option<usize>| at.map_or(0.0, |at| weights[at] + 0.0);
        self.names.iter().map(|(name, at)| (name.clone(), weight(at))).collect()
    }

    /// From the seed and the row's cells, so that neither its position nor its neighbours matter.
    pub fn stream_of(&self, row: u32, purpose: &str) -> Stream {
        let cells = self.pool.columns.iter().map(|column| column.values.cell(row as usize));
        rng::stream(self.seed, purpose, rng::hash(&format!("{:?}", Vec::from_iter(cells))))
    }

    /// Each column's quartiles or levels in the background, and the bin of each row of the pool.
    pub fn quartiles(&self) -> Result<Vec<(Scale, Vec<u16>)>> {
        let all = Vec::from_iter(0..self.pool.row_count as u32);
        let bin = |column: &Column| {
            let scale = Scale::quartiles(column, &all[..self.background]);
            scale.bins(column, &all).map(|bins| (scale, bins))
        };
        self.pool.columns.iter().map(bin).collect()
    }

    pub async fn log_odds(&self, rows: &[u32]) -> Result<Vec<f32>> {
        self.ask(&vec![rows; self.width()]).await
    }

    /// The log-odds of made-up rows. For each column, `picks` holds the pool's row of each cell.
    pub async fn ask(&self, picks: &[impl AsRef<[u32]>]) -> Result<Vec<f32>> {
        self.ask_altered(picks, |_, _, _| ()).await
    }

    /// `alter` may change each column's numbers in a batch, given the column and their picks.
    pub async fn ask_altered(
        &self,
        picks: &[impl AsRef<[u32]>],
        mut alter: impl FnMut(usize, &[u32], &mut [f64]),
    ) -> Result<Vec<f32>> {
        let (total, step) = (picks[0].as_ref().len(), MOST_CELLS_ASKED / self.width());
        let mut log_odds = Vec::with_capacity(total);
        for start in (0..total).step_by(step) {
            let rows = step.min(total - start);
            self.fill(
                picks.iter().map(|picks| &picks.as_ref()[start..start + rows]),
                rows,
                &mut alter,
            );
            log_odds.extend(self.ask_batch().await?);
        }
        Ok(log_odds)
    }

    async fn ask_batch(&self) -> Result<Vec<f32>> {
        let rows = self.batch.borrow().row_count;
        match &self.oracle {
            Oracle::Own(own) => own.log_odds(&self.batch.borrow(), &Vec::from_iter(0..rows as u32)),
            Oracle::Foreign { function, gives_log_odds } => {
                let answer = function(&self.batch.borrow());
                self.checked(answer.await?, rows, *gives_log_odds)
            }
        }
    }

    fn fill<'a>(
        &self,
        picks: impl Iterator<Item = &'a [u32]>,
        rows: usize,
        mut alter: impl FnMut(usize, &[u32], &mut [f64]),
    ) {
        fn gather<T: Copy>(cells: &mut Vec<T>, from: &[T], picks: &[u32]) {
            cells.clear();
            cells.extend(picks.iter().map(|&row| from[row as usize]));
        }
        let mut batch = self.batch.borrow_mut();
        batch.row_count = rows;
        let columns = batch.columns.iter_mut().zip(&self.pool.columns);
        for ((to, from), (column, picks)) in columns.zip(picks.enumerate()) {
            match (&mut to.values, &from.values) {
                (Values::Numbers(cells), Values::Numbers(from)) => {
                    gather(cells, from, picks);
                    alter(column, picks, cells);
                }
                (Values::Text { codes, .. }, Values::Text { codes: from, .. }) => {
                    gather(codes, from, picks)
                }
                _ => unreachable!("the batch is a copy of the pool"),
            }
        }
    }

    fn checked(&self, answers: Vec<f64>, rows: usize, gives_log_odds: bool) -> Result<Vec<f32>> {
        if answers.len() != rows {
            return Err(ErrorCode::InvalidPrediction.because(format!(
                "The function was sent {} and returned {}. Return one number a row: that of the \
                 positive class.",
                count(rows, "row"),
                count(answers.len(), "number")
            )));
        }
        let is_valid =
            |x: f64| if gives_log_odds { x.abs() < 1e30 } else { (0.0..=1.0).contains(&x) };
        if let Some(row) = answers.iter().position(|&answer| !is_valid(answer)) {
            let batch = self.batch.borrow();
            let mut missing = batch.columns.iter().filter(|column| column.values.is_missing(row));
            let hint = match missing.next().map(|column| quote(&column.name)) {
                Some(name) if answers[row].is_nan() => format!("That row has no value in {name}."),
                _ if gives_log_odds || answers[row].is_nan() => {
                    "Return a finite number for each.".into()
                }
                _ => "Return probabilities from 0 to 1, or set logOdds.".into(),
            };
            let problem = format!("The function returned {} for a row. {hint}", answers[row]);
            return Err(ErrorCode::InvalidPrediction.because(problem));
        }
        let clipped = |p: f64| logit(p.clamp(LEAST_PROBABILITY, 1.0 - LEAST_PROBABILITY));
        Ok(answers
            .into_iter()
            .map(|x| if gives_log_odds { x } else { clipped(x) } as f32)
            .collect())
    }
}

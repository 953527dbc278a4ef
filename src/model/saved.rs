//! The saved model: versioned JSON that holds all that prediction needs.

use serde::{Deserialize, Deserializer, Serialize, de};
use tsify::Tsify;

use super::{Combination, Layer, ModelKind, Opinions, Predictor};
use crate::data::{Encoder, Table, Target, UsedRows};
use crate::error::{ErrorCode, Result};
use crate::stats::sigmoid;

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Model {
    format: ModelFormat,
    #[serde(deserialize_with = "known_version")]
    version: u32,
    pub kind: SavedKind,
    /// The column that it predicts, and which class is positive.
    pub label: Target,
    pub training: Training,
    /// What was decided in training, such as rows or columns left out.
    pub notes: Vec<String>,
    /// A trained model has an encoder and layers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub encoder: Option<Encoder>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub layers: Option<Vec<Layer>>,
    /// A combination has the models that it combines.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parts: Option<Box<Parts>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
enum ModelFormat {
    #[serde(rename = "consonance-model")]
    Model,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(untagged, expecting = "expected logistic, mlp, blend, margin or gate")]
pub enum SavedKind {
    Trained(ModelKind),
    Combined(Combination),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Parts {
    pub lambda: f64,
    pub old: Model,
    pub new: Model,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gate: Option<Model>,
}

/// How a model was made. Prediction does not use it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
#[tsify(missing_as_null)]
pub struct Training {
    pub rows: usize,
    /// `null` for logistic regression, which draws nothing at random.
    pub seed: Option<u64>,
    /// `null` for plain training.
    pub dissonance: Option<String>,
    pub lambda: f64,
    /// The rows that shaped it, directly or through an older model. They cannot certify it.
    #[serde(default)]
    pub used: Vec<UsedRows>,
}

impl Training {
    pub fn also_used(&mut self, rows: impl IntoIterator<Item = UsedRows>) {
        for rows in rows {
            if !self.used.contains(&rows) {
                self.used.push(rows);
            }
        }
    }
}

impl Model {
    fn bare(kind: SavedKind, label: Target, training: Training, notes: Vec<String>) -> Self {
        let (format, version) = (ModelFormat::Model, VERSION);
        Self {
            format,
            version,
            kind,
            label,
            training,
            notes,
            encoder: None,
            layers: None,
            parts: None,
        }
    }

    pub fn trained(fit: Predictor, label: Target, training: Training, notes: Vec<String>) -> Self {
        let bare = Self::bare(SavedKind::Trained(fit.kind), label, training, notes);
        Self { encoder: Some(fit.encoder), layers: Some(fit.layers), ..bare }
    }

    pub fn combined(method: Combination, parts: Parts) -> Result<Self> {
        parts.check(method)?;
        let Parts { old, new, gate, .. } = &parts;
        let mut training = new.training.clone();
        training.also_used(gate.iter().chain([old]).flat_map(|part| part.training.used.clone()));
        let bare = Self::bare(SavedKind::Combined(method), new.label.clone(), training, Vec::new());
        Ok(Self { parts: Some(parts.into()), ..bare })
    }

    /// The probability of the positive class for each row.
    pub fn predict(&self, table: &Table) -> Result<Vec<f64>> {
        let rows: Vec<u32> = (0..table.row_count as u32).collect();
        let log_odds = self.log_odds(&self.label, table, &rows)?;
        Ok(log_odds.into_iter().map(|z| sigmoid(z.into())).collect())
    }

    /// The log-odds of `label`'s positive class, which may be this model's negative one.
    pub fn log_odds(&self, label: &Target, table: &Table, rows: &[u32]) -> Result<Vec<f32>> {
        let sign = self.label.sign_for(label)?;
        let own = match (self.kind, &self.encoder, &self.layers, &self.parts) {
            (SavedKind::Trained(kind), Some(encoder), Some(layers), None) => {
                Predictor::checked(kind, encoder, layers)?.log_odds(table, rows)?
            }
            (SavedKind::Combined(method), None, None, Some(parts)) => {
                parts.check(method).map_err(|error| error.under("parts"))?;
                let opinions = parts.opinions(&self.label, table, rows)?;
                method.apply(parts.lambda, &opinions).map(|z| z as f32).collect()
            }
            _ => {
                let problem =
                    "a trained model has an encoder and layers, and a combination has parts.";
                return Err(ErrorCode::InvalidModel.at("kind", problem));
            }
        };
        Ok(own.into_iter().map(|z| sign * z).collect())
    }
}

impl Parts {
    pub fn opinions(&self, label: &Target, table: &Table, rows: &[u32]) -> Result<Vec<Opinions>> {
        let ask = |model: &Model| model.log_odds(label, table, rows);
        let gate = self.gate.as_ref().map(ask).transpose()?;
        Ok(Opinions::on_rows(&ask(&self.old)?, &ask(&self.new)?, gate.as_deref()))
    }

    pub fn check(&self, method: Combination) -> Result<()> {
        Combination::check_lambda("lambda", self.lambda)?;
        self.old.label.sign_for(&self.new.label).map_err(|error| error.under("old"))?;
        let problem = match (&self.gate, method == Combination::Gate) {
            (None, false) => return Ok(()),
            (Some(gate), true) => {
                let sign = gate.label.sign_for(&self.new.label);
                return sign.map(drop).map_err(|error| error.under("gate"));
            }
            (None, true) => "the method \"gate\" needs a third model here, as trainGate gives.",
            (Some(_), false) => "only the method \"gate\" takes one.",
        };
        Err(ErrorCode::InvalidOption.at("gate", problem))
    }
}

fn known_version<'de, D: Deserializer<'de>>(reader: D) -> std::result::Result<u32, D::Error> {
    match u32::deserialize(reader)? {
        VERSION => Ok(VERSION),
        other => Err(de::Error::custom(format!(
            "this model has format version {other}, and this release reads {VERSION}. Upgrade Consonance."
        ))),
    }
}

//! The saved model: versioned JSON that holds all that prediction needs.

use serde::{Deserialize, Deserializer, Serialize, de};
use tsify::Tsify;

use super::{Layer, ModelKind, Predictor};
use crate::data::{EncodedColumn, Encoder, Table, Target};
use crate::error::{ErrorCode, Result};
use crate::stats::sigmoid;

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
#[tsify(missing_as_null)]
pub struct Model {
    format: ModelFormat,
    #[serde(deserialize_with = "known_version")]
    version: u32,
    pub kind: ModelKind,
    /// The column that it predicts, and which class is positive.
    pub label: Target,
    pub training: Training,
    /// What was decided in training, such as rows or columns left out.
    pub notes: Vec<String>,
    pub encoder: Encoder,
    pub layers: Vec<Layer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
enum ModelFormat {
    #[serde(rename = "consonance-model")]
    Model,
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
}

impl Model {
    pub fn new(
        predictor: Predictor,
        label: Target,
        training: Training,
        notes: Vec<String>,
    ) -> Self {
        let Predictor { kind, encoder, layers } = predictor;
        Self {
            format: ModelFormat::Model,
            version: VERSION,
            kind,
            label,
            training,
            notes,
            encoder,
            layers,
        }
    }

    /// The probability of the positive class for each row.
    pub fn predict(&self, table: &Table) -> Result<Vec<f64>> {
        let rows: Vec<u32> = (0..table.row_count as u32).collect();
        let log_odds = self.predictor()?.log_odds(table, &rows)?;
        Ok(log_odds.into_iter().map(|z| sigmoid(z.into())).collect())
    }

    /// Checks that the parts fit together, since a saved model may have been edited.
    pub fn predictor(&self) -> Result<Predictor> {
        let invalid =
            |field: String, problem: &str| Err(ErrorCode::InvalidModel.at(field, problem));
        for (at, column) in self.encoder.columns.iter().enumerate() {
            let usable = match column {
                EncodedColumn::Number { sd, .. } => *sd == 0.0 || (sd.is_normal() && *sd > 0.0),
                EncodedColumn::Category { levels, .. } => !levels.is_empty(),
            };
            if !usable {
                return invalid(
                    format!("encoder.columns[{at}]"),
                    "needs levels, or an sd of 0 or more.",
                );
            }
        }
        let depth_fits = match self.kind {
            ModelKind::Logistic => self.layers.len() == 1,
            ModelKind::Mlp => self.layers.len() > 1,
        };
        if !depth_fits || self.layers.last().is_some_and(|output| output.biases.len() != 1) {
            let problem =
                "logistic regression has one layer and a perceptron more; the last has one unit.";
            return invalid("layers".into(), problem);
        }
        let mut inputs = self.encoder.width();
        for (at, layer) in self.layers.iter().enumerate() {
            let units = layer.biases.len();
            let shape_fits =
                layer.weights.len() == units && layer.weights.iter().all(|row| row.len() == inputs);
            if units == 0 || !shape_fits || !layer.is_finite() {
                let problem = format!("each unit needs a bias and {inputs} finite weights.");
                return invalid(format!("layers[{at}]"), &problem);
            }
            inputs = units;
        }
        Ok(Predictor {
            kind: self.kind,
            encoder: self.encoder.clone(),
            layers: self.layers.clone(),
        })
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

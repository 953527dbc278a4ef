//! A fitted function from rows to log-odds.

use ndarray::Order;

use super::{Layer, ModelKind, logistic, mlp};
use crate::data::{Design, EncodedColumn, Encoder, Table};
use crate::error::{ErrorCode, Result};

/// Rows are encoded about this many cells at a time, so a tall table needs no tall matrix.
const CELLS_AT_A_TIME: usize = 1 << 18;

#[derive(Clone, Debug, PartialEq)]
pub struct Predictor {
    pub kind: ModelKind,
    pub encoder: Encoder,
    pub layers: Vec<Layer>,
}

impl Predictor {
    /// Checks that the parts fit together, since a saved model may have been edited.
    pub(super) fn checked(kind: ModelKind, encoder: &Encoder, layers: &[Layer]) -> Result<Self> {
        let invalid =
            |field: String, problem: &str| Err(ErrorCode::InvalidModel.at(field, problem));
        for (at, column) in encoder.columns.iter().enumerate() {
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
        let depth_fits = match kind {
            ModelKind::Logistic => layers.len() == 1,
            ModelKind::Mlp => layers.len() > 1,
        };
        if !depth_fits || layers.last().is_some_and(|output| output.biases.len() != 1) {
            let problem =
                "logistic regression has one layer and a perceptron more; the last has one unit.";
            return invalid("layers".into(), problem);
        }
        let mut inputs = encoder.width();
        for (at, layer) in layers.iter().enumerate() {
            let units = layer.biases.len();
            let shape_fits =
                layer.weights.len() == units && layer.weights.iter().all(|row| row.len() == inputs);
            if units == 0 || !shape_fits || !layer.is_finite() {
                let problem = format!("each unit needs a bias and {inputs} finite weights.");
                return invalid(format!("layers[{at}]"), &problem);
            }
            inputs = units;
        }
        Ok(Self { kind, encoder: encoder.clone(), layers: layers.to_vec() })
    }

    pub fn log_odds(&self, table: &Table, rows: &[u32]) -> Result<Vec<f32>> {
        let mut each = Self::log_odds_of_siblings(std::slice::from_ref(self), table, rows)?;
        Ok(each.remove(0))
    }

    /// For predictors from one trainer, which share the work of encoding.
    pub fn log_odds_of_siblings(
        siblings: &[Self],
        table: &Table,
        rows: &[u32],
    ) -> Result<Vec<Vec<f32>>> {
        let Some(first) = siblings.first() else { return Ok(Vec::new()) };
        let inputs = first.encoder.inputs(table)?;
        let mut each: Vec<_> = siblings.iter().map(|_| Vec::with_capacity(rows.len())).collect();
        for rows in rows.chunks((CELLS_AT_A_TIME / (1 + inputs.dense_width())).max(2048)) {
            let design = inputs.encode(rows, first.kind.order());
            for (log_odds, sibling) in each.iter_mut().zip(siblings) {
                log_odds.extend(sibling.run(&design));
            }
        }
        if each.iter().flatten().fold(false, |found, z| found | z.is_nan()) {
            return Err(ErrorCode::InvalidModel
                .because("The model's weights are so large that they overflow."));
        }
        Ok(each)
    }

    fn run(&self, design: &Design) -> Vec<f32> {
        match self.kind {
            ModelKind::Logistic => logistic::log_odds(&self.layers[0], design),
            ModelKind::Mlp => mlp::log_odds(&self.layers, design),
        }
    }
}

impl ModelKind {
    /// Logistic regression sweeps whole columns; the perceptron draws rows at random.
    pub(super) fn order(self) -> Order {
        match self {
            Self::Logistic => Order::ColumnMajor,
            Self::Mlp => Order::RowMajor,
        }
    }
}

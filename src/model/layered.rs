//! Logistic regression or a perceptron, with the encoder that feeds it.

use std::cell::OnceCell;

use ndarray::Order;

use super::{CELLS_AT_A_TIME, Layer, ModelKind, logistic, mlp};
use crate::data::{Design, EncodedColumn, Encoder, Table};
use crate::error::{ErrorCode, Result};

#[derive(Clone, Debug)]
pub struct Layered {
    pub kind: ModelKind,
    pub encoder: Encoder,
    pub layers: Vec<Layer>,
    /// The layers as the kernels take them. An explainer asks about thousands of small batches.
    network: OnceCell<mlp::Network>,
}

impl Layered {
    pub(super) fn new(kind: ModelKind, encoder: Encoder, layers: Vec<Layer>) -> Self {
        Self { kind, encoder, layers, network: OnceCell::new() }
    }

    fn network(&self) -> &mlp::Network {
        self.network.get_or_init(|| mlp::Network::from_layers(&self.layers))
    }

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
        let depth_fits = (layers.len() == 1) == (kind == ModelKind::Logistic) && !layers.is_empty();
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
        Ok(Self::new(kind, encoder.clone(), layers.to_vec()))
    }

    /// For models from one trainer, which share the work of encoding.
    pub fn log_odds_of_siblings(
        siblings: &[&Self],
        table: &Table,
        rows: &[u32],
    ) -> Result<Vec<Vec<f32>>> {
        let Some(first) = siblings.first() else { return Ok(Vec::new()) };
        let inputs = first.encoder.inputs(table)?;
        let mut each: Vec<_> = siblings.iter().map(|_| Vec::with_capacity(rows.len())).collect();
        for rows in rows.chunks((CELLS_AT_A_TIME / (1 + first.encoder.dense_width())).max(2048)) {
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

    /// For each column, what it adds to each row's log-odds in logistic regression.
    pub(super) fn terms(&self, table: &Table, rows: &[u32]) -> Result<Vec<Vec<f32>>> {
        let design = self.encoder.inputs(table)?.encode(rows, Order::RowMajor);
        Ok(mlp::terms(self.network(), &self.widths(), &design))
    }

    /// For each of the first rows and each mask over the columns, a perceptron's mean log-odds
    /// when the unmasked cells come from each of the second rows.
    pub fn mixed_means(
        &self,
        table: &Table,
        rows: [&[u32]; 2],
        masks: &[f32],
    ) -> Result<Vec<Vec<f32>>> {
        let inputs = self.encoder.inputs(table)?;
        let designs = rows.map(|rows| inputs.encode(rows, Order::RowMajor));
        Ok(mlp::mixed_means(self.network(), &self.widths(), designs.each_ref(), masks))
    }

    fn widths(&self) -> Vec<usize> {
        self.encoder.columns.iter().map(EncodedColumn::width).collect()
    }

    fn run(&self, design: &Design) -> Vec<f32> {
        match self.kind {
            ModelKind::Logistic => logistic::log_odds(&self.layers[0], design),
            _ => mlp::log_odds(self.network(), design),
        }
    }
}

impl ModelKind {
    /// Logistic regression sweeps whole columns; the perceptron draws rows at random.
    pub(super) fn order(self) -> Order {
        match self {
            Self::Logistic => Order::ColumnMajor,
            _ => Order::RowMajor,
        }
    }
}

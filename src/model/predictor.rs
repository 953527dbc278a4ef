//! A fitted function from rows to log-odds.

use ndarray::Order;

use super::{Layer, ModelKind, logistic, mlp};
use crate::data::{Design, Encoder, Table};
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

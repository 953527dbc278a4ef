//! Repairs an update of one of our own models.

use serde::Serialize;
use tsify::Tsify;

use super::{Goal, Repair, Trial};
use crate::data::wording::count;
use crate::data::{Table, Target, UsedRows};
use crate::error::{ErrorCode, Result};
use crate::model::{Combination, Model, Parts, Predictor};

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct ModelRepair {
    /// The new model itself if it needs no change, and `null` if the rows are too few.
    pub model: Option<Model>,
    /// Rows that were left out because they trained one of the models, or stand in the table twice.
    pub reused_rows: usize,
    #[serde(flatten)]
    pub repair: Repair,
}

/// `parts.lambda` is what this finds. `label` names the column, if not as the new model does.
pub fn protect(
    mut parts: Parts,
    table: &Table,
    label: Option<String>,
    goal: Goal,
) -> Result<ModelRepair> {
    let usual = if parts.gate.is_some() { Combination::Gate } else { Combination::Margin };
    let method = goal.check()?.method.unwrap_or(usual);
    let unchanged = Model::combined(method, parts.clone())?;
    let label = Target { column: label.unwrap_or(unchanged.label.column), ..unchanged.label };

    let is_reused = reused(table, &unchanged.training.used)?;
    let reused_rows = is_reused.iter().filter(|&&is_reused| is_reused).count();
    let labelled = (0..).zip(label.truth(table)?).filter(|&(row, _)| !is_reused[row as usize]);
    let (rows, truth): (Vec<u32>, Vec<bool>) =
        labelled.filter_map(|(row, y)| Some((row, y?))).unzip();
    if rows.is_empty() {
        return Err(ErrorCode::InvalidTable.because(match reused_rows {
            0 => "The validation table has no labelled row.",
            _ => {
                "These rows trained one of the models, so they cannot certify it. Hold other rows \
                  out with splitTable before training."
            }
        }));
    }
    let left_out = [
        (reused_rows, "that trained one of the models, or that the table holds twice"),
        (table.row_count - reused_rows - rows.len(), "with no label"),
    ];
    let notes = left_out.into_iter().filter(|&(rows, _)| rows > 0);
    let notes =
        notes.map(|(rows, why)| format!("Left out {} {why}.", count(rows, "row"))).collect();

    let opinions = Predictor::opinions(&parts.predictors(&label)?, table, &rows)?;
    let mut repair = Trial { truth, opinions, has_old_scores: true }.repair(goal, method, notes)?;
    let read = [&label.column].into_iter().chain(table.columns.iter().map(|column| &column.name));
    let model = match repair.lambda {
        None => None,
        Some(0.0) => Some(parts.new),
        Some(lambda) => {
            parts.lambda = lambda;
            let mut model = Model::combined(method, parts)?;
            // These rows chose its λ, so they cannot certify a later update of it.
            model.training.also_used([UsedRows::of(table, read.map(String::as_str))]);
            Some(model)
        }
    };
    repair.reasons = repair.reasons.with("model", &model, &repair.summary);
    Ok(ModelRepair { model, reused_rows, repair })
}

fn reused(table: &Table, used: &[UsedRows]) -> Result<Vec<bool>> {
    let sources =
        Vec::from_iter((0..table.row_count as u32).map(|row| table.source_row(row) as usize));
    let mut is_seen = vec![false; sources.iter().max().map_or(0, |last| last + 1)];
    let mut is_reused =
        Vec::from_iter(sources.iter().map(|&at| std::mem::replace(&mut is_seen[at], true)));
    used.iter().try_for_each(|rows| rows.mark(table, &mut is_reused))?;
    Ok(is_reused)
}

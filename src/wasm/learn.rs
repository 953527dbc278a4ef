//! Training, predicting and comparing.

use js_sys::Function;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::boundary::{options, plain};
use super::pace::Pace;
use super::table::{JsTable, table_from_js};
use crate::compat::{self, Comparison, Predictions, Thresholds};
use crate::error::{ErrorCode, Result};
use crate::model::Model;
use crate::progress::Progress;

#[wasm_bindgen]
pub fn train(
    table: &JsTable,
    json: &str,
    #[wasm_bindgen(unchecked_param_type = "((progress: Progress) => void) | undefined")]
    on_progress: Option<Function>,
) -> Result<Ts<Model>> {
    let (table, settings) = (table_from_js(table)?, options(json)?);
    let mut pace = Pace::start();
    let mut report = |progress: Progress| {
        if let Some(listener) = &on_progress
            && (pace.is_due() || progress.done == progress.total)
        {
            listener.call1(&JsValue::NULL, &plain(&progress).into()).ok();
        }
    };
    Ok(plain(&compat::train(&table, &settings, &mut report)?))
}

#[wasm_bindgen]
pub fn predict(model: &str, table: &JsTable) -> Result<Vec<f64>> {
    crate::json::parse::<Model>(model, ErrorCode::InvalidModel)?.predict(&table_from_js(table)?)
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct CompareOptions {
    #[serde(default)]
    thresholds: Thresholds,
}

#[wasm_bindgen]
pub fn compare(
    truth: &[f64],
    old: &[f64],
    updated: &[f64],
    json: &str,
    trusted: Option<Vec<f64>>,
) -> Result<Ts<Comparison>> {
    let CompareOptions { thresholds } = options(json)?;
    Ok(plain(&Predictions::new(truth, old, updated, thresholds)?.compare(trusted.as_deref())?))
}

#[wasm_bindgen]
pub fn cases(truth: &[f64], old: &[f64], updated: &[f64], json: &str) -> Result<Vec<u8>> {
    let CompareOptions { thresholds } = options(json)?;
    let predictions = Predictions::new(truth, old, updated, thresholds)?;
    Ok(predictions.cases.into_iter().map(|case| case as u8).collect())
}

//! The steps of a sweep, which the engine spreads over workers.

use js_sys::{Float64Array, Function, Uint32Array};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::boundary::{options, plain};
use super::pace::Pace;
use super::table::{JsTable, table_from_js};
use crate::compat::{Protocol, Runner, Sweep, SweepPlan};
use crate::data::{ClassName, Target};
use crate::error::Result;
use crate::rng;

#[wasm_bindgen(js_name = planSweep)]
pub fn plan_sweep(table: &JsTable, json: &str) -> Result<Ts<SweepPlan>> {
    let settings = options(json)?;
    Ok(plain(&SweepPlan::new(&table_from_js(table)?, settings)?))
}

/// Runs the given repeats in order, and hands over their scores a few at a time.
#[wasm_bindgen(js_name = runRepeats)]
pub fn run_repeats(
    table: &JsTable,
    plan: &str,
    repeats: &[u32],
    #[wasm_bindgen(unchecked_param_type = "(scores: Float64Array[]) => void")] on_scores: &Function,
) -> Result<()> {
    let (table, plan) = (table_from_js(table)?, options(plan)?);
    let runner = Runner::new(&table, &plan)?;
    let (mut pace, mut ready) = (Pace::start(), Vec::new());
    for repeat in repeats {
        ready.push(Float64Array::from(&runner.run(*repeat)?[..]));
        if pace.is_due() || Some(repeat) == repeats.last() {
            on_scores.call1(&JsValue::NULL, &std::mem::take(&mut ready).into()).ok();
        }
    }
    Ok(())
}

#[wasm_bindgen(js_name = summariseSweep)]
pub fn summarise_sweep(plan: &str, scores: &[f64]) -> Result<Ts<Sweep>> {
    Ok(plain(&options::<SweepPlan>(plan)?.summarise(scores)))
}

#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct UpdateSplitOptions {
    label: Option<String>,
    positive: Option<ClassName>,
    old_rows: Option<usize>,
    new_rows: Option<usize>,
    seed: Option<u64>,
    /// Which of the repeats of a sweep with this seed, from 0.
    repeat: u32,
}

#[derive(Serialize, Tsify)]
pub struct UpdateRows {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    old: Uint32Array,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    new: Uint32Array,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    test: Uint32Array,
    label: Target,
    seed: u64,
}

#[wasm_bindgen(js_name = updateRows)]
pub fn update_rows(table: &JsTable, json: &str) -> Result<Ts<UpdateRows>> {
    let UpdateSplitOptions { label, positive, old_rows, new_rows, seed, repeat } = options(json)?;
    let (table, seed) = (table_from_js(table)?, seed.unwrap_or_else(rng::mint_seed));
    let label = Target::resolve(&table, label.as_deref(), positive.as_ref(), None)?;
    let split = Protocol::new(&table, &label, old_rows, new_rows)?.split(seed, repeat)?;
    let [old, new, test] = [split.old, split.new, split.test].map(|rows| rows[..].into());
    Ok(plain(&UpdateRows { old, new, test, label, seed }))
}

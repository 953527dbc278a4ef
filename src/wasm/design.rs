//! Designing a study: simulated players, and rounds from real models.

use std::rc::Rc;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::boundary::{options, parsed};
use super::table::{JsTable, table_from_js};
use crate::error::Result;
use crate::game::{self, CaseStudy, RunRecord, Simulation, Study};

#[wasm_bindgen]
pub fn simulate(study: &str, json: &str) -> Result<Ts<Simulation>> {
    Ok(parsed(&game::simulate(&Rc::new(Study::read(study)?), &options(json)?)?))
}

#[wasm_bindgen(js_name = simulateRecords)]
pub fn simulate_records(study: &str, json: &str) -> Result<Vec<Ts<RunRecord>>> {
    let records = game::simulate_records(&Rc::new(Study::read(study)?), &options(json)?)?;
    Ok(records.iter().map(parsed).collect())
}

#[wasm_bindgen(js_name = studyFromModels)]
pub fn study_from_models(table: &JsTable, json: &str) -> Result<Ts<CaseStudy>> {
    Ok(parsed(&game::study_from_models(&table_from_js(table)?, &options(json)?)?))
}

//! The game's exports. Studies and records arrive as JSON text.

use std::rc::Rc;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::boundary::options;
use crate::error::{ErrorCode, Result};
use crate::game::{self, Action, Feedback, Replay, Run, RunRecord, Study, StudyFile, View};

/// Through `JSON.parse`, because assigning a feature called `__proto__` would lose it.
fn parsed<T: Serialize + Tsify>(value: &T) -> Ts<T> {
    let text = serde_json::to_string(value).expect("results hold only what JSON can");
    Ts::new_unchecked(js_sys::JSON::parse(&text).expect("serde_json writes JSON"))
}

#[wasm_bindgen(js_name = readStudy)]
pub fn read_study(study: &str) -> Result<Ts<StudyFile>> {
    Ok(parsed(Study::read(study)?.file()))
}

#[wasm_bindgen]
pub fn replay(study: &str, record: &str) -> Result<Ts<Replay>> {
    Ok(parsed(&game::replay(Rc::new(Study::read(study)?), &RunRecord::read(record)?)?))
}

/// A run's state. The garbage collector frees it.
#[wasm_bindgen]
pub struct RunState(Run);

#[wasm_bindgen]
impl RunState {
    pub fn start(study: &str, settings: &str) -> Result<RunState> {
        Run::start(Rc::new(Study::read(study)?), options(settings)?).map(Self)
    }

    pub fn resume(study: &str, record: &str) -> Result<RunState> {
        Run::resume(Rc::new(Study::read(study)?), &RunRecord::read(record)?).map(Self)
    }

    pub fn view(&self) -> Ts<View> {
        parsed(&self.0.view())
    }

    pub fn act(&mut self, action: JsValue, time_ms: JsValue) -> Result<Ts<Feedback>> {
        let action = match action.as_string().as_deref() {
            Some("accept") => Action::Accept,
            Some("compute") => Action::Compute,
            _ => return Err(ErrorCode::InvalidAction.at("action", r#"use "accept" or "compute""#)),
        };
        Ok(parsed(&self.0.act(action, time_ms.as_f64().unwrap_or(f64::NAN))?))
    }

    pub fn record(&self) -> Ts<RunRecord> {
        parsed(&self.0.record())
    }
}

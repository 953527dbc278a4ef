//! The game's exports. Studies and records arrive as JSON text.

use std::rc::Rc;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::boundary::{options, parsed};
use crate::error::{ErrorCode, Result};
use crate::tasks::caja::{
    self, Action, Choices, Feedback, Problem, Replay, Run, RunRecord, Study, StudyFile,
    StudyOutline, View,
};

#[wasm_bindgen(js_name = readStudy)]
pub fn read_study(study: &str) -> Result<Ts<StudyFile>> {
    Ok(parsed(Study::read(study)?.file()))
}

#[wasm_bindgen]
pub fn replay(study: &str, record: &str) -> Result<Ts<Replay>> {
    Ok(parsed(&caja::replay(Rc::new(Study::read(study)?), &RunRecord::read(record)?)?))
}

#[wasm_bindgen(js_name = outlineStudy)]
pub fn outline_study(study: &str) -> Result<Ts<StudyOutline>> {
    Ok(parsed(&Study::read(study)?.outline()))
}

#[wasm_bindgen(js_name = studyProblems)]
pub fn study_problems(study: &str) -> Vec<Ts<Problem>> {
    caja::problems(study).iter().map(parsed).collect()
}

#[wasm_bindgen(js_name = recoveryString)]
pub fn recovery_string(record: &str) -> Result<String> {
    Ok(Choices::of(&RunRecord::read(record)?).recovery_string())
}

#[wasm_bindgen(js_name = recoverRecord)]
pub fn recover_record(study: &str, message: &str) -> Result<Ts<RunRecord>> {
    Ok(parsed(&Choices::recover(message)?.record(Rc::new(Study::read(study)?))?))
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

    /// A quiz gives no feedback.
    pub fn answer(&mut self, answer: JsValue, time_ms: JsValue) -> Result<()> {
        let action = match answer.as_string().as_deref() {
            Some("positive") => Action::Positive,
            Some("negative") => Action::Negative,
            Some("next") => Action::Next,
            _ => {
                return Err(ErrorCode::InvalidAction
                    .at("answer", r#"use "positive", "negative" or "next""#));
            }
        };
        self.0.act(action, time_ms.as_f64().unwrap_or(f64::NAN)).map(drop)
    }

    pub fn record(&self) -> Ts<RunRecord> {
        parsed(&self.0.record())
    }
}

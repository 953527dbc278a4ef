//! How values, errors and panics cross to JavaScript.

use js_sys::Reflect;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::error::{Error, ErrorCode, Result};
use crate::json::to_json;

#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}

/// Options arrive as JSON, because serde-wasm-bindgen would pass over a misspelt field.
pub fn options<T: DeserializeOwned>(json: &str) -> Result<T> {
    crate::json::parse(json, ErrorCode::InvalidOption)
}

/// Plain data for JavaScript: maps become objects, and `None` becomes `null`.
#[cfg(feature = "tables")]
pub fn plain<T: Serialize + Tsify>(value: &T) -> Ts<T> {
    Ts::new_unchecked(to_js(value))
}

pub fn parsed<T: Serialize + Tsify>(value: &T) -> Ts<T> {
    Ts::new_unchecked(from_json(&to_json(value)))
}

/// Through `JSON.parse`, because assigning a feature called `__proto__` would lose it.
pub fn from_json(json: &RawValue) -> JsValue {
    js_sys::JSON::parse(json.get()).expect("serde_json writes JSON")
}

/// Undefined if `owner` is not an object.
#[cfg(feature = "tables")]
pub fn field(owner: &JsValue, key: &str) -> JsValue {
    // `Reflect.get` would throw, which is slow.
    let found = owner.is_object().then(|| Reflect::get(owner, &key.into()));
    found.and_then(|found| found.ok()).unwrap_or_default()
}

fn to_js(value: &impl Serialize) -> JsValue {
    value
        .serialize(&serde_wasm_bindgen::Serializer::json_compatible())
        .expect("results hold only what JSON can")
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.to_string());
        // The game asks no questions, and its file is smaller without their code.
        let has_choices = cfg!(feature = "tables") && !error.choices.is_empty();
        let choices = has_choices.then(|| ("choices", to_js(&error.choices)));
        let always = [
            ("code", to_js(&error.code)),
            ("field", error.field.into()),
            ("problem", error.problem.into()),
        ];
        for (key, value) in always.into_iter().chain(choices) {
            Reflect::set(&thrown, &key.into(), &value).expect("a new error is not frozen");
        }
        thrown.into()
    }
}

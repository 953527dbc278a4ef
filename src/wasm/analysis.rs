//! From collected files to results. Checked records cross as bytes, which JavaScript never parses.

use std::rc::Rc;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::boundary::{field, options, parsed};
use super::inbox::{Bytes, sent, take};
use crate::analysis::{self, BonusList, Entry, Results};
use crate::error::{ErrorCode, Result};
use crate::tasks::caja::{Study, StudyFile};

fn read(study: &str) -> Result<Rc<Study>> {
    Study::read(study).map(Rc::new)
}

#[wasm_bindgen(js_name = findStudy)]
pub fn find_study(bytes: &Bytes) -> Result<Ts<StudyFile>> {
    Ok(parsed(&analysis::find_study(&sent(bytes))?))
}

/// Each file is its bytes, or the reason why it could not be loaded.
#[wasm_bindgen(js_name = readRecords)]
pub fn read_records(
    study: &str,
    names: Vec<String>,
    #[wasm_bindgen(unchecked_param_type = "{ bytes?: Uint8Array; reason?: string }[]")] files: Vec<
        JsValue,
    >,
) -> Result<Vec<u8>> {
    let (study, mut lines) = (read(study)?, Vec::new());
    for (name, file) in names.iter().zip(files) {
        let mut found = |entry: Entry| entry.write(&mut lines);
        match take(&field(&file, "bytes")) {
            Some(bytes) => analysis::read_file(&study, name, &bytes, &mut found),
            None => {
                let reason = field(&file, "reason").as_string().unwrap_or_default();
                found(Entry::refused(name, ErrorCode::InvalidFile.because(reason)));
            }
        }
    }
    Ok(lines)
}

#[wasm_bindgen]
pub fn analyse(study: &str, lines: &Bytes, json: &str) -> Result<Ts<Results>> {
    Ok(parsed(&analysis::analyse(&read(study)?, Entry::read_all(&sent(lines))?, &options(json)?)?))
}

#[wasm_bindgen(js_name = dataSet)]
pub fn data_set(study: &str, lines: &Bytes, json: &str) -> Result<Vec<u8>> {
    analysis::data_set(&read(study)?, Entry::read_all(&sent(lines))?, &options(json)?)
}

#[wasm_bindgen(js_name = bonusList)]
pub fn bonus_list(study: &str, lines: &Bytes, json: &str) -> Result<Ts<BonusList>> {
    Ok(parsed(&analysis::bonus_list(
        &read(study)?,
        Entry::read_all(&sent(lines))?,
        &options(json)?,
    )?))
}

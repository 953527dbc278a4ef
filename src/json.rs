//! Reads options and stored files so that a misspelt or mistyped field is named, not defaulted.

use serde::de::{DeserializeOwned, IgnoredAny};

use crate::error::{ErrorCode, Result};

pub fn parse<T: DeserializeOwned>(text: &str, code: ErrorCode) -> Result<T> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
        let cause = error.inner();
        // serde_json takes a null or a number in place of a choice's name for bad syntax.
        if !cause.is_data() && serde_json::from_str::<IgnoredAny>(text).is_ok() {
            return code.at(
                error.path().to_string(),
                "this cannot take such a value; see the docs for its choices",
            );
        }
        if !cause.is_data() {
            return code.because(format!("This is not valid JSON: {cause}."));
        }
        // The path says where; a line and column would point into text that the user never saw.
        let text = cause.to_string();
        let problem = text.rsplit_once(" at line ").map_or(&*text, |(start, _)| start);
        let problem = &in_plain_words(problem);
        match error.path().iter().next() {
            Some(_) => code.at(error.path().to_string(), problem),
            None => code.because(problem),
        }
    })?;
    reader.end().map_err(|cause| code.because(format!("This is not valid JSON: {cause}.")))?;
    Ok(value)
}

/// Names the type that was expected as its user would.
fn in_plain_words(problem: &str) -> String {
    match problem.rsplit_once(", expected ") {
        Some((found, "u32" | "u64" | "usize")) => {
            format!("{found}, expected a whole number of 0 or more")
        }
        Some((found, "f64" | "f32")) => format!("{found}, expected a number"),
        _ => problem.into(),
    }
}

//! Keeps text from running as a formula when a spreadsheet opens it.

use std::borrow::Cow;

/// Puts a `'` before text that starts as a formula does, unless it is a number.
pub fn escape_formula(text: &str) -> Cow<'_, str> {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    match is_formula && !text.parse().is_ok_and(f64::is_finite) {
        true => format!("'{text}").into(),
        false => text.into(),
    }
}

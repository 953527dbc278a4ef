//! From a file's bytes to text that a CSV parser reads rightly.

use std::borrow::Cow;

use crate::data::limits::check_file_size;
use crate::error::{ErrorCode, Result};

const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    check_file_size(bytes.len() as u64)?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let bad_character =
        if is_malformed { text.find('\u{fffd}') } else { memchr::memchr(0, text.as_bytes()) };
    if let Some(at) = bad_character {
        return Err(ErrorCode::InvalidFile.because(format!(
            "Line {} is not UTF-8 or UTF-16 text. If this is a workbook, or text in another \
             encoding, open it in a spreadsheet and save it as \"CSV UTF-8\".",
            line_at(&text, at)
        )));
    }
    let mut start = text.chars().filter(|symbol| !symbol.is_whitespace());
    if let (Some('{' | '['), Some('"' | '{' | '[')) | (Some('<'), Some('!' | '?')) =
        (start.next(), start.next())
    {
        return Err(ErrorCode::InvalidFile
            .because("This is JSON, XML or a web page, not a table. Save the data as CSV."));
    }
    Ok(text)
}

/// The line, from 1, of the first character at or after `offset` that does not end a line.
pub fn line_at(text: &str, offset: usize) -> usize {
    let end = text.len() - text[offset..].trim_start_matches(LINE_ENDS).len();
    line_count(&text[..end])
}

pub fn line_count(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_last_of_break = |&at: &usize| !bytes[at..].starts_with(b"\r\n");
    1 + memchr::memchr2_iter(b'\n', b'\r', bytes).filter(is_last_of_break).count()
}

/// Removes the spaces before each opening quote, which would make the parser overlook it, and
/// refuses a quote that is left open, which would silently swallow the rows after it.
pub fn mend_quotes(text: &str, delimiter: u8) -> Result<Cow<'_, str>> {
    let cell_ends = [char::from(delimiter), '\n', '\r'];
    let mut quotes = memchr::memchr_iter(b'"', text.as_bytes()).peekable();
    let (mut mended, mut copied) = (String::new(), 0);
    while let Some(open) = quotes.next() {
        let before = text[..open].trim_end_matches(' ');
        if !before.is_empty() && !before.ends_with(cell_ends) {
            continue;
        }
        let close = loop {
            match quotes.next() {
                Some(at) if quotes.next_if_eq(&(at + 1)).is_some() => {}
                close => break close,
            }
        };
        let is_sound = |close: usize| {
            let after = text[close + 1..].trim_start_matches(' ');
            after.is_empty()
                || after.starts_with(cell_ends)
                || !text[open..close].contains(LINE_ENDS)
        };
        if !close.is_some_and(is_sound) {
            return Err(ErrorCode::InvalidFile.because(format!(
                "Line {} opens a quote that is not closed. Close it or remove it.",
                line_at(text, open)
            )));
        }
        if before.len() < open {
            mended.push_str(&text[copied..before.len()]);
            copied = open;
        }
    }
    Ok(if copied == 0 { text.into() } else { (mended + &text[copied..]).into() })
}

//! Walks the rows of data, and leaves out the lines among them that are not.

use super::layout::Layout;
use super::records::{Record, Records};
use super::text::{line_at, line_count};
use crate::data::limits::check_shape;
use crate::data::spelling::is_one_of;
use crate::data::wording::{count, quote};
use crate::error::{Error, ErrorCode, Result};

pub struct Body<'a> {
    text: &'a str,
    layout: &'a Layout,
    /// No fewer than there are, so that a column is allocated once.
    pub most_rows: usize,
}

/// What a walk found.
#[derive(Default)]
pub struct Rows {
    /// Where each row starts in the text.
    pub offsets: Vec<u32>,
    pub notes: Vec<String>,
}

impl<'a> Body<'a> {
    /// Refuses a file that is past a limit, before anything is stored.
    pub fn new(text: &'a str, layout: &'a Layout) -> Result<Self> {
        let mut body = Body { text, layout, most_rows: line_count(text) };
        // Lines may be blank or lie inside quotes, so a count that seems too high is redone.
        if check_shape(body.most_rows, layout.width).is_err()
            || body.most_rows * layout.width > 2 * text.len()
        {
            let mut records = body.records();
            body.most_rows = 0;
            while let Some((_, record)) = records.advance() {
                body.most_rows += usize::from(body.fits(record));
                check_shape(body.most_rows, layout.width)?;
            }
        }
        Ok(body)
    }

    pub fn walk(&self, mut visit: impl FnMut(Record)) -> Result<Rows> {
        let mut rows = Rows::default();
        let (mut repeated_headers, mut totals) = (0, 0);
        let mut records = self.records();
        while let Some((offset, record)) = records.advance() {
            if self.is_header(record) {
                repeated_headers += 1;
                continue;
            }
            let first = record.cells().next().unwrap_or_default();
            if is_one_of(first, &["total", "totals", "total:", "grand total"]) {
                totals += 1;
                // Anywhere but once at the very end, it is a category like any other.
                if totals == 1 && self.is_last(offset) {
                    let line = line_at(self.text, offset);
                    rows.notes.push(format!("Skipped line {line}, which is a row of totals."));
                    continue;
                }
            }
            if !self.fits(record) {
                return Err(self.wrong_length(offset, record));
            }
            rows.offsets.push(offset as u32);
            visit(record);
        }
        if repeated_headers > 0 {
            rows.notes
                .push(format!("Skipped {} of the header.", count(repeated_headers, "repeat")));
        }
        Ok(rows)
    }

    fn records(&self) -> Records<'a> {
        let mut records = Records::new(self.text, self.layout.delimiter);
        for _ in 0..self.layout.titles.len() + usize::from(self.layout.header.is_some()) {
            records.advance();
        }
        records
    }

    /// A header such as `0,1,2` may also be a row of data, so only one with letters counts.
    fn is_header(&self, record: Record) -> bool {
        self.layout.header.as_ref().is_some_and(|names| record.cells().eq(names))
            && record.cells().any(|cell| cell.contains(char::is_alphabetic))
    }

    fn is_last(&self, offset: usize) -> bool {
        let mut rest = Records::new(&self.text[offset..], self.layout.delimiter);
        rest.advance();
        rest.advance().is_none()
    }

    fn fits(&self, record: Record) -> bool {
        let &Layout { width, usual_length, .. } = self.layout;
        let is_padded = || usual_length > width && record.cells().skip(width).all(str::is_empty);
        record.cell_count() == width || record.cell_count() == usual_length && is_padded()
    }

    fn wrong_length(&self, offset: usize, record: Record) -> Error {
        let delimiter = quote(&char::from(self.layout.delimiter).to_string());
        let fix = if record.cell_count() > self.layout.width {
            format!("Name every column, and put quotes around any cell that holds {delimiter}")
        } else {
            "Complete the line or remove it".to_owned()
        };
        ErrorCode::InvalidFile.because(format!(
            "Line {}, which starts with {}, has {} but the table has {}. {fix}.",
            line_at(self.text, offset),
            quote(record.cells().next().unwrap_or_default()),
            count(record.cell_count(), "cell"),
            count(self.layout.width, "column")
        ))
    }
}

//! Splits text into records of cells.

use csv::{Reader, ReaderBuilder, StringRecord};

pub struct Records<'a> {
    reader: Reader<&'a [u8]>,
    record: StringRecord,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, delimiter: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        Records { reader: builder.from_reader(text.as_bytes()), record: StringRecord::new() }
    }

    /// The next record that holds anything, and its offset in the text.
    pub fn advance(&mut self) -> Option<(usize, &StringRecord)> {
        loop {
            let offset = self.reader.position().byte() as usize;
            let found = self.reader.read_record(&mut self.record);
            if !found.expect("text that is split at ASCII characters stays valid") {
                return None;
            }
            if !self.record.as_slice().trim_start().is_empty() {
                return Some((offset, &self.record));
            }
        }
    }
}

/// The cells of a record, without the spaces around them.
pub fn cells(record: &StringRecord) -> impl Iterator<Item = &str> {
    record.iter().map(trimmed)
}

#[inline]
pub fn trimmed(cell: &str) -> &str {
    match cell.as_bytes() {
        // Most cells have none, and this check is far cheaper than decoding their ends.
        [b'!'..=b'~', .., b'!'..=b'~'] | [b'!'..=b'~'] => cell,
        _ => cell.trim(),
    }
}

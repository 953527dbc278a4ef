//! Gathers a column of text as levels and codes.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::numbers::{MOST_CODES, MOST_STRAY_WORDS, Sighting};
use crate::data::spelling::{DecimalMark, is_missing, is_missing_number, parse_number};
use crate::data::table::{MISSING_CODE, Values};

pub struct WordDraft {
    levels: IndexSet<String, FxBuildHasher>,
    codes: Vec<u32>,
}

impl WordDraft {
    pub fn new(rows: usize) -> Self {
        WordDraft { levels: IndexSet::default(), codes: Vec::with_capacity(rows) }
    }

    pub fn push(&mut self, cell: &str) {
        let known = self.levels.get_index_of(cell);
        let code = known.unwrap_or_else(|| self.levels.insert_full(cell.to_owned()).0);
        self.codes.push(code as u32);
    }

    /// The first word, if a few words only opened a column that goes on as a measurement.
    pub fn stray_among_numbers(&self, extra_missing: &[String]) -> Option<Sighting> {
        let is_word = |level: &String| {
            parse_number(level, DecimalMark::Point).is_none()
                && !is_missing_number(level)
                && !extra_missing.contains(level)
        };
        let words = self.levels.iter().enumerate().filter(|(_, level)| is_word(level));
        let words: Vec<_> = words.take(MOST_STRAY_WORDS + 1).collect();
        if words.len() > MOST_STRAY_WORDS || self.levels.len() - words.len() <= MOST_CODES {
            return None;
        }
        let &(level, cell) = words.first()?;
        let row = self.codes.iter().position(|&code| code as usize == level)?;
        Some(Sighting { row, cell: cell.clone() })
    }

    /// The values, and the words that were read as missing.
    pub fn finish(self, extra_missing: &[String]) -> (Values, Vec<String>) {
        let WordDraft { levels: spellings, mut codes } = self;
        let is_gap = |level: &String| is_missing(level) || extra_missing.contains(level);
        // Beside "EU" or "APAC", "NA" is a place. Beside "YES" and "NO" it is not.
        let is_initials = |level: &String| {
            matches!(level.len(), 2..=5)
                && level.bytes().all(|byte| byte.is_ascii_uppercase())
                && !["YES", "TRUE", "FALSE"].contains(&&**level)
        };
        let mut others = spellings.iter().filter(|level| !is_gap(level)).peekable();
        let keeps_na = others.peek().is_some() && others.all(is_initials);

        let (mut levels, mut gaps) = (Vec::new(), Vec::new());
        let code_of = |level: String| {
            if !is_gap(&level) || keeps_na && level == "NA" && !extra_missing.contains(&level) {
                levels.push(level);
                return levels.len() as u32 - 1;
            }
            gaps.extend((!level.is_empty()).then_some(level));
            MISSING_CODE
        };
        let new_codes: Vec<u32> = spellings.into_iter().map(code_of).collect();
        for code in &mut codes {
            *code = new_codes[*code as usize];
        }
        (Values::Text { levels, codes }, gaps)
    }
}

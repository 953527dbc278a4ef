//! Finds the records in JSON: one, a list of them, or one on each line.
//!
//! After damage it looks for the next record, so that a bad byte costs only the one that holds it.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::study::RunRecord;

pub enum Piece<'a> {
    /// With its text.
    Record(Box<RunRecord>, &'a str),
    /// Sound JSON that does not have a record's shape.
    Other(&'a str),
    Damaged,
}

pub struct Pieces<'a> {
    rest: &'a str,
    /// Set from damage to the next record. The objects in between are the damaged one's parts.
    is_lost: bool,
}

pub fn pieces(text: &str) -> Pieces<'_> {
    Pieces { rest: text, is_lost: false }
}

/// Whose record this is meant to be.
pub fn participant_in(json: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct Named {
        participant: String,
    }
    serde_json::from_str::<Named>(json).ok().map(|named| named.participant)
}

impl<'a> Iterator for Pieces<'a> {
    type Item = Piece<'a>;

    fn next(&mut self) -> Option<Piece<'a>> {
        loop {
            self.rest = self.rest.trim_start_matches([' ', '\t', '\r', '\n', ',', '[', ']']);
            let piece = match self.rest.bytes().next()? {
                b'{' => self.object(),
                _ => self.skip(0),
            };
            let is_fragment = match piece {
                Piece::Record(..) => false,
                Piece::Other(json) => self.is_lost && participant_in(json).is_none(),
                Piece::Damaged => self.is_lost,
            };
            if !is_fragment {
                self.is_lost = matches!(piece, Piece::Damaged);
                return Some(piece);
            }
        }
    }
}

impl<'a> Pieces<'a> {
    fn object(&mut self) -> Piece<'a> {
        if let Ok((record, json)) = self.take() {
            return Piece::Record(record, json);
        }
        match self.take::<IgnoredAny>() {
            Ok((_, json)) => Piece::Other(json),
            Err(error) => {
                let lines = self.rest.split_inclusive('\n').take(error.line().saturating_sub(1));
                let read =
                    (lines.map(str::len).sum::<usize>() + error.column()).min(self.rest.len());
                // A string that lost its quote runs on into the next record, just past its brace.
                let brace =
                    memchr::memrchr(b'{', &self.rest.as_bytes()[..read]).filter(|&at| at > 0);
                self.skip(brace.unwrap_or(read.max(1)))
            }
        }
    }

    fn take<T: Deserialize<'a>>(&mut self) -> serde_json::Result<(T, &'a str)> {
        let mut values = serde_json::Deserializer::from_str(self.rest).into_iter();
        let value = values.next().expect("the text starts with a brace")?;
        let (json, rest) = self.rest.split_at(values.byte_offset());
        self.rest = rest;
        Ok((value, json))
    }

    /// Goes on to the first object that starts at this byte or later.
    fn skip(&mut self, from: usize) -> Piece<'a> {
        let later = self.rest.as_bytes().get(from..).unwrap_or_default();
        self.rest = memchr::memchr(b'{', later).map_or("", |at| &self.rest[from + at..]);
        Piece::Damaged
    }
}

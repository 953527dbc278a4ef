//! Pairs the rows of two tables by their ids.

use rustc_hash::FxHashMap;

use super::wording::{count, list, quote};
use super::{Column, MISSING_CODE};
use crate::error::{ErrorCode, Result};

/// In place of a row, for an id that several have.
const REPEATED: u32 = u32::MAX - 1;
const NOWHERE: u32 = u32::MAX;
/// Ids name people, and notes end up in reports, so only a few are quoted.
const MOST_EXAMPLES: usize = 3;

pub struct Pairing {
    /// The rows of each table that go together, in the first table's order.
    pub rows: [Vec<u32>; 2],
    /// What was left out.
    pub notes: Vec<String>,
}

/// An id that is repeated in either table is left out, since its pairs are anyone's guess.
pub fn pair_by_id(ids: [&Column; 2], names: [&str; 2]) -> Result<Pairing> {
    let texts = ids.map(|column| column.values.as_text());
    let [first, second] = [0, 1].map(|side| {
        let (levels, codes) = &texts[side];
        let mut rows = vec![NOWHERE; levels.len()];
        for (row, &code) in (0..).zip(codes.iter()).filter(|&(_, &code)| code != MISSING_CODE) {
            let known = &mut rows[code as usize];
            *known = if *known == NOWHERE { row } else { REPEATED };
        }
        let ids = levels.iter().map(String::as_str).zip(rows);
        Vec::from_iter(ids.filter(|&(_, row)| row != NOWHERE))
    });

    let mut unclaimed: FxHashMap<&str, u32> = second.iter().copied().collect();
    let (mut pairs, mut alone, mut repeated) = (Vec::new(), [Vec::new(), Vec::new()], Vec::new());
    for &(id, row) in &first {
        match unclaimed.remove(id) {
            None => alone[0].push(id),
            Some(other) if row == REPEATED || other == REPEATED => repeated.push(id),
            Some(other) => pairs.push((row, other)),
        }
    }
    if !unclaimed.is_empty() {
        alone[1].extend(second.iter().map(|&(id, _)| id).filter(|id| unclaimed.contains_key(id)));
    }

    let examples = |ids: &[&str]| list(ids.iter().copied().take(MOST_EXAMPLES));
    if pairs.is_empty() {
        let problem = match repeated.is_empty() {
            true => format!(
                "no id is in both files. The {} has {}, and the {} has {}.",
                names[0],
                examples(&alone[0]),
                names[1],
                examples(&alone[1])
            ),
            false => format!("every id in {} is repeated.", quote(&ids[0].name)),
        };
        return Err(ErrorCode::InvalidTable.at("id", problem));
    }
    let mut notes = Vec::new();
    let mut left_out = |ids: &[&str], why: &str| {
        let lead = if ids.len() > MOST_EXAMPLES { ", such as" } else { ":" };
        let note = format!("Left out {} {why}{lead} {}.", count(ids.len(), "id"), examples(ids));
        notes.extend((!ids.is_empty()).then_some(note));
    };
    left_out(&alone[0], &format!("that only the {} has", names[0]));
    left_out(&alone[1], &format!("that only the {} has", names[1]));
    left_out(&repeated, "repeated within a file");
    for (column, name) in ids.iter().zip(names) {
        let missing = column.values.missing_count();
        let note = format!("Left out {} of the {name} with no id.", count(missing, "row"));
        notes.extend((missing > 0).then_some(note));
    }
    pairs.sort_unstable();
    Ok(Pairing { rows: <(Vec<_>, Vec<_>)>::from_iter(pairs).into(), notes })
}

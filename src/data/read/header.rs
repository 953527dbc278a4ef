//! Whether the first row names the columns, and what each column is called.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::Row;
use crate::data::spelling::{DecimalMark, is_missing_number, parse_number};
use crate::data::wording::list;

/// What a column's first cell suggests, beside the cells below it.
#[derive(PartialEq)]
enum Sign {
    WordAboveNumbers,
    NumberAboveNumbers,
    /// It is none of the few categories that fill the column.
    Outsider,
    Recurs,
    Nothing,
}

pub fn is_header(first: &Row, rest: &[Row]) -> bool {
    // Joined files repeat their header, and that must not make it look like data.
    let rest: Vec<&Row> = rest.iter().filter(|&row| row != first).collect();
    if rest.is_empty() {
        return !first.iter().any(|cell| is_number(cell));
    }
    let sign_at = |(at, cell): (usize, &String)| {
        let below = rest.iter().filter_map(|row| row.get(at)).map(String::as_str);
        sign(cell, &below.filter(|cell| !is_missing_number(cell)).collect::<Vec<_>>())
    };
    let signs: Vec<Sign> = first.iter().enumerate().map(sign_at).collect();
    let count = |wanted: Sign| signs.iter().filter(|&sign| *sign == wanted).count();
    if count(Sign::WordAboveNumbers) > 0 && count(Sign::Recurs) <= count(Sign::WordAboveNumbers) {
        return true;
    }
    is_numbering(first)
        || count(Sign::Outsider) > count(Sign::Recurs)
        || count(Sign::NumberAboveNumbers) == 0 && count(Sign::Recurs) * 2 < first.len()
}

fn sign(first: &str, below: &[&str]) -> Sign {
    let numbers = below.iter().filter(|cell| is_number(cell)).count();
    if is_missing_number(first) || below.is_empty() {
        Sign::Nothing
    } else if numbers * 2 > below.len() {
        if is_number(first) { Sign::NumberAboveNumbers } else { Sign::WordAboveNumbers }
    } else if below.contains(&first) {
        Sign::Recurs
    } else if BTreeSet::from_iter(below).len() * 10 <= below.len() {
        Sign::Outsider
    } else {
        Sign::Nothing
    }
}

fn is_number(cell: &str) -> bool {
    let number = parse_number(cell, DecimalMark::Point);
    number.is_some_and(|number| !number.unit.starts_with(char::is_alphabetic))
}

/// pandas calls unnamed columns 0, 1, 2 and so on, and the label is often added by name.
fn is_numbering(row: &Row) -> bool {
    let names = row.iter().skip_while(|name| name.is_empty());
    let numbered = names.clone().zip(0..).take_while(|(name, at)| **name == at.to_string()).count();
    numbered >= 3 && !names.skip(numbered).any(|name| is_number(name))
}

/// What a column without a name is called.
pub fn placeholder(position: usize) -> String {
    format!("column {}", position + 1)
}

/// A distinct name for each column.
pub fn column_names(header: Option<&Row>, width: usize, notes: &mut Vec<String>) -> Vec<String> {
    let name_at = |at: usize| match header.and_then(|names| names.get(at)) {
        Some(name) if !name.is_empty() => name.clone(),
        _ => placeholder(at),
    };
    let mut names: Vec<String> = (0..width).map(name_at).collect();
    let given = BTreeSet::from_iter(names.clone());
    let mut copies = BTreeMap::<String, usize>::new();
    let mut renamed = Vec::new();
    for name in &mut names {
        let copy = copies.entry(name.clone()).or_default();
        *copy += 1;
        if *copy > 1 {
            while given.contains(&format!("{name} ({copy})")) {
                *copy += 1;
            }
            *name = format!("{name} ({copy})");
            renamed.push(name.as_str());
        }
    }
    if !renamed.is_empty() {
        notes.push(format!("Repeated column names were changed to {}.", list(renamed)));
    }
    names
}

//! Reads the two lists that settle pay: an earlier bonus list, and the recruiter's export.
//!
//! Both are strict, because the wrong file, read as an empty list, would have everyone paid again.

use serde::Serialize;
use serde_json::json;
use tsify::Tsify;

use super::bonus::{Payment, is_plain};
use crate::data::name::Name;
use crate::error::{Choice, Error, ErrorCode, Result};
use crate::study::Money;

const MAX_BYTES: usize = 20 << 20;
const MAX_TITLE_ROWS: usize = 10;
/// What Prolific, MTurk and SONA call the id, and what people type above one.
const ID_NAMES: [&str; 8] = [
    "participantid",
    "prolificpid",
    "prolificid",
    "workerid",
    "surveycode",
    "surveyid",
    "participant",
    "id",
];

/// In the languages that ship.
const AMOUNT_NAMES: &str = "amount bonus paid payment betrag bezahlt zahlung montant prime payé \
                            importe monto pago pagado bonificación 金额 奖金";

/// A line's number, and its cells.
type Row = (u64, Vec<String>);

/// Every cell stays text, so an id keeps its leading zeros.
fn rows(bytes: &[u8], what: &str) -> Result<Vec<Row>> {
    let refusal = |why: &str| ErrorCode::InvalidFile.because(format!("This is not {what}: {why}."));
    if bytes.len() > MAX_BYTES {
        return Err(refusal(&format!("it is over {} MiB", MAX_BYTES >> 20)));
    }
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') || text.trim_start().starts_with(['{', '[', '<']) {
        return Err(refusal("it is not CSV; save it as CSV"));
    }
    // A comma may also be a decimal mark, so it comes last.
    let first_line = text.lines().find(|line| line.contains(['\t', ';', ','])).unwrap_or_default();
    let delimiter = [b'\t', b';'].into_iter().find(|&byte| first_line.contains(char::from(byte)));
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter.unwrap_or(b','))
        .from_reader(text.as_bytes());
    let mut rows = Vec::new();
    for record in reader.records() {
        let record = record.map_err(|cause| refusal(&cause.to_string()))?;
        let mut cells = Vec::from_iter(record.iter().map(|cell| cell.trim().to_owned()));
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        // Excel takes a first line such as `sep=;` to name the delimiter.
        if cells.first().is_some_and(|first| first != "sep=") {
            rows.push((record.position().map_or(0, csv::Position::line), cells));
        }
    }
    if rows.is_empty() { Err(refusal("it is empty")) } else { Ok(rows) }
}

/// A bonus list as we write it, or as a spreadsheet saves it.
pub fn read_payments(bytes: &[u8], money: &Money) -> Result<Vec<Payment>> {
    let rows = rows(bytes, "a bonus list")?;
    let is_header = matches!(&rows[0].1[..], [_, title] if names_an_amount(title, money));
    let payment = |(line, cells): &Row| {
        let amount = match &cells[..] {
            [id, amount] if is_plain(id) => minor_units(amount, money),
            _ => None,
        };
        let refusal = || {
            let Money { currency, decimals } = money;
            let remedy = match () {
                _ if cells.concat().contains(char::REPLACEMENT_CHARACTER) => {
                    " Save it as CSV UTF-8."
                }
                _ if *line == rows[0].0 => " If it is a header, call the second column Amount.",
                _ => "",
            };
            ErrorCode::InvalidFile.because(format!(
                "This is not a bonus list: line {line} is not an id and an amount of {currency} \
                 with up to {decimals} decimals.{remedy}"
            ))
        };
        Ok(Payment { participant: cells[0].clone(), amount: amount.ok_or_else(refusal)? })
    };
    rows[usize::from(is_header && rows.len() > 1)..].iter().map(payment).collect()
}

/// Under any other title, such as `score`, numbers must not pass for payments; nor points for money.
fn names_an_amount(title: &str, money: &Money) -> bool {
    let name = Name::of(title);
    name.has(&[AMOUNT_NAMES, &money.currency.to_lowercase()])
}

/// `1.32`, `1,32`, `$1.32` or `1,32 EUR`. With more decimals than the currency has, it is refused:
/// `1,320` may be a thousand times more.
fn minor_units(cell: &str, money: &Money) -> Option<f64> {
    let is_sign = |symbol: char| symbol.is_whitespace() || "$€£¥￥₹₩".contains(symbol);
    let number = cell
        .trim_start_matches(&money.currency)
        .trim_end_matches(&money.currency)
        .trim_matches(is_sign);
    let (whole, fraction) = number.split_once(['.', ',']).unwrap_or((number, ""));
    let decimals = money.decimals as usize;
    let digits = format!("{whole}{fraction:0<decimals$}");
    let is_sound = !number.is_empty()
        && fraction.len() <= decimals
        && digits.bytes().all(|byte| byte.is_ascii_digit());
    digits.parse::<u32>().ok().filter(|_| is_sound).map(f64::from)
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Recruited {
    /// `null` for a bare list of ids.
    pub column: Option<String>,
    pub ids: Vec<String>,
}

pub fn read_recruited(bytes: &[u8], column: Option<&str>) -> Result<Recruited> {
    let rows = rows(bytes, "a recruiter's export")?;
    let position_in = |names: &[String]| {
        let named = |id: &str| names.iter().position(|name| Name::of(name).0.concat() == id);
        match column {
            Some(column) => names.iter().position(|name| name == column),
            None => ID_NAMES.into_iter().find_map(named),
        }
    };
    // A title may stand above the header.
    let header = rows.iter().take(MAX_TITLE_ROWS + 1).position(|row| position_in(&row.1).is_some());
    let rows = &rows[header.unwrap_or(0)..];
    let (names, position) = (&rows[0].1, position_in(&rows[0].1));
    let is_bare = || {
        column.is_none() && rows.iter().all(|(_, cells)| matches!(&cells[..], [id] if is_plain(id)))
    };
    let (column, position, rows) = match position {
        Some(position) => (Some(names[position].clone()), position, &rows[1..]),
        None if is_bare() => (None, 0, rows),
        None => {
            let choices = names.iter().map(|name| Choice::new(name, json!({ "column": name })));
            let question = "which column holds the participants' ids?";
            return Err(Error::question("column", question, choices.collect()));
        }
    };
    let ids = rows.iter().filter_map(|(_, cells)| cells.get(position)).filter(|id| !id.is_empty());
    Ok(Recruited { column, ids: ids.cloned().collect() })
}

//! Reads CSV and TSV files as people save them.
//!
//! The first records give the layout. One pass then gathers every column, and a second
//! gathers again only those that the whole file showed to be something else.

mod body;
mod classify;
mod draft;
mod header;
mod layout;
mod notes;
mod numbers;
mod records;
mod review;
mod text;
mod words;

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use tsify::Tsify;

use self::body::Body;
pub use self::classify::is_id_name;
use self::draft::{Draft, Plan, gather};
use self::layout::Layout;
use self::notes::Remarks;
use self::review::Review;
use super::spelling::DecimalMark;
use super::table::{Column, ColumnKind, Table, Values, no_such_column};
use crate::error::{ErrorCode, Result};

/// Each option overrides what the reader would decide.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct ReadOptions {
    /// One character. Commas, semicolons, tabs and bars are found without it.
    pub delimiter: Option<char>,
    pub decimal: Option<DecimalMark>,
    /// Whether the first row names the columns.
    pub header: Option<bool>,
    /// More spellings of a missing value, such as `"unknown"` or `"-999"`.
    pub missing: Vec<String>,
    /// By column name.
    #[tsify(type = "Record<string, ColumnKind>")]
    pub kinds: BTreeMap<String, ColumnKind>,
    /// Reads only these columns. They keep the file's order.
    pub columns: Option<Vec<String>>,
}

pub fn read_table(bytes: &[u8], options: &ReadOptions) -> Result<Table> {
    let text = text::decode(bytes)?;
    let layout = Layout::of(&text, options)?;
    let text = text::mend_quotes(&text, layout.delimiter)?;
    let mut notes = notes::layout_notes(&layout);
    let names = header::column_names(layout.header.as_ref(), layout.width, &mut notes);
    let plans = first_plans(&names, &layout, options)?;

    let body = Body::new(&text, &layout)?;
    let mut drafts: Vec<Option<Draft>> = names.iter().map(|_| None).collect();
    let rows = gather(&body, &plans, &mut drafts, &options.missing)?;
    if rows.offsets.is_empty() {
        return Err(ErrorCode::InvalidFile.because(
            "The file has a header and no rows. Give the table's text, not its name or address.",
        ));
    }

    let numbers = drafts.iter().filter_map(|draft| match draft {
        Some(Draft::Numbers(numbers)) => Some(&**numbers),
        _ => None,
    });
    let review = Review {
        text: &text,
        row_offsets: &rows.offsets,
        delimiter: layout.delimiter,
        options,
        shared_mark: review::shared_mark(numbers),
    };
    let judge = |(name, draft): (&String, &Option<Draft>)| {
        draft.as_ref().map_or(Ok(None), |draft| review.judge(name, draft))
    };
    let plans: Vec<_> = names.iter().zip(&drafts).map(judge).collect::<Result<_>>()?;
    if plans.iter().any(Option::is_some) {
        gather(&body, &plans, &mut drafts, &options.missing)?;
    }

    notes.extend(rows.notes);
    let columns = finish(names, drafts, &layout, options, &mut notes)?;
    if columns.is_empty() {
        return Err(ErrorCode::InvalidFile.because("The file has no column to read."));
    }
    Ok(Table { row_count: rows.offsets.len(), columns, notes, origin: None })
}

/// No plan for a column that is not wanted.
fn first_plans(
    names: &[String],
    layout: &Layout,
    options: &ReadOptions,
) -> Result<Vec<Option<Plan>>> {
    let known = BTreeSet::from_iter(names);
    let wanted = options.columns.as_ref().map(BTreeSet::from_iter);
    let mut named = options.kinds.keys().chain(options.columns.iter().flatten());
    if let Some(name) = named.find(|name| !known.contains(name)) {
        return Err(no_such_column(names.iter().map(String::as_str), name));
    }
    let plan = |(position, name): (usize, &String)| {
        let is_wanted = wanted.as_ref().is_none_or(|wanted| wanted.contains(name));
        is_wanted.then(|| Plan::guess(name, position, &layout.sample, options))
    };
    Ok(names.iter().enumerate().map(plan).collect())
}

fn finish(
    names: Vec<String>,
    drafts: Vec<Option<Draft>>,
    layout: &Layout,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<Vec<Column>> {
    let mut remarks = Remarks::default();
    let mut columns = Vec::new();
    for (position, (name, draft)) in names.into_iter().zip(drafts).enumerate() {
        let Some(draft) = draft else { continue };
        let values = draft.finish(&name, &options.missing, &mut remarks);
        let is_unnamed = name == header::placeholder(position);
        // A delimiter at the end of each line must not become the last column, and so the label.
        let is_spare = is_unnamed && (layout.header.is_some() || position + 1 == layout.width);
        if is_spare && values.missing_count() == values.row_count() {
            continue;
        }
        let is_index = is_unnamed && position == 0 && layout.header.is_some();
        let (kind, reason) = match options.kinds.get(&name) {
            Some(&kind) => (kind, None),
            None => classify::classify(&name, is_index, &values),
        };
        match (reason, &values) {
            (Some(reason), _) => remarks.add(reason, &name),
            (None, Values::Text { levels, .. }) if !options.kinds.contains_key(&name) => {
                remarks.inspect_categories(&name, levels);
            }
            _ => {}
        }
        let mut column = Column { name, kind: ColumnKind::Ignored, values };
        column.set_kind(kind)?;
        columns.push(column);
    }
    notes.extend(remarks.into_notes());
    Ok(columns)
}

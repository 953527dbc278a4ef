//! Taking rows, splitting, and changing kinds.

use consonance::data::MAX_CATEGORIES;
use consonance::error::ErrorCode;

use super::*;

fn split(table: &Table, options: Value) -> Result<[Vec<String>; 2]> {
    let parts = table.clone().split(&serde_json::from_value(options).unwrap())?;
    Ok(parts.map(|part| cells(&part, "name")))
}

fn with_kinds(table: &Table, kinds: Value) -> Result<Table> {
    table.clone().with_kinds(&serde_json::from_value(kinds).unwrap())
}

#[test]
fn taken_rows_carry_only_their_own_levels() {
    let table = read("name,x\na,1\nb,2\n,3\n");
    let taken = table.take(&[2, 1, 1]);
    assert_eq!([cells(&taken, "name"), cells(&taken, "x")], [["", "b", "b"], ["3", "2", "2"]]);
    assert_eq!(*taken.columns[0].values.as_text().0, ["b"]);
    for position in [3.0, -1.0, 0.5, f64::NAN] {
        assert_eq!(
            table.clone().take_checked(&[0.0, position]).unwrap_err().field.unwrap(),
            "indices[1]"
        );
    }
}

#[test]
fn a_split_deals_each_row_once() {
    let table = read(file("name,y", 50, |row| format!("n{row:02},{}", row % 2)));
    let [first, second] = split(&table, json!({ "share": 0.3, "seed": 1 })).unwrap();
    assert_eq!(first[..5], split(&table, json!({ "rows": 5, "seed": 1 })).unwrap()[0]);
    assert_ne!(first, split(&table, json!({ "share": 0.3, "seed": 2 })).unwrap()[0]);
    assert_eq!(first.len(), 15);
    let mut all = [first, second].concat();
    all.sort();
    assert_eq!(all, cells(&table, "name"));
    for options in [json!({ "share": 1 }), json!({ "rows": 0 }), json!({ "rows": 5, "share": 0.5 })]
    {
        assert_eq!(split(&table, options).unwrap_err().code, ErrorCode::InvalidOption);
    }
}

#[test]
fn kinds_change_both_ways() {
    let table = read("code,city\n10,Oslo\n,Rome\n2.5,Oslo\n");
    let changed = with_kinds(&table, json!({ "code": "category", "city": "ignored" })).unwrap();
    changed.validate().unwrap();
    assert_eq!(kind(&changed, "code"), ColumnKind::Category);
    let restored = with_kinds(&changed, json!({ "code": "number", "city": "category" })).unwrap();
    assert_eq!(contents(&restored), contents(&table));
    assert_mentions(
        &with_kinds(&table, json!({ "city": "number" })).unwrap_err().to_string(),
        &["row 1", "Oslo"],
    );
}

#[test]
fn a_measurement_cannot_become_endless_categories() {
    let table = read(file("x", MAX_CATEGORIES + 1, |row| format!("{row}.5")));
    assert_eq!(
        with_kinds(&table, json!({ "x": "category" })).unwrap_err().code,
        ErrorCode::LimitExceeded
    );
}

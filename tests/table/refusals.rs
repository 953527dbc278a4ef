//! A file that cannot be read for sure is refused with the place, the value and the fix.

use consonance::data::{MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS, check_file_size};
use consonance::error::ErrorCode;

use super::*;

#[test]
fn a_stray_word_among_numbers() {
    for (row_at_fault, word) in [(0, "unknown"), (700, "12..5"), (999, "inf"), (5, "3 million")] {
        let income = |row| if row == row_at_fault { word.into() } else { format!("{row}.5") };
        let text = file("income,y", 1000, |row| format!("{},{}", income(row), row % 2));
        let line = format!("Line {} ", row_at_fault + 2);
        assert_mentions(&refusal(&text).to_string(), &[&line, "\"income\"", word, "as missing"]);
        let table = read_with(&text, json!({ "missing": [word] })).unwrap();
        assert_eq!(table.columns[0].values.missing_count(), 1);
    }
}

#[test]
fn a_stray_word_that_fills_the_first_rows() {
    let text = file("x,y", 900, |row| if row < 300 { "tbd,1".into() } else { format!("{row},0") });
    assert_mentions(&refusal(text).to_string(), &["Line 2 ", "tbd"]);
}

#[test]
fn numbers_that_could_be_read_in_two_ways() {
    assert_mentions(
        &refusal("a;b\n950;1\n1.234;0\n").to_string(),
        &["Line 3 ", "1.234", "decimal mark"],
    );
    assert_mentions(&refusal("a;b\n1.5;1\n2,5;0\n").to_string(), &["Line 3 ", "2,5"]);
}

#[test]
fn rows_of_another_length() {
    assert_mentions(
        &refusal("a,b,c\r\n1,2,3\r\n\r\n4,5\r\n6,7,8\r\n").to_string(),
        &["Line 4,", "2 cells"],
    );
    assert_mentions(
        &refusal("a,b,c\n1,x,3\n2,Doe, J,\n6,y,8\n").to_string(),
        &["Line 3,", "quotes"],
    );
    assert_mentions(&refusal("a,b\n1,2,3\n4,5,6\n").to_string(), &["Line 2,", "Name every column"]);
}

#[test]
fn a_quote_that_would_swallow_rows() {
    for text in ["a,b\n1,x\n2,\"y\n3,z\n", "a,b\n1,x\n2,\"y\n3,\"z\n4,w\n"] {
        assert_mentions(&refusal(text).to_string(), &["Line 3 ", "quote"]);
    }
}

#[test]
fn what_is_not_a_table() {
    assert_mentions(&refusal(b"a,b\n1,caf\xe9\n").to_string(), &["Line 2 ", "CSV UTF-8"]);
    assert_mentions(&refusal(b"\xd0\xcf\x11\xe0\xa1").to_string(), &[".xls workbook"]);
    assert_mentions(&refusal("<!doctype html>").to_string(), &["web page"]);
    assert_mentions(&refusal(" \n").to_string(), &["empty"]);
    assert_mentions(&refusal("a,b\n").to_string(), &["no rows"]);
}

#[test]
fn options_that_name_no_column() {
    let error = read_with("a,b\n1,2\n", json!({ "kinds": { "c": "number" } })).unwrap_err();
    assert_eq!(error.code, ErrorCode::UnknownColumn);
}

#[test]
fn files_past_a_limit() {
    assert_eq!(refusal("1,".repeat(MAX_COLUMNS) + "1").code, ErrorCode::LimitExceeded);
    assert_mentions(&refusal("1\n".repeat(MAX_ROWS + 1)).to_string(), &["10,000,000 rows"]);
    assert_eq!(
        check_file_size(MAX_FILE_BYTES as u64 + 1).unwrap_err().code,
        ErrorCode::LimitExceeded
    );
}

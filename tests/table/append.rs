//! Columns are added to a file, and the rest of it stays byte for byte.

use consonance::data::{NewCells, NewColumn, add_columns};

use super::*;

fn extended(bytes: impl AsRef<[u8]>, options: Value) -> Result<(Vec<u8>, bool)> {
    let columns = [
        NewColumn { name: "w".into(), cells: NewCells::Singles(vec![0.1, f32::NAN]) },
        NewColumn { name: "t".into(), cells: NewCells::Texts(vec!["a;b".into(), "é".into()]) },
    ];
    add_columns(bytes.as_ref(), &columns, &serde_json::from_value(options).unwrap())
}

#[test]
fn only_the_new_cells_differ_and_a_second_export_replaces_them() {
    for (before, after) in [
        ("a,b\n+,25%\n?,7%", "a,b,w,t\n+,25%,0.1,a;b\n?,7%,,é"),
        (
            "\u{feff}Title\r\n\r\nx;y\r\n1,50; \"p\r\n\"\"q;\" \r\n\r\nx;y\r\n2,5;5\" \r\nTotal;\r\n",
            "\u{feff}Title\r\n\r\nx;y;w;t\r\n1,50; \"p\r\n\"\"q;\" ;0,1;\"a;b\"\r\n\r\nx;y;w;t\r\n2,5;5\" ;;é\r\nTotal;;;\r\n",
        ),
        ("a\tw\tb\n1\t9\t2\t\n3\t9\t4\t\n", "a\tw\tb\tt\n1\t0.1\t2\ta;b\t\n3\t\t4\té\t\n"),
    ] {
        for text in [before, after] {
            let (bytes, is_whole) = extended(text, json!({})).unwrap();
            assert_eq!((str::from_utf8(&bytes).unwrap(), is_whole), (after, true));
        }
    }
}

#[test]
fn the_encoding_is_kept() {
    let latin = extended(b"a,b\n1,\xe3\n2,\x80\n", json!({ "encoding": "latin1" })).unwrap();
    assert_eq!(latin.0, b"a,b,w,t\n1,\xe3,0.1,a;b\n2,\x80,,\xe9\n");
    let wide = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes));
    let unicode = extended(wide("\u{feff}a\n1\n2\n"), json!({})).unwrap();
    assert_eq!(unicode.0, wide("\u{feff}a,w,t\n1,0.1,a;b\n2,,é\n"));
    let lacking = extended("a\n1\n2\n", json!({ "encoding": "windows-1251" })).unwrap_err();
    assert_mentions(&lacking.to_string(), &["windows-1251"]);
}

#[test]
fn another_format_gives_row_numbers() {
    let expected = ("row,w,t\n1,0.1,a;b\n2,,é\n".into(), false);
    assert_eq!(extended(r#"[{"a": 1}, {"a": 2}]"#, json!({})).unwrap(), expected);
}

#[test]
fn a_column_of_another_length_is_refused() {
    let error = extended("a\n1\n2\n3\n", json!({})).unwrap_err();
    assert_mentions(&error.to_string(), &["columns.w", "2 values", "3 rows"]);
}

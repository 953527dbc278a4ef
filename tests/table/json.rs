//! JSON in each of its shapes gives the table that CSV does.

use consonance::error::ErrorCode;

use super::*;

const CSV: &str = "age,city,paid\n31.5,Oslo,true\n,Rome,false\n28,Oslo,false\n";
const ROWS: [&str; 3] = [
    r#"{"age": 31.5, "city": "Oslo", "paid": true}"#,
    r#"{"city": " Rome", "paid": false, "age": NaN}"#,
    r#"{"age": "28", "city": "\u004fslo", "paid": false}"#,
];

fn names(table: &Table) -> Vec<&str> {
    table.columns.iter().map(|column| &*column.name).collect()
}

#[test]
fn every_shape_gives_the_same_table() {
    let list = format!("[{}]", ROWS.join(",\n"));
    for text in [
        ROWS.join("\n"),
        format!("\u{feff}{}\r\n\r\n", ROWS.join("\r\n\r\n")),
        format!(r#"{{"model": "v1", "rows": {list}}}"#),
        format!(r#"{{"0": {}, "1": {}, "2": {}}}"#, ROWS[0], ROWS[1], ROWS[2]),
        list,
        r#"{"age":[31.5,null,28],"city":["Oslo","Rome","Oslo"],"paid":[true,false,false]}"#.into(),
        r#"{"age":{"0":31.5,"1":null,"2":28},"city":{"0":"Oslo","1":"Rome","2":"Oslo"},
            "paid":{"0":true,"1":false,"2":false}}"#
            .into(),
        r#"{"columns":["age","city","paid"],"index":[0,1,2],
            "data":[[31.5,"Oslo",true],[null,"Rome",false],[28,"Oslo",false]]}"#
            .into(),
    ] {
        assert_eq!(contents(&read(&text)), contents(&read(CSV)), "{text}");
    }
}

#[test]
fn several_lists_of_rows_are_a_question() {
    let text = r#"{"train": [{"a": 1}], "test": [{"a": 2}, {"a": 3}]}"#;
    let error = refusal(text);
    assert_eq!(error.code, ErrorCode::OpenQuestion);
    assert_eq!(cells(&read_with(text, error.choices[1].options.clone()).unwrap(), "a"), ["2", "3"]);
}

#[test]
fn nested_fields_lists_and_absent_keys() {
    let table = read(
        r#"{"a": null, "p": [0.25, 0.75], "tags": ["x y", 1], "v": [1], "y": "NA"}
           {"a": {"b": {"c": 1}}, "late": "NaN \ud83d", "p": [1, 0], "v": [1, 2], "y": "yes"}
           {"id": 9007199254740993, "p": null, "y": null}"#,
    );
    assert_eq!(names(&table), ["id", "a.b.c", "late", "p.0", "p.1", "tags", "v", "y"]);
    assert_eq!(cells(&table, "p.1"), ["0.75", "0", ""]);
    assert_eq!(cells(&table, "tags"), [r#"["x y",1]"#, "", ""]);
    assert_eq!(kind(&table, "v"), ColumnKind::Ignored);
    assert_eq!(cells(&table, "y"), ["NA", "yes", ""]);
    assert_eq!(cells(&table, "id")[2], "9007199254740993");
    assert!(cells(&table, "late")[1].starts_with("NaN \u{fffd}"));
}

#[test]
fn strings_that_are_mostly_numbers_stay_text() {
    let answer = |row: usize| if row == 7 { "x/2".into() } else { row.to_string() };
    let table = read(file("", 300, |row| format!(r#"{{"target": "{}"}}"#, answer(row))));
    assert_eq!(cells(&table, "target")[6..9], ["6", "x/2", "8"]);
}

#[test]
fn an_inspect_log_has_a_row_for_each_sample() {
    let table = read(
        r#"{"version": 2, "status": "success", "eval": {}, "samples": [
        {"id": 1, "epoch": 1, "input": "Q1", "error": {"message": "timeout", "traceback": "..."}, "scores": {}},
        {"id": 2, "epoch": 1, "input": "Q2", "messages": [{"role": "user"}], "metadata": {"topic": "law"},
         "scores": {"match": {"value": "C", "answer": "4"}, "rubric": {"value": {"style": 0.5}}}}]}"#,
    );
    assert_eq!(
        names(&table),
        [
            "id",
            "epoch",
            "input",
            "metadata.topic",
            "error",
            "scores.match.value",
            "scores.rubric.value.style"
        ]
    );
    assert_eq!(cells(&table, "error"), ["timeout", ""]);
    assert_eq!(cells(&table, "scores.match.value"), ["", "C"]);
}

#[test]
fn a_harness_log_leaves_out_its_transcripts() {
    let table = read(
        r#"{"doc_id": 0, "doc": {"q": "?!"}, "target": "4", "arguments": {"a": "b"}, "resps": [["4"]],
            "filter": "none", "metrics": ["acc"], "doc_hash": "f0", "acc": 1.0}"#,
    );
    assert_eq!(names(&table), ["doc_id", "doc.q", "target", "filter", "metrics", "acc"]);
    assert_eq!(cells(&table, "metrics"), [r#"["acc"]"#]);
}

#[test]
fn errors_name_the_place() {
    let lines =
        |odd| file("", 50, |row| format!(r#"{{"x": {}}}"#, if row == 9 { odd } else { "1.5" }));
    assert_mentions(&refusal(lines("\"oops\"")).to_string(), &["Line 11 ", "\"x\"", "oops"]);
    assert_mentions(&refusal(lines("-Infinity")).to_string(), &["Line 11 ", "\"x\"", "-inf"]);
    assert_mentions(&refusal(lines("1,")).to_string(), &["not valid JSON", "line 11 "]);
    assert_mentions(&refusal(r#"[{"a": 1}, {"a": 1, "a": 2}]"#).to_string(), &["Row 2 ", "twice"]);
    assert_mentions(&refusal(r#"[{"a": 1}, {"a""#).to_string(), &["cut short"]);
    assert_mentions(&refusal("[[1, 2], [3]]").to_string(), &["Row 2 ", "1 cell"]);
    for remark in ["// by v2", "```json"] {
        let text = format!("{remark}\n{}", ROWS.join("\n"));
        assert_mentions(&refusal(text).to_string(), &["not valid JSON", "line 1 "]);
    }
    assert_mentions(&refusal("[]").to_string(), &["no rows"]);
}

//! However a file is saved, it gives the table that the clean one does.

use super::*;

const CLEAN: &str = "age,income,city,paid\n31,1200.5,Oslo,1\n45,,São Paulo,0\n28,-30000,Oslo,0\n";

#[track_caller]
fn assert_same_as_clean(text: impl AsRef<[u8]>) {
    assert_eq!(contents(&read(text)), contents(&read(CLEAN)));
}

#[test]
fn the_clean_file_is_read_without_notes() {
    let table = read(CLEAN);
    assert_eq!(cells(&table, "income"), ["1200.5", "", "-30000"]);
    assert_eq!(cells(&table, "city"), ["Oslo", "São Paulo", "Oslo"]);
    assert_eq!(
        [kind(&table, "income"), kind(&table, "city")],
        [ColumnKind::Number, ColumnKind::Category]
    );
    assert!(table.notes.is_empty(), "{:?}", table.notes);
}

#[test]
fn encodings() {
    let marked = format!("\u{feff}{CLEAN}");
    assert_same_as_clean(&marked);
    assert_same_as_clean(marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_same_as_clean(marked.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
}

#[test]
fn another_encoding_is_a_question_that_its_choices_answer() {
    let bytes = Vec::from_iter(CLEAN.chars().map(|symbol| symbol as u8));
    let error = refusal(&bytes);
    assert_eq!(error.field.as_deref(), Some("encoding"));
    let table = read_with(&bytes, error.choices[0].options.clone()).unwrap();
    assert_eq!(contents(&table), contents(&read(CLEAN)));
    let japanese = read_with(b"a,b\n1,\x93\x8c\n2,x\n", json!({ "encoding": "Shift_JIS" }));
    assert_eq!(cells(&japanese.unwrap(), "b"), ["東", "x"]);
    let unknown = read_with(CLEAN, json!({ "encoding": "klingon" })).unwrap_err();
    assert_mentions(&unknown.to_string(), &["encoding", "klingon"]);
}

#[test]
fn files_joined_end_to_end_with_their_marks() {
    let (header, rows) = CLEAN.split_once('\n').unwrap();
    let (first, rest) = rows.split_once('\n').unwrap();
    for header in [header.to_owned(), header.replace("age", "\"age\"")] {
        assert_same_as_clean(format!("\u{feff}{header}\n{first}\n\u{feff}{header}\n{rest}"));
    }
}

#[test]
fn a_short_line_of_totals_among_many_blank_ones() {
    assert_same_as_clean(format!("{CLEAN}Total,5{}", "\n".repeat(1000)));
}

#[test]
fn line_ends_blank_lines_and_spaces() {
    for end in ["\r\n", "\r", "\n\n", "\n  \n", "\n,,,\n", ",\n", " \n"] {
        assert_same_as_clean(CLEAN.replace('\n', end));
    }
    for delimiter in [";", "\t", "|", " , "] {
        assert_same_as_clean(CLEAN.replace(',', delimiter));
    }
    assert_same_as_clean(CLEAN.trim_end());
}

#[test]
fn lines_above_the_header() {
    for title in [
        "Loans\n\n",
        "Loans,,,\n,,,\n",
        "# made by a, b, c, d, e\n",
        "sep=,\n",
        "Exported,2024\nBy,me\n",
    ] {
        assert_same_as_clean(format!("{title}{CLEAN}"));
        assert_mentions(&read(format!("{title}{CLEAN}")).notes[0], &["above the table"]);
    }
}

#[test]
fn repeated_headers_and_totals_are_left_out_with_a_note() {
    let joined = CLEAN.replace("45,", "age,income,city,paid\n45,") + "Total,-28799.5,,1\n";
    assert_same_as_clean(&joined);
    assert_mentions(&read(joined).notes.join(" "), &["line 6", "1 repeat"]);
    assert_eq!(read("cover,y\nTotal,1\nPartial,0\nTotal,0\n").row_count, 3);
}

#[test]
fn a_case_is_not_taken_for_totals_or_for_the_header() {
    for text in [
        "truth,pred\nPartial,None\nNone,None\nTotal,Partial\n",
        "id,truth,pred\nsum,1,0\nmean,0,1\ntotal,1,1\n",
        "company,age\nShell,30\nBP,45\nTotal,41\n",
        "A,B\nB,A\nA,B\nA,A\n",
    ] {
        assert_eq!(read_with(text, json!({ "header": true })).unwrap().row_count, 3, "{text}");
    }
    for last in ["Total,75,x", "Total,37.5,x", "Total,40,", "Total,900,x"] {
        assert_eq!(read(format!("name,n,w\na,30,x\nb,45,y\n{last}\n")).row_count, 2, "{last}");
    }
}

#[test]
fn spellings_of_numbers() {
    for (large, negative) in [
        ("1200,5", "-30000"),
        ("1.200,5", "-30.000"),
        ("1,200.50", "(30,000)"),
        ("1\u{a0}200,5", "−30 000"),
        ("1'200.5", "30'000-"),
        ("$1,200.50", "-$30,000"),
        ("1.200,50 €", "-30.000 €"),
        ("1.2005E+03", "-3e4"),
    ] {
        assert_same_as_clean(
            CLEAN.replace(',', ";").replace("1200.5", large).replace("-30000", negative),
        );
    }
    assert_eq!(cells(&read("p,y\n12.5%,1\n7%,0\n"), "p"), ["0.125", "0.07"]);
    assert_eq!(cells(&read("n,y\n\"1,200\",1\n950,0\n"), "n"), ["1200", "950"]);
}

#[test]
fn one_column_settles_the_decimal_mark_of_another() {
    assert_eq!(cells(&read("a;b\n1.234;0,5\n950;1,5\n"), "a"), ["1234", "950"]);
    assert_eq!(cells(&read("a;b\n1,234;0,5\n950;1,5\n"), "a"), ["1.234", "950"]);
}

#[test]
fn missing_numbers() {
    for gap in [" ", "NA", "?", "null", "NaN", "None", "#N/A", "-"] {
        assert_same_as_clean(CLEAN.replace("45,,", &format!("45,{gap},")));
    }
}

#[test]
fn none_nan_and_north_america_are_categories() {
    let table = read("pain,region,sex\nNone,NA,F\nnan,EU,NA\nMild,APAC,M\n");
    assert_eq!(cells(&table, "pain"), ["None", "nan", "Mild"]);
    assert_eq!(cells(&table, "region"), ["NA", "EU", "APAC"]);
    assert_eq!(cells(&table, "sex"), ["F", "", "M"]);
}

#[test]
fn quoted_cells() {
    let table = read("n,remark\n1, \"a, b\"\n2,\"two\nlines\"\n3,\"say \"\"hi\"\"\"\n4,5\" disk\n");
    assert_eq!(cells(&table, "remark"), ["a, b", "two\nlines", "say \"hi\"", "5\" disk"]);
}

#[test]
fn without_a_header_no_row_is_lost() {
    let (_, rows) = CLEAN.split_once('\n').unwrap();
    assert_eq!(cells(&read(rows), "column 1"), ["31", "45", "28"]);
    for text in
        ["1,2,\n3,4,5\n6,7,8\n", "7,,\n3,4,5\n6,7,8\n", "a,x\nb,x\na,y\n", "0;1,5\n1;2,5\n0;3,5\n"]
    {
        assert_eq!(read(text).row_count, 3, "{text}");
    }
}

#[test]
fn headers_that_look_like_data() {
    assert_eq!(read("0,1,2\n0.5,7,1\n0.25,9,0\n").row_count, 2);
    assert_eq!(read("colour,shape\nred,round\nblue,round\n").row_count, 2);
    assert_eq!(read_with("2019,2020\n5,6\n", json!({ "header": true })).unwrap().row_count, 1);
}

#[test]
fn repeated_names_are_made_distinct() {
    let table = read("a,a,a (2),a\n1,2,3,4\n5,6,7,8\n");
    let names: Vec<_> = table.columns.iter().map(|column| &*column.name).collect();
    assert_eq!(names, ["a", "a (3)", "a (2)", "a (4)"]);
    assert_mentions(&table.notes[0], &["a (3)"]);
}

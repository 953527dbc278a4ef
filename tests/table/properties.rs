//! Seeded random files.

use consonance::data::LabelSummary;
use consonance::rng::{Stream, stream};
use rand::RngExt;

use super::*;

fn pick<'a>(rng: &mut Stream, choices: &[&'a str]) -> &'a str {
    choices[rng.random_range(0..choices.len() as u32) as usize]
}

#[test]
fn any_bytes_give_a_sound_table_or_an_error() {
    let pieces = [
        ",", ",", ";", "\t", "\n", "\n", "\r", "\"", " ", "1", "0", "234", ".", "-", "e", "%", "€",
        "(", ")", "a", "é", "\u{a0}", "\u{feff}", "NA", "id", "Total", "#", "1e999",
    ];
    let mut tables = 0;
    for seed in 0..30_000 {
        let rng = &mut stream(seed, "any bytes", 0);
        let length = rng.random_range(0..30u32);
        let mut bytes: Vec<u8> = (0..length).flat_map(|_| pick(rng, &pieces).bytes()).collect();
        if seed % 10 == 0 {
            bytes.fill_with(|| rng.random());
        }
        if let Ok(table) = read_with(&bytes, json!({})) {
            table.validate().unwrap_or_else(|error| panic!("{bytes:?}: {error}"));
            LabelSummary::of(&table, None, None).unwrap();
            tables += 1;
        }
    }
    assert!(tables > 1000, "only {tables} inputs got past the reader's checks");
}

#[test]
fn what_is_written_in_any_dialect_is_read_back() {
    let words = ["red", "None", "a, b", "x;y", "say \"hi\"", "two\nlines", "naïve", ""];
    for seed in 0..500 {
        let rng = &mut stream(seed, "dialects", 0);
        let delimiter = pick(rng, &[",", ";", "\t", "|"]);
        let [mark, end, padding] =
            [[".", ","], ["\n", "\r\n"], ["", " "]].map(|choices| pick(rng, &choices));
        let write = |cell: &str| match cell.contains(delimiter) || cell.contains(['"', '\n']) {
            true => format!("{padding}\"{}\"", cell.replace('"', "\"\"")),
            false => format!("{padding}{cell}"),
        };
        let mut text =
            pick(rng, &["", "Survey of 2024\n\n"]).to_owned() + &["x", "word", "y"].join(delimiter);
        let (mut numbers, mut texts) = (Vec::new(), Vec::new());
        for row in 0..rng.random_range(2..40u32) {
            let number = (f64::from(rng.random_range(-500_000..500_000)) / 100.0).to_string();
            let word = pick(rng, &words);
            let line = [&number.replace('.', mark), word, &(row % 2).to_string()].map(write);
            text = text + end + &line.join(delimiter);
            numbers.push(number);
            texts.push(word.to_owned());
        }
        let table = read_with(&text, json!({})).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!([cells(&table, "x"), cells(&table, "word")], [numbers, texts], "{text}");
    }
}

//! Finds the records in collected files. Anyone can submit one, so a bad file only yields a reason.

use std::io::{Cursor, Read};
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use zip::ZipArchive;

use crate::error::{Error, ErrorCode, Result};
use crate::tasks::caja::{Choices, RECOVERY_START, Study, StudyFile};

/// For all that one zip unpacks to.
const MOST_BYTES: u64 = 1 << 30;
/// In one file, and also files in one zip.
const MOST_RECORDS: usize = 200_000;
const MOST_ZIP_DEPTH: usize = 3;
const MOST_REASON_CHARS: usize = 300;

/// One record, or why what was there could not be used.
#[derive(Debug, Serialize, Deserialize)]
pub struct Entry {
    pub file: String,
    pub found: std::result::Result<Choices, String>,
}

impl Entry {
    pub fn refused(file: &str, error: Error) -> Self {
        // A parser's message may quote any amount of the file.
        Self {
            file: file.into(),
            found: Err(error.message.chars().take(MOST_REASON_CHARS).collect()),
        }
    }

    pub fn write(&self, lines: &mut Vec<u8>) {
        serde_json::to_writer(&mut *lines, self).expect("an entry holds only what JSON can");
        lines.push(b'\n');
    }

    pub fn read_all(lines: &[u8]) -> Result<Vec<Self>> {
        let entries = serde_json::Deserializer::from_slice(lines).into_iter();
        entries.collect::<serde_json::Result<_>>().map_err(|_| {
            ErrorCode::InvalidOption.at("records", "expected what readRecords gives, unchanged.")
        })
    }
}

pub fn read_file(study: &Rc<Study>, name: &str, bytes: &[u8], found: &mut dyn FnMut(Entry)) {
    let mut visit = |name: &str, contents: Result<&[u8]>| match contents {
        Ok(bytes) => read_text(study, name, bytes, found),
        Err(error) => found(Entry::refused(name, error)),
    };
    Walk { budget: MOST_BYTES, wanted: &|_| true, visit: &mut visit }.file(name, bytes, 0);
}

/// The study in a study file, or in a zip that holds a `study.json`.
pub fn find_study(bytes: &[u8]) -> Result<StudyFile> {
    let mut study = Err(ErrorCode::InvalidStudy.because("This zip holds no study.json."));
    let mut visit = |_: &str, contents: Result<&[u8]>| {
        if study.is_err() {
            study = contents.and_then(|bytes| Ok(Study::read(&decode(bytes).0)?.file().clone()));
        }
    };
    let wanted = &|path: &str| last_part(path) == "study.json";
    Walk { budget: MOST_BYTES, wanted, visit: &mut visit }.file("", bytes, 0);
    study
}

fn last_part(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// What an operating system adds to a folder, and the parts of a study's own site.
fn is_litter(path: &str) -> bool {
    let name = last_part(path);
    name.starts_with("._")
        || [".DS_Store", "Thumbs.db", "desktop.ini", ".nojekyll", "index.html", "README.md"]
            .contains(&name)
        || [".js", ".css", ".wasm", ".woff2", ".LICENSE.txt"].iter().any(|end| name.ends_with(end))
}

/// Goes through zips, and zips in zips, to the plain files.
struct Walk<'a> {
    budget: u64,
    wanted: &'a dyn Fn(&str) -> bool,
    visit: &'a mut dyn FnMut(&str, Result<&[u8]>),
}

impl Walk<'_> {
    fn file(&mut self, name: &str, bytes: &[u8], depth: usize) {
        if is_litter(name) {
            return;
        }
        if !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"PK\x05\x06") {
            (self.visit)(name, Ok(bytes));
        } else if let Err(error) = self.zip(name, bytes, depth) {
            (self.visit)(name, Err(error));
        }
    }

    fn zip(&mut self, name: &str, bytes: &[u8], depth: usize) -> Result<()> {
        let unreadable = |cause: &dyn std::fmt::Display| {
            ErrorCode::InvalidFile.because(format!("This could not be unzipped ({cause})."))
        };
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| unreadable(&cause))?;
        if zip.len() > MOST_RECORDS || depth == MOST_ZIP_DEPTH {
            return Err(ErrorCode::LimitExceeded.because(format!(
                "A zip may hold {MOST_RECORDS} files, and lie {MOST_ZIP_DEPTH} deep. Unpack it first."
            )));
        }
        // The stated sizes are checked before anything is unpacked, and no file may exceed its own.
        let stated = (0..zip.len()).filter_map(|at| Some(zip.by_index_raw(at).ok()?.size()));
        let stated = stated.fold(0, u64::saturating_add);
        self.budget = self.budget.checked_sub(stated).ok_or_else(|| {
            let limit = MOST_BYTES >> 20;
            ErrorCode::LimitExceeded
                .because(format!("A zip may unpack to {limit} MiB, and this one holds more."))
        })?;

        let mut contents = Vec::new();
        for at in 0..zip.len() {
            let path =
                zip.name_for_index(at).and_then(|path| path.ok()).unwrap_or_default().into_owned();
            if path.ends_with(['/', '\\']) || !(self.wanted)(&path) {
                continue;
            }
            contents.clear();
            let unpacked = zip.by_index(at).map_err(|cause| unreadable(&cause)).and_then(|file| {
                let size = file.size();
                match file.take(size + 1).read_to_end(&mut contents) {
                    Ok(read) if read as u64 == size => Ok(()),
                    Ok(_) => Err(unreadable(&"it is not of the size that the zip states")),
                    Err(cause) => Err(unreadable(&cause)),
                }
            });
            let path = format!("{name}/{path}");
            match unpacked {
                Ok(()) => self.file(&path, &contents, depth + 1),
                Err(error) => (self.visit)(&path, Err(error)),
            }
        }
        Ok(())
    }
}

/// The text, and whether some bytes were not text.
fn decode(bytes: &[u8]) -> (std::borrow::Cow<'_, str>, bool) {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    (text, is_damaged)
}

fn read_text(study: &Rc<Study>, file: &str, bytes: &[u8], found: &mut dyn FnMut(Entry)) {
    let (text, is_damaged) = decode(bytes);
    let text = text.trim();
    let mut report = |file: &str, read: Result<Choices>| {
        found(match read {
            Ok(choices) => Entry { file: file.into(), found: Ok(choices) },
            Err(error) => Entry::refused(file, error),
        })
    };
    let refusal = |reason: &str| Err(ErrorCode::InvalidFile.because(reason));
    let (pieces, are_strings) = match json_pieces(text) {
        Some(_) if is_damaged => return report(file, refusal("This is not UTF-8 or UTF-16 text.")),
        Some(pieces) => (pieces, false),
        None => (text.match_indices(RECOVERY_START).map(|(at, _)| &text[at..]).collect(), true),
    };
    if pieces.len() > MOST_RECORDS {
        return report(file, refusal(&format!("A file may hold {MOST_RECORDS} records at most.")));
    }
    if pieces.is_empty() {
        return report(file, refusal("This holds no record and no recovery string."));
    }
    for (at, piece) in pieces.iter().enumerate() {
        let read = match are_strings {
            true => Choices::recover(piece)
                .and_then(|choices| choices.check(study.clone()).map(|_| choices)),
            false => Choices::read(study.clone(), piece),
        };
        if pieces.len() > 1 {
            report(&format!("{file}, record {}", at + 1), read);
            continue;
        }
        match read.is_err().then(|| Study::read(piece)) {
            Some(Ok(other)) if other.identity() == study.identity() => {}
            Some(Ok(_)) => {
                report(file, refusal("This is a study file, and its rules are not this study's."))
            }
            _ => report(file, read),
        }
    }
}

/// One record, a list of them, or one on each line. `None` for any other text.
fn json_pieces(text: &str) -> Option<Vec<&str>> {
    if text.starts_with('[') {
        let list: Vec<&RawValue> = serde_json::from_str(text).ok()?;
        return Some(list.into_iter().map(RawValue::get).collect());
    }
    // Where a record is spread over lines, only the first can start so.
    if text.lines().filter(|line| line.starts_with("{\"")).nth(1).is_some() {
        return Some(
            text.lines().filter(|line| !line.trim().is_empty()).take(MOST_RECORDS + 1).collect(),
        );
    }
    text.starts_with('{').then(|| vec![text])
}

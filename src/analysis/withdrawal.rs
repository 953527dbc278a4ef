//! Who has withdrawn their data, and where their raw records lie.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use tsify::Tsify;

use super::entry::{Entry, RecordPlace};
use crate::study::{SessionKind, SessionState};

#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct Withdrawals {
    /// In the order of their ids.
    pub people: Vec<Withdrawal>,
    /// Ids and codes of the option `withdrawn` that no record has.
    pub unmatched: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Withdrawal {
    pub participant: String,
    /// The entries of the option `withdrawn` that stand for them.
    pub named: Vec<String>,
    /// Every record of theirs, checkpoints and rejected ones included.
    pub files: Vec<RecordPlace>,
}

impl Withdrawals {
    /// `named` holds ids and withdrawal codes. Withdrawing one run withdraws all of that id's.
    pub fn find(entries: &[Entry], kind: SessionKind, named: &[String]) -> Self {
        let records = || entries.iter().flat_map(|entry| &entry.found);
        let on_page = records()
            .filter(|record| record.kind() == kind && record.state() == SessionState::Withdrawn);
        let mut people = BTreeMap::<&str, (Vec<String>, BTreeSet<&RecordPlace>)>::from_iter(
            on_page.map(|record| (record.choices.participant.as_str(), Default::default())),
        );
        let owners = if named.is_empty() { BTreeMap::new() } else { owners_by_name(entries) };
        let mut unmatched = Vec::new();
        for name in named {
            let Some(ids) = owners.get(&typed_form(name)) else {
                unmatched.push(name.clone());
                continue;
            };
            // Of two ids that differ only in case, one that is given exactly is the one meant.
            for id in ids.iter().filter(|&&id| id == name.trim() || !ids.contains(name.trim())) {
                people.entry(id).or_default().0.push(name.clone());
            }
        }
        for entry in entries {
            if let Some((_, places)) = entry.participant().and_then(|id| people.get_mut(id)) {
                places.insert(&entry.place);
            }
        }
        let person = |(id, (named, places)): (&str, (_, BTreeSet<&RecordPlace>))| Withdrawal {
            participant: id.into(),
            named,
            files: places.into_iter().cloned().collect(),
        };
        Self { people: people.into_iter().map(person).collect(), unmatched }
    }

    pub fn has(&self, id: &str) -> bool {
        self.people.binary_search_by(|person| person.participant.as_str().cmp(id)).is_ok()
    }
}

/// For each id and each withdrawal code, the ids that it may stand for.
fn owners_by_name(entries: &[Entry]) -> BTreeMap<String, BTreeSet<&str>> {
    let mut owners = BTreeMap::<_, BTreeSet<_>>::new();
    for entry in entries {
        let Some(id) = entry.participant() else { continue };
        let code = entry.found.as_ref().ok().and_then(|record| record.session_id());
        for name in [id].into_iter().chain(code) {
            owners.entry(typed_form(name)).or_default().insert(id);
        }
    }
    owners
}

/// Without the case and the spaces, which get lost in copying.
fn typed_form(name: &str) -> String {
    String::from_iter(name.split_whitespace()).to_lowercase()
}

//! Who has withdrawn their data, and where their raw records lie.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use tsify::Tsify;

use super::entry::{Entry, Place};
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
    #[tsify(type = "RecordPlace[]")]
    pub files: Vec<Place>,
}

impl Withdrawals {
    /// `named` holds ids and withdrawal codes. Withdrawing one run withdraws all of that id's.
    pub fn find(entries: &[Entry], kind: SessionKind, named: &[String]) -> Self {
        let records = || entries.iter().flat_map(|entry| &entry.found);
        let on_page = records()
            .filter(|record| record.kind() == kind && record.state() == SessionState::Withdrawn);
        let mut ids =
            BTreeSet::from_iter(on_page.map(|record| record.choices.participant.as_str()));
        let mut unmatched = Vec::new();
        if !named.is_empty() {
            let owners = owners_by_name(entries);
            for name in named {
                // A request that comes by mail is typed, so an exact match is preferred but not needed.
                match owners.get(&typed_form(name)) {
                    Some(owners) => match owners.get(name.trim()) {
                        Some(exact) => ids.extend([exact]),
                        None => ids.extend(owners),
                    },
                    None => unmatched.push(name.clone()),
                }
            }
        }
        let mut files = BTreeMap::from_iter(ids.into_iter().map(|id| (id, BTreeSet::new())));
        for entry in entries {
            if let Some(places) = entry.participant().and_then(|id| files.get_mut(id)) {
                places.insert(entry.place.clone());
            }
        }
        let person = |(id, files): (&str, _)| Withdrawal {
            participant: id.into(),
            files: Vec::from_iter(files),
        };
        Self { people: files.into_iter().map(person).collect(), unmatched }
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

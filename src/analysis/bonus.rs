//! The list that Prolific's bulk bonus form takes.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::files::Entry;
use super::participant::Ending;
use super::results::{AnalysisOptions, Roll};
use crate::error::Result;
use crate::tasks::caja::{SessionKind, Study};

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct BonusOptions {
    pub kind: Option<SessionKind>,
    /// Also pay those who left early what they had earned.
    pub unfinished: bool,
    /// Ids to leave off the list.
    #[tsify(type = "string[]")]
    pub omit: BTreeSet<String>,
}

#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct BonusList {
    /// `id,amount` for each participant, in dollars, with no header.
    pub text: String,
    pub lines: usize,
    /// In cents.
    pub total: f64,
    /// Ids that could pass for a formula or for more lines. Pay these by hand, if they are real.
    pub withheld: Vec<Withheld>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Withheld {
    pub participant: String,
    /// In cents.
    pub bonus: f64,
}

/// Exclusions play no part: they change the analysis, not what was promised.
pub fn bonus_list(
    study: &Rc<Study>,
    entries: Vec<Entry>,
    options: &BonusOptions,
) -> Result<BonusList> {
    let roll = Roll::call(
        study,
        entries,
        &AnalysisOptions { kind: options.kind, ..AnalysisOptions::default() },
    )?;
    let mut list = BonusList::default();
    for person in roll
        .participants
        .into_iter()
        .filter(|person| options.unfinished || person.ending == Ending::Finished)
        .filter(|person| !options.omit.contains(&person.id))
    {
        let cents = libm::round(person.bonus);
        if is_plain(&person.id) {
            writeln!(list.text, "{},{:.2}", person.id, cents / 100.0)
                .expect("a string takes any text");
            (list.lines, list.total) = (list.lines + 1, list.total + cents);
        } else {
            list.withheld.push(Withheld { participant: person.id, bonus: cents });
        }
    }
    Ok(list)
}

fn is_plain(id: &str) -> bool {
    id.starts_with(char::is_alphanumeric)
        && id.chars().all(|symbol| symbol.is_alphanumeric() || "-_.@+".contains(symbol))
}

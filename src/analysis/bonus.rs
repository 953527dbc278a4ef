//! What each id is still owed, and the list that Prolific's bulk bonus form takes.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::counted::{ChosenRuns, Counted, Person, Repeated};
use super::entry::Entry;
use crate::error::{ErrorCode, Result};
use crate::study::{Money, SessionKind, Study};

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct BonusOptions {
    pub kind: Option<SessionKind>,
    /// Also pay those who left early what they had earned.
    pub unfinished: bool,
    /// Ids to leave off the list.
    #[tsify(type = "string[]")]
    pub omit: BTreeSet<String>,
    /// Ids or withdrawal codes. These people are paid what they earned, finished or not.
    pub withdrawn: Vec<String>,
    /// For an id with several finished runs, the `id` of the one that counts.
    #[tsify(type = "Record<string, string>")]
    pub runs: ChosenRuns,
    /// The lines of earlier lists. Several for one id add up.
    pub paid: Vec<Payment>,
    /// The ids that the recruiter knows of, to compare with those of the records.
    #[tsify(type = "string[]")]
    pub recruited: Option<BTreeSet<String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Payment {
    pub participant: String,
    /// In the currency's minor unit.
    pub amount: f64,
}

/// Amounts are in the currency's minor unit, except in `text`.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BonusList {
    /// `id,amount` for each participant who is owed something. Only points have a header.
    pub text: String,
    pub lines: usize,
    pub total: f64,
    pub money: Money,
    /// Ids that could pass for a formula or for more lines. Pay these by hand, if they are real.
    pub withheld: Vec<Withheld>,
    /// One for each id in the records or in `paid`.
    pub accounts: Vec<Account>,
    pub repeated: Vec<Repeated>,
    pub only_in_records: Vec<String>,
    pub only_recruited: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Withheld {
    pub participant: String,
    /// What is still owed.
    pub bonus: f64,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Account {
    pub participant: String,
    /// The bonus of the run that counts.
    pub due: f64,
    pub paid: f64,
    /// On this list.
    pub amount: f64,
    pub status: PayStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum PayStatus {
    Listed,
    Withheld,
    Omitted,
    Unfinished,
    NothingDue,
    Settled,
    Overpaid,
    /// Paid earlier, but in none of these records.
    NoRecord,
}

/// Exclusions play no part: they change the analysis, not what was promised.
pub fn bonus_list(study: &Study, entries: Vec<Entry>, options: &BonusOptions) -> Result<BonusList> {
    let mut paid = totals(&options.paid)?;
    let Counted { people, repeated, .. } =
        Counted::of(entries, options.kind, &options.withdrawn, &options.runs);
    let recorded =
        BTreeSet::from_iter(people.iter().map(|person| person.record.choices.participant.clone()));
    let recruited = options.recruited.as_ref().unwrap_or(&recorded);

    let mut accounts = Vec::from_iter(people.iter().map(|person| {
        let earlier = paid.remove(person.record.choices.participant.as_str());
        Account::of(person, earlier.unwrap_or(0.0), options)
    }));
    accounts.extend(paid.into_iter().map(|(id, paid)| Account {
        participant: id.into(),
        due: 0.0,
        paid,
        amount: 0.0,
        status: PayStatus::NoRecord,
    }));

    let money = study.money();
    let with = |status| accounts.iter().filter(move |account| account.status == status);
    let (decimals, scale) = (money.decimals as usize, f64::from(10_u32.pow(money.decimals)));
    let line = |account: &Account| {
        format!("{},{:.decimals$}\n", account.participant, account.amount / scale)
    };
    let withheld = |account: &Account| Withheld {
        participant: account.participant.clone(),
        bonus: account.due - account.paid,
    };
    // Prolific would take points for money, and it refuses a list with a header.
    let header = money.is_points().then(|| "participant,points\n".to_owned());
    Ok(BonusList {
        text: header.into_iter().chain(with(PayStatus::Listed).map(line)).collect(),
        lines: with(PayStatus::Listed).count(),
        total: accounts.iter().fold(0.0, |total, account| total + account.amount),
        money,
        withheld: with(PayStatus::Withheld).map(withheld).collect(),
        repeated,
        only_in_records: recorded.difference(recruited).cloned().collect(),
        only_recruited: recruited.difference(&recorded).cloned().collect(),
        accounts,
    })
}

fn totals(payments: &[Payment]) -> Result<BTreeMap<&str, f64>> {
    let mut totals = BTreeMap::new();
    for (at, Payment { participant, amount }) in payments.iter().enumerate() {
        // 1.32 for $1.32 would have nearly all of it paid again.
        if *amount < 0.0 || amount.fract() != 0.0 {
            let problem =
                format!("give a whole number of the minor unit, such as cents, not {amount}.");
            return Err(ErrorCode::InvalidOption.at(format!("paid[{at}].amount"), problem));
        }
        *totals.entry(participant.as_str()).or_default() += amount;
    }
    Ok(totals)
}

impl Account {
    fn of(
        Person { record, has_withdrawn, .. }: &Person,
        paid: f64,
        options: &BonusOptions,
    ) -> Self {
        let (id, due) = (&record.choices.participant, record.bonus);
        let is_payable = record.is_finished || *has_withdrawn || options.unfinished;
        let status = match () {
            _ if paid > due => PayStatus::Overpaid,
            _ if paid == due && paid > 0.0 => PayStatus::Settled,
            _ if options.omit.contains(id) => PayStatus::Omitted,
            _ if !is_payable => PayStatus::Unfinished,
            _ if due == 0.0 => PayStatus::NothingDue,
            _ if !is_plain(id) => PayStatus::Withheld,
            _ => PayStatus::Listed,
        };
        let amount = if status == PayStatus::Listed { due - paid } else { 0.0 };
        Self { participant: id.clone(), due, paid, amount, status }
    }
}

/// Whether an id can stand on a list as it is.
pub fn is_plain(id: &str) -> bool {
    id.starts_with(char::is_alphanumeric)
        && id.chars().all(|symbol| symbol.is_alphanumeric() || "-_.@+".contains(symbol))
}

//! An audit in plain words.

use serde::Serialize;
use tsify::Tsify;

use super::ClassScores;
use crate::compat::scores::Overall;
use crate::compat::slices::Slice;
use crate::data::wording::{count, grouped, percent};
use crate::stats::{ALPHA, clopper_pearson};

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Verdict {
    pub kind: VerdictKind,
    pub headline: String,
    /// A sentence for each finding that bears on the decision.
    pub details: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum VerdictKind {
    /// No row is newly wrong.
    Compatible,
    /// More accurate by McNemar's test, with new errors.
    TradeOff,
    /// New errors, and no clear change in accuracy.
    Churn,
    /// Less accurate by McNemar's test.
    Worse,
}

impl Verdict {
    pub fn new(overall: &Overall, by_class: &[ClassScores], slices: &[Slice], truth: &str) -> Self {
        let counts = overall.all.counts;
        let (fixed, broken) = (grouped(counts.fixed), count(counts.newly_wrong, "case"));
        let breaks = format!("breaks {broken} that the old model got right");
        let (kind, headline) =
            match (overall.all.mcnemar_p < ALPHA, counts.fixed > counts.newly_wrong) {
                (_, false) if counts.newly_wrong == 0 => {
                    (VerdictKind::Compatible, "The update fixes nothing and breaks nothing.".into())
                }
                _ if counts.newly_wrong == 0 => (
                    VerdictKind::Compatible,
                    format!("The update fixes {} and breaks none.", count(counts.fixed, "case")),
                ),
                (true, true) => (
                    VerdictKind::TradeOff,
                    format!("The update is more accurate, but it {breaks}."),
                ),
                (true, false) => {
                    (VerdictKind::Worse, format!("The update is less accurate, and it {breaks}."))
                }
                (false, _) => (
                    VerdictKind::Churn,
                    format!("The update is not clearly more accurate, and it {breaks}."),
                ),
            };
        let accuracy = format!(
            "Accuracy goes from {} to {} on {}: {fixed} fixed and {} newly wrong.",
            percent(overall.old.accuracy),
            percent(overall.new.accuracy),
            count(counts.total(), "row"),
            grouped(counts.newly_wrong)
        );
        let details = [
            Some(accuracy),
            kept(overall),
            worst_class(by_class, truth),
            slices.first().map(gathered),
            overall.local.as_ref().map(|local| match local.counts.newly_wrong {
                _ if local.counts.total() == 0 => "Your rule picks out no rows.".into(),
                0 => "Where your rule trusts the old model, nothing breaks.".into(),
                n => {
                    format!("Where your rule trusts the old model, it breaks {}.", count(n, "case"))
                }
            }),
        ];
        Self { kind, headline, details: details.into_iter().flatten().collect() }
    }
}

fn kept(Overall { all, .. }: &Overall) -> Option<String> {
    let (low, high) = *all.intervals.get("compatibility")?;
    Some(match all.compatible {
        true => format!(
            "On other rows like these, it may still break up to {} of the old model’s right answers.",
            percent(1.0 - low)
        ),
        false => format!(
            "It keeps {} of the old model’s right answers (95% interval {} to {}).",
            percent(all.compatibility?),
            percent(low),
            percent(high)
        ),
    })
}

/// Named only if it is clearly worse than all classes together, allowing for their number.
fn worst_class(by_class: &[ClassScores], truth: &str) -> Option<String> {
    let counts = || by_class.iter().map(|class| class.scores.counts);
    let kept: usize = counts().map(|counts| counts.still_right).sum();
    let overall = kept as f64 / counts().map(|counts| counts.old_right()).sum::<usize>() as f64;
    let worst = by_class.iter().find(|ClassScores { scores, .. }| {
        let (part, whole) = (scores.counts.still_right, scores.counts.old_right());
        let interval = clopper_pearson(part, whole, ALPHA / by_class.len() as f64);
        interval.is_some_and(|(_, high)| high < overall)
    })?;
    Some(format!(
        "Where {truth} is “{}”, it keeps only {}.",
        worst.name,
        percent(worst.scores.compatibility?)
    ))
}

fn gathered(slice: &Slice) -> String {
    format!(
        "New errors gather where {}: {} of the rows hold {} of them.",
        slice.rule,
        percent(slice.share_of_rows),
        percent(slice.share_of_new_errors)
    )
}

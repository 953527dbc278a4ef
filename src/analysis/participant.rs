//! What one participant's run comes to.

use std::rc::Rc;

use serde::Serialize;
use tsify::Tsify;

use super::measure::{Measure, Measures};
use super::merge::state_of;
use crate::error::Result;
use crate::stats::{mean, quantile, share};
use crate::tasks::caja::{
    Action, Asked, Choices, CurvePoint, Grade, Report, SessionState, Study, StudyOutline, Task,
};

/// Rounds on each side of an update that the dip compares.
pub const DIP_ROUNDS: usize = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    /// Played every round.
    Finished,
    Quit,
    /// Left without a word, or is still playing.
    Vanished,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Participant {
    pub id: String,
    pub arm: String,
    pub ending: Ending,
    /// Rounds that are on record.
    pub rounds: usize,
    /// In cents, and never negative.
    pub bonus: f64,
    /// Only finishers have any but `score`.
    pub measures: Measures<Option<f64>>,
    /// The median time from seeing a round to answering it.
    pub median_ms: Option<f64>,
    pub accepted: usize,
    pub check_tries: u32,
    pub report: Option<Report>,
    pub grade: Option<Grade>,
    /// Why the chosen exclusions remove this finisher.
    pub excluded: Option<String>,
    #[serde(skip)]
    pub is_always_alike: bool,
    #[serde(skip)]
    pub scores: Vec<f64>,
    /// What the optimal policy earns in each round.
    #[serde(skip)]
    pub best_rewards: Vec<f64>,
    /// By how much each round's reward fell short of that.
    #[serde(skip)]
    pub shortfalls: Vec<f64>,
}

/// How many rounds come before an arm's first update or, if it has none, before the others'.
pub fn rounds_before_update(outline: &StudyOutline, arm: &str) -> Option<usize> {
    let own = outline.arms.iter().filter(|other| other.name == arm);
    let first = own.chain(&outline.arms).find_map(|arm| arm.update_rounds.first())?;
    let rounds = outline.arms.iter().find(|other| other.name == arm)?.rounds;
    (*first <= rounds).then_some(*first as usize - 1)
}

/// The time taken over each round. Feedback is shown between one answer and the next round.
pub fn response_times<'a>(
    study: &'a Study,
    choices: &'a Choices,
) -> impl Iterator<Item = f64> + 'a {
    let feedback = f64::from(study.file().feedback_ms);
    let shown = [0.0].into_iter().chain(choices.times.iter().map(move |time| time + feedback));
    choices.times.iter().zip(shown).map(|(answered, shown)| (answered - shown).max(0.0))
}

impl Participant {
    pub fn of(study: &Rc<Study>, outline: &StudyOutline, choices: &Choices) -> Result<Self> {
        let replay = choices.replay(study.clone())?;
        let curve = &replay.curve;
        let before = [0.0].into_iter().chain(curve.iter().map(|point| point.best_score));
        let best_rewards: Vec<_> =
            curve.iter().zip(before).map(|(point, before)| point.best_score - before).collect();
        let shortfalls: Vec<_> =
            best_rewards.iter().zip(curve).map(|(best, point)| best - point.reward).collect();

        let is_quiz = study.file().quiz.is_some();
        let asked = if is_quiz { choices.check(study.clone())?.asked() } else { Vec::new() };
        let accuracy = |task, is_post| accuracy(&asked, curve, task, is_post);
        let gain = |task| Some(accuracy(task, true)? - accuracy(task, false)?);
        let mut answers = curve.iter().map(|point| point.action).filter(|&one| one != Action::Next);
        let first_answer = answers.next();

        let shared = outline.shared_rounds as usize;
        let measure = |measure| {
            let compared = curve.get(shared..).unwrap_or_default();
            let score = || compared.iter().map(|point| point.reward).sum::<f64>();
            match measure {
                Measure::Score => Some(replay.score),
                _ if !replay.done => None,
                Measure::ComparedScore => Some(score()),
                Measure::NormalisedScore => {
                    let best: f64 = best_rewards[shared..].iter().sum();
                    (best > 1e-6).then(|| score() / best)
                }
                Measure::ForwardPre => accuracy(Task::Forward, false),
                Measure::ForwardPost => accuracy(Task::Forward, true),
                Measure::ForwardGain => gain(Task::Forward),
                Measure::CounterfactualPre => accuracy(Task::Counterfactual, false),
                Measure::CounterfactualPost => accuracy(Task::Counterfactual, true),
                Measure::CounterfactualGain => gain(Task::Counterfactual),
                _ if is_quiz => None,
                Measure::OverReliance => rate(compared, false, Action::Accept),
                Measure::UnderReliance => rate(compared, true, Action::Compute),
                Measure::Dip => {
                    let (before, after) =
                        shortfalls.split_at(rounds_before_update(outline, &choices.arm)?);
                    Some(mean(after.iter().take(DIP_ROUNDS).copied())? - baseline(before)?)
                }
            }
        };

        let report = choices.session.as_ref().and_then(|session| session.report.clone());
        let last_phase = replay.phases.last().filter(|_| replay.done);
        Ok(Self {
            id: choices.participant.clone(),
            arm: choices.arm.clone(),
            ending: match state_of(choices) {
                _ if replay.done => Ending::Finished,
                SessionState::Quit => Ending::Quit,
                _ => Ending::Vanished,
            },
            rounds: curve.len(),
            bonus: replay.bonus,
            measures: Measures::from_fn(measure),
            median_ms: median(response_times(study, choices).collect()),
            accepted: curve.iter().filter(|point| point.action == Action::Accept).count(),
            check_tries: choices.session.as_ref().map_or(0, |session| session.check_tries),
            grade: report
                .as_ref()
                .zip(last_phase)
                .and_then(|(report, phase)| study.grade(report, &phase.boundary)),
            report,
            excluded: None,
            is_always_alike: answers.all(|answer| Some(answer) == first_answer),
            scores: curve.iter().map(|point| point.score).collect(),
            best_rewards,
            shortfalls,
        })
    }

    pub fn total(&self) -> f64 {
        self.scores.last().copied().unwrap_or_default()
    }
}

/// The mean of the last rounds before an update.
pub fn baseline(before: &[f64]) -> Option<f64> {
    mean(before.iter().rev().take(DIP_ROUNDS).copied())
}

fn rate(rounds: &[CurvePoint], advice_was_right: bool, action: Action) -> Option<f64> {
    let such = rounds.iter().filter(|point| point.advice_was_right == advice_was_right);
    share(such.clone().filter(|point| point.action == action).count(), such.count())
}

/// The share of right answers in one part of a quiz.
fn accuracy(asked: &[Asked], curve: &[CurvePoint], task: Task, is_post: bool) -> Option<f64> {
    let part =
        asked.iter().zip(curve).filter(|(one, _)| (one.task, one.is_post) == (task, is_post));
    share(part.clone().filter(|(one, point)| one.key == point.action).count(), part.count())
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_unstable_by(f64::total_cmp);
    quantile(&values, 0.5)
}

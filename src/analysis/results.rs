//! The whole analysis of a study's records.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::arms::ArmResults;
use super::cohort::Cohort;
use super::contrast::{Contrast, contrasts};
use super::exclusion::{BOTTOM_QUARTILE, Exclusions};
use super::files::Entry;
use super::measure::Measure;
use super::merge::{Intake, Merged, merge};
use super::participant::{Ending, Participant, rounds_before_update};
use crate::error::Result;
use crate::stats::Estimate;
use crate::tasks::caja::{Choices, Grade, SessionKind, Study, StudyOutline};

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct AnalysisOptions {
    /// Real records by default, or simulated ones if no record is real.
    pub kind: Option<SessionKind>,
    pub exclude: Exclusions,
    /// What the contrasts compare: by default `"comparedScore"`, or a quiz's `"forwardGain"`.
    pub measure: Option<Measure>,
    /// For resamples and permutations.
    pub seed: u32,
}

/// All money is in cents.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Results {
    pub kind: SessionKind,
    /// Rounds that come before the compared ones.
    pub shared_rounds: u32,
    pub arms: Vec<ArmResults>,
    pub measure: Measure,
    pub contrasts: Vec<Contrast>,
    /// All arms together, by the grade of the reported rule.
    pub grades: Vec<GradeResults>,
    /// Everyone whose run counts, excluded or not, in the order of their ids.
    pub participants: Vec<Participant>,
    pub intake: Intake,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GradeResults {
    pub grade: Grade,
    pub score: Estimate,
    pub normalised_score: Estimate,
}

/// The runs that count, replayed, with every exclusion but the bottom quartile applied.
pub(super) struct Roll {
    pub outline: StudyOutline,
    pub kind: SessionKind,
    pub runs: Vec<Choices>,
    pub participants: Vec<Participant>,
    intake: Intake,
}

impl Roll {
    pub fn call(study: &Rc<Study>, entries: Vec<Entry>, options: &AnalysisOptions) -> Result<Self> {
        let (outline, Merged { kind, runs, intake }) =
            (study.outline(), merge(entries, options.kind));
        let mut participants: Vec<_> =
            runs.iter().map(|run| Participant::of(study, &outline, run)).collect::<Result<_>>()?;
        options.exclude.apply(&mut participants)?;
        Ok(Self { outline, kind, runs, participants, intake })
    }

    /// Runs `work` on each arm's cohort, and then marks those whom the cohorts dropped.
    pub fn with_cohorts<T>(
        &mut self,
        options: &AnalysisOptions,
        work: impl FnOnce(&Self, &[Cohort]) -> T,
    ) -> T {
        let cohort = |(at, arm): (u64, &crate::tasks::caja::ArmOutline)| {
            let is_member = |person: &&Participant| {
                person.arm == arm.name
                    && person.ending == Ending::Finished
                    && person.excluded.is_none()
            };
            let members = self.participants.iter().filter(is_member).collect();
            Cohort::new(members, options.exclude.bottom_quartile, options.seed.into(), at)
        };
        let cohorts: Vec<_> = (0..).zip(&self.outline.arms).map(cohort).collect();
        let result = work(self, &cohorts);
        let dropped = cohorts.iter().flat_map(|cohort| &cohort.members[..cohort.dropped]);
        let dropped: BTreeSet<_> = dropped.map(|member| member.id.clone()).collect();
        for person in self.participants.iter_mut().filter(|person| dropped.contains(&person.id)) {
            person.excluded = Some(BOTTOM_QUARTILE.into());
        }
        result
    }
}

pub fn analyse(
    study: &Rc<Study>,
    entries: Vec<Entry>,
    options: &AnalysisOptions,
) -> Result<Results> {
    let mut roll = Roll::call(study, entries, options)?;
    let is_quiz = study.file().quiz.is_some();
    let usual = if is_quiz { Measure::ForwardGain } else { Measure::ComparedScore };
    let measure = options.measure.unwrap_or(usual);
    let control = study.file().arms.iter().position(|arm| is_quiz && arm.explanations.is_empty());
    let (arms, contrasts, grades) =
        roll.with_cohorts(options, |Roll { outline, participants, .. }, cohorts| {
            let arms = outline.arms.iter().zip(cohorts).map(|(arm, cohort)| {
                ArmResults::of(arm, cohort, participants, rounds_before_update(outline, &arm.name))
            });
            let names: Vec<_> = outline.arms.iter().map(|arm| arm.name.as_str()).collect();
            (
                arms.collect(),
                contrasts(&names, cohorts, control, measure, options.seed.into()),
                by_grade(cohorts),
            )
        });
    let Roll { outline, kind, participants, intake, .. } = roll;
    let shared_rounds = outline.shared_rounds;
    Ok(Results { kind, shared_rounds, arms, measure, contrasts, grades, participants, intake })
}

fn by_grade(cohorts: &[Cohort]) -> Vec<GradeResults> {
    let of_grade = |grade| {
        let estimate = |measure| {
            let value = |member: &Participant| {
                member.measures.get(measure).filter(|_| member.grade == Some(grade))
            };
            Estimate::of_mean(Cohort::sample(cohorts, value), "Nobody to average.")
        };
        GradeResults {
            grade,
            score: estimate(Measure::Score),
            normalised_score: estimate(Measure::NormalisedScore),
        }
    };
    Grade::ALL.map(of_grade).into()
}

//! Scores by the grade of the participants' reports.

use serde::Serialize;
use tsify::Tsify;

use super::cohort::Cohort;
use super::measures::{NORMALISED_SCORE, SCORE};
use super::participant::Participant;
use crate::stats::Estimate;

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GradeResults {
    #[tsify(type = "Grade")]
    pub grade: &'static str,
    pub score: Estimate,
    pub normalised_score: Estimate,
}

pub fn by_grade(grades: &[&'static str], cohorts: &[Cohort]) -> Vec<GradeResults> {
    let of_grade = |&grade| {
        let estimate = |measure: &str| {
            let value = |member: &Participant| {
                member.measures[measure].filter(|_| member.grade == Some(grade))
            };
            Estimate::of_mean(Cohort::sample(cohorts, value), "Nobody to average.")
        };
        GradeResults { grade, score: estimate(SCORE), normalised_score: estimate(NORMALISED_SCORE) }
    };
    grades.iter().map(of_grade).collect()
}

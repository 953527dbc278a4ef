//! Refuses a quiz that is misshapen, or that would give its answers away.

use super::file::{QuizFile, ShownExplanation};
use super::parts::{Question, parts};
use crate::error::Result;
use crate::study::{MAX_ROUNDS, check_arms, refuse};

const MAX_REWARD: f64 = 1000.0;

pub(super) fn check(file: QuizFile) -> Result<QuizFile> {
    let QuizFile { cases, quiz, arms, .. } = &file;
    let has_phases = !file.phases.is_empty() || arms.iter().any(|arm| !arm.phases.is_empty());
    if cases.rows.is_empty() || arms.is_empty() || has_phases {
        return Err(refuse("quiz", "it needs cases and arms, and takes no phases"));
    }
    cases.check()?;
    check_arms(arms.iter().map(|arm| arm.name.as_str()).collect())?;
    if !(0.0..=MAX_REWARD).contains(&quiz.cents) {
        return Err(refuse("quiz.cents", "use 0 to 1000"));
    }

    let mut parts = parts(quiz);
    if parts.iter().map(|part| part.rows.len()).sum::<usize>() > MAX_ROUNDS as usize {
        return Err(refuse(
            "quiz",
            format!("it may have {MAX_ROUNDS} rounds, and each case takes two"),
        ));
    }
    parts.retain(|part| part.is_post);
    // A case that came twice would show the answer to a question.
    let mut is_free = vec![true; cases.rows.len()];
    let mut take = |&row: &u32| is_free.get_mut(row as usize).is_some_and(std::mem::take);
    if !parts.iter().all(|part| !part.rows.is_empty() && part.rows.iter().all(&mut take)) {
        return Err(refuse("quiz", "give each part some of the cases, and use none twice"));
    }
    let edits = &quiz.counterfactual;
    if 2 * edits.iter().filter(|edit| edit.flips).count() != edits.len()
        || edits.iter().any(|edit| edit.values.len() != cases.columns.len())
    {
        let problem = "give each edit a value for each column, and let exactly half flip";
        return Err(refuse("quiz.counterfactual", problem));
    }

    parts.retain(|part| part.question != Question::Forward);
    check_explanations(&file, &Vec::from_iter(parts.into_iter().flat_map(|part| part.rows)))?;
    Ok(QuizFile { feedback_ms: 0, ask_for_rule: false, show_advice: true, ..file })
}

/// An arm explains all of `rows` or nothing, so a forward question never has an explanation.
fn check_explanations(file: &QuizFile, rows: &[u32]) -> Result<()> {
    for (at, arm) in file.arms.iter().enumerate() {
        let is_shaped = |one: &ShownExplanation| {
            one.weights.len() == if one.precision.is_some() { 0 } else { one.reasons.len() + 2 }
        };
        let all = &arm.explanations;
        let is_explained = |row: &u32| all.iter().any(|one| one.row == *row && is_shaped(one));
        if !(all.is_empty() || all.len() == rows.len() && rows.iter().all(is_explained)) {
            let problem = "explain each of the quiz's examples and edited cases, and no other, \
                           with a precision or with two more weights than reasons";
            return Err(refuse(format!("arms[{at}].explanations"), problem));
        }
    }
    Ok(())
}

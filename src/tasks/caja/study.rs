//! A study that has been checked, and that any participant can therefore play.

use super::file::{ObjectMix, PhaseFile, StudyFile};
use super::phase::{self, Phase};
use super::plan::{self, ArmPlan};
use super::region::Space;
use super::{features, original, procedure, quiz, refuse};
use crate::error::Result;
use crate::rng;

const MAX_ARMS: usize = 16;
const MAX_FEEDBACK_MS: u32 = 60_000;
/// The name of the one arm of a study that lists none.
const ONLY_ARM: &str = "main";

#[derive(Debug)]
pub struct Study {
    pub(super) file: StudyFile,
    pub(super) space: Space,
    pub(super) arms: Vec<Arm>,
    identity: String,
}

#[derive(Debug)]
pub(super) struct Arm {
    pub name: String,
    pub phases: Vec<Phase>,
    pub plan: ArmPlan,
}

type NamedPhases = (String, Vec<Phase>);

impl Study {
    /// Reads and checks a study in our format, or a config of the original CAJA.
    pub fn read(text: &str) -> Result<Self> {
        let (file, is_original) = StudyFile::parse(text)?;
        Self::check(file)
            .map_err(|error| if is_original { original::in_its_words(error) } else { error })
    }

    pub fn check(mut file: StudyFile) -> Result<Self> {
        procedure::fill_in(&mut file);
        let study = Self::plan(file)?;
        procedure::faults(&study.file).into_iter().next().map_or(Ok(study), Err)
    }

    /// Checks the game alone.
    pub(super) fn plan(mut file: StudyFile) -> Result<Self> {
        features::check(&file.features)?;
        if let Some(cases) = &file.cases {
            cases.check()?;
        }
        if file.quiz.is_some() {
            // A quiz gives no feedback, and has no Marvin to ask about.
            (file.feedback_ms, file.ask_for_rule, file.show_advice) = (0, false, true);
        }
        if file.feedback_ms > MAX_FEEDBACK_MS {
            return Err(refuse("feedbackMs", format!("use {MAX_FEEDBACK_MS} or less")));
        }
        if file.phases.is_empty() && file.arms.is_empty() {
            file.phases.push(PhaseFile::default());
        }
        let arms = phases_by_arm(&file)?;
        let space = Space::new(&file.features);
        let plans = match file.cases {
            Some(_) => arms.iter().map(|_| ArmPlan::default()).collect(),
            None => plan_arms(&space, &arms, file.object_mix)?,
        };
        let identity = identity(&file, &arms);
        let arms = arms.into_iter().zip(plans);
        let arms = arms.map(|((name, phases), plan)| Arm { name, phases, plan }).collect();
        Ok(Self { file, space, arms, identity })
    }

    pub fn file(&self) -> &StudyFile {
        &self.file
    }

    /// A fingerprint of all that affects play. Texts and the spelling of the file are left out.
    pub fn identity(&self) -> &str {
        &self.identity
    }
}

fn phases_by_arm(file: &StudyFile) -> Result<Vec<NamedPhases>> {
    let mut opening = Vec::new();
    if let Some(quiz) = &file.quiz {
        opening = quiz.phases(file)?;
    } else {
        quiz::check_explanations(file, &[])?;
        phase::extend(&mut opening, &file.phases, "phases", file)?;
    }
    if file.arms.is_empty() {
        return Ok(vec![(ONLY_ARM.into(), opening)]);
    }
    if file.arms.len() > MAX_ARMS {
        return Err(refuse("arms", format!("list {MAX_ARMS} at most, not {}", file.arms.len())));
    }
    features::check_names("arms", file.arms.iter().map(|arm| arm.name.as_str()).collect())?;
    let mut arms = Vec::new();
    for (at, arm) in file.arms.iter().enumerate() {
        let (mut phases, path) = (opening.clone(), format!("arms[{at}].phases"));
        phase::extend(&mut phases, &arm.phases, &path, file)?;
        if phases.is_empty() {
            return Err(refuse(path, "this arm has no rounds; give it a phase"));
        }
        arms.push((arm.name.clone(), phases));
    }
    Ok(arms)
}

/// Plans together the arms that share an object mix.
fn plan_arms(space: &Space, arms: &[NamedPhases], mix: ObjectMix) -> Result<Vec<ArmPlan>> {
    let start = |arm: usize| (arms[arm].1[0].marvin, &arms[arm].1[0].visible);
    let mut plans: Vec<Option<ArmPlan>> = arms.iter().map(|_| None).collect();
    while let Some(first) = plans.iter().position(Option::is_none) {
        let joins =
            |&arm: &usize| arm == first || mix == ObjectMix::Shared && start(arm) == start(first);
        let group: Vec<usize> = (0..arms.len()).filter(joins).collect();
        let phases: Vec<&[Phase]> = group.iter().map(|&arm| arms[arm].1.as_slice()).collect();
        for (arm, plan) in group.into_iter().zip(plan::plan(space, &phases, mix)?) {
            plans[arm] = Some(plan);
        }
    }
    Ok(plans.into_iter().flatten().collect())
}

fn as_json(part: &impl serde::Serialize) -> String {
    serde_json::to_string(part).expect("a study holds only what JSON can")
}

fn identity(file: &StudyFile, arms: &[NamedPhases]) -> String {
    // No `..`: whoever adds a field must decide here whether it affects play.
    let StudyFile {
        schema: _,
        version: _,
        texts: _,
        questions: _,
        ask_for_rule: _,
        recruiter: _,
        destinations: _,
        cases,
        quiz,
        name: _,
        description: _,
        phases: _,
        arms: written_arms,
        seed,
        features,
        object_mix,
        order,
        show_advice,
        show_history,
        feedback_ms,
        bonus,
    } = file;
    let play =
        (seed, features, object_mix, order, show_advice, show_history, feedback_ms, bonus, arms);
    let cases = cases.as_ref().map(|cases| (&cases.columns, &cases.rows));
    let mut text = as_json(&(play, cases));
    if let Some(quiz) = quiz {
        text += &as_json(quiz);
        written_arms.iter().for_each(|arm| text += &as_json(&arm.explanations));
    }
    format!("{:016x}", rng::hash(&text))
}

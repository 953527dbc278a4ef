//! The records as a Psych-DS data set: tidy CSVs and their description, without recruiters' ids.

use std::borrow::Cow;
use std::io::{BufWriter, Cursor, Write};
use std::rc::Rc;

use serde::Serialize;
use serde_json::{Value, json};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::files::Entry;
use super::participant::{Participant, response_times};
use super::results::{AnalysisOptions, Roll};
use super::tidy_quiz;
use crate::error::Result;
use crate::rng;
use crate::tasks::caja::{Choices, Literal, SessionKind, Study};

const IN_MEMORY: &str = "writing to memory cannot fail";
/// A shorter id may be an ordinary word or number in someone's text.
const SHORTEST_MASKED_ID: usize = 5;

pub type Variables = &'static [(&'static str, &'static str)];

const SHARED: Variables = &[
    ("participant", "A number given at export. It is not the recruiter's id."),
    ("arm", "The arm of the study."),
];
const OF_PARTICIPANTS: Variables = &[
    ("record_kind", "real, simulated, test or preview."),
    ("ending", "finished, quit or vanished."),
    ("rounds_played", "Rounds on record."),
    ("excluded", "Why the exclusions chosen at export remove this finisher; empty if they do not."),
    ("score", "The unfloored total, in cents."),
    ("compared_score", "Cents over the compared rounds: those after the arms part."),
    ("normalised_score", "compared_score over the optimal policy's."),
    ("over_reliance", "The share of Marvin's errors in the compared rounds that were accepted."),
    ("under_reliance", "The share of his right answers in them that were computed."),
    (
        "dip",
        "Cents a round lost to the optimal policy in the 15 rounds after the update, less the 15 before.",
    ),
    ("bonus", "The bonus earned, in cents."),
    ("median_ms", "The median of response_ms."),
    ("check_tries", "Tries at the comprehension check; 0 if there was none."),
    ("reloads", "How often the page was reloaded or reopened during the game."),
    ("true_rule", "The last boundary that the participant met."),
    ("reported_rule", "When they said that Marvin errs."),
    ("reported_text", "Their own words."),
    ("grade", "correct, partial, unsure or wrong."),
];
const OF_ROUNDS: Variables = &[
    ("round", "From 1."),
    ("phase", "From 1."),
    ("advice", "Marvin's label; empty if it was hidden."),
    ("advice_right", "Whether Marvin was right."),
    (
        "inside_boundary",
        "Whether the object lay inside his boundary; for real cases, whether he was wrong.",
    ),
    ("newly_wrong", "Whether he erred where he would have been right before this phase's update."),
    ("action", "accept or compute."),
    (
        "response_ms",
        "Milliseconds from seeing the round to answering it, without time away from the page.",
    ),
    ("reward", "In cents."),
    ("running_score", "The unfloored total so far, in cents."),
    ("best_running_score", "The optimal policy's total so far."),
];

/// The bytes of a zip.
pub fn data_set(
    study: &Rc<Study>,
    entries: Vec<Entry>,
    options: &AnalysisOptions,
) -> Result<Vec<u8>> {
    let mut roll = Roll::call(study, entries, options)?;
    roll.with_cohorts(options, |_, _| ());
    // Numbered in an order that neither the ids nor the times of arrival give away.
    let mut people: Vec<_> = roll.participants.iter().zip(&roll.runs).collect();
    people.sort_by_cached_key(|(_, run)| rng::hash(&run.recovery_string()));

    let file = study.file();
    let features: Vec<_> = match &file.cases {
        Some(cases) => cases.columns.clone(),
        None => file.features.iter().map(|feature| feature.name.clone()).collect(),
    };
    let shown: Vec<_> = features.iter().map(|name| format!("shown_{name}")).collect();

    let (topic, of_participants, of_rounds) = match file.quiz {
        Some(_) => ("explanations", tidy_quiz::OF_PARTICIPANTS, tidy_quiz::OF_ROUNDS),
        None => ("caja", OF_PARTICIPANTS, OF_ROUNDS),
    };
    let variables = [SHARED, of_participants, of_rounds].concat();

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let packing = SimpleFileOptions::DEFAULT.compression_level(Some(1));
    zip.start_file("dataset_description.json", packing).expect(IN_MEMORY);
    write!(zip, "{:#}", description(study, roll.kind, &variables, &shown)).expect(IN_MEMORY);

    zip.start_file(format!("data/study-{topic}_level-participant_data.csv"), packing)
        .expect(IN_MEMORY);
    let mut sheet = Sheet::new(&mut zip, of_participants, &[]);
    for (number, (person, run)) in (1..).zip(&people) {
        match file.quiz {
            Some(_) => tidy_quiz::write_participant(&mut sheet, number, roll.kind, person, run),
            None => write_participant(&mut sheet, number, study, roll.kind, person, run)?,
        }
    }
    drop(sheet);

    zip.start_file(format!("data/study-{topic}_level-round_data.csv"), packing).expect(IN_MEMORY);
    let mut sheet = Sheet::new(&mut zip, of_rounds, &shown);
    for (number, (_, run)) in (1..).zip(&people) {
        match file.quiz {
            Some(_) => tidy_quiz::write_rounds(&mut sheet, number, study, &features, run)?,
            None => write_rounds(&mut sheet, number, study, &features, run)?,
        }
    }
    drop(sheet);
    Ok(zip.finish().expect(IN_MEMORY).into_inner())
}

fn description(
    study: &Study,
    kind: SessionKind,
    fixed: &[(&str, &str)],
    shown: &[String],
) -> Value {
    let shown = shown
        .iter()
        .map(|name| (name.as_str(), "A feature of the object; empty if it was hidden."));
    let variable = |(name, description)| json!({ "@type": "PropertyValue", "name": name, "description": description });
    let file = study.file();
    let (name, what) = match file.quiz {
        Some(_) => ("Explanation study", "a study of explanations"),
        None => ("CAJA study", "the CAJA game"),
    };
    let source = match kind {
        SessionKind::Real => format!("Records of {what}"),
        SessionKind::Simulated => format!("Simulated players of {what}, not people"),
        SessionKind::Test | SessionKind::Preview => {
            format!("Trial runs of {what}, not participants")
        }
    };
    json!({
        "@context": "https://schema.org/",
        "@type": "Dataset",
        "name": if file.name.is_empty() { name } else { &file.name },
        "description": format!("{source}. {}", file.description).trim(),
        "identifier": study.identity(),
        "variableMeasured": fixed.iter().copied().chain(shown).map(variable).collect::<Vec<_>>(),
    })
}

pub struct Sheet<Out: Write>(csv::Writer<BufWriter<Out>>);

impl<Out: Write> Sheet<Out> {
    fn new(out: Out, variables: Variables, more: &[String]) -> Self {
        let mut writer = csv::WriterBuilder::new()
            .has_headers(false)
            .from_writer(BufWriter::with_capacity(1 << 16, out));
        let names = SHARED.iter().chain(variables).map(|(name, _)| *name);
        writer.write_record(names.chain(more.iter().map(String::as_str))).expect(IN_MEMORY);
        Self(writer)
    }

    pub fn row(&mut self, cells: impl Serialize) {
        self.0.serialize(cells).expect("each row has a cell for each variable");
    }
}

/// Text that a spreadsheet will not run as a formula.
pub fn inert(text: &str) -> Cow<'_, str> {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    match is_formula && !text.parse().is_ok_and(f64::is_finite) {
        true => format!("'{text}").into(),
        false => text.into(),
    }
}

fn rule_words(rule: &[Vec<Literal>]) -> String {
    let literal = |Literal { feature, value }: &Literal| format!("{feature} is {value}");
    let clause = |clause: &Vec<_>| clause.iter().map(literal).collect::<Vec<_>>().join(" AND ");
    rule.iter().map(clause).collect::<Vec<_>>().join(" OR ")
}

fn write_participant(
    sheet: &mut Sheet<impl Write>,
    number: u32,
    study: &Rc<Study>,
    kind: SessionKind,
    person: &Participant,
    run: &Choices,
) -> Result<()> {
    let Participant { id, arm, ending, rounds, excluded, measures: m, report, grade, .. } = person;
    let true_rule =
        run.replay(study.clone())?.phases.last().map(|phase| rule_words(&phase.boundary));
    let report = report.clone().unwrap_or_default();
    let text =
        if id.len() < SHORTEST_MASKED_ID { report.text } else { report.text.replace(id, "[id]") };
    let reloads = run.session.as_ref().map_or(0, |session| session.gaps.len());
    sheet.row((
        (number, inert(arm), kind, ending, rounds, excluded),
        [m.score, m.compared_score, m.normalised_score, m.over_reliance, m.under_reliance, m.dip],
        (person.bonus, person.median_ms, person.check_tries, reloads),
        [&true_rule.unwrap_or_default(), &rule_words(&report.rule), &text].map(|text| inert(text)),
        grade,
    ));
    Ok(())
}

fn write_rounds(
    sheet: &mut Sheet<impl Write>,
    number: u32,
    study: &Rc<Study>,
    features: &[String],
    run: &Choices,
) -> Result<()> {
    let (record, replay) = (run.record(study.clone())?, run.replay(study.clone())?);
    for ((played, point), ms) in
        record.rounds.iter().zip(&replay.curve).zip(response_times(study, run))
    {
        let phase = replay.phases.partition_point(|phase| phase.first_round <= point.round);
        let shown: Vec<_> =
            features.iter().map(|name| played.object.get(name).map(|value| inert(value))).collect();
        sheet.row((
            (number, inert(&run.arm), point.round, phase, played.advice),
            [point.advice_was_right, point.inside, point.newly_wrong],
            (point.action, ms, point.reward, point.score, point.best_score),
            shown,
        ));
    }
    Ok(())
}

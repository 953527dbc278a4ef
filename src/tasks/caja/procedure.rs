//! What surrounds the game in a study with people: texts, questions, recruiter and destinations.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::file::StudyFile;
use super::{refuse, whole};
use crate::error::Error;

const DATAPIPE: &str = "https://pipe.jspsych.org";
const MAX_QUESTIONS: usize = 20;
const MAX_OPTIONS: usize = 10;
const MAX_DESTINATIONS: usize = 4;

/// Markdown. Markup in it stays text, and images are not loaded.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "texts in braces")]
pub struct Texts {
    pub consent: String,
    /// Shown above the payoffs and Marvin's accuracy, which the page adds.
    pub instructions: String,
    pub debrief: String,
}

/// A comprehension question. Participants get two tries at the whole set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a question in braces")]
pub struct Question {
    pub text: String,
    pub options: Vec<String>,
    /// The position of the right option, from 0.
    #[serde(deserialize_with = "whole::required")]
    pub answer: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a recruiter in braces"
)]
pub struct Recruiter {
    pub kind: RecruiterKind,
    /// For Prolific.
    pub codes: Codes,
    /// For a generic recruiter: the part of the link that holds the participant's id.
    pub id_parameter: String,
    /// For a generic recruiter: where finishers go. `{id}` in it stands for their id.
    pub return_url: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum RecruiterKind {
    /// Anyone with the link may play, under a random id.
    #[default]
    None,
    Prolific,
    Generic,
}

/// Prolific's completion code for each way of leaving.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase", expecting = "codes in braces")]
pub struct Codes {
    pub complete: String,
    pub no_consent: String,
    pub failed_check: String,
    pub unsupported: String,
    pub failed_upload: String,
}

/// A place that is sent each record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "a destination in braces")]
pub struct Destination {
    pub kind: DestinationKind,
    /// An endpoint's address, or DataPipe's if it is not the public one.
    #[serde(default)]
    pub url: String,
    /// For DataPipe.
    #[serde(default)]
    pub experiment_id: String,
    /// For DataPipe: its counter picks the arm of anyone whose link names none.
    #[serde(default)]
    pub assigns_arms: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum DestinationKind {
    Datapipe,
    /// Any HTTPS address that takes a POST of JSON.
    Endpoint,
    /// The participant saves a file and hands it in.
    Download,
}

pub(super) fn fill_in(file: &mut StudyFile) {
    for Destination { kind, url, experiment_id, .. } in &mut file.destinations {
        // Pasted ids and addresses often bring a space along.
        (*url, *experiment_id) = (url.trim().into(), experiment_id.trim().into());
        if *kind == DestinationKind::Datapipe && url.is_empty() {
            *url = DATAPIPE.into();
        }
    }
    let Recruiter { codes, id_parameter, return_url, .. } = &mut file.recruiter;
    let Codes { complete, no_consent, failed_check, unsupported, failed_upload } = codes;
    for text in
        [id_parameter, return_url, complete, no_consent, failed_check, unsupported, failed_upload]
    {
        *text = text.trim().into();
    }
}

/// Every fault, so that a form can show each beside its field.
pub(super) fn faults(file: &StudyFile) -> Vec<Error> {
    let mut faults = Faults::default();
    faults.questions(&file.questions);
    faults.recruiter(&file.recruiter);
    faults.destinations(&file.destinations);
    faults.0
}

/// What a sound study may still lack before people can take part in it.
pub(super) fn omissions(file: &StudyFile) -> Vec<Error> {
    let mut faults = Faults::default();
    let consent = &file.texts.consent;
    faults.when(consent.trim().is_empty(), "texts.consent", "write what participants agree to");
    for (field, text) in [("texts.consent", consent), ("texts.debrief", &file.texts.debrief)] {
        faults.when(text.contains("[["), field, "fill in each part in [[double brackets]]");
    }
    faults.when(file.destinations.is_empty(), "destinations", "add a place for the data to go");
    faults.0
}

#[derive(Default)]
struct Faults(Vec<Error>);

impl Faults {
    fn when(&mut self, is_faulty: bool, field: impl Into<String>, problem: &str) {
        if is_faulty {
            self.0.push(refuse(field, problem));
        }
    }

    fn questions(&mut self, questions: &[Question]) {
        let too_many = questions.len() > MAX_QUESTIONS;
        self.when(too_many, "questions", &format!("ask {MAX_QUESTIONS} at most"));
        for (at, Question { text, options, answer }) in questions.iter().enumerate() {
            let field = |name: &str| format!("questions[{at}].{name}");
            self.when(text.trim().is_empty(), field("text"), "write the question");
            let is_blank = |option: &String| option.trim().is_empty();
            self.when(
                !(2..=MAX_OPTIONS).contains(&options.len()) || options.iter().any(is_blank),
                field("options"),
                &format!("give 2 to {MAX_OPTIONS} options, none of them blank"),
            );
            let problem = "give the position of the right option, counted from 0";
            self.when(*answer as usize >= options.len(), field("answer"), problem);
        }
    }

    fn recruiter(&mut self, Recruiter { kind, codes, id_parameter, return_url }: &Recruiter) {
        match kind {
            RecruiterKind::None => {}
            RecruiterKind::Prolific => self.codes(codes),
            RecruiterKind::Generic => {
                self.when(
                    !is_token(id_parameter) || ["arm", "preview"].contains(&id_parameter.as_str()),
                    "recruiter.idParameter",
                    "give the name that the link uses for the id, such as id; not arm or preview",
                );
                if !return_url.is_empty() {
                    self.address("recruiter.returnUrl".into(), return_url);
                }
            }
        }
    }

    fn codes(&mut self, codes: &Codes) {
        for (name, code) in [
            ("complete", &codes.complete),
            ("noConsent", &codes.no_consent),
            ("failedCheck", &codes.failed_check),
            ("unsupported", &codes.unsupported),
            ("failedUpload", &codes.failed_upload),
        ] {
            let field = format!("recruiter.codes.{name}");
            self.when(!is_token(code), &field, "paste the code from Prolific, without its link");
            let is_shared = name != "complete" && is_token(code) && *code == codes.complete;
            self.when(is_shared, field, "this would count as finishing; use a code of its own");
        }
    }

    fn destinations(&mut self, destinations: &[Destination]) {
        let too_many = destinations.len() > MAX_DESTINATIONS;
        self.when(too_many, "destinations", &format!("list {MAX_DESTINATIONS} at most"));
        let mut is_assigned = false;
        for (at, destination) in destinations.iter().enumerate() {
            let field = |name: &str| format!("destinations[{at}].{name}");
            let is_datapipe = destination.kind == DestinationKind::Datapipe;
            if destination.kind != DestinationKind::Download {
                self.address(field("url"), &destination.url);
            }
            let lacks_id = is_datapipe && !is_token(&destination.experiment_id);
            self.when(lacks_id, field("experimentId"), "paste the experiment's id from DataPipe");
            self.when(
                destination.assigns_arms && (is_assigned || !is_datapipe),
                field("assignsArms"),
                "only one destination may assign arms, and it must be DataPipe",
            );
            is_assigned |= destination.assigns_arms;
        }
    }

    fn address(&mut self, field: String, url: &str) {
        self.when(!is_private_channel(url), field, "give a full address that starts with https://");
    }
}

fn is_token(text: &str) -> bool {
    !text.is_empty()
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}

/// HTTPS, or plain HTTP to this very machine. The host is plain, so no id can change it.
fn is_private_channel(url: &str) -> bool {
    let Some((scheme, rest)) = url.split_once("://") else { return false };
    let authority = rest.split(['/', '?', '#']).next().unwrap_or_default();
    let (host, port) = authority.split_once(':').unwrap_or((authority, "443"));
    is_token(host)
        && port.parse::<u16>().is_ok()
        && !url.contains(char::is_whitespace)
        && (scheme == "https" || scheme == "http" && ["localhost", "127.0.0.1"].contains(&host))
}

//! Configs of the original CAJA, translated into our format.

use serde::Deserialize;

use super::features::{self, Feature, Text};
use super::file::{GameFile, ObjectMix, PhaseFile, Update};
use super::game::Game;
use super::marvin::RateNames;
use super::payoff::Payoff;
use crate::error::{Error, ErrorCode, Result};
use crate::study::{Bonus, CommonFile, Order, Source, refuse, round_to, whole};
use crate::{json, rng};

const NAMES: RateNames = RateNames { inside: "p_err_c", outside: "p_err_notc" };

/// Other keys are passed over, as the original passes over them.
#[derive(Deserialize)]
struct Config {
    #[serde(default)]
    id: Text,
    description: Option<Text>,
    #[serde(deserialize_with = "features::list_or_map")]
    features: Vec<Feature>,
    #[serde(default)]
    seed: Text,
    #[serde(deserialize_with = "whole::required")]
    numrounds: u32,
    #[serde(default, deserialize_with = "whole::optional")]
    delay: Option<u32>,
    /// Dollars: Marvin right, then wrong; accept, then compute.
    payoff: [[f64; 2]; 2],
    base: Classifier,
    updated: Option<Classifier>,
    updatestyle: Option<String>,
    notifystyle: Option<Text>,
}

#[derive(Deserialize)]
#[serde(expecting = "Marvin's settings in braces")]
struct Classifier {
    #[serde(deserialize_with = "whole::required")]
    numconjuncts: u32,
    #[serde(deserialize_with = "whole::required")]
    numliterals: u32,
    p_err_c: f64,
    p_err_notc: f64,
    accuracy: f64,
}

impl Classifier {
    fn phase(&self, rounds: u32) -> PhaseFile {
        PhaseFile {
            rounds: Some(rounds),
            accuracy: Some(self.accuracy),
            clauses: Some(self.numconjuncts),
            literals: Some(self.numliterals),
            error_inside: Some(self.p_err_c),
            error_outside: Some(self.p_err_notc),
            ..PhaseFile::default()
        }
    }
}

pub(super) fn is_config(source: &Source) -> bool {
    !source.has("version") && (source.has("numrounds") || source.has("base"))
}

/// The game's refusal names the keys that the config's author wrote.
pub(super) fn import(text: &str) -> Result<(CommonFile, Result<Game>)> {
    let config: Config = json::parse(text, ErrorCode::InvalidStudy)?;
    let mut phases = match &config.updated {
        None => vec![config.base.phase(config.numrounds)],
        Some(updated) => config.halves(updated)?,
    };
    let [[accept_right, compute_right], [accept_wrong, compute_wrong]] =
        config.payoff.map(|row| row.map(|dollars| round_to(dollars * 100.0, 6)));
    phases[0].payoff = Some(Payoff { accept_right, accept_wrong, compute_right, compute_wrong });

    let Text(seed) = &config.seed;
    let common = CommonFile {
        seed: seed.trim_end_matches(".0").parse().unwrap_or(rng::hash(seed) as u32),
        name: config.id.0,
        description: config.description.unwrap_or_default().0,
        order: Order::Shared,
        bonus: Bonus::FloorEachRound,
        ..CommonFile::default()
    };
    let default = GameFile::default();
    let file = GameFile {
        features: config.features,
        phases,
        object_mix: ObjectMix::PerPhase,
        show_advice: false,
        feedback_ms: config.delay.unwrap_or(default.feedback_ms),
        ..default
    };
    let at_its_key = |error: Error| Error { field: error.field.as_deref().map(key_of), ..error };
    Ok((common, Game::check(file, NAMES).map_err(at_its_key)))
}

impl Config {
    fn halves(&self, updated: &Classifier) -> Result<Vec<PhaseFile>> {
        let (base, rounds) = (&self.base, self.numrounds);
        if rounds % 2 == 1 {
            let problem = format!("the update comes halfway, so use an even number, not {rounds}");
            return Err(refuse("numrounds", problem));
        }
        let same_shape =
            (updated.numconjuncts, updated.numliterals) == (base.numconjuncts, base.numliterals);
        let errs_more = updated.p_err_c > base.p_err_c || updated.p_err_notc > base.p_err_notc;
        let update = match self.updatestyle.as_deref() {
            Some("no-change") => Update::Same,
            Some("subset") if same_shape => Update::Same,
            Some("subset") if errs_more => Update::Subset,
            Some("subset") => Update::Compatible,
            Some("nointersection") => Update::Incompatible,
            _ => {
                let problem = r#"an update needs "no-change", "subset" or "nointersection""#;
                return Err(refuse("updatestyle", problem));
            }
        };
        let mut second = updated.phase(rounds / 2);
        second.update = Some(update);
        second.announce = self.notifystyle.as_ref().is_some_and(|style| style.0 == "notify");
        if update == Update::Same {
            (second.clauses, second.literals) = (None, None);
        }
        Ok(vec![base.phase(rounds / 2), second])
    }
}

/// The config's key for one of our fields.
fn key_of(field: &str) -> String {
    let (phase, setting) = match field.split_once('.') {
        Some(("phases[0]", setting)) => ("base", setting),
        Some(("phases[1]", setting)) => ("updated", setting),
        _ => return if field == "feedbackMs" { "delay" } else { field }.into(),
    };
    let key = match setting {
        "rounds" => return "numrounds".into(),
        "payoff" => return "payoff".into(),
        "update" => return "updatestyle".into(),
        "clauses" => "numconjuncts",
        "literals" => "numliterals",
        "errorInside" => NAMES.inside,
        "errorOutside" => NAMES.outside,
        same => same,
    };
    format!("{phase}.{key}")
}

//! The game's canonical form, version 1. Every stored record holds its hash: never change it.

use super::features::Feature;
use super::file::{ObjectMix, Update};
use super::game::{Arm, Game};
use super::phase::Phase;
use crate::study::CommonFile;
use crate::study::canonical::{self, NULL, list, list_of, number, object, text, texts};

pub(super) fn canonical_form(Game { file, arms, .. }: &Game, common: &CommonFile) -> String {
    let arm = |arm: &Arm| list(&[&text(&arm.name), &list_of(&arm.phases, phase)]);
    let play = list(&[
        &common.seed.to_string(),
        &features(&file.features),
        &object_mix(file.object_mix),
        &canonical::order(common.order),
        &file.show_advice.to_string(),
        &file.show_history.to_string(),
        &file.feedback_ms.to_string(),
        &canonical::bonus(common.bonus),
        &list_of(arms, arm),
    ]);
    list(&[&play, &file.cases.as_ref().map_or(NULL.into(), |cases| cases.canonical_form())])
}

/// How they are drawn is left out, as texts are.
pub fn features(features: &[Feature]) -> String {
    list_of(features, |feature| {
        object(&[("name", text(&feature.name)), ("values", texts(&feature.values))])
    })
}

pub fn object_mix(mix: ObjectMix) -> String {
    text(match mix {
        ObjectMix::Shared => "shared",
        ObjectMix::PerArm => "per-arm",
        ObjectMix::PerPhase => "per-phase",
    })
}

fn phase(phase: &Phase) -> String {
    let Phase { marvin, payoff, .. } = phase;
    let marvin = object(&[
        ("accuracy", number(marvin.accuracy)),
        ("error_inside", number(marvin.error_inside)),
        ("error_outside", number(marvin.error_outside)),
        ("share", number(marvin.share)),
        ("clauses", marvin.clauses.to_string()),
        ("literals", marvin.literals.to_string()),
    ]);
    let payoff = object(&[
        ("acceptRight", number(payoff.accept_right)),
        ("acceptWrong", number(payoff.accept_wrong)),
        ("computeRight", number(payoff.compute_right)),
        ("computeWrong", number(payoff.compute_wrong)),
    ]);
    let mut fields = vec![
        ("first_round", phase.first_round.to_string()),
        ("rounds", phase.rounds.to_string()),
        ("marvin", marvin),
        ("update", phase.update.map_or(NULL.into(), update)),
        ("announce", phase.announce.to_string()),
        ("payoff", payoff),
        ("visible", list_of(&phase.visible, bool::to_string)),
    ];
    if let Some(listed) = &phase.listed {
        let rows = list_of(&listed.rows, u32::to_string);
        fields.push(("listed", object(&[("model", listed.model.to_string()), ("rows", rows)])));
    }
    object(&fields)
}

fn update(update: Update) -> String {
    text(match update {
        Update::Same => "same",
        Update::Compatible => "compatible",
        Update::Subset => "subset",
        Update::Incompatible => "incompatible",
        Update::Model => "model",
        Update::Compatibility(score) => return object(&[("compatibility", number(score))]),
    })
}

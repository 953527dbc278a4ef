//! All that the player may know now. It holds no answer, and no trace of a silent change.

use serde::Serialize;
use tsify::Tsify;

use super::payoff::Payoff;
use super::schedule::Schedule;
use crate::tasks::cases::Object;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GameView {
    /// Empty once the run is done.
    #[tsify(type = "Record<string, string>")]
    object: Object,
    /// The object's features, in the study's order.
    features: Vec<String>,
    #[tsify(type = "Label | null")]
    advice: Option<&'static str>,
    /// Set in the first round of an announced phase.
    #[tsify(type = "Announcement | null")]
    announcement: Option<Announcement>,
    /// The first round of the last update that the player was told of.
    #[tsify(type = "number | null")]
    update_round: Option<u32>,
    /// As the player was last told.
    accuracy: f64,
    /// As the player was last told.
    payoff: Payoff,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Announcement {
    /// Marvin has changed.
    Update,
    /// Only the payoffs or the visible features have.
    Rules,
}

pub(super) fn view(schedule: &Schedule, played: usize) -> GameView {
    let coming = schedule.rounds.get(played);
    let latest = &schedule.rounds[played.min(schedule.rounds.len() - 1)];
    let (phase, told) = (schedule.phase(latest), schedule.told(latest));
    let so_far = &schedule.phases()[..=latest.phase];
    let update = so_far.iter().rfind(|phase| phase.announce && phase.update.is_some());
    let opens = phase.announce && phase.first_round as usize == played + 1;
    let object = coming.map(|round| schedule.shown(round)).unwrap_or_default();
    let names = schedule.game.feature_names().into_iter();
    GameView {
        features: names.filter(|name| object.contains_key(*name)).cloned().collect(),
        object,
        advice: coming.and_then(|round| schedule.advice(round)),
        announcement: opens
            .then(|| phase.update.map_or(Announcement::Rules, |_| Announcement::Update)),
        update_round: update.map(|phase| phase.first_round),
        accuracy: told.marvin.accuracy,
        payoff: told.payoff,
    }
}

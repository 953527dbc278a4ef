//! The figures that are measured for each participant.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// In a game, all but `score` are over the compared rounds: those after the arms part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Measure {
    Score,
    ComparedScore,
    NormalisedScore,
    OverReliance,
    UnderReliance,
    Dip,
    ForwardPre,
    ForwardPost,
    ForwardGain,
    CounterfactualPre,
    CounterfactualPost,
    CounterfactualGain,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Measures<T> {
    /// The unfloored total, in cents.
    pub score: T,
    /// Cents over the compared rounds: those after the arms part.
    pub compared_score: T,
    /// That score over the optimal policy's.
    pub normalised_score: T,
    /// The share of Marvin's errors in the compared rounds that were accepted.
    pub over_reliance: T,
    /// The share of his right answers in them that were computed.
    pub under_reliance: T,
    /// How many more cents a round were lost to the optimal policy after the update than before.
    pub dip: T,
    /// In a quiz: the share of right answers the first time, the second, and their difference.
    pub forward_pre: T,
    pub forward_post: T,
    pub forward_gain: T,
    pub counterfactual_pre: T,
    pub counterfactual_post: T,
    pub counterfactual_gain: T,
}

impl<T> Measures<T> {
    pub fn from_fn(figure: impl Fn(Measure) -> T) -> Self {
        Self {
            score: figure(Measure::Score),
            compared_score: figure(Measure::ComparedScore),
            normalised_score: figure(Measure::NormalisedScore),
            over_reliance: figure(Measure::OverReliance),
            under_reliance: figure(Measure::UnderReliance),
            dip: figure(Measure::Dip),
            forward_pre: figure(Measure::ForwardPre),
            forward_post: figure(Measure::ForwardPost),
            forward_gain: figure(Measure::ForwardGain),
            counterfactual_pre: figure(Measure::CounterfactualPre),
            counterfactual_post: figure(Measure::CounterfactualPost),
            counterfactual_gain: figure(Measure::CounterfactualGain),
        }
    }

    pub fn get(&self, measure: Measure) -> &T {
        match measure {
            Measure::Score => &self.score,
            Measure::ComparedScore => &self.compared_score,
            Measure::NormalisedScore => &self.normalised_score,
            Measure::OverReliance => &self.over_reliance,
            Measure::UnderReliance => &self.under_reliance,
            Measure::Dip => &self.dip,
            Measure::ForwardPre => &self.forward_pre,
            Measure::ForwardPost => &self.forward_post,
            Measure::ForwardGain => &self.forward_gain,
            Measure::CounterfactualPre => &self.counterfactual_pre,
            Measure::CounterfactualPost => &self.counterfactual_post,
            Measure::CounterfactualGain => &self.counterfactual_gain,
        }
    }
}

impl Measure {
    /// Why a finisher may have no value.
    pub fn undefined_when(self) -> &'static str {
        match self {
            Self::Score | Self::ComparedScore => "Nobody has finished.",
            Self::NormalisedScore => "The optimal policy gains nothing here.",
            Self::OverReliance => "Marvin is never wrong here.",
            Self::UnderReliance => "Marvin is never right here.",
            Self::Dip => "There is no update.",
            _ => "This study is not a quiz.",
        }
    }
}

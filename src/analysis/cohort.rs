//! An arm's finishers, and intervals for their means.
//!
//! Dropping the bottom quartile makes the rest look more alike than samples of them are, so the
//! usual standard error would be too small. It then comes from resamples that repeat the drop.

use std::cell::OnceCell;

use rand::RngExt;

use super::exclusion::by_score;
use super::participant::Participant;
use crate::rng::{self, Stream};
use crate::stats::{Sample, mean};

const RESAMPLES: usize = 400;

pub struct Cohort<'a> {
    /// Lowest score first, with the bottom quartile still among them.
    pub members: Vec<&'a Participant>,
    /// How many of the first members are dropped.
    pub dropped: usize,
    stream: Stream,
    resamples: OnceCell<Vec<Vec<f32>>>,
}

impl<'a> Cohort<'a> {
    pub fn new(
        mut members: Vec<&'a Participant>,
        drops_quartile: bool,
        seed: u64,
        arm: u64,
    ) -> Self {
        members.sort_by(|a, b| by_score(a, b));
        let dropped = if drops_quartile { members.len() / 4 } else { 0 };
        Self {
            members,
            dropped,
            stream: rng::stream(seed, "analysis/resamples", arm),
            resamples: OnceCell::new(),
        }
    }

    /// For each resample, how often it keeps each member.
    pub fn resamples(&self) -> &[Vec<f32>] {
        let (members, mut rng) = (&self.members, self.stream.clone());
        let resample = |_| {
            let mut counts = vec![0.0; members.len()];
            for _ in members {
                counts[rng.random_range(0..members.len() as u32) as usize] += 1.0;
            }
            let mut to_drop = self.dropped as f32;
            for count in &mut counts {
                let taken = to_drop.min(*count);
                (*count, to_drop) = (*count - taken, to_drop - taken);
            }
            counts
        };
        self.resamples.get_or_init(|| (0..RESAMPLES).map(resample).collect())
    }

    pub fn kept(&self) -> &[&'a Participant] {
        &self.members[self.dropped..]
    }

    /// The kept members' values, with the variance that gives their mean its true standard error.
    pub fn sample(cohorts: &[Self], value: impl Fn(&Participant) -> Option<f64>) -> Sample {
        let kept: Vec<_> =
            cohorts.iter().flat_map(Self::kept).filter_map(|member| value(member)).collect();
        let sample = Sample::of(&kept);
        if sample.count < 2 || cohorts.iter().all(|cohort| cohort.dropped == 0) {
            return sample;
        }
        let mut totals = [(0.0, 0.0); RESAMPLES];
        for cohort in cohorts {
            let centred = |member: &&Participant| {
                value(member).map_or((0.0, 0.0), |value| ((value - sample.mean) as f32, 1.0))
            };
            let (values, present): (Vec<_>, Vec<_>) = cohort.members.iter().map(centred).unzip();
            for ((sum, count), counts) in totals.iter_mut().zip(cohort.resamples()) {
                *sum += weighted_sum(counts, &values);
                *count += weighted_sum(counts, &present);
            }
        }
        let means: Vec<_> = totals
            .iter()
            .filter(|(_, count)| *count > 0.0)
            .map(|(sum, count)| sum / count)
            .collect();
        // A bootstrap's variance is short by the factor (n - 1) / n.
        let count = sample.count as f64;
        Sample { variance: Sample::of(&means).variance * count * count / (count - 1.0), ..sample }
    }

    /// The mean, over the kept members, of a figure for each round.
    pub fn means(&self, rounds: usize, by_round: impl Fn(&Participant) -> &[f64]) -> Vec<f64> {
        (0..rounds)
            .filter_map(|round| mean(self.kept().iter().map(|member| by_round(member)[round])))
            .collect()
    }
}

pub fn weighted_sum(counts: &[f32], values: &[f32]) -> f64 {
    let blocks = counts.chunks(1024).zip(values.chunks(1024));
    blocks.map(|(counts, values)| f64::from(crate::model::dot(counts, values))).sum()
}

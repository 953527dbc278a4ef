//! Has simulated players play a study, for its expected curves, its budget and its power.

use std::rc::Rc;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::file::Action;
use super::players::{Learner, Player};
use super::power::{self, Power};
use super::record::RunRecord;
use super::region::Test;
use super::run::{Run, RunOptions, add_cents};
use super::session::{Session, SessionKind, SessionState};
use super::study::Study;
use crate::error::{ErrorCode, Result, within};
use crate::rng;
use crate::stats::Sample;

const MOST_ROUNDS: u64 = 50_000_000;
const MOST_RECORDED_ROUNDS: u64 = 2_000_000;
const MS_PER_CHOICE: f64 = 1500.0;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct SimulationOptions {
    /// `"learner"` by default.
    pub player: Player,
    /// Players in each arm: 200 by default.
    pub players: u32,
    /// The mean number of rounds that a learner remembers: 30 by default.
    pub memory: u32,
    /// The mean share of rounds that a learner answers at random: 0.1 by default.
    pub noise: f64,
    pub seed: u32,
}

impl Default for SimulationOptions {
    fn default() -> Self {
        Self { player: Player::Learner, players: 200, memory: 30, noise: 0.1, seed: 0 }
    }
}

/// All money is in cents.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Simulation {
    pub player: Player,
    pub players: u32,
    pub arms: Vec<SimulatedArm>,
    /// For each pair of arms.
    pub power: Vec<Power>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SimulatedArm {
    pub name: String,
    /// The mean score after each round.
    pub curve: Vec<f64>,
    pub mean_bonus: f64,
    /// The bonus for making the better choice in every round, by skill or by luck.
    pub most_bonus: f64,
}

struct Simulator<'a> {
    study: &'a Rc<Study>,
    options: &'a SimulationOptions,
    looks: Vec<Vec<Test>>,
}

impl<'a> Simulator<'a> {
    fn new(study: &'a Rc<Study>, options: &'a SimulationOptions, most_rounds: u64) -> Result<Self> {
        if study.file.quiz.is_some() {
            let problem = "simulated players know only the game; use planQuiz.";
            return Err(ErrorCode::InvalidStudy.at("quiz", problem));
        }
        within("players", options.players, 1..=100_000)?;
        within("memory", options.memory, 0..=500)?;
        within("noise", options.noise, 0.0..=1.0)?;
        let each: u64 = study.outline().arms.iter().map(|arm| u64::from(arm.rounds)).sum();
        if each * u64::from(options.players) > most_rounds {
            let problem = format!("use {} or fewer with this study.", most_rounds / each);
            return Err(ErrorCode::LimitExceeded.at("players", problem));
        }
        Ok(Self { study, options, looks: looks(study) })
    }

    fn play(&self, arm: usize, index: u32) -> (Run, Vec<Action>, Learner) {
        let SimulationOptions { player, memory, noise, seed, .. } = *self.options;
        let participant = format!("simulated-{seed}-{}-{}", arm + 1, index + 1);
        let mut rng = rng::stream(seed.into(), "game/players", rng::hash(&participant));
        let options = RunOptions { participant, arm: Some(self.study.arms[arm].name.clone()) };
        let run = Run::start(self.study.clone(), options).expect("the arm is the study's own");
        let mut learner = Learner::draw(memory, noise, &mut rng);
        let actions = player.actions(&run, &self.looks, &mut learner, &mut rng);
        (run, actions, learner)
    }

    /// The arm's means, and each player's score over the rounds in which the arms differ.
    fn arm(&self, arm: usize) -> (SimulatedArm, Sample) {
        let (players, shared) = (self.options.players, self.study.shared_rounds() as usize);
        let (mut totals, mut bonuses, mut outcomes) = (Vec::new(), Vec::new(), Vec::new());
        let mut most_bonus = 0.0;
        for index in 0..players {
            let (run, actions, _) = self.play(arm, index);
            most_bonus = f64::max(most_bonus, flawless_bonus(&run));
            totals.resize(actions.len(), 0.0);
            let (mut score, mut balance, mut outcome) = (0.0, 0.0, 0.0);
            for (at, (round, action)) in run.schedule.rounds.iter().zip(actions).enumerate() {
                let reward = run.phase(round).payoff.reward(action, !round.wrong);
                score = add_cents(score, reward);
                balance = self.study.file.bonus.after(balance, reward);
                totals[at] += score;
                outcome += if at < shared { 0.0 } else { reward };
            }
            bonuses.push(f64::max(balance, 0.0));
            outcomes.push(outcome);
        }
        let means = SimulatedArm {
            name: self.study.arms[arm].name.clone(),
            curve: totals.into_iter().map(|total| total / f64::from(players)).collect(),
            mean_bonus: Sample::of(&bonuses).mean,
            most_bonus,
        };
        (means, Sample::of(&outcomes))
    }

    fn record(&self, arm: usize, index: u32) -> RunRecord {
        let (mut run, actions, learner) = self.play(arm, index);
        let pace = MS_PER_CHOICE + f64::from(self.study.file.feedback_ms);
        for (round, action) in (1..).zip(actions) {
            run.act(action, f64::from(round) * pace).expect("there is one action for each round");
        }
        let record = run.record();
        let reports = self.study.file.ask_for_rule && self.options.player == Player::Learner;
        let session = Session {
            id: format!("{:08x}", rng::stream(0, &record.participant, 0).random::<u32>()),
            kind: SessionKind::Simulated,
            state: SessionState::Complete,
            started_at: 0.0,
            check_tries: 0,
            gaps: Vec::new(),
            report: reports.then(|| learner.report(&run)),
        };
        RunRecord { session: Some(session), ..record }
    }
}

fn flawless_bonus(run: &Run) -> f64 {
    run.schedule.rounds.iter().fold(0.0, |balance, round| {
        let reward = |action| run.phase(round).payoff.reward(action, !round.wrong);
        run.study.file.bonus.after(balance, reward(Action::Accept).max(reward(Action::Compute)))
    })
}

/// The values of each object that a schedule may name. Real cases are alike only where equal.
fn looks(study: &Study) -> Vec<Vec<Test>> {
    let Some(cases) = &study.file.cases else {
        return study
            .space
            .all
            .objects()
            .into_iter()
            .map(|object| study.space.values_of(object))
            .collect();
    };
    let key = |(column, value): (usize, &String)| (column, rng::hash(value) as u32 as usize);
    cases.rows.iter().map(|row| row.values.iter().enumerate().map(key).collect()).collect()
}

pub fn simulate(study: &Rc<Study>, options: &SimulationOptions) -> Result<Simulation> {
    let simulator = Simulator::new(study, options, MOST_ROUNDS)?;
    let (arms, outcomes): (Vec<_>, Vec<_>) =
        (0..study.arms.len()).map(|arm| simulator.arm(arm)).unzip();
    let names: Vec<_> = arms.iter().map(|arm| arm.name.as_str()).collect();
    let power = power::of_pairs(&names, &outcomes);
    Ok(Simulation { player: options.player, players: options.players, arms, power })
}

/// The records of the same players, marked as simulated.
pub fn simulate_records(
    study: &Rc<Study>,
    options: &SimulationOptions,
    mut emit: impl FnMut(RunRecord),
) -> Result<()> {
    let simulator = &Simulator::new(study, options, MOST_RECORDED_ROUNDS)?;
    for arm in 0..study.arms.len() {
        (0..options.players).for_each(|index| emit(simulator.record(arm, index)));
    }
    Ok(())
}

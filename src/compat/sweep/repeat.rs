//! One repeat of a sweep: a split, an old model, and every update of it.

use std::iter::repeat;

use rand::RngExt;

use super::SweepPlan;
use super::summary::Scores;
use crate::compat::dissonance::OldAnswer;
use crate::compat::ranking::auc;
use crate::compat::{Case, Counts, Protocol};
use crate::data::{Column, Table};
use crate::error::Result;
use crate::model::{Learner, Objective, Predictor, Recipe, Trainer};
use crate::rng;

/// Updates are scored in groups that hold about this many predictions.
const PREDICTIONS_AT_A_TIME: usize = 1 << 23;
const MOST_UPDATES_AT_A_TIME: usize = 32;

pub struct Runner<'a> {
    table: &'a Table,
    plan: &'a SweepPlan,
    protocol: Protocol,
    old: (Learner, Vec<&'a Column>),
    new: (Learner, Vec<&'a Column>),
}

impl<'a> Runner<'a> {
    pub fn new(table: &'a Table, plan: &'a SweepPlan) -> Result<Self> {
        let prepare = |recipe: &Recipe| -> Result<_> {
            Ok((recipe.check()?, table.features(&plan.label.column, recipe.columns.as_deref())?))
        };
        Ok(Self {
            table,
            plan,
            protocol: Protocol::new(table, &plan.label, Some(plan.rows.old), Some(plan.rows.new))?,
            new: prepare(&plan.new)?,
            old: prepare(&plan.old).map_err(|error| error.under("old"))?,
        })
    }

    /// The old model's scores and then each point's, as one flat list.
    pub fn run(&self, index: u32) -> Result<Vec<f64>> {
        let Self { table, plan, protocol, .. } = self;
        let split = protocol.split(plan.seed, index)?;
        let [old_seed, new_seed] = rng::stream(plan.seed, "sweep models", index.into()).random();

        let old = Trainer::new(&self.old.0, table, &self.old.1, &split.old)?;
        let old = old.fit(&Objective::plain(&protocol.truth(&split.old)), old_seed, &mut |_| ())?;
        let answers =
            OldAnswer::on_rows(&protocol.truth(&split.new), &old.log_odds(table, &split.new)?);
        let (truth, old_log_odds) =
            (protocol.truth(&split.test), old.log_odds(table, &split.test)?);

        // Every method is the same plain update at λ 0, so that one is trained once.
        let plain = plan.points().find(|&(_, lambda)| lambda == 0.0);
        let penalised = plan.points().filter(|&(_, lambda)| lambda > 0.0);
        let distinct: Vec<_> = penalised.chain(plain).collect();

        let trainer = Trainer::new(&self.new.0, table, &self.new.1, &split.new)?;
        let mut scores = Vec::new();
        let group_size = (PREDICTIONS_AT_A_TIME / truth.len()).clamp(1, MOST_UPDATES_AT_A_TIME);
        for group in distinct.chunks(group_size) {
            let updates = group.iter().map(|&(method, lambda)| {
                trainer.fit(&method.objective(lambda, &answers), new_seed, &mut |_| ())
            });
            let updates = updates.collect::<Result<Vec<_>>>()?;
            let each = Predictor::log_odds_of_siblings(&updates, table, &split.test)?;
            scores.extend(each.iter().map(|log_odds| score(&truth, &old_log_odds, log_odds)));
        }

        let mut flat = score(&truth, &old_log_odds, &old_log_odds).to_vec();
        let mut in_order = scores.iter();
        for (_, lambda) in plan.points() {
            flat.extend(
                if lambda == 0.0 { scores.last() } else { in_order.next() }.into_iter().flatten(),
            );
        }
        Ok(flat)
    }
}

fn score(truth: &[bool], old: &[f32], new: &[f32]) -> Scores {
    let rows = truth.iter().zip(old.iter().zip(new));
    let cases: Vec<_> =
        rows.map(|(&y, (&old, &new))| Case::of((old > 0.0) == y, (new > 0.0) == y)).collect();
    let counts = Counts::of(&cases, repeat(true));
    let [positive, negative] = Counts::by_class(&cases, truth);
    [
        Some(counts.new_accuracy()),
        auc(truth, new.iter().map(|&z| z.into())),
        counts.compatibility(),
        positive.compatibility(),
        negative.compatibility(),
    ]
    .map(|figure| figure.unwrap_or(f64::NAN))
}

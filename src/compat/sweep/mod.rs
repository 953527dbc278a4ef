//! The protocol over methods and λ. It is planned once, repeats run anywhere and in any order,
//! and their scores are averaged in the order of the repeats.

mod repeat;
mod summary;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use self::repeat::Runner;
pub use self::summary::Sweep;
use super::dissonance::check_lambda;
use super::train::unlabelled_note;
use super::{Dissonance, Protocol, Sizes};
use crate::data::{ClassName, Table, Target};
use crate::error::{Result, within};
use crate::model::{Recipe, options_with_recipe};
use crate::rng;

const DEFAULT_LAMBDAS: [f64; 10] = [0.0, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0];
const DEFAULT_REPEATS: u32 = 20;
const MOST_LAMBDAS: usize = 200;
const MOST_REPEATS: u32 = 10_000;

options_with_recipe! {
    pub struct SweepOptions {
        /// The column to predict: the last by default.
        pub label: Option<String>,
        pub positive: Option<ClassName>,
        /// The old model's recipe, if it differs from the new one's.
        pub old: Option<Recipe>,
        /// All three by default.
        pub methods: Option<Vec<Dissonance>>,
        /// By default 0, and then 0.25 doubled up to 64.
        pub lambdas: Option<Vec<f64>>,
        /// 20 by default.
        pub repeats: Option<u32>,
        /// Rows that train the old model: a 25th of `newRows` by default, and at least 20.
        pub old_rows: Option<usize>,
        /// Rows that train the new model: 5,000, or 80% of a table under 6,000 rows.
        pub new_rows: Option<usize>,
        /// Without one, a seed is minted and reported in the result.
        pub seed: Option<u64>,
    }
}

/// A sweep with every default filled in.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct SweepPlan {
    pub label: Target,
    pub old: Recipe,
    pub new: Recipe,
    pub methods: Vec<Dissonance>,
    pub lambdas: Vec<f64>,
    pub repeats: u32,
    pub rows: Sizes,
    pub seed: u64,
    pub notes: Vec<String>,
}

impl SweepPlan {
    pub fn new(table: &Table, options: SweepOptions) -> Result<Self> {
        let new = options.recipe();
        let methods = options.methods.unwrap_or(Dissonance::ALL.into());
        within("methods.length", methods.len(), 1..=Dissonance::ALL.len())?;
        let lambdas = options.lambdas.unwrap_or(DEFAULT_LAMBDAS.into());
        within("lambdas.length", lambdas.len(), 1..=MOST_LAMBDAS)?;
        for (at, &lambda) in lambdas.iter().enumerate() {
            check_lambda(&format!("lambdas[{at}]"), lambda)?;
        }
        let label =
            Target::resolve(table, options.label.as_deref(), options.positive.as_ref(), None)?;
        let protocol = Protocol::new(table, &label, options.old_rows, options.new_rows)?;
        let plan = Self {
            label,
            old: options.old.unwrap_or_else(|| new.clone()),
            new,
            methods,
            lambdas,
            repeats: within(
                "repeats",
                options.repeats.unwrap_or(DEFAULT_REPEATS),
                1..=MOST_REPEATS,
            )?,
            rows: protocol.sizes,
            seed: options.seed.unwrap_or_else(rng::mint_seed),
            notes: unlabelled_note(table, &protocol.rows).into_iter().collect(),
        };
        Runner::new(table, &plan)?;
        Ok(plan)
    }

    /// Each method with each λ, in the order of the result's points.
    fn points(&self) -> impl Iterator<Item = (Dissonance, f64)> {
        self.methods
            .iter()
            .flat_map(|&method| self.lambdas.iter().map(move |&lambda| (method, lambda)))
    }
}

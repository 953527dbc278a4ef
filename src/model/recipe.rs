//! What to train: as the user wrote it, and as checked settings.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{ebm, mlp};
use crate::error::{ErrorCode, Result, within};

const MOST_LAYERS: usize = 16;
const MOST_UNITS: usize = 4096;
const MOST_BAGS: usize = 100;
const MOST_PAIRS: usize = 100;
const MOST_EPOCHS: usize = 100_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum ModelKind {
    #[default]
    Logistic,
    Mlp,
    Ebm,
}

/// Declares options that hold a recipe's fields beside their own. With `#[serde(flatten)]` an
/// error would no longer name its field.
macro_rules! options_with_recipe {
    ($(#[$meta:meta])* pub struct $name:ident { $($own:tt)* }) => {
        #[derive(Clone, Debug, Default, serde::Deserialize, tsify::Tsify)]
        $(#[$meta])*
        #[serde(default, deny_unknown_fields, rename_all = "camelCase")]
        pub struct $name {
            /// `"logistic"` by default.
            pub kind: $crate::model::ModelKind,
            /// The columns to learn from. By default, all but the label and the ignored ones.
            pub columns: Option<Vec<String>>,
            /// The penalty on squared weights: 1 for logistic regression, 0.0001 for the perceptron.
            pub l2: Option<f64>,
            /// The units in each of the perceptron's hidden layers: `[32]` by default.
            pub hidden: Option<Vec<usize>>,
            /// 20 by default, and more on a small table.
            pub epochs: Option<usize>,
            /// 200 by default.
            pub batch_size: Option<usize>,
            /// 0.001 by default.
            pub learning_rate: Option<f64>,
            /// The EBM's bags: 8 by default, and rounded up to a multiple of 4.
            pub bags: Option<usize>,
            /// How many pairs of columns the EBM gives a term of their own: none by default.
            pub pairs: Option<usize>,
            $($own)*
        }

        impl $name {
            pub fn recipe(&self) -> $crate::model::Recipe {
                let Self { kind, l2, epochs, batch_size, learning_rate, bags, pairs, .. } = *self;
                let (columns, hidden) = (self.columns.clone(), self.hidden.clone());
                $crate::model::Recipe {
                    kind, columns, l2, hidden, epochs, batch_size, learning_rate, bags, pairs,
                }
            }
        }
    };
}
pub(crate) use options_with_recipe;

options_with_recipe! {
    /// A kind of model, its columns and its settings.
    #[derive(Serialize)]
    pub struct Recipe {}
}

#[derive(Clone, Debug)]
pub enum Learner {
    Logistic { l2: f64 },
    Mlp(mlp::Settings),
    Ebm(ebm::Settings),
}

impl Recipe {
    pub fn check(&self) -> Result<Learner> {
        let (is_mlp, is_ebm) = (self.kind == ModelKind::Mlp, self.kind == ModelKind::Ebm);
        let strays = [
            ("l2", self.l2.is_some() && is_ebm, "kinds \"logistic\" and \"mlp\""),
            ("hidden", self.hidden.is_some() && !is_mlp, "kind \"mlp\""),
            ("epochs", self.epochs.is_some() && !is_mlp, "kind \"mlp\""),
            ("batchSize", self.batch_size.is_some() && !is_mlp, "kind \"mlp\""),
            ("learningRate", self.learning_rate.is_some() && !is_mlp, "kind \"mlp\""),
            ("bags", self.bags.is_some() && !is_ebm, "kind \"ebm\""),
            ("pairs", self.pairs.is_some() && !is_ebm, "kind \"ebm\""),
        ];
        if let Some((field, _, kinds)) = strays.into_iter().find(|&(_, is_stray, _)| is_stray) {
            return Err(ErrorCode::InvalidOption.at(field, format!("applies only to the {kinds}.")));
        }
        match self.kind {
            ModelKind::Ebm => {
                let usual = ebm::Settings::default();
                Ok(Learner::Ebm(ebm::Settings {
                    bags: within("bags", self.bags.unwrap_or(usual.bags), 1..=MOST_BAGS)?,
                    pairs: within("pairs", self.pairs.unwrap_or(usual.pairs), 0..=MOST_PAIRS)?,
                }))
            }
            ModelKind::Logistic => {
                Ok(Learner::Logistic { l2: within("l2", self.l2.unwrap_or(1.0), 1e-4..=1e9)? })
            }
            ModelKind::Mlp => {
                let hidden = self.hidden.clone().unwrap_or_else(|| vec![32]);
                within("hidden.length", hidden.len(), 1..=MOST_LAYERS)?;
                for (at, &units) in hidden.iter().enumerate() {
                    within(&format!("hidden[{at}]"), units, 1..=MOST_UNITS)?;
                }
                let rate = self.learning_rate.unwrap_or(1e-3);
                Ok(Learner::Mlp(mlp::Settings {
                    hidden,
                    epochs: self
                        .epochs
                        .map(|n| within("epochs", n, 1..=MOST_EPOCHS))
                        .transpose()?,
                    batch_size: within("batchSize", self.batch_size.unwrap_or(200), 1..=1 << 30)?,
                    learning_rate: within("learningRate", rate, 1e-9..=1e9)? as f32,
                    l2: within("l2", self.l2.unwrap_or(1e-4), 0.0..=1e9)? as f32,
                }))
            }
        }
    }
}

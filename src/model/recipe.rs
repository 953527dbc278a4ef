//! What to train: as the user wrote it, and as checked settings.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::mlp;
use crate::error::{ErrorCode, Result, within};

const MOST_LAYERS: usize = 16;
const MOST_UNITS: usize = 4096;
const MOST_EPOCHS: usize = 100_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum ModelKind {
    #[default]
    Logistic,
    Mlp,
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
            $($own)*
        }

        impl $name {
            pub fn recipe(&self) -> $crate::model::Recipe {
                let Self { kind, l2, epochs, batch_size, learning_rate, .. } = *self;
                let (columns, hidden) = (self.columns.clone(), self.hidden.clone());
                $crate::model::Recipe { kind, columns, l2, hidden, epochs, batch_size, learning_rate }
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
}

impl Recipe {
    pub fn check(&self) -> Result<Learner> {
        match self.kind {
            ModelKind::Logistic => {
                let perceptron_only = [
                    ("hidden", self.hidden.is_some()),
                    ("epochs", self.epochs.is_some()),
                    ("batchSize", self.batch_size.is_some()),
                    ("learningRate", self.learning_rate.is_some()),
                ];
                if let Some((field, _)) = perceptron_only.into_iter().find(|(_, given)| *given) {
                    return Err(
                        ErrorCode::InvalidOption.at(field, "applies only to the kind \"mlp\".")
                    );
                }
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

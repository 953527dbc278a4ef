//! Compatibility: scoring an update, and training one that adds fewer errors.

mod cases;
mod compare;
mod dissonance;
mod protocol;
mod ranking;
mod reasons;
mod sweep;
mod train;

pub use cases::{Case, Counts};
pub use compare::{Comparison, Predictions, Thresholds};
pub use dissonance::{Dissonance, OldAnswer};
pub use protocol::{Protocol, Sizes, Split};
pub use sweep::{Runner, Sweep, SweepOptions, SweepPlan};
pub use train::{TrainOptions, train};

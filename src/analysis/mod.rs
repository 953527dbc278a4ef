//! From collected files to results.
//!
//! Files are read, in any order and any batches, into [`Entry`] lines. All else is computed from
//! those, so a change of exclusions never reads a file again.

mod arms;
mod bonus;
mod cohort;
mod contrast;
mod exclusion;
mod files;
mod measure;
mod merge;
mod participant;
mod results;
mod tidy;
mod tidy_quiz;

pub use bonus::{BonusList, BonusOptions, bonus_list};
pub use files::{Entry, find_study, read_file};
pub use results::{AnalysisOptions, Results, analyse};
pub use tidy::data_set;

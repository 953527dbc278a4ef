//! Tables: reading them, their labels, and turning them into numbers for a model.

mod table;

pub use table::{Column, ColumnKind, MISSING_CODE, Table, Values};

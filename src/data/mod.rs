//! Tables: reading them, their labels, and turning them into numbers for a model.

mod classes;
mod label;
mod limits;
mod table;
mod wording;

pub use classes::{ClassCount, ClassName};
pub use label::{LabelSummary, Target};
pub use limits::{
    MAX_CATEGORIES, MAX_CELLS, MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS, check_file_size,
};
pub use table::{Column, ColumnKind, MISSING_CODE, Table, Values};

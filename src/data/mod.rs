//! Tables: reading them, their labels, and turning them into numbers for a model.

mod classes;
mod design;
mod edit;
mod encoder;
mod label;
mod limits;
mod read;
mod recidivism;
mod spelling;
mod table;
mod wording;

pub use classes::{ClassCount, ClassName};
pub use design::Design;
pub use edit::SplitOptions;
pub use encoder::{EncodedColumn, Encoder};
pub use label::{LabelSummary, Target};
pub use limits::{
    MAX_CATEGORIES, MAX_CELLS, MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS, check_file_size,
};
pub use read::{ReadOptions, read_table};
pub use recidivism::recidivism;
pub use spelling::DecimalMark;
pub use table::{Column, ColumnKind, MISSING_CODE, Table, Values};

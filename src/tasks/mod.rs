//! The kinds of task that a study can run.

pub mod caja;

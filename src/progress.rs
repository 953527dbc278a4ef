//! How long work says how far it has come.

use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

pub type Report<'a> = &'a mut dyn FnMut(Progress);

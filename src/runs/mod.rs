//! Runs over many boards.

mod journal;
mod ordered;

pub(crate) use journal::Journal;
pub(crate) use ordered::{Job, STACK_BYTES, in_order, lock, run_in_order};

//! Runs over many boards.

mod ordered;

pub(crate) use ordered::{Job, in_order, lock, run_in_order};

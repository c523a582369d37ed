//! Runs over many boards.

#[cfg(feature = "cli")]
mod journal;
mod ordered;

#[cfg(feature = "cli")]
pub(crate) use journal::Journal;
pub(crate) use ordered::in_order;
#[cfg(feature = "cli")]
pub(crate) use ordered::{Job, STACK_BYTES, lock, run_in_order};

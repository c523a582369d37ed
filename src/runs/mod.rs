//! Runs over many boards, runs that resume, and runs on many machines.

#[cfg(feature = "cli")]
mod checkpoint;
#[cfg(feature = "cli")]
pub(crate) mod cluster;
#[cfg(feature = "cli")]
mod journal;
mod ordered;
#[cfg(feature = "cli")]
mod sealed;

#[cfg(feature = "cli")]
pub(crate) use checkpoint::Checkpoint;
#[cfg(feature = "cli")]
pub(crate) use journal::Journal;
pub(crate) use ordered::in_order;
#[cfg(feature = "cli")]
pub(crate) use ordered::{Job, STACK_BYTES, lock, run_in_order};

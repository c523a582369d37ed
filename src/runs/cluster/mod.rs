//! Runs that many processes share through a folder.
//!
//! A *plan* is written once, and never changed. It cuts the work into numbered *tasks*: for many
//! boards, a task is a share of the boards; for one, it is a share of the *units* (subtrees) of one
//! *stage* (an iteration of IDA*). A task writes *receipts* for what it has finished. Tasks neither
//! lock nor claim anything, so any of them may be lost or run twice, and a *survey* of the receipts
//! is the only word on what is done.

mod folder;
mod plan;
mod planning;
mod receipt;
mod shard;
pub(crate) mod slurm;
mod survey;
#[cfg(test)]
mod tests;
mod units;
mod worker;

pub(crate) use folder::Folder;
pub(crate) use plan::{Entry, MOST_BOARDS, MOST_TASKS, Puzzle, Request};
pub(crate) use planning::{plan, settle_tables};
pub(crate) use survey::{Merged, Survey};
pub(crate) use worker::{Ended, Worker};

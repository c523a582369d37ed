//! A sliding-tile puzzle engine.

#[doc(hidden)]
pub mod bench;
mod build;
mod catalogue;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod control;
mod diagnosis;
mod error;
mod heuristic;
mod methods;
mod outcome;
mod pattern;
mod puzzle;
mod report;
pub mod research;
mod runs;
mod search;
#[cfg(feature = "serve")]
mod serve;
mod solver;
mod staged;
mod store;
mod sys;
mod table;
mod text;

pub use control::{Budget, Cancel};
pub use error::{Error, ErrorKind, Result};
pub use outcome::{Outcome, Stats, Status};
pub use pattern::Partition;
pub use puzzle::{Board, Move, Shape};
pub use solver::{Mode, Solver, SolverBuilder};
pub use store::Store;
pub use table::Tables;
pub use text::Suite;

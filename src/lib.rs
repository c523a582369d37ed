//! A sliding-tile puzzle engine.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod control;
mod diagnosis;
mod error;
mod heuristic;
mod methods;
mod outcome;
mod puzzle;
mod report;
pub mod research;
mod runs;
#[cfg(feature = "serve")]
mod serve;
mod staged;
mod sys;
mod text;

pub use control::{Budget, Cancel};
pub use error::{Error, ErrorKind, Result};
pub use outcome::{Outcome, Stats, Status};
pub use puzzle::{Board, Move, Shape};

//! Shortest solutions by IDA*: tuned for tables, and plain for boards without them.

mod automaton;
mod batch;
mod beam;
mod conflicts;
mod deepen;
mod depth_first;
mod engine;
mod ledger;
mod node;
pub(crate) mod plain;
mod predict;
mod shared;
mod split;

pub(crate) use automaton::Automaton;
pub(crate) use conflicts::Conflicts;
pub(crate) use deepen::Deepening;
pub(crate) use engine::{End, Engine, Searched, Start};
pub(crate) use ledger::{Ledger, Snapshot};
pub(crate) use split::Split;

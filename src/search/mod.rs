//! Shortest solutions by IDA*: tuned for tables, and plain for boards without them.

mod automaton;
mod batch;
mod beam;
mod ceiling;
mod choice;
mod conflicts;
mod deepen;
mod engine;
mod frontier;
mod iteration;
mod ledger;
mod lineup;
mod node;
pub(crate) mod plain;
mod poller;
mod sample;
mod shared;
mod small_conflicts;
mod split;
#[cfg(test)]
mod tests;
mod trail;

pub(crate) use automaton::{Automaton, State};
pub(crate) use choice::{Pool, Trial};
pub(crate) use conflicts::Conflicts;
pub(crate) use deepen::Deepening;
pub(crate) use engine::{End, Engine, Searched, Start};
pub(crate) use ledger::{Ledger, Snapshot};
pub(crate) use sample::Sample;
pub(crate) use split::Split;

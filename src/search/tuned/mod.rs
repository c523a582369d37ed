//! IDA* tuned for pattern databases. A long iteration is cut into *units*: subtrees, each named by
//! the moves that lead to it, which threads and cluster tasks search independently.

mod batch;
mod choice;
mod deepen;
mod engine;
mod fringe;
mod frontier;
mod iteration;
mod leads;
mod node;
mod patterns;
mod route;
mod sample;
mod shared;
mod sketch;
mod slack;
mod snapshot;
mod split;
#[cfg(test)]
mod tests;
mod trail;
mod trial;
mod view_pool;
mod view_set;

use super::{Automaton, Poller};
pub(crate) use super::{End, Searched};
use crate::heuristic::Conflicts;
pub(crate) use deepen::{Deepening, GROWTH, NODES_PER_SECOND, beam_width};
pub(crate) use engine::{Start, TunedSearch, most_bound};
pub(crate) use leads::Leads;
pub(crate) use route::{Route, RoutePlan};
pub(crate) use sample::TreeSample;
pub(crate) use snapshot::{Fingerprint, Snapshot, SnapshotStore};
pub(crate) use split::Split;
pub(crate) use trial::Trial;
pub(crate) use view_pool::ViewPool;
pub(crate) use view_set::MAX_VIEWS;

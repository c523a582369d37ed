//! Small tables that serve a goal until its usual ones have been built.

use std::sync::{Arc, Mutex};

use crate::host::pool::lock;
use crate::solver::SMALL_CELLS;
use crate::{Board, Partition, Store};

/// Tables of this size are built within a fraction of a second. docs/site.md compares the choices.
const STARTER_BYTES: u64 = 4_000_000;

/// Chooses the tables of each goal, and remembers which goals got starters. Clones share that.
#[derive(Clone)]
pub(super) struct Starters {
    store: Store,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    policy: Policy,
    /// Goals that were given starters for want of their usual tables.
    waiting: Vec<Board>,
}

/// When a goal gets starters.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Policy {
    Never,
    #[default]
    UntilBuilt,
    Always,
}

impl Starters {
    pub fn new(store: Store) -> Self {
        Self { store, state: Arc::default() }
    }

    pub fn follow(&self, policy: Policy) {
        lock(&self.state).policy = policy;
    }

    /// The partition for a new solver, unless that is to be the usual one.
    pub fn choose(&self, goal: &Board) -> Option<Partition> {
        let mut state = lock(&self.state);
        let is_waiting = state.policy == Policy::UntilBuilt && !self.has_usual(goal);
        if goal.shape().cells() > SMALL_CELLS || !is_waiting && state.policy != Policy::Always {
            return None;
        }
        let starter = Store::lighter_partition(goal, STARTER_BYTES)?;
        if is_waiting && !state.waiting.contains(goal) {
            state.waiting.push(goal.clone());
        }
        Some(starter)
    }

    /// Whether any goal has got its usual tables since the last call.
    pub fn are_outgrown(&self) -> bool {
        let waiting = &mut lock(&self.state).waiting;
        waiting.extract_if(.., |goal| self.has_usual(goal)).count() > 0
    }

    /// The latest goal that still lacks its usual tables.
    pub fn wish(&self) -> Option<Board> {
        lock(&self.state).waiting.last().cloned()
    }

    fn has_usual(&self, goal: &Board) -> bool {
        Partition::default_for(goal.shape()).is_none_or(|usual| self.store.has(goal, &usual))
    }
}

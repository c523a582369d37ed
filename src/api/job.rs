//! What a request's work shares with whoever waits for it.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use serde_json::{Value, json};

use crate::control::Progress;
use crate::{Budget, Cancel, Move};

#[derive(Clone, Default)]
pub(crate) struct Job {
    pub cancel: Cancel,
    pub(super) search: Arc<Progress>,
    pub(super) has_begun: Arc<AtomicBool>,
}

impl Job {
    /// Marks the start of the work, and ties `budget` to this job.
    pub(super) fn begin(&self, budget: Budget) -> Budget {
        self.has_begun.store(true, Relaxed);
        budget.cancel(self.cancel.clone()).watched(self.search.clone())
    }

    /// Adds to a line of progress all that a client needs if it stops the search.
    pub(super) fn with_known(&self, mut line: Value) -> Value {
        line["bound"] = json!(self.search.known.bound());
        if let Some((cost, moves)) = self.search.known.best() {
            line["best"] = json!({ "moves": Move::spell(&moves), "cost": cost });
        }
        line
    }
}

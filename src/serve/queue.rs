//! Runs searches off the server's thread, a few at a time, and stops those that nobody waits for.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use axum::http::StatusCode;
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use super::limits;
use super::refusal::Refusal;
use crate::control::Progress;
use crate::{Budget, Cancel, Result};

/// Work that may take long.
pub(super) type Work = Box<dyn FnOnce(&Job) -> Result<Value> + Send>;

/// How far a build has come.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Build {
    /// The size of the tables, or 0 while it is another process that builds.
    pub bytes: u64,
    /// From 0 to 1.
    pub done: f64,
}

#[derive(Default)]
pub(super) enum Phase {
    #[default]
    Queued,
    /// The build may be another job's, which this one waits for.
    Building(Arc<Mutex<Build>>),
    Searching(Instant),
}

/// What a piece of [`Work`] shares with the request that waits for it.
#[derive(Clone, Default)]
pub(super) struct Job {
    pub cancel: Cancel,
    search: Arc<Progress>,
    phase: Arc<Mutex<Phase>>,
}

impl Job {
    pub fn enter(&self, phase: Phase) {
        *lock(&self.phase) = phase;
    }

    /// Marks the start of the search, and ties `budget` to this job.
    pub fn begin_search(&self, budget: Budget) -> Budget {
        self.enter(Phase::Searching(Instant::now()));
        budget.cancel(self.cancel.clone()).watched(self.search.clone())
    }

    pub fn progress(&self) -> Value {
        match &*lock(&self.phase) {
            Phase::Queued => json!({ "phase": "queued" }),
            Phase::Building(build) => {
                let Build { bytes, done } = *lock(build);
                json!({ "phase": "building", "bytes": bytes, "done": done })
            }
            Phase::Searching(since) => json!({
                "phase": "searching",
                "bound": self.search.bound.load(Relaxed),
                "generated": self.search.generated.load(Relaxed),
                "seconds": since.elapsed().as_secs_f64(),
            }),
        }
    }
}

/// For values that are whole at every moment, so that a panic elsewhere cannot have spoilt them.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// When a client leaves, its request's future is dropped; a thread cannot be, and must be told.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// First come, first served.
#[derive(Clone)]
pub(super) struct Queue {
    pub searches: usize,
    slots: Arc<Semaphore>,
    seats: Arc<Semaphore>,
}

impl Queue {
    pub fn new(searches: usize) -> Self {
        let places = |count| Arc::new(Semaphore::new(count));
        Self { searches, slots: places(searches), seats: places(limits::QUEUE) }
    }

    pub fn running(&self) -> usize {
        self.searches - self.slots.available_permits()
    }

    pub fn waiting(&self) -> usize {
        limits::QUEUE - self.seats.available_permits()
    }

    /// Waits for a turn and does the work. Dropping the future cancels it.
    pub async fn run(self, job: Job, work: Work) -> Result<Value, Refusal> {
        let _cancel = CancelOnDrop(job.cancel.clone());
        let seat = self.seats.try_acquire().map_err(|_| {
            let why = "too many searches are waiting; try again shortly";
            Refusal::new(StatusCode::SERVICE_UNAVAILABLE, why)
        })?;
        let slot = self.slots.acquire_owned().await.expect("the semaphore is never closed");
        drop(seat);
        let thread = tokio::task::spawn_blocking(move || {
            // The slot is free only once the thread is, however early the client left.
            let _slot = slot;
            job.enter(Phase::Searching(Instant::now()));
            work(&job)
        });
        let failed = |cause| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, cause);
        Ok(thread.await.map_err(failed)??)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_full_queue_refuses_until_a_client_leaves() {
        let queue = Queue::new(0);
        let join = || Box::pin(queue.clone().run(Job::default(), Box::new(|_| Ok(Value::Null))));
        let mut clients: Vec<_> = (0..limits::QUEUE).map(|_| join()).collect();
        for client in &mut clients {
            assert!(tokio::task::unconstrained(client).now_or_never().is_none());
        }
        let refusal = join().await.unwrap_err();
        assert!(refusal.to_json().to_string().contains("too many searches"));
        clients.pop();
        assert!(join().now_or_never().is_none(), "the freed seat is taken");
    }
}

//! The JSON API, with no word of HTTP: JSON in, JSON out. docs/api.md describes its fields.

mod boards;
mod heuristic;
mod job;
pub(crate) mod limits;
mod methods;
mod moves;
mod request;
mod review;
mod solve;
mod words;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

pub(crate) use job::Job;
use request::Fields;
use serde_json::{Value, json};

use crate::host::pool::lock;
use crate::pdb::store::BuildEvent;
use crate::solver::Solvers;
use crate::text::Notation;
use crate::{Board, Budget, ErrorKind, Partition, Result, Store};

/// Any board can be a goal, so without a cap requests could keep tables open without end.
const MOST_GOALS: usize = 4;
/// What a board may cost without tables, before they are built for it: hundredths of a second.
const NODES_BEFORE_A_BUILD: u64 = 500_000;

/// The requests that have a body, by name.
pub(crate) const ENDPOINTS: [(&str, Endpoint); 8] = [
    ("read", Endpoint(boards::read)),
    ("shuffle", Endpoint(boards::shuffle)),
    ("moves", Endpoint(moves::moves)),
    ("replay", Endpoint(moves::replay)),
    ("review", Endpoint(review::review)),
    ("solve", Endpoint(solve::solve)),
    ("heuristic", Endpoint(heuristic::heuristic)),
    ("tables", Endpoint(heuristic::tables)),
];

#[derive(Clone, Copy)]
pub(crate) struct Endpoint(fn(&mut Fields) -> Result<Reply>);

impl Endpoint {
    /// Checks a request at once, so that a bad one never waits for its turn.
    pub fn call(self, body: &[u8]) -> Result<Reply> {
        let mut fields = Fields::parse(body)?;
        let reply = self.0(&mut fields).map_err(words::plain_error)?;
        fields.finish().map(|()| reply)
    }
}

pub(crate) enum Reply {
    Ready(Value),
    /// Work that may take long, for [`Api::run`].
    Later(Work),
}

type Answer = dyn FnOnce(&Solvers, &Budget) -> Result<Value> + Send;

pub(crate) struct Work(Budget, Box<Answer>);

impl Reply {
    fn later(
        budget: Budget,
        answer: impl FnOnce(&Solvers, &Budget) -> Result<Value> + Send + 'static,
    ) -> Self {
        Self::Later(Work(budget, Box::new(answer)))
    }
}

/// How far a build has come. The folder's lock lets one run at a time.
#[derive(Clone, Copy, Default)]
struct Build {
    /// The size of the tables, or 0 while it is another process that builds.
    bytes: u64,
    /// From 0 to 1.
    done: f64,
}

/// The solvers that requests share.
pub(crate) struct Api {
    solvers: Solvers,
    build: Arc<Mutex<Build>>,
}

impl Api {
    #[cfg(feature = "serve")]
    pub fn new(store: Store) -> Self {
        Self::choosing(store, |_| None)
    }

    /// `partition` may name other tables than the usual ones, for the goal of a classic problem.
    pub fn choosing(
        store: Store,
        partition: impl Fn(&Board) -> Option<Partition> + Send + Sync + 'static,
    ) -> Self {
        let build = Arc::<Mutex<Build>>::default();
        let watched = Arc::clone(&build);
        let store = store.on_event(move |event| match *event {
            BuildEvent::Planned { bytes, .. } => *lock(&watched) = Build { bytes, done: 0.0 },
            BuildEvent::Progress(done) => lock(&watched).done = done,
            BuildEvent::Ended { .. } => *lock(&watched) = Build::default(),
            _ => {}
        });
        let solvers = Solvers::new(move |mut builder| {
            if builder.problem().is_classic()
                && let Some(partition) = partition(builder.goal())
            {
                builder = builder.partition(partition);
            }
            Ok(builder.store(store.clone()).try_before_building(NODES_BEFORE_A_BUILD))
        });
        Self { solvers: solvers.keeping(MOST_GOALS), build }
    }

    pub fn run(&self, Work(budget, answer): Work, job: &Job) -> Result<Value> {
        let reply = answer(&self.solvers, &job.begin(budget));
        if reply.as_ref().is_err_and(|error| error.kind() == ErrorKind::Table) {
            // A damaged table is opened afresh once it has been rebuilt.
            self.close_tables();
        }
        reply.map_err(words::plain_error)
    }

    pub fn close_tables(&self) {
        self.solvers.clear();
    }

    pub fn progress(&self, job @ Job { search, has_begun, .. }: &Job) -> Value {
        if !has_begun.load(Relaxed) {
            return json!({ "phase": "queued" });
        }
        if search.is_building.load(Relaxed) {
            // The build may be another job's, which this one waits for.
            let Build { bytes, done } = *lock(&self.build);
            return job.with_known(json!({ "phase": "building", "bytes": bytes, "done": done }));
        }
        job.with_known(json!({
            "phase": "searching",
            "generated": search.generated.load(Relaxed) + search.generated_aside.load(Relaxed),
            "seconds": search.microseconds.load(Relaxed) as f64 / 1e6,
        }))
    }
}

/// The HTTP status of an error.
pub(crate) fn status(kind: ErrorKind) -> u16 {
    match kind {
        ErrorKind::Input | ErrorKind::Heuristic => 400,
        ErrorKind::Table | ErrorKind::File | ErrorKind::Internal => 500,
        ErrorKind::Resources | ErrorKind::Cancelled => 503,
    }
}

/// What the API offers, and how many of `searches` at once are `running` and `waiting`.
pub(crate) fn info(searches: usize, running: usize, waiting: usize) -> Value {
    let notation =
        |notation: Notation| json!({ "name": notation.name(), "title": title(notation) });
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "running": running,
        "waiting": waiting,
        "limits": {
            "side": limits::SIDE,
            "body_bytes": limits::BODY_BYTES,
            "moves": limits::MOVES,
            "seconds": limits::SECONDS,
            "states": limits::STATES,
            "searches": searches,
            "waiting": limits::QUEUE,
        },
        "methods": methods::list(),
        "notations": Notation::ALL.map(notation),
    })
}

/// Short enough for a menu on a phone.
fn title(notation: Notation) -> &'static str {
    match notation {
        Notation::Blank => "Where the blank goes",
        Notation::Tile => "Where the tile slides",
        Notation::Numbers => "Tile numbers",
        Notation::RunLength => "The blank, run-length",
        Notation::TileRunLength => "The tile, run-length",
    }
}

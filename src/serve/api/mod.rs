//! The endpoints. docs/page.md describes their fields.

mod boards;
mod heuristic;
mod methods;
mod solve;

pub(super) use boards::{moves, read, shuffle};
pub(super) use heuristic::{heuristic, tables};
use serde_json::{Value, json};
pub(super) use solve::solve;

use super::engine::Engine;
use super::limits;
use super::queue::{Job, Queue};
use super::request::Fields;
use crate::Result;
use crate::text::Notation;

/// Checks a request at once, so that a bad one never waits in the queue.
pub(super) type Endpoint = fn(&mut Fields) -> Result<Reply>;

type Work = dyn FnOnce(&Engine, &Job) -> Result<Value> + Send;

pub(super) enum Reply {
    Ready(Value),
    /// Work that must wait its turn.
    Later(Box<Work>),
}

impl Reply {
    fn later(work: impl FnOnce(&Engine, &Job) -> Result<Value> + Send + 'static) -> Self {
        Self::Later(Box::new(work))
    }
}

pub(super) fn info(queue: &Queue) -> Value {
    let notation =
        |notation: Notation| json!({ "name": notation.name(), "title": title(notation) });
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "running": queue.running(),
        "waiting": queue.waiting(),
        "limits": {
            "side": limits::SIDE,
            "body_bytes": limits::BODY_BYTES,
            "moves": limits::MOVES,
            "seconds": limits::SECONDS,
            "states": limits::STATES,
            "searches": queue.searches,
            "waiting": limits::QUEUE,
        },
        "methods": methods::ALL,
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

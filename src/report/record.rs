//! One board's result, as `--format json` prints it.

use serde::{Deserialize, Serialize};

use crate::outcome::Iteration;
use crate::{Board, Error, ErrorKind, Move, Outcome, Result, Status};

/// The `status` of a board that got no answer because something was wrong.
pub(crate) const ERROR: &str = "error";

/// The fields that do not apply to a result are left out of its JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub columns: Option<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub board: Vec<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub goal: Vec<u32>,
    pub status: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u64>,
    /// Always the blank's directions, whatever notation is in use.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generated: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expanded: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub multi_tile_length: Option<u64>,
    /// The mode, or the algorithm and heuristic, that gave the result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub iterations: Vec<Iteration>,
}

impl Record {
    pub fn new(id: &str, board: &Board, goal: &Board, result: &Result<Outcome>) -> Self {
        let answer = match result {
            Ok(outcome) => Self::answered(id, outcome),
            Err(error) => Self::failed(id, error),
        };
        Self {
            rows: Some(board.shape().rows()),
            columns: Some(board.shape().columns()),
            board: board.tiles().to_vec(),
            goal: goal.tiles().to_vec(),
            ..answer
        }
    }

    /// The record of an entry that could not be read as a board.
    pub fn failed(id: &str, error: &Error) -> Self {
        let status = match error.kind() {
            // To a user, Ctrl-C during a build is no different from Ctrl-C during the search.
            ErrorKind::Cancelled => Status::Budget.to_string(),
            _ => ERROR.to_owned(),
        };
        Self { id: id.to_owned(), status, message: Some(error.to_string()), ..Self::default() }
    }

    fn answered(id: &str, outcome: &Outcome) -> Self {
        let stats = outcome.stats();
        let runs = |moves: &[Move]| moves.chunk_by(|a, b| a == b).count() as u64;
        Self {
            id: id.to_owned(),
            status: outcome.status().to_string(),
            length: outcome.length(),
            moves: outcome.moves().map(Move::spell),
            estimate: outcome.estimate(),
            lower_bound: outcome.lower_bound(),
            generated: Some(stats.generated),
            expanded: Some(stats.expanded),
            seconds: Some(stats.elapsed.as_micros() as f64 / 1e6),
            message: outcome.message().map(str::to_owned),
            multi_tile_length: outcome.moves().map(runs),
            iterations: stats.iterations.clone(),
            ..Self::default()
        }
    }
}

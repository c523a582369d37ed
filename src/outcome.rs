//! What a search reports, and the one check that turns a report into an answer.

use std::fmt;
use std::time::Duration;

use crate::control::Stop;
use crate::{Board, Error, ErrorKind, Move, Result};

/// The kind of answer that a board got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// A solution, proved shortest.
    Optimal,
    /// A solution, not proved shortest.
    Solved,
    /// Parity shows that a solution exists; none was sought.
    Solvable,
    /// No solution exists.
    Unsolvable,
    /// The budget ended before a solution was found.
    Budget,
}

/// Writes the word that JSON output uses, such as `optimal`.
impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Optimal => "optimal",
            Self::Solved => "solved",
            Self::Solvable => "solvable",
            Self::Unsolvable => "unsolvable",
            Self::Budget => "budget",
        })
    }
}

/// One pass of an iterative-deepening search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Iteration {
    pub bound: u64,
    pub generated: u64,
    pub expanded: u64,
}

/// The cost of a search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub(crate) generated: u64,
    pub(crate) expanded: u64,
    /// The most boards that were held in memory at once.
    pub(crate) peak_states: u64,
    pub(crate) elapsed: Duration,
    pub(crate) iterations: Vec<Iteration>,
}

impl Stats {
    /// Children made, whether or not the bound then cut them off.
    pub fn generated(&self) -> u64 {
        self.generated
    }

    /// Nodes whose children were made.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// Wall-clock time, without the time to build or open tables.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// Adds the nodes of a search that is no iteration to the totals.
    pub(crate) fn absorb(&mut self, other: &Self) {
        self.generated += other.generated;
        self.expanded += other.expanded;
    }

    /// The nodes generated and expanded that belong to no iteration.
    pub(crate) fn outside_iterations(&self) -> [u64; 2] {
        let less = |[generated, expanded]: [u64; 2], pass: &Iteration| {
            [generated - pass.generated, expanded - pass.expanded]
        };
        self.iterations.iter().fold([self.generated, self.expanded], less)
    }

    /// Adds one iteration to the list and to the totals.
    pub(crate) fn record(&mut self, iteration: Iteration) {
        self.generated += iteration.generated;
        self.expanded += iteration.expanded;
        self.iterations.push(iteration);
    }
}

/// What a search or a method found, before it is checked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Finding {
    pub moves: Option<Vec<Move>>,
    /// The heuristic's value at the start.
    pub estimate: Option<u64>,
    /// No solution is shorter. Only an admissible estimate or an exhausted bound may raise it.
    pub lower_bound: u64,
    pub stats: Stats,
    /// Why the search ended early, if it did.
    pub stop: Option<Stop>,
}

/// The checked answer for one board.
#[derive(Clone, Debug)]
pub struct Outcome {
    status: Status,
    finding: Finding,
    message: Option<String>,
}

impl Outcome {
    /// Checks a finding for a solvable board. This is the only source of [`Status::Optimal`]: the
    /// moves must reach the goal, and their number must equal the proved lower bound.
    pub(crate) fn certify(board: &Board, goal: &Board, mut finding: Finding) -> Result<Self> {
        let manhattan = board.manhattan(goal);
        let bound = finding.lower_bound.max(manhattan);
        // Every solution has the parity of the Manhattan distance.
        let bound = bound + (bound - manhattan) % 2;
        finding.lower_bound = bound;

        let withheld = |why| Error::new(ErrorKind::Internal, format!("answer withheld: {why}"));
        let status = match &finding.moves {
            None => Status::Budget,
            Some(moves) if board.replay(moves).as_ref() != Ok(goal) => {
                return Err(withheld("the moves found do not reach the goal"));
            }
            Some(moves) if (moves.len() as u64) < bound => {
                return Err(withheld("a solution is shorter than the heuristic's lower bound"));
            }
            Some(moves) if moves.len() as u64 == bound => Status::Optimal,
            Some(_) => Status::Solved,
        };
        let stop = finding.stop.filter(|_| status != Status::Optimal);
        let message = stop.map(|stop| format!("{stop}; a solution needs at least {bound} moves"));
        Ok(Self { status, finding: Finding { stop, ..finding }, message })
    }

    pub(crate) fn solvable() -> Self {
        Self { status: Status::Solvable, finding: Finding::default(), message: None }
    }

    pub(crate) fn unsolvable(why: String) -> Self {
        Self { status: Status::Unsolvable, finding: Finding::default(), message: Some(why) }
    }

    /// The kind of answer.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The solution, already replayed to the goal.
    pub fn moves(&self) -> Option<&[Move]> {
        self.finding.moves.as_deref()
    }

    /// The number of moves in the solution.
    pub fn length(&self) -> Option<u64> {
        self.moves().map(|moves| moves.len() as u64)
    }

    /// The heuristic's value for the board, if a heuristic was used.
    pub fn estimate(&self) -> Option<u64> {
        self.finding.estimate
    }

    /// The length below which there is proved to be no solution, if a solution was sought.
    pub fn lower_bound(&self) -> Option<u64> {
        let sought = !matches!(self.status, Status::Solvable | Status::Unsolvable);
        sought.then_some(self.finding.lower_bound)
    }

    /// The search's cost.
    pub fn stats(&self) -> &Stats {
        &self.finding.stats
    }

    /// Why the board is unsolvable, or why the search ended early.
    pub fn message(&self) -> Option<&str> {
        self.message.as_deref()
    }

    pub(crate) fn stop(&self) -> Option<Stop> {
        self.finding.stop
    }
}

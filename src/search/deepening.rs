//! The outer loop of IDA*: try a bound, and raise it when an iteration has ruled it out.

use super::{Finding, LowerBound, Stats};
use crate::control::{Meter, Stop};
use crate::puzzle::Problem;
use crate::{Board, Move, Result};

/// How a search within one bound ended. Only `Exhausted` proves anything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// A solution that costs no more than the bound.
    Found(Vec<Move>),
    /// There is no solution within the bound.
    Exhausted,
    /// The search ended without a solution or a proof: it was told to halt, or it was a beam.
    Abandoned,
    Stopped(Stop),
}

/// One board's searches within a bound, of any kind.
pub trait Iterations {
    /// The heuristic's value at the start.
    fn estimate(&self) -> u64;

    /// Whether the heuristic never overestimates. If it may, no iteration proves anything.
    fn is_admissible(&self) -> bool {
        true
    }

    /// Searches within `bound`, and adds the cost to `stats`.
    fn run(&mut self, bound: u64, stats: &mut Stats) -> Result<End>;

    /// The bound to search within, once all below `least` is ruled out. Where costs are finely
    /// graded it pays to go further, and `run` must then find the cheapest solution within it.
    fn reach(&self, least: u64) -> u64 {
        least
    }

    /// The least f-value that the last iteration cut off, or less. Bounds below it are skipped.
    fn least_cut(&self) -> u64 {
        0
    }
}

/// Raises the lower bound of `finding` until it meets a solution or the budget ends. A solution
/// that `finding` already holds saves the last iteration if it is a shortest one.
pub fn deepen(
    problem: &Problem,
    board: &Board,
    iterations: &mut impl Iterations,
    meter: &Meter,
    mut finding: Finding,
) -> Result<Finding> {
    let estimate = iterations.estimate();
    (finding.estimate, finding.stop) = (Some(estimate), None);
    let mut bound = problem.round_up(board, estimate.max(finding.lower_bound.get()));
    finding.moves.iter().for_each(|moves| meter.found(moves));
    loop {
        if iterations.is_admissible() {
            finding.lower_bound = LowerBound::proved(bound);
            meter.proved(problem, board, bound);
        }
        if finding.moves.as_ref().is_some_and(|moves| problem.cost(board, moves) <= bound) {
            return Ok(finding);
        }
        // An iteration that a budget cut short is run again from its beginning.
        finding.stats.iterations.retain(|earlier| earlier.bound < bound);
        let most = meter.budget().max_length.unwrap_or(u64::MAX);
        let reach = iterations.reach(bound).min(most).max(bound);
        let end = match meter.begin_iteration(bound) {
            Ok(()) => iterations.run(reach, &mut finding.stats)?,
            Err(stop) => End::Stopped(stop),
        };
        match end {
            End::Exhausted => {
                bound = problem.round_up(board, iterations.least_cut().max(reach + 1));
            }
            End::Found(moves) => {
                if reach > bound && iterations.is_admissible() {
                    finding.lower_bound = LowerBound::proved(problem.cost(board, &moves));
                }
                return Ok(Finding { moves: Some(moves), ..finding });
            }
            End::Stopped(stop) => return Ok(Finding { stop: Some(stop), ..finding }),
            End::Abandoned => return Ok(Finding { stop: Some(Stop::Cancelled), ..finding }),
        }
    }
}

/// How far an iteration reaches past the proved bound. Where tiles have weights, the next f-value
/// would add only a few nodes, so the stride adapts to make each iteration a few times the last.
#[derive(Default)]
pub struct Stride {
    length: u64,
    nodes: u64,
}

impl Stride {
    pub fn length(&self) -> u64 {
        self.length
    }

    /// After an iteration of `nodes` whose least cut was `gap` past its bound.
    pub fn adapt(&mut self, nodes: u64, gap: u64) {
        self.length = match nodes / std::mem::replace(&mut self.nodes, nodes).max(1) {
            ..2 => self.length.saturating_mul(2).max(gap),
            2..6 => self.length,
            6.. => self.length / 2,
        };
    }
}

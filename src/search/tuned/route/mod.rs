//! The end that an iteration is searched from, and the views that it uses.
//!
//! A solution read backwards leads from the goal to the board, so both searches prove the same
//! bounds. Their trees often differ several times over in size, and a sample tells which is
//! smaller.

mod contest;
#[cfg(test)]
mod tests;

use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use self::contest::Contest;
use super::choice::ViewChoice;
use super::{Deepening, End, Leads, Searched, Split, Start, TunedSearch};
use crate::control::{Meter, Stop};
use crate::pdb::store::TableSet;
use crate::search::learned::{self, Effort, Stride};
use crate::{Error, ErrorKind, Move, Partition, Result};

/// On boards of up to this many cells the two ends differ little, and searches are short.
const ONE_WAY_CELLS: usize = 16;

/// A route as it is stored. Opening it again takes no sampling.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoutePlan {
    /// Whether the search runs from the goal to the board.
    pub is_reversed: bool,
    /// The views as a catalogue. No mirror images are added.
    pub views: String,
}

/// One way to search a board. Its solutions lead from the board to the goal, whichever way it runs.
pub struct Route {
    pub plan: RoutePlan,
    engine: TunedSearch,
    start: Start,
}

impl Route {
    /// The route that samples find cheapest for the iteration with this bound, and its predicted
    /// nodes. The inner error says that the budget ended.
    pub fn choose(search: &Deepening, bound: u64) -> Result<Result<(Self, f64), Stop>> {
        let mut set = search.table_set();
        let is_two_way = search.start.board.shape().cells() > ONE_WAY_CELLS;
        match (Contest { search, set: &mut set, bound }).run(is_two_way)? {
            Ok((plan, nodes)) => Ok(Ok((Self::open_in(&mut set, search, plan)?, nodes))),
            Err(stop) => Ok(Err(stop)),
        }
    }

    /// As [`Route::choose`], for work that has no partial result.
    pub fn choose_unless_cancelled(search: &Deepening, bound: u64) -> Result<(Self, f64)> {
        Self::choose(search, bound)?.map_err(cancelled)
    }

    /// The search from the board with the views that it starts with, and its predicted nodes.
    pub fn plain(search: &Deepening, bound: u64) -> Result<(Self, f64)> {
        let ViewChoice { views, nodes, .. } =
            ViewChoice::as_it_is(search.engine, search.start, bound, 0.0)?;
        Ok((Self::open(search, RoutePlan { is_reversed: false, views: views.to_string() })?, nodes))
    }

    /// The best route from the board. It depends on neither the store nor the machine.
    pub fn forward(search: &Deepening, bound: u64) -> Result<Self> {
        let best = Contest { search, set: &mut search.table_set(), bound }.run(false)?;
        Self::open(search, best.map_err(cancelled)?.0)
    }

    /// The route that was chosen earlier. Tables that the store lacks are built.
    pub fn open(search: &Deepening, plan: RoutePlan) -> Result<Self> {
        Self::open_in(&mut search.table_set(), search, plan)
    }

    fn open_in(set: &mut TableSet, search: &Deepening, plan: RoutePlan) -> Result<Self> {
        let (goal, board) = (search.engine.tables.goal(), &search.start.board);
        let (from, to) = if plan.is_reversed { (goal, board) } else { (board, goal) };
        let engine = TunedSearch::new(set.tables(to, &plan.views.parse::<Partition>()?)?)?;
        Ok(Self { plan, start: engine.start(from)?, engine })
    }

    /// As [`TunedSearch::search_noting`]. `prefix` and `leads` begin at the route's own start.
    pub fn search(
        &self,
        prefix: &[Move],
        bound: u64,
        meter: &Meter,
        halt: &AtomicBool,
        leads: &mut Leads,
    ) -> Result<Searched> {
        let searched = self.engine.search_noting(&self.start, prefix, bound, meter, halt, leads);
        self.engine.tables.confirm()?;
        searched.map(|searched| self.turned(searched))
    }

    /// Looks for a solution within `bound`, by a learned beam of this width.
    pub fn beam(&self, bound: u64, width: usize, meter: &Meter, halt: &AtomicBool) -> Searched {
        let (most_moves, halt) = (Some(bound as usize), Some(halt));
        let effort = Effort { most_moves, halt, ..Effort::new(Stride::Tile, width) };
        self.turned(learned::hunt(&self.start.board, self.engine.problem.goal(), effort, meter))
    }

    /// As [`TunedSearch::split`].
    pub fn split(&self, bound: u64, units: usize) -> Result<Split> {
        let mut split = self.engine.split(&self.start, bound, units)?;
        split.solution = split.solution.map(|moves| self.forwards(moves));
        split.is_reversed = self.plan.is_reversed;
        self.engine.tables.confirm().map(|()| split)
    }

    /// As [`TunedSearch::predict`].
    pub fn predict(&self, bound: u64, size: usize) -> Result<f64> {
        self.engine.predict(&self.start, bound, size)
    }

    fn turned(&self, searched: Searched) -> Searched {
        match searched.end {
            End::Found(moves) => Searched { end: End::Found(self.forwards(moves)), ..searched },
            _ => searched,
        }
    }

    fn forwards(&self, moves: Vec<Move>) -> Vec<Move> {
        match self.plan.is_reversed {
            true => moves.into_iter().rev().map(Move::reverse).collect(),
            false => moves,
        }
    }
}

fn cancelled(stop: Stop) -> Error {
    Error::new(ErrorKind::Cancelled, stop)
}

//! Fast mode: small searches, one stage at a time.

mod carry;
mod geometry;
mod place;
mod stages;
#[cfg(test)]
pub(crate) mod tests;
mod tray;

pub(crate) use geometry::{Area, Line, Point};
pub(crate) use stages::{Stage, Stages};
pub(crate) use tray::Tray;

use crate::control::Meter;
use crate::outcome::Finding;
use crate::{Board, Error, Move, Result, Shape};

/// The most that cells times (rows + columns) may be. A solution's length grows with that product.
const MOST_WORK: u64 = 54_000_000;

/// Refuses a shape whose solutions run to more than about a hundred million moves.
pub(crate) fn check_size(shape: Shape) -> Result<()> {
    let work = shape.cells() as u64 * (shape.rows() + shape.columns()) as u64;
    if shape.is_line() || work <= MOST_WORK {
        return Ok(());
    }
    Err(Error::input(format!(
        "a {shape} board is too large to solve: cells times (rows + columns) may be at most \
         {MOST_WORK}, as for 300x300 or 2x5000; --mode parity takes any size"
    )))
}

/// Solves a solvable board.
pub(crate) fn solve(board: &Board, goal: &Board, _meter: &Meter) -> Finding {
    let mut tray = Tray::new(board, goal);
    let mut area = tray.bounds();
    if board.shape().is_line() {
        tray.walk_into(Area::at(tray.blank_home()));
    } else {
        while let Some(line) = area.edges(tray.blank_home()).min_by_key(|line| line.length) {
            tray.fill(line, area);
            area = area.without(line);
        }
        tray.turn(area);
    }
    let bound = board.manhattan(goal);
    let moves = Some(tray.take_moves());
    Finding { moves, estimate: Some(bound), lower_bound: bound, ..Finding::default() }
}

/// A path from `board` to where `moves` lead, and no longer.
pub(crate) fn improve(_board: &Board, moves: Vec<Move>, _meter: &Meter) -> Vec<Move> {
    moves
}

/// The stages in which a person would solve a solvable board, one at a time.
pub(crate) fn stages(board: &Board, goal: &Board) -> Stages {
    Stages::new(board, goal)
}

/// All the [`stages`] at once. Their memory grows as the square of the cells.
pub(crate) fn explain(board: &Board, goal: &Board) -> Vec<Stage> {
    stages(board, goal).collect()
}

//! A board that is being solved: where each tile is, what is finished, and the moves so far.

use super::geometry::{Area, Point};
use crate::{Board, Move};

/// A board in the middle of a solution. A tile is named by its home, its cell in the goal, so code
/// that works on a tray serves every goal.
#[derive(Clone, Debug)]
pub(crate) struct Tray {
    bounds: Area,
    /// For each cell, the home of what stands on it.
    homes: Vec<Point>,
    /// For each home, the cell where its tile stands.
    cells: Vec<Point>,
    locked: Vec<bool>,
    blank: Point,
    moves: Vec<Move>,
}

impl Tray {
    pub fn new(board: &Board, goal: &Board) -> Self {
        let shape = board.shape();
        let points = |cells: Vec<usize>| cells.into_iter().map(|cell| Point::of(shape, cell));
        Self {
            bounds: Area::whole(shape),
            homes: points(board.homes(goal)).collect(),
            cells: points(goal.homes(board)).collect(),
            locked: vec![false; shape.cells()],
            blank: Point::of(shape, board.blank()),
            moves: Vec::new(),
        }
    }

    pub fn bounds(&self) -> Area {
        self.bounds
    }

    pub fn blank(&self) -> Point {
        self.blank
    }

    pub fn blank_home(&self) -> Point {
        self.home_of(self.blank)
    }

    /// The home of what stands on `cell`.
    pub fn home_of(&self, cell: Point) -> Point {
        self.homes[self.bounds.index(cell)]
    }

    /// Where the tile that belongs on `home` stands.
    pub fn find(&self, home: Point) -> Point {
        self.cells[self.bounds.index(home)]
    }

    pub fn is_home(&self, cell: Point) -> bool {
        self.home_of(cell) == cell
    }

    /// Whether the blank may enter `cell`: it is on the board and not locked.
    pub fn is_free(&self, cell: Point) -> bool {
        self.bounds.contains(cell) && !self.locked[self.bounds.index(cell)]
    }

    pub fn lock(&mut self, cell: Point) {
        self.locked[self.bounds.index(cell)] = true;
    }

    pub fn unlock(&mut self, cell: Point) {
        self.locked[self.bounds.index(cell)] = false;
    }

    /// Moves the blank. A move that undoes the last one erases it from the record.
    pub fn slide(&mut self, step: Move) {
        let (from, to) = (self.blank, self.blank.step(step));
        debug_assert!(self.is_free(to), "{to:?} is locked or off the board");
        let (tile, blank_home) = (self.home_of(to), self.blank_home());
        self.homes.swap(self.bounds.index(from), self.bounds.index(to));
        self.cells.swap(self.bounds.index(tile), self.bounds.index(blank_home));
        self.blank = to;
        if self.moves.pop_if(|last| *last == step.reverse()).is_none() {
            self.moves.push(step);
        }
    }

    pub fn follow(&mut self, moves: &[Move]) {
        moves.iter().for_each(|&step| self.slide(step));
    }

    /// Moves the blank onto the cell beside it.
    pub fn slide_to(&mut self, cell: Point) {
        debug_assert_eq!(self.blank.distance(cell), 1);
        let step = self.blank.steps_towards(cell).next();
        self.follow(step.as_slice());
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Hands over the record of moves and starts a new one.
    pub fn take_moves(&mut self) -> Vec<Move> {
        std::mem::take(&mut self.moves)
    }
}

//! Walks the blank and carries tiles, in constant time for each move.
//!
//! The free cells must be a rectangle of at least 3 lines of 2 cells, less some cells of its first
//! line. Then no walk here can be blocked.

use super::geometry::{Area, Point};
use super::tray::Tray;
use crate::Move;
use crate::Move::{Down, Left, Right, Up};

/// The eight cells round a tile, clockwise from the one above it, as (rows, columns) from it.
const RING: [(i32, i32); 8] =
    [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

/// The move from each cell of [`RING`] to the next.
const CLOCKWISE: [Move; 8] = [Right, Down, Down, Left, Left, Up, Up, Right];

/// A walk of the blank round a tile.
#[derive(Clone, Copy)]
struct Arc {
    start: usize,
    length: usize,
    clockwise: bool,
}

impl Arc {
    fn moves(self) -> impl Iterator<Item = Move> {
        (0..self.length).map(move |taken| match self.clockwise {
            true => CLOCKWISE[(self.start + taken) % 8],
            false => CLOCKWISE[(self.start + 7 - taken) % 8].reverse(),
        })
    }
}

impl Tray {
    /// Pushes the tile that belongs on `home` until it stands on `target`.
    pub fn carry(&mut self, home: Point, target: Point) {
        self.carry_into(home, Area::at(target));
    }

    /// Pushes the tile that belongs on `home` until it is inside `area`.
    pub fn carry_into(&mut self, home: Point, area: Area) {
        while !area.contains(self.find(home)) {
            let tile = self.find(home);
            let target = area.nearest(tile);
            // A turn costs 3 moves and a straight push 5, so the nearest side makes a staircase.
            // On a tie the longer leg goes first, which leaves the most turns.
            let leg = |push: Move| match push.is_vertical() {
                true => (tile.row - target.row).abs(),
                false => (tile.column - target.column).abs(),
            };
            self.approach(tile);
            let (push, arc) = tile
                .steps_towards(target)
                .filter_map(|push| Some((push, self.arc(tile, push)?)))
                .min_by_key(|&(push, arc)| (arc.length, -leg(push)))
                .expect("the blank can reach one side that faces the target");
            arc.moves().for_each(|step| self.slide(step));
            self.slide(push.reverse());
        }
    }

    /// Walks the blank to one `side` of the tile on `tile`, leaving that tile where it is.
    pub fn walk_beside(&mut self, tile: Point, side: Move) {
        self.approach(tile);
        let arc = self.arc(tile, side).expect("the caller leaves a way round the tile");
        arc.moves().for_each(|step| self.slide(step));
    }

    /// Walks the blank into `area` by a shortest way.
    pub fn walk_into(&mut self, area: Area) {
        while !area.contains(self.blank()) {
            self.step_towards(area.nearest(self.blank()));
        }
    }

    fn approach(&mut self, tile: Point) {
        while !self.blank().touches(tile) {
            self.step_towards(tile);
        }
    }

    /// Of two equally short steps, takes the one that does more for the tile that it displaces.
    fn step_towards(&mut self, target: Point) {
        let blank = self.blank();
        let help = |&step: &Move| {
            let (cell, home) = (blank.step(step), self.home_of(blank.step(step)));
            (blank.row - cell.row) * (home.row - cell.row)
                + (blank.column - cell.column) * (home.column - cell.column)
        };
        let open = blank.steps_towards(target).filter(|&step| self.is_free(blank.step(step)));
        let step = open.max_by_key(help).expect("only cells of the first line are locked");
        self.slide(step);
    }

    /// The shorter free way round `tile`, from the blank that touches it to one of its sides.
    fn arc(&self, tile: Point, side: Move) -> Option<Arc> {
        let blank = self.blank();
        let offset = (blank.row - tile.row, blank.column - tile.column);
        let start = RING.iter().position(|&cell| cell == offset)?;
        let end = [0, 6, 2, 4][side as usize];
        let forwards = Arc { start, length: (end + 8 - start) % 8, clockwise: true };
        let backwards = Arc { start, length: 8 - forwards.length, clockwise: false };
        let arcs = if forwards.length <= 4 { [forwards, backwards] } else { [backwards, forwards] };
        arcs.into_iter().find(|arc| {
            let mut cell = blank;
            arc.moves().all(|step| {
                cell = cell.step(step);
                self.is_free(cell)
            })
        })
    }
}

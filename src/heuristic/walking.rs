//! Takahashi's walking distance.
//!
//! Forget everything about a board except how many tiles of each goal row stand in each row. A
//! breadth-first search over those counts bounds the vertical moves; columns do the same for the
//! horizontal ones.

use rustc_hash::FxHashMap;

use super::Axis;
use crate::{Board, Error, Move, Result, Shape};

/// Three bits for each pair of a line and a home line.
type Counts = u128;

const MAX_LINES: usize = 6;
/// The next shapes, 3x6 and 4x5, have millions of states, and 5x5 has tens of millions.
const MAX_CELLS: usize = 16;

/// The table of one axis. A state is an index into it.
pub(super) struct Walking {
    lines: usize,
    line_of_cell: Vec<usize>,
    home_of_tile: Vec<usize>,
    states: FxHashMap<Counts, u32>,
    distances: Vec<u8>,
    /// The next state, by state, the blank's direction and the home line of the tile that slides.
    links: Vec<u32>,
}

impl Walking {
    pub fn check(shape: Shape) -> Result<()> {
        if shape.cells() <= MAX_CELLS && shape.rows().max(shape.columns()) <= MAX_LINES {
            return Ok(());
        }
        Err(Error::input(format!(
            "walking distance takes boards of up to {MAX_CELLS} cells and {MAX_LINES} cells a \
             side, not {shape}; use inversion, conflicts or pdb"
        )))
    }

    /// For a shape that passes [`Walking::check`].
    pub fn new(goal: &Board, axis: Axis) -> Self {
        let shape = goal.shape();
        let line = |cell| axis.locate(shape, cell).0;
        let mut table = Self {
            lines: axis.lines(shape).0,
            line_of_cell: (0..shape.cells()).map(line).collect(),
            home_of_tile: goal.cells_by_tile().into_iter().map(line).collect(),
            states: FxHashMap::default(),
            distances: vec![0],
            links: Vec::new(),
        };
        table.fill(table.counts(goal.tiles()), line(goal.blank()));
        table
    }

    fn fill(&mut self, goal: Counts, blank_line: usize) {
        self.states.insert(goal, 0);
        let mut queue = vec![(goal, blank_line)];
        let mut state = 0;
        while let Some(&(counts, blank)) = queue.get(state) {
            for from in [blank.wrapping_sub(1), blank + 1] {
                for home in 0..self.lines {
                    if from >= self.lines || counts & (7 * self.one(from, home)) == 0 {
                        self.links.push(u32::MAX);
                        continue;
                    }
                    let next = counts - self.one(from, home) + self.one(blank, home);
                    self.links.push(*self.states.entry(next).or_insert_with(|| {
                        self.distances.push(self.distances[state] + 1);
                        queue.push((next, from));
                        queue.len() as u32 - 1
                    }));
                }
            }
            state += 1;
        }
    }

    /// One tile of line `home`, standing in `line`.
    fn one(&self, line: usize, home: usize) -> Counts {
        1 << (3 * (line * self.lines + home))
    }

    fn counts(&self, tiles: &[u32]) -> Counts {
        let placed = tiles.iter().zip(&self.line_of_cell).filter(|&(&tile, _)| tile != 0);
        placed.map(|(&tile, &line)| self.one(line, self.home_of_tile[tile as usize])).sum()
    }

    /// The state of a solvable board.
    pub fn state(&self, tiles: &[u32]) -> u32 {
        self.states[&self.counts(tiles)]
    }

    /// The state after the blank's `step` along this axis slides `tile`.
    pub fn next(&self, state: u32, step: Move, tile: u32) -> u32 {
        let onwards = usize::from(matches!(step, Move::Right | Move::Down));
        self.links[(2 * state as usize + onwards) * self.lines + self.home_of_tile[tile as usize]]
    }

    pub fn moves(&self, state: u32) -> u32 {
        self.distances[state as usize].into()
    }

    #[cfg(test)]
    pub fn state_count(&self) -> usize {
        self.distances.len()
    }

    pub fn bytes(&self) -> u64 {
        let index = self.states.len() * size_of::<(Counts, u32)>();
        (index + self.distances.len() + size_of_val(&self.links[..])) as u64
    }
}

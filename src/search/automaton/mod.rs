//! Duplicate pruning by a finite automaton over the blank's moves (Taylor and Korf, 1993).
//!
//! It refuses any path that holds a stretch of moves for which a shorter stretch, or an equally
//! long one that sorts earlier, has the same effect. The least shortest solution of a board holds
//! no such stretch, so it always survives.

mod generate;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use crate::pattern::MAX_CELLS;
use crate::{Move, Shape};

/// The transition of a move that is refused or leaves the board.
pub const REFUSED: u32 = u32::MAX;

/// Automata that take too long to make at run time: the side, the longest stretch, and the
/// zstd-compressed trie. An ignored test remakes the files.
const EMBEDDED: [(usize, usize, &[u8]); 2] = [
    (4, 14, include_bytes!("../../../data/automata/4x4.zst")),
    (5, 16, include_bytes!("../../../data/automata/5x5.zst")),
];

/// State `c` is the start for a blank on cell `c`.
#[derive(Debug, PartialEq, Eq)]
pub struct Automaton {
    /// The longest stretch that it compares.
    depth: usize,
    rows: Vec<[u32; 4]>,
}

impl Automaton {
    /// The automaton for a shape of up to 25 cells, made once in a process.
    pub fn for_shape(shape: Shape) -> Option<Arc<Self>> {
        static MADE: Mutex<BTreeMap<Shape, Arc<Automaton>>> = Mutex::new(BTreeMap::new());
        let make = || {
            let embedded = EMBEDDED
                .iter()
                .find(|&&(side, ..)| (side, side) == (shape.rows(), shape.columns()));
            Arc::new(match embedded {
                Some(&(_, depth, packed)) => Self::link(
                    shape,
                    depth,
                    &zstd::decode_all(packed).expect("the embedded tries are tested"),
                ),
                None => Self::new(shape, if shape.cells() <= 12 { 8 } else { 12 }),
            })
        };
        let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
        (shape.cells() <= MAX_CELLS).then(|| made.entry(shape).or_insert_with(make).clone())
    }

    /// Refuses only a move that undoes the last. Searches that merge equal boards need this one:
    /// the path that a merge keeps may be one whose continuation a deeper automaton refuses.
    pub fn parent_only(shape: Shape) -> Self {
        Self::new(shape, 2)
    }

    fn new(shape: Shape, depth: usize) -> Self {
        Self::link(shape, depth, &generate::trie(shape, depth))
    }

    /// Lets a trie match at every point of a path: a move that leaves the trie goes where it would
    /// from the node's *tail*, the same path less its first move (Aho and Corasick).
    fn link(shape: Shape, depth: usize, trie: &[u8]) -> Self {
        let beside =
            |cell| Move::ALL.map(|step| shape.step(cell, step).map_or(REFUSED, |to| to as u32));
        let mut rows: Vec<[u32; 4]> = Vec::with_capacity(trie.len());
        let mut tails: Vec<u32> = Vec::with_capacity(trie.len());
        for (state, node) in trie.iter().enumerate() {
            let mut row = state
                .checked_sub(shape.cells())
                .map_or_else(|| beside(state), |inner| rows[tails[inner] as usize]);
            for (step, next) in row.iter_mut().enumerate() {
                match node >> (2 * step) & 3 {
                    generate::CHILD => {
                        tails.push(std::mem::replace(next, (shape.cells() + tails.len()) as u32))
                    }
                    generate::REDUNDANT => *next = REFUSED,
                    _ => {}
                }
            }
            rows.push(row);
        }
        Self { depth, rows }
    }

    pub fn start(&self, blank: usize) -> u32 {
        blank as u32
    }

    #[inline]
    pub fn next(&self, state: u32, step: Move) -> Option<u32> {
        Some(self.rows[state as usize][step as usize]).filter(|&next| next != REFUSED)
    }

    /// The number of moves that a state allows.
    pub fn choices(&self, state: u32) -> u32 {
        self.rows[state as usize].iter().map(|&next| u32::from(next != REFUSED)).sum()
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Each state's successor by each move, or [`REFUSED`].
    pub(super) fn rows(&self) -> &[[u32; 4]] {
        &self.rows
    }
}

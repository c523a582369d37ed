//! What each slide on the board means to the kernel.
//!
//! A slide is named by its *edge*: four times the blank's cell, plus the blank's move. A tile is
//! named by its *home*, the cell where it belongs.

use std::ops::{BitAnd, Shr};
use std::sync::Arc;

use super::index::FlatIndex;
use super::lanes::{LANES, Lanes};
use crate::pdb::pattern::{MAX_CELLS, NARROW_CELLS};
use crate::puzzle::Symmetry;
use crate::{Move, Shape, Tables};

pub const EDGES: usize = 4 * MAX_CELLS;
pub const EDGE_BITS: u32 = EDGES.ilog2();
pub const CELL_BITS: u32 = MAX_CELLS.ilog2();
/// Marks, in [`Wiring::line`], a slide that leads away from the tile's home.
pub const LEADS_AWAY: u32 = 1 << 31;

/// The tile's home in a child's word, where it follows the edge.
#[inline(always)]
pub fn home_of<T: Shr<u32, Output = T> + BitAnd<u32, Output = T>>(slide: T) -> T {
    slide >> EDGE_BITS & (MAX_CELLS as u32 - 1)
}

/// The constants of one set of tables.
pub struct Wiring {
    /// A wide board has none.
    pub(super) index: Option<Arc<FlatIndex>>,
    /// What each move adds to the blank's cell. The four are repeated to fill a vector.
    pub(super) strides: [u32; LANES],
    /// For each symmetry and edge, in the table's cells: where the tile was, plus 64 times where
    /// it is.
    pub(super) steps: [[u32; EDGES]; 8],
    /// For each edge, the [`progress`] of the cell that the tile takes.
    pub(super) progress: [u32; EDGES],
    /// For each home and edge of a narrow board.
    lines: [[u32; 128]; 32],
    pub(super) longest_line: usize,
}

impl Wiring {
    pub fn new(tables: &Tables) -> Box<Self> {
        let shape = tables.goal().shape();
        let keys = Vec::from_iter(tables.lookups().iter().map(|lookup| lookup.placement.key));
        let sizes = keys.iter().fold(0, |sizes, key| sizes | 1 << key.tiles());
        let (columns, is_narrow) = (shape.columns() as u32, shape.cells() <= NARROW_CELLS);
        let mut wiring = Box::new(Self {
            // The tables of a rectangle all lie the same way.
            index: is_narrow.then(|| FlatIndex::shared(keys[0].shape, sizes)),
            strides: std::array::from_fn(|step| match Move::numbered(step) {
                Move::Up => columns.wrapping_neg(),
                Move::Left => u32::MAX,
                Move::Right => 1,
                Move::Down => columns,
            }),
            steps: [[0; EDGES]; 8],
            progress: [0; EDGES],
            lines: [[0; 128]; 32],
            longest_line: shape.rows().max(shape.columns()),
        });
        for to in 0..shape.cells() {
            for (step, from) in shape.neighbours(to) {
                let edge = 4 * to + step as usize;
                wiring.progress[edge] = progress(shape, to, step);
                for (steps, turn) in wiring.steps.iter_mut().zip(Symmetry::all()) {
                    steps[edge] =
                        (turn.cell(shape, from) | turn.cell(shape, to) << CELL_BITS) as u32;
                }
                if !is_narrow {
                    continue;
                }
                let crossed = [from, to].map(|cell| line_across(shape, cell, step));
                for home in 0..shape.cells() {
                    let line = crossed.into_iter().find(|line| line >> home & 1 == 1);
                    let leads_away = wiring.progress[edge] > progress(shape, home, step);
                    wiring.lines[home][edge] =
                        line.unwrap_or(0) | if leads_away { LEADS_AWAY } else { 0 };
                }
            }
        }
        wiring
    }

    pub(super) fn flat(&self) -> &FlatIndex {
        self.index.as_ref().expect("only a narrow board has packed places")
    }

    /// On a narrow board, the cells of the home's row or column if the tile enters or leaves it by
    /// the edge in the lowest bits of `slide`, and perhaps [`LEADS_AWAY`].
    #[inline(always)]
    pub(super) fn line<L: Lanes>(&self, home: L, slide: L) -> L {
        (home << 7 | slide & 127).gather(self.lines.as_flattened())
    }
}

/// How far `cell` lies in the direction in which a tile slides when the blank makes `step`. The
/// slide leads away from the tile's home if it ends further on than that.
pub fn progress(shape: Shape, cell: usize, step: Move) -> u32 {
    let (row, column) = shape.locate(cell);
    let along = match step {
        Move::Up => row,
        Move::Left => column,
        Move::Right => shape.columns() - column,
        Move::Down => shape.rows() - row,
    };
    along as u32
}

/// The cells of the row or column through `cell` that lies across the direction of `step`.
fn line_across(shape: Shape, cell: usize, step: Move) -> u32 {
    let (row, column) = shape.locate(cell);
    if step.is_vertical() {
        (0..shape.columns()).map(|column| 1 << shape.cell(row, column)).sum()
    } else {
        (0..shape.rows()).map(|row| 1 << shape.cell(row, column)).sum()
    }
}

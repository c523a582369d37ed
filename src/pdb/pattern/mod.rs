//! Patterns, partitions, and the numbering of a pattern's entries.
//!
//! A *pattern* is a set of tiles. An *entry* is the cells of those tiles together with the
//! connected region of free cells that holds the blank. Only slides of the pattern's own tiles
//! cost a move, so the distances of disjoint patterns add up (Korf and Felner, 2002). Keeping the
//! region is Clausecker and Reinefeld's idea (2019).
//!
//! An entry's number has two parts. Its *block* is the set of occupied cells and the region. Its
//! *order* is the sequence in which the tiles appear when those cells are read row by row.

mod blocks;
mod cells;
pub(crate) mod covers;
mod index;
mod key;
mod order;
mod partition;
mod presets;

pub(crate) use blocks::BlockFinder;
pub(crate) use cells::{CellSet, Grid, Slides, cell_by_home, members, set_of};
pub(crate) use index::{Index, Place, Stepper};
pub(crate) use key::{Key, Placement};
pub(crate) use order::{BitMoves, Orders, WordMove};
pub use partition::Partition;
pub(crate) use presets::{presets_for, shape_named_by};

/// The most cells on a board with tables.
pub(crate) const MAX_CELLS: usize = CellSet::BITS as usize;
/// Those that get them here. A browser's tab has no room for a wide board's.
pub(crate) const SERVED_CELLS: usize =
    if cfg!(target_family = "wasm") { NARROW_CELLS } else { MAX_CELLS };
/// Up to this many cells, tables build in moments and a set of cells fits in a vector's lane. A
/// larger board is *wide*.
pub(crate) const NARROW_CELLS: usize = 25;
/// The most sets of cells that a pattern can stand on, which keeps its index within 600 MB.
const MAX_SETS: usize = 1 << 24;
/// The most tiles in a pattern: at 11, the number of a word would pass 16 bits.
pub(crate) const MAX_TILES: usize = 10;

/// Whether the shape has tables, and those are too large to build without a good reason.
pub(crate) fn is_wide(shape: crate::Shape) -> bool {
    shape.cells() > NARROW_CELLS && partition::check_shape(shape).is_ok()
}

/// The most tiles in a pattern on this shape.
pub(crate) fn most_tiles(shape: crate::Shape) -> usize {
    (1..=MAX_TILES).take_while(|&tiles| blocks::choose(shape.cells(), tiles) <= MAX_SETS).count()
}

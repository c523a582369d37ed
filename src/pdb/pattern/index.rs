//! Blocks and orders together: the place of an entry, and how a slide changes it.

use std::sync::Arc;

use super::blocks::{Blocks, choose};
use super::cells::{set_of, slot};
use super::{BitMoves, BlockFinder, CellSet, Grid, MAX_TILES, Orders, WordMove};
use crate::Shape;
use crate::host::fork::Memo;

/// Where a pattern's tiles stand, and the pattern's distance there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, packed(4))]
pub struct Place {
    pub set: CellSet,
    pub word: u16,
    pub bit: u8,
    pub value: u8,
}

impl Place {
    /// Brings the value up to date after a slide, given the byte that holds the new entry in a
    /// one-bit table. Returns 1 if the slide went uphill, and 0 if down.
    #[inline(always)]
    pub fn follow(&mut self, byte: u8) -> u8 {
        // The value less one and the value plus one differ in bit 1, which is the one stored.
        let below = u32::from(self.value).wrapping_sub(1);
        let rise = (u32::from(byte) >> (self.bit % 8) ^ below >> 1) & 1;
        self.value = below.wrapping_add(2 * rise) as u8;
        rise as u8
    }
}

/// The numbering that all patterns of one size on one shape share.
pub struct Index {
    pub shape: Shape,
    pub tiles: usize,
    pub grid: Grid,
    pub blocks: Blocks,
    pub orders: Orders,
}

impl Index {
    /// Made once in a process, since a catalogue has many tables of one size.
    pub fn shared(shape: Shape, tiles: usize) -> Arc<Self> {
        static MADE: Memo<(Shape, usize), Index> = Memo::new();
        MADE.get_or_make((shape, tiles), || {
            let (blocks, orders) = (Blocks::new(shape, tiles), Orders::new(tiles));
            Self { shape, tiles, grid: Grid::new(shape), blocks, orders }
        })
    }

    /// A lower bound on the 128-bit words of a table, found without making its index.
    pub fn least_words(shape: Shape, tiles: usize) -> u64 {
        choose(shape.cells(), tiles) as u64 * Orders::words_for(tiles) as u64
    }

    /// The entries that the goal can reach. With fewer than two other tiles on the board, parity
    /// rules out half of the orders.
    pub fn reachable(&self, blocks: usize) -> u64 {
        let entries = blocks as u64 * self.orders.count();
        if self.tiles + 2 >= self.shape.cells() { entries / 2 } else { entries }
    }

    /// The place, with value 0, for the given cell of each tile.
    pub fn place(&self, cells: &[u8]) -> Place {
        let set = set_of(cells.iter().copied());
        let mut slots = [0; MAX_TILES];
        for (slot_of_tile, &cell) in slots.iter_mut().zip(cells) {
            *slot_of_tile = slot(set, cell.into()) as u8;
        }
        let (word, bit) = self.orders.number(&slots[..cells.len()]);
        Place { set, word, bit, value: 0 }
    }

    pub fn stepper(&self) -> Stepper<'_> {
        Stepper {
            blocks: self.blocks.finder(),
            tiles: self.tiles,
            words: self.orders.words(),
            word_moves: self.orders.word_moves(),
            bit_moves: self.orders.bit_moves(),
        }
    }
}

/// A flat borrow of an [`Index`], for hot loops.
#[derive(Clone, Copy)]
pub struct Stepper<'a> {
    pub blocks: BlockFinder<'a>,
    tiles: usize,
    words: usize,
    word_moves: &'a [WordMove],
    bit_moves: &'a BitMoves,
}

impl Stepper<'_> {
    /// The cells after a tile slides, and the number of the pair of slots that it moves between.
    #[inline(always)]
    pub fn slots(&self, set: CellSet, from: u32, to: u32) -> (CellSet, usize) {
        let after = set ^ 1_u64.wrapping_shl(from) ^ 1_u64.wrapping_shl(to);
        (after, slot(set, from) * self.tiles + slot(after, to))
    }

    /// The place after a tile slides. The value is still the old one.
    #[inline(always)]
    pub fn slide(&self, place: Place, from: u32, to: u32) -> Place {
        let (set, pair) = self.slots(place.set, from, to);
        let WordMove { word, shift } = self.word_moves[pair * self.words + usize::from(place.word)];
        let bit = self.bit_moves[usize::from(shift) % 32][usize::from(place.bit) % 128];
        Place { set, word, bit, value: place.value }
    }

    /// The byte that holds an entry of `block`, at one bit an entry. The bit's own number would
    /// pass 32 bits at 7 tiles on 5x5.
    #[inline(always)]
    pub fn packed_offset(&self, block: usize, place: Place) -> usize {
        (block * self.words + usize::from(place.word)) * 16 + usize::from(place.bit / 8)
    }

    /// The byte that holds an entry of `row` (a block or a set), at one byte an entry.
    pub fn byte_offset(&self, row: usize, place: Place) -> usize {
        (row * self.words + usize::from(place.word)) * 128 + usize::from(place.bit)
    }
}

//! The indexes of several sizes of pattern on a narrow board, laid end to end.
//!
//! The lanes of one vector read different patterns, but a gather has one base address. So a place
//! here carries its pattern's size within its own numbers, and the same arithmetic serves all.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{cast_slice, cast_slice_mut};

use super::lanes::Lanes;
use crate::Shape;
use crate::host::fork::Memo;
use crate::host::map::HugeArray;
use crate::pdb::pattern::{Index, MAX_TILES, Place, members};

/// On boards of up to this many cells, a table of all sets is small enough to keep.
const LISTED_CELLS: usize = 16;

/// A pattern's [`Place`], as the kernel keeps it.
///
/// The first word has a bit for each occupied cell, and above the last cell the number of tiles.
/// The second is the order. From the lowest bit it has 7 for the bit, 16 for the word, and in the
/// top 2 the value modulo 4. Words are numbered through all sizes.
pub type PackedPlace = [u32; 2];

/// Two words for each set of cells. Each has a byte of the first block, below three bits for the
/// region of each of eight cells: sixteen cells have at most eight regions.
#[derive(Clone, Copy)]
pub struct ListedBlocks<'a>(&'a [[u32; 2]]);

impl ListedBlocks<'_> {
    /// Starts to load what [`ListedBlocks::block`] reads.
    #[inline(always)]
    pub fn prefetch<L: Lanes>(self, set: L) {
        set.prefetch(self.0);
    }

    /// The block of a set, with the blank on a given cell.
    #[inline(always)]
    pub fn block<L: Lanes>(self, set: L, blank: L) -> L {
        let [low, high] = set.gather_pairs(self.0);
        let regions = (blank << 28).pick(high, low) >> ((blank & 7) * 3 + 8);
        (low & 255 | (high & 255) << 8) + (regions & 7)
    }
}

/// How a set of cells and a blank lead to a block.
#[derive(Clone, Copy)]
enum BlockTables<'a> {
    Listed(ListedBlocks<'a>),
    /// The ranks of the two halves of a set add up to the number of its entry, of four words.
    Ranked {
        low_bits: u32,
        low_ranks: &'a [u32],
        high_ranks: &'a [u32],
        entries: &'a [u32],
    },
}

/// A borrow of a [`FlatIndex`], for the hot loop.
pub struct IndexTables<'a> {
    /// The tiles in the largest pattern.
    slots: u32,
    /// The mask of the cells in a packed set.
    cells: u32,
    /// For each word, slot left and slot entered: the next word, placed as in an order, and in the
    /// top 9 bits a row of `bit_moves`.
    word_moves: &'a [u32],
    /// Rows of 128 bytes, which give each bit's next bit.
    bit_moves: &'a [u8],
    blocks: BlockTables<'a>,
}

impl IndexTables<'_> {
    /// Names what happens to `word` when a tile moves from the first of `slots` to the second.
    #[inline(always)]
    pub fn word_move_number<L: Lanes>(&self, word: L, [left, entered]: [L; 2]) -> L {
        (word * self.slots + left) * self.slots + entered
    }

    /// As [`IndexTables::word_move_number`], given the tiles before each slot in half a word.
    #[inline(always)]
    pub fn word_move_by_tiles<L: Lanes>(&self, word: L, before: L) -> L {
        // The product sums the four counts in the top byte, the two low ones `slots` times.
        let slots = (before.count_by_byte() * (self.slots * 0x0101_0000 + 0x0101)) >> 24;
        word * (self.slots * self.slots) + slots
    }

    #[inline(always)]
    pub fn word_move<L: Lanes>(&self, number: L) -> L {
        number.gather(self.word_moves)
    }

    /// The word and the bit after a slide, given its word move and the order before it.
    #[inline(always)]
    pub fn order_after<L: Lanes>(&self, word_move: L, order: L) -> L {
        word_move & 0x7f_ff80 | (word_move >> 23 << 7 | order & 127).gather(self.bit_moves)
    }

    /// Finds where the blocks of a set are listed, and starts to load them.
    #[inline(always)]
    pub fn locate<L: Lanes>(&self, set: L) -> L {
        match self.blocks {
            BlockTables::Listed(listed) => {
                listed.prefetch(set & self.cells);
                set & self.cells
            }
            BlockTables::Ranked { low_bits, low_ranks, high_ranks, entries } => {
                let low = (set & ((1 << (low_bits % 32)) - 1)).gather(low_ranks);
                let located = (low + (set >> (low_bits % 32)).gather(high_ranks)) << 2;
                located.prefetch(entries);
                located
            }
        }
    }

    /// The block of a located set, with the blank on a given cell.
    #[inline(always)]
    pub fn block<L: Lanes>(&self, located: L, blank: L) -> L {
        match self.blocks {
            BlockTables::Listed(listed) => listed.block(located, blank),
            BlockTables::Ranked { entries, .. } => {
                let regions = (located | blank >> 3).gather(entries);
                ((located | 3).gather(entries) >> 4) + (regions >> ((blank & 7) << 2) & 15)
            }
        }
    }
}

pub struct FlatIndex {
    cells: usize,
    slots: u32,
    /// For each size, the number of its first word.
    first_words: [u32; MAX_TILES + 1],
    /// One block of memory, so that a few huge pages hold all the tables below.
    bytes: HugeArray<u8>,
    word_moves: Range<usize>,
    bit_moves: Range<usize>,
    listed: Range<usize>,
    low_ranks: Range<usize>,
    high_ranks: Range<usize>,
    entries: Range<usize>,
}

impl FlatIndex {
    /// For the sizes in the mask `sizes`. It is made once in a process.
    pub fn shared(shape: Shape, sizes: u32) -> Arc<Self> {
        static MADE: Memo<(Shape, u32), FlatIndex> = Memo::new();
        let indexes =
            Vec::from_iter(members(sizes.into()).map(|tiles| Index::shared(shape, tiles)));
        MADE.get_or_make((shape, sizes), || Self::new(shape.cells(), &indexes))
    }

    fn new(cells: usize, indexes: &[Arc<Index>]) -> Self {
        let total = |count: fn(&Index) -> usize| indexes.iter().map(|it| count(it)).sum::<usize>();
        let slots = indexes.iter().map(|index| index.tiles).max().unwrap_or(1);
        let is_listed =
            cells <= LISTED_CELLS && indexes.iter().all(|index| index.blocks.count() < 1 << 16);
        let (listed, ranked) = (usize::from(is_listed), usize::from(!is_listed));

        let mut end = 0;
        let mut reserve = |bytes: usize| {
            let start = end;
            end = (start + bytes).next_multiple_of(64);
            start..start + bytes
        };
        let mut flat = Self {
            cells,
            slots: slots as u32,
            first_words: [0; MAX_TILES + 1],
            word_moves: reserve(4 * slots * slots * total(|index| index.orders.words())),
            bit_moves: reserve(indexes.len() * 32 * 128),
            listed: reserve((listed * 8) << cells),
            low_ranks: reserve((ranked * 4) << (cells / 2)),
            high_ranks: reserve((ranked * 4 * (slots + 1)) << cells.div_ceil(2)),
            entries: reserve(ranked * 16 * total(|index| index.blocks.sets())),
            bytes: HugeArray::zeroed(end),
        };
        let (mut words, mut sets) = (0, 0);
        for (number, index) in indexes.iter().enumerate() {
            flat.first_words[index.tiles] = words;
            flat.copy_orders(index, number);
            if is_listed {
                flat.list_blocks(index)
            } else {
                flat.copy_blocks(index, sets)
            }
            words += index.orders.words() as u32;
            sets += index.blocks.sets();
        }
        flat
    }

    fn copy_orders(&mut self, index: &Index, number: usize) {
        let (orders, slots) = (&index.orders, self.slots as usize);
        let rows = orders.bit_moves().as_flattened();
        self.bytes[self.bit_moves.start + number * rows.len()..][..rows.len()]
            .copy_from_slice(rows);

        let first = self.first_words[index.tiles];
        let word_moves: &mut [u32] = cast_slice_mut(&mut self.bytes[self.word_moves.clone()]);
        for (pair, moves) in orders.word_moves().chunks(orders.words()).enumerate() {
            let pair = pair / index.tiles * slots + pair % index.tiles;
            for (word, moved) in (first as usize..).zip(moves) {
                let row = 32 * number as u32 + u32::from(moved.shift);
                word_moves[word * slots * slots + pair] =
                    row << 23 | (first + u32::from(moved.word)) << 7;
            }
        }
    }

    fn list_blocks(&mut self, index: &Index) {
        let rows: &mut [[u32; 2]] = cast_slice_mut(&mut self.bytes[self.listed.clone()]);
        let blocks = index.blocks.finder();
        for ((rank, set), words) in
            index.grid.sets(index.tiles).enumerate().zip(blocks.entries.chunks(4))
        {
            let first = blocks.first_block(rank) as u32;
            rows[set as usize] = [0, 1].map(|half| {
                let region = |cell: u32| (words[half] >> (4 * cell) & 7) << (3 * cell);
                (0..8).map(region).sum::<u32>() << 8 | first >> (8 * half) & 255
            });
        }
    }

    fn copy_blocks(&mut self, index: &Index, first_set: usize) {
        let blocks = index.blocks.finder();
        let mut copy_ranks = |place: &Range<usize>, first: usize, ranks: &[u32], added: usize| {
            let copies: &mut [u32] = cast_slice_mut(&mut self.bytes[place.clone()]);
            for (copy, rank) in copies[first..].iter_mut().zip(ranks) {
                *copy = rank + added as u32;
            }
        };
        copy_ranks(&self.low_ranks, 0, blocks.low_ranks, 0);
        let first_high = index.tiles * blocks.high_ranks.len();
        copy_ranks(&self.high_ranks, first_high, blocks.high_ranks, first_set);
        let copies: &mut [u32] = cast_slice_mut(&mut self.bytes[self.entries.clone()]);
        copies[4 * first_set..][..blocks.entries.len()].copy_from_slice(blocks.entries);
    }

    pub fn pack(&self, place: Place) -> PackedPlace {
        let tiles = place.set.count_ones();
        let word = self.first_word(tiles as usize) + u32::from(place.word);
        [
            tiles << self.cells | place.set as u32,
            u32::from(place.value) << 30 | word << 7 | u32::from(place.bit),
        ]
    }

    /// The words of all sizes together.
    pub fn words(&self) -> usize {
        self.word_moves.len() / (4 * self.slots * self.slots) as usize
    }

    pub fn first_word(&self, tiles: usize) -> u32 {
        self.first_words[tiles]
    }

    /// Only a board of up to 16 cells has them.
    #[inline(always)]
    pub fn listed(&self) -> Option<ListedBlocks<'_>> {
        (!self.listed.is_empty())
            .then(|| ListedBlocks(cast_slice(&self.bytes[self.listed.clone()])))
    }

    #[inline(always)]
    pub fn tables(&self) -> IndexTables<'_> {
        let bytes = |place: &Range<usize>| &self.bytes[place.clone()];
        let ranked = || BlockTables::Ranked {
            low_bits: self.cells as u32 / 2,
            low_ranks: cast_slice(bytes(&self.low_ranks)),
            high_ranks: cast_slice(bytes(&self.high_ranks)),
            entries: cast_slice(bytes(&self.entries)),
        };
        let blocks = self.listed().map_or_else(ranked, BlockTables::Listed);
        IndexTables {
            slots: self.slots,
            cells: (1 << self.cells) - 1,
            word_moves: cast_slice(bytes(&self.word_moves)),
            bit_moves: bytes(&self.bit_moves),
            blocks,
        }
    }
}

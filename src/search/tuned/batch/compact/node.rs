//! A node that fits in one vector, and the meaning of its words.

use crate::Move;
use crate::search::tuned::batch::Parentage;
use crate::search::tuned::batch::lanes::LANES;

// The first four words are its places: a set in the low half, an order in the high.
/// Two words with a nibble for each cell: the home of its tile, or 0 for the blank.
pub const BOARD: usize = 4;
/// From the lowest bit: 20 for the automaton's state, 4 for the blank's cell and 8 for the depth.
pub const STATE: usize = 6;
/// For each pattern, bit 1 of its value less one. Four bits higher, bit 0 of its value. Then a byte
/// each, which holds 128 plus the slack, for the two views and for linear conflicts. A view that is
/// absent keeps a slack of 0.
pub const SLACKS: usize = 7;
/// The mark times four, plus the move that made the node.
pub const LINK: usize = 8;
pub const WORDS: usize = 9;

/// The bits of [`SLACKS`] that are cleared when a slack falls below 0.
pub const WITHIN_BOUND: u32 = 0x8080_8000;

/// A waiting node.
#[derive(Clone, Copy)]
pub struct CompactNode {
    pub(super) words: [u32; LANES],
    pub(super) link: u32,
}

impl CompactNode {
    #[inline(always)]
    pub fn depth(&self) -> u16 {
        (self.words[STATE] >> 24) as u16
    }

    /// The slack of both views together.
    #[inline(always)]
    pub fn slack(&self) -> usize {
        ((self.words[SLACKS] >> 8 & 127) + (self.words[SLACKS] >> 16 & 127)) as usize
    }

    #[inline(always)]
    pub fn parentage(&self) -> Parentage {
        let step = Move::numbered(self.link as usize);
        Parentage { mark: self.link >> 2, step, depth: self.depth() }
    }

    #[inline(always)]
    pub fn set_mark(&mut self, mark: u32) {
        self.link = mark << 2 | self.link & 3;
    }

    #[inline(always)]
    pub fn has_moves(&self) -> bool {
        self.words[STATE] & 15 != 0
    }

    /// Leaves a move out of its later expansions.
    #[inline(always)]
    pub fn forget(&mut self, step: Move) {
        self.words[STATE] &= !(1 << step as u32);
    }
}

//! Shifts of a word's bits, for processors that can shuffle 16 bytes at once.

use crate::pdb::pattern::BitMoves;

/// For each bit of a byte, and each byte of a word: the source byte, and the source bit's mask.
pub type Gather = [[[u8; 16]; 2]; 8];

/// One for each shift.
pub fn gathers(bit_moves: &BitMoves) -> Box<[Gather; 32]> {
    let gather = |sources: [u8; 128]| {
        std::array::from_fn(|bit| {
            let sources: [u8; 16] = std::array::from_fn(|byte| sources[8 * byte + bit]);
            [sources.map(|source| source / 8), sources.map(|source| 1 << (source % 8))]
        })
    };
    Box::new(bit_moves.map(gather))
}

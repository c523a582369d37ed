//! Counts of how far one order of the tiles is from another.

use super::without_blank;
use crate::Board;

/// The pairs of tiles that `tiles` lists in the opposite order to `wanted`, leaving out the blank.
pub(super) fn between(tiles: &[u32], wanted: &[u32]) -> u64 {
    let mut ranks = vec![0_u32; wanted.len()];
    for (rank, tile) in (1..).zip(without_blank(wanted)) {
        ranks[tile as usize] = rank;
    }
    // A Fenwick tree over the ranks met so far.
    let mut met = vec![0_u32; wanted.len()];
    let mut inversions = 0;
    for (earlier, tile) in (0_u64..).zip(without_blank(tiles)) {
        let rank = ranks[tile as usize] as usize;
        let (mut index, mut in_order) = (rank, 0);
        while index > 0 {
            in_order += met[index];
            index &= index - 1;
        }
        inversions += earlier - u64::from(in_order);
        index = rank;
        while index < met.len() {
            met[index] += 1;
            index += index & index.wrapping_neg();
        }
    }
    inversions
}

/// The tiles with every second row reversed, so that neighbours in the list touch on the board.
pub(super) fn snake(board: &Board) -> Vec<u32> {
    let mut tiles = board.tiles().to_vec();
    tiles.chunks_mut(board.shape().columns()).skip(1).step_by(2).for_each(<[u32]>::reverse);
    tiles
}

/// The fewest swaps of two cells that turn `board` into `goal`: one less than each cycle's length.
pub(super) fn swaps(board: &Board, goal: &Board) -> u64 {
    let homes = board.homes(goal);
    let mut seen = vec![false; homes.len()];
    let mut cycles = 0;
    for mut cell in 0..homes.len() {
        cycles += usize::from(!seen[cell]);
        while !std::mem::replace(&mut seen[cell], true) {
            cell = homes[cell];
        }
    }
    (homes.len() - cycles) as u64
}

//! Whether a board can reach a goal.

use super::Board;

/// Whether `board` can reach `goal`, which has the same shape, in time linear in the cells.
///
/// Each move is one swap and one step of the blank, so the two counts keep the same parity.
pub(crate) fn is_solvable(board: &Board, goal: &Board) -> bool {
    let shape = board.shape();
    if shape.is_line() {
        let is_tile = |tile: &&u32| **tile != 0;
        return board.tiles().iter().filter(is_tile).eq(goal.tiles().iter().filter(is_tile));
    }
    let steps = shape.distance(board.blank(), goal.blank());
    (swaps_to_sort(board.homes(goal)) + steps).is_multiple_of(2)
}

/// The fewest swaps that turn a permutation into the identity.
fn swaps_to_sort(mut permutation: Vec<usize>) -> usize {
    let mut swaps = 0;
    for index in 0..permutation.len() {
        while permutation[index] != index {
            let target = permutation[index];
            permutation.swap(index, target);
            swaps += 1;
        }
    }
    swaps
}

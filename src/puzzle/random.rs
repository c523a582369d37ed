//! Seeded random boards.
//!
//! The bounded draw and the shuffle are written here, over the generator's raw output, so that a
//! seed gives the same boards on every platform and after every upgrade of a dependency.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng as _;

use super::{Board, Move, parity};

/// A portable stream of random choices.
pub(crate) struct Random(Pcg64);

impl Random {
    pub fn new(seed: u64) -> Self {
        /// The PCG family's default stream.
        const STREAM: u128 = 0x0a02_bdbf_7bb3_c0a7_ac28_fa16_a64a_bf96;
        Self(Pcg64::new(seed.into(), STREAM))
    }

    /// A uniform draw from `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        // Draws under this limit would favour the small remainders.
        let limit = bound.wrapping_neg() % bound;
        loop {
            let draw = self.0.next_u64();
            if draw >= limit {
                return (draw % bound) as usize;
            }
        }
    }

    /// A uniform draw from `[0, 1)`.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// Keeps at most `size` members and reweights them, so that each has the same expected weight
    /// as before. The picks fall at even steps through the total, so no stretch is passed over.
    pub fn thin<T>(
        &mut self,
        mut members: Vec<T>,
        size: usize,
        weight: impl Fn(&mut T) -> &mut f64,
    ) -> Vec<T> {
        if members.len() > size {
            let share = members.iter_mut().map(|member| *weight(member)).sum::<f64>() / size as f64;
            let mut carried = self.fraction();
            members.retain_mut(|member| {
                let weight = weight(member);
                carried += *weight / share;
                *weight = carried.floor() * share;
                carried = carried.fract();
                *weight > 0.0
            });
        }
        members
    }

    /// A uniform draw from the boards that can reach `goal`.
    pub fn board(&mut self, goal: &Board) -> Board {
        let (shape, mut tiles) = (goal.shape(), goal.tiles().to_vec());
        if shape.is_line() {
            tiles.remove(goal.blank());
            tiles.insert(self.below(shape.cells()), 0);
            return Board::from_permutation(shape, tiles);
        }
        for last in (1..tiles.len()).rev() {
            tiles.swap(last, self.below(last + 1));
        }
        let board = Board::from_permutation(shape, tiles);
        if parity::is_solvable(&board, goal) {
            return board;
        }
        // For each cell of the blank, one fixed swap pairs unsolvable boards with solvable ones.
        if board.blank() < 2 { board.swapped(2, 3) } else { board.swapped(0, 1) }
    }

    /// The board after `length` legal moves from `goal`, and those moves. None undoes the one
    /// before it, except at the end of a single row or column.
    pub fn scramble(&mut self, goal: &Board, length: usize) -> (Board, Vec<Move>) {
        let (mut board, mut moves) = (goal.clone(), Vec::<Move>::with_capacity(length));
        let mut choices = Vec::with_capacity(4);
        for _ in 0..length {
            let back = moves.last().map(|last| last.reverse());
            choices.clear();
            choices.extend(goal.shape().neighbours(board.blank()).map(|(step, _)| step));
            if choices.len() > 1 {
                choices.retain(|&step| Some(step) != back);
            }
            let step = choices[self.below(choices.len())];
            board.slide(step);
            moves.push(step);
        }
        (board, moves)
    }
}

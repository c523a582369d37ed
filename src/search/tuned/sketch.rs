//! Judging a pattern before its table is built.
//!
//! Most of a pattern's surplus comes from a few tiles that lie side by side at the goal. So the tables
//! of such small patterns, which take milliseconds to build, give a *sketch* of any larger one. It
//! decides only which tables are built, and is never searched with.

use crate::pdb::pattern::CellSet;
use crate::puzzle::random::Random;

/// The most tiles in the patterns that sketches are made from.
pub const SKETCH_TILES: usize = 4;
/// A sketch lacks about one part in this many of the true surplus.
const UNSEEN_SHARE: usize = 6;

/// A guess at the surpluses of the pattern on `cells`, given those of the `known` patterns.
pub fn sketch(cells: CellSet, known: &[CellSet], surpluses: &[Vec<u8>]) -> Vec<u8> {
    let mut guess = vec![0; surpluses.first().map_or(0, Vec::len)];
    for (_, part) in known.iter().zip(surpluses).filter(|&(&part, _)| part & !cells == 0) {
        guess.iter_mut().zip(part).for_each(|(guess, &surplus)| *guess = surplus.max(*guess));
    }
    // Without the unseen part, a pattern would never beat one whose table is there.
    let (mut random, nodes) = (Random::new(cells), guess.len());
    for _ in 0..guess.iter().copied().map(usize::from).sum::<usize>() / UNSEEN_SHARE {
        let raised = &mut guess[random.below(nodes)];
        *raised = raised.saturating_add(1);
    }
    guess
}

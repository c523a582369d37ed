//! The partitions that a set of tables can serve.
//!
//! A table serves every turned and mirrored copy of its pattern, for any goal whose blank lies in
//! the right region. So a few tables make many partitions, and for other goals than their own.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{CellSet, Grid, Key, MAX_CELLS, Placement, members};
use crate::puzzle::Symmetry;
use crate::{Board, Shape};

/// The most partial partitions that are tried, since odd patterns can lead to dead ends for ever.
const MOST_STEPS: usize = 1 << 22;
/// The most ways in which the beam extends one choice of patterns, which keeps its choices varied.
const MOST_BRANCHES: usize = 32;

/// The patterns, as goal cells, that the tables with these keys serve for `goal`.
pub fn served(goal: &Board, keys: &BTreeSet<Key>) -> BTreeSet<CellSet> {
    let (shape, blank) = (goal.shape(), goal.blank());
    let is_served = |&cells: &CellSet| {
        cells >> blank & 1 == 0 && keys.contains(&Placement::new(shape, cells, blank).key)
    };
    keys.iter().flat_map(|key| images(key, shape)).filter(is_served).collect()
}

/// The turned and mirrored copies of a table's pattern on a board of this shape.
fn images(key: &Key, shape: Shape) -> impl Iterator<Item = CellSet> {
    let turns = Symmetry::all().filter(move |turn| turn.shape(key.shape) == shape);
    turns.map(|turn| members(key.cells).map(|cell| 1 << turn.cell(key.shape, cell)).sum())
}

/// The goal cells of all tiles.
pub fn all_tiles(goal: &Board) -> CellSet {
    CellSet::MAX >> (MAX_CELLS - goal.shape().cells()) ^ 1 << goal.blank()
}

/// The patterns of so many tiles whose goal cells are connected, side by side.
pub fn connected(goal: &Board, tiles: usize) -> BTreeSet<CellSet> {
    let (grid, all) = (Grid::new(goal.shape()), all_tiles(goal));
    let grown = |&cells: &CellSet| {
        let next = if cells == 0 { all } else { grid.beside(cells) & all & !cells };
        members(next).map(move |cell| cells | 1 << cell)
    };
    (0..tiles).fold(BTreeSet::from([0]), |smaller, _| smaller.iter().flat_map(grown).collect())
}

/// Up to `count` ways to cover all tiles with at most `most` of `patterns`, as their positions in
/// that list.
pub fn covers(goal: &Board, patterns: &[CellSet], most: usize, count: usize) -> Vec<Vec<usize>> {
    let mut by_first_cell = vec![Vec::new(); goal.shape().cells()];
    for (number, cells) in patterns.iter().enumerate() {
        by_first_cell[cells.trailing_zeros() as usize].push(number);
    }
    let largest = patterns.iter().map(|cells| cells.count_ones()).max().unwrap_or(0);
    let (mut open, mut found) = (vec![(all_tiles(goal), Vec::new())], Vec::new());
    for _ in 0..MOST_STEPS {
        let Some((free, chosen)) = open.pop().filter(|_| found.len() < count) else { break };
        match members(free).next() {
            None => found.push(chosen),
            Some(_) if free.count_ones() > largest * (most - chosen.len()) as u32 => {}
            Some(first) => {
                let fitting = by_first_cell[first].iter().filter(|&&it| patterns[it] & !free == 0);
                let with = |&it: &usize| (free & !patterns[it], [&chosen[..], &[it]].concat());
                open.extend(fitting.rev().map(with));
            }
        }
    }
    found
}

/// Up to `count` ways to take some of `patterns` with no tile in common, as their positions in that
/// list. A beam search looks for those whose `weights` add up to most.
pub fn heaviest(patterns: &[CellSet], weights: &[u64], count: usize) -> Vec<Vec<usize>> {
    let mut order = Vec::from_iter(0..patterns.len());
    order.sort_by_key(|&pattern| Reverse(weights[pattern]));
    // Each is its weight, its cells, and its patterns' ranks in that order.
    let (mut level, mut found) = (vec![(0, 0, Vec::<usize>::new())], Vec::new());
    while !level.is_empty() {
        let mut longer = Vec::new();
        for (number, (weight, cells, ranks)) in level.iter().enumerate() {
            let lighter = ranks.last().map_or(0, |last| last + 1)..order.len();
            let fitting = lighter.filter(|&rank| patterns[order[rank]] & cells == 0);
            let with = |rank: usize| (Reverse(weight + weights[order[rank]]), number, rank);
            longer.extend(fitting.take(if *cells == 0 { count } else { MOST_BRANCHES }).map(with));
        }
        if longer.len() > count {
            longer.select_nth_unstable(count);
            longer.truncate(count);
        }
        // Their positions break the next level's ties, so the order must not be left to the library.
        longer.sort_unstable();
        let extended = longer.into_iter().map(|(Reverse(weight), number, rank)| {
            let (_, cells, ranks) = &level[number];
            (weight, cells | patterns[order[rank]], [&ranks[..], &[rank]].concat())
        });
        level = extended.collect();
        found.extend(level.iter().map(|(weight, _, ranks)| (Reverse(*weight), ranks.clone())));
    }
    found.sort_unstable();
    let positions = |(_, ranks): (_, Vec<usize>)| ranks.into_iter().map(|it| order[it]).collect();
    found.into_iter().take(count).map(positions).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// There are 2, 6, 19 and 63 shapes of two to five cells (OEIS A001168). Each has one placement
    /// whose first cell is a given one, if the board has room round that.
    #[test]
    fn connected_patterns_are_the_polyominoes() {
        let goal = Board::blank_first("7x9".parse().unwrap());
        let first = goal.shape().cell(1, 4) as u32;
        let count = |tiles| {
            connected(&goal, tiles).iter().filter(|cells| cells.trailing_zeros() == first).count()
        };
        assert_eq!([2, 3, 4, 5].map(count), [2, 6, 19, 63]);
        assert!(connected(&goal, 3).iter().all(|cells| cells & 1 == 0), "the blank is in none");
    }

    #[test]
    fn a_wide_beam_lists_each_choice_of_disjoint_patterns_once_and_the_heaviest_first() {
        let goal = Board::blank_first("3x3".parse().unwrap());
        let patterns = Vec::from_iter(connected(&goal, 2));
        let weights = Vec::from_iter(patterns.iter().map(|cells| 1 + cells % 7));
        let weight = |choice: &Vec<usize>| choice.iter().map(|&it| weights[it]).sum::<u64>();
        let is_disjoint = |choice: &Vec<usize>| {
            let cells = choice.iter().fold(0, |cells, &it| cells | patterns[it]);
            cells.count_ones() as usize == 2 * choice.len()
        };
        let subsets = (1..1 << patterns.len()).map(|subset| Vec::from_iter(members(subset)));
        let mut expected = Vec::from_iter(subsets.filter(is_disjoint));

        let mut found = heaviest(&patterns, &weights, 1000);
        assert!(found.iter().rev().map(weight).is_sorted());
        found.iter_mut().for_each(|choice| choice.sort_unstable());
        found.sort();
        expected.sort();
        assert_eq!(found, expected);
    }

    #[test]
    fn a_narrow_beam_breaks_ties_in_favour_of_the_earlier_patterns() {
        let patterns = Vec::from_iter((0..40).map(|cell| 1 << cell));
        assert_eq!(heaviest(&patterns, &[1; 40], 30)[0], Vec::from_iter(0..40));
    }
}

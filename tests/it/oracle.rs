//! Plain breadth-first searches that share no logic with the product.

use std::collections::{HashMap, VecDeque};

use loyd::Board;

/// The cells beside `cell`.
pub fn beside(rows: usize, columns: usize, cell: usize) -> Vec<usize> {
    let apart = |other: usize| {
        (cell / columns).abs_diff(other / columns) + (cell % columns).abs_diff(other % columns)
    };
    (0..rows * columns).filter(|&other| apart(other) == 1).collect()
}

/// Every board that can reach `goal`, with its distance, nearest first.
pub fn distances(goal: &Board) -> Vec<(Board, u64)> {
    let shape = goal.shape();
    let mut known = HashMap::from([(goal.tiles().to_vec(), 0)]);
    let mut queue = VecDeque::from([goal.tiles().to_vec()]);
    let mut found = Vec::new();
    while let Some(tiles) = queue.pop_front() {
        let distance = known[&tiles];
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        for cell in beside(shape.rows(), shape.columns(), blank) {
            let mut next = tiles.clone();
            next.swap(blank, cell);
            known.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                distance + 1
            });
        }
        found.push((Board::new(shape, tiles).unwrap(), distance));
    }
    found
}

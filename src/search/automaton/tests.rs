use rustc_hash::FxHashSet;

use super::*;
use crate::Board;

/// Walks every accepted path from `board` beside a plain breadth-first search. Up to `exact` moves
/// there must be one path to each board; beyond, no board may be lost.
fn compare_with_bfs(automaton: &Automaton, board: &Board, exact: usize, depth: usize) {
    let after = |board: &Board, step| board.replay(&[step]).ok();
    let mut seen = FxHashSet::from_iter([board.clone()]);
    let mut frontier = vec![board.clone()];
    let mut paths = vec![(board.clone(), automaton.start(board.blank()))];
    for moves in 1..=depth {
        let beside =
            frontier.iter().flat_map(|board| Move::ALL.map(|step| after(board, step))).flatten();
        frontier = beside.filter(|board| seen.insert(board.clone())).collect();
        let extend = |(board, state): &(Board, State)| {
            Move::ALL.map(|step| {
                automaton.next(*state, step).map(|next| (after(board, step).unwrap(), next))
            })
        };
        paths = paths.iter().flat_map(extend).flatten().collect();
        let reached: FxHashSet<&Board> = paths.iter().map(|(board, _)| board).collect();
        assert!(frontier.iter().all(|board| reached.contains(board)), "a board is lost at {moves}");
        assert!(moves > exact || paths.len() == frontier.len(), "a duplicate is left at {moves}");
    }
}

fn with_blank_on(shape: Shape, cell: usize) -> Board {
    Board::blank_first(shape).swapped(0, cell)
}

#[test]
fn made_automata_keep_a_shortest_path_to_every_board() {
    for (rows, columns, depth) in
        [(2, 2, 8), (2, 3, 23), (3, 2, 23), (3, 3, 14), (3, 4, 11), (1, 4, 5)]
    {
        let shape = Shape::new(rows, columns).unwrap();
        let automaton = Automaton::for_shape(shape).unwrap();
        for cell in 0..shape.cells() {
            compare_with_bfs(&automaton, &with_blank_on(shape, cell), automaton.depth(), depth);
        }
    }
}

#[test]
fn embedded_automata_keep_one_path_to_every_near_board() {
    for (side, cells, depth) in [(4, [0, 6, 13], 15), (5, [4, 12, 21], 13)] {
        let shape = Shape::new(side, side).unwrap();
        let automaton = Automaton::for_shape(shape).unwrap();
        for cell in cells {
            compare_with_bfs(&automaton, &with_blank_on(shape, cell), automaton.depth(), depth);
        }
    }
}

/// `cargo test --release --lib remake -- --ignored`. It fails, after writing, if a file changed.
#[test]
#[ignore = "takes a minute, and rewrites data/automata"]
fn remake_the_embedded_automata() {
    let mut unchanged = true;
    for (side, depth, packed) in EMBEDDED {
        let trie = generate::trie(Shape::new(side, side).unwrap(), depth);
        if zstd::decode_all(packed).ok().as_ref() != Some(&trie) {
            let path = format!("{}/data/automata/{side}x{side}.zst", env!("CARGO_MANIFEST_DIR"));
            std::fs::write(path, zstd::encode_all(&trie[..], 19).unwrap()).unwrap();
            unchanged = false;
        }
    }
    assert!(unchanged, "the embedded automata were out of date");
}

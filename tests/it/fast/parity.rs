use loyd::Board;

use super::results;
use crate::oracle;
use crate::support::{board, run, shape, solve_optimal};

#[test]
fn reachable_boards_are_solvable_and_a_swap_of_two_tiles_never_is() {
    for goal in ["1 2 3/4 5 0", "4 2/0 5/1 3", "2 0/3 1", "1 0 3 2"].map(board) {
        let reachable: Vec<_> = oracle::distances(&goal).into_iter().map(|found| found.0).collect();
        let swap = |board: &Board| {
            let tiles = board.tiles().iter().map(|&tile| [0, 2, 1, 3, 4, 5][tile as usize]);
            Board::new(board.shape(), tiles.collect()).unwrap()
        };
        let swapped: Vec<_> = reachable.iter().map(swap).collect();
        for (boards, status) in [(reachable, "solvable"), (swapped, "unsolvable")] {
            let results = results("parity", &goal, &boards, &[]);
            assert!(results.iter().all(|result| result["status"] == status), "{goal}");
        }
    }
}

#[test]
fn every_mode_tells_loyds_board_its_cures() {
    for mode in ["shortest", "fast", "parity"] {
        let args = ["--mode", mode, "--format", "json", "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"];
        let ran = run(solve_optimal(), &args, "");
        let message = ran.json()[0]["message"].to_string();
        assert_eq!(ran.code, 1);
        assert!(message.contains("14 and 15") && message.contains("blank-first"), "{message}");
    }
}

#[test]
fn a_board_too_large_for_fast_mode_is_refused_and_still_gets_its_parity() {
    let text = Board::blank_first(shape(301, 301)).to_string();
    let fast = run(solve_optimal(), &["--mode", "fast", "--format", "json", "-"], &text);
    assert_eq!(fast.code, 2);
    assert!(fast.json()[0]["message"].to_string().contains("300x300"));
    let parity = run(solve_optimal(), &["--mode", "parity", "--format", "json", "-"], &text);
    assert_eq!(parity.json()[0]["status"], "solvable");
}

//! `generate`, against a plain breadth-first search.

use std::collections::{HashMap, HashSet};

use loyd::Board;

use super::{read, tiles};
use crate::oracle::distances;
use crate::support::{Ran, board, run, shape, solve_optimal};

fn generate(args: &str) -> Ran {
    run(solve_optimal(), &["generate"].into_iter().chain(args.split(' ')).collect::<Vec<_>>(), "")
}

/// The first column of each line that holds a board.
fn boards(ran: &Ran) -> Vec<Board> {
    let lines = ran.stdout.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit()));
    lines.map(|line| board(line.split('\t').next().unwrap())).collect()
}

#[test]
fn a_seed_gives_the_same_boards_for_ever() {
    assert_eq!(
        generate("--seed 1 -n 2").stdout,
        "0 5 1 12/14 10 13 3/7 9 8 11/2 6 4 15\n5 11 6 3/12 9 10 0/13 2 15 14/1 4 8 7\n"
    );
    assert_eq!(generate("--seed 1 --size 3x3 --scramble 10").stdout, "0 5 2/1 3 6/4 7 8\n");
    assert_eq!(
        generate("--seed 1 --size 3x4 --distance 30").stdout,
        "board\tdistance\n2 1 11 3/9 6 5 4/8 0 7 10\t30\n"
    );
}

#[test]
fn random_boards_are_uniform_over_the_solvable_ones() {
    const EACH: f64 = 100.0;
    for (goal, flag) in
        [(Board::blank_last(shape(2, 3)), "2x3"), (Board::spiral(shape(3, 2)), "3x2 --goal spiral")]
    {
        let mut counts: HashMap<Board, f64> =
            distances(&goal).into_iter().map(|(board, _)| (board, 0.0)).collect();
        for board in boards(&generate(&format!("--seed 5 -n 36000 --size {flag}"))) {
            *counts.get_mut(&board).expect("the board is solvable") += 1.0;
        }
        // With 359 degrees of freedom, 99.8% of fair samples fall in this range.
        let chi_squared: f64 = counts.values().map(|count| (count - EACH).powi(2) / EACH).sum();
        assert!((282.0..448.0).contains(&chi_squared), "{chi_squared}");
    }
}

#[test]
fn boards_are_distinct_and_at_their_true_distances() {
    let truth: HashMap<Board, u64> = distances(&Board::spiral(shape(2, 4))).into_iter().collect();
    let ran = generate("--seed 2 --size 2x4 --goal spiral --distance 3..9 -n 150");
    let boards = boards(&ran);
    assert_eq!(boards.iter().collect::<HashSet<_>>().len(), 150);
    for (board, line) in boards.iter().zip(ran.stdout.lines().skip(2)) {
        assert_eq!(line, format!("{board}\t{}", truth[board]));
        assert!((3..=9).contains(&truth[board]));
    }
}

#[test]
fn walks_reach_distances_past_the_exact_layers_on_any_number_of_threads() {
    let args = "--seed 3 --size 3x4 --distance 28..44 -n 40 --format json --threads";
    let ran = generate(&format!("{args} 1"));
    assert_eq!(ran.stdout, generate(&format!("{args} 3")).stdout);
    let solved = run(solve_optimal(), &["--format", "json"], &ran.stdout).json();
    assert_eq!(
        solved.iter().map(|record| tiles(&record["board"])).collect::<HashSet<_>>().len(),
        40
    );
    for (made, solved) in ran.json().iter().zip(solved) {
        assert_eq!(made["distance"], solved["length"]);
        assert!((28..=44).contains(&made["distance"].as_u64().unwrap()));
    }
}

#[test]
fn impossible_requests_are_refused() {
    assert_eq!(boards(&generate("--seed 1 --size 2x3 --distance 21..99")).len(), 1);
    for (args, cause) in [
        ("--size 2x3 --distance 22", "more than 21 moves"),
        ("--size 2x3 --distance 20..21 -n 8", "only 7 boards"),
        ("--size 4x4 --distance 0..3 -n 18", "only 17 boards"),
        ("--size 4x4 --distance 81..90", "more than 80 moves"),
        ("--size 1x5 --distance 5", "more than 4 moves"),
        ("--distance 9..3", "rising range"),
    ] {
        let ran = generate(args);
        assert!(ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(cause), "{ran:?}");
    }
}

#[test]
fn the_moves_lead_from_the_goal_to_the_board() {
    for how in ["", " --scramble 25", " --distance 12"] {
        let made = generate(&format!("--seed 4 --size 3x3 --with-moves --format json{how}"))
            .json()
            .remove(0);
        let again = read(&["--size", "3x3", "--scramble", made["scramble"].as_str().unwrap()], "");
        assert_eq!(again.json()[0]["board"], made["board"], "{how}");
    }
}

#[test]
fn every_format_reads_back_with_its_goal() {
    for how in [
        "3x4 --goal spiral",
        "2x2 --goal 2,1/0,3",
        "1x4",
        "4x1",
        "2x3 --distance 4..6 --with-moves --notation numbers",
    ] {
        let made =
            |format: &str| generate(&format!("--seed 6 -n 5 --format {format} --size {how}"));
        let parts = |ran: Ran| {
            ran.json()
                .iter()
                .map(|record| ["id", "rows", "board", "goal"].map(|key| record[key].clone()))
                .collect::<Vec<_>>()
        };
        for format in ["text", "grid", "json", "csv"] {
            assert_eq!(
                parts(read(&[], made(format).stdout)),
                parts(made("json")),
                "{how} as {format}"
            );
        }
    }
}

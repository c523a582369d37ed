//! Arguments, `--ids`, `--goal`, `--scramble`, and the solver's own output as input.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use super::{column, read, tiles};
use crate::support::{run, solve_optimal};

#[test]
fn a_board_may_be_typed_without_quotes() {
    for words in ["1 2 3 4 0 6 7 5 8", "1 2 3/4 _ 6/7 5 8", "1 2 3 4 -1 6 7 5 8"] {
        let ran = read(&words.split(' ').collect::<Vec<_>>(), "");
        assert_eq!(tiles(&ran.json()[0]["board"]), "1 2 3 4 0 6 7 5 8", "{words}");
    }
    assert_eq!(read(&["1,2/3,0", "1,2/0,3", "0,2/1,3"], "").json().len(), 3);
}

#[test]
fn boards_are_numbered_across_sources_and_a_missing_file_costs_no_other() {
    let ran = read(&["1 2/3 0", "no/such/file.txt", "-", "123456780"], "1 2/0 3\nk: 0 2/1 3\n");
    assert_eq!(column(&ran, "id"), ["1", "2", "3", "k", "5"]);
    assert_eq!(column(&ran, "status"), ["solvable", "error", "solvable", "solvable", "solvable"]);
    assert_eq!(ran.code, 4);
}

#[test]
fn ids_choose_boards_and_one_that_matches_nothing_is_an_error() {
    let ran = read(&["--suite", "korf100", "--ids", "2-4,17,3"], "");
    assert_eq!(column(&ran, "id"), ["2", "3", "4", "17"]);
    let ran = read(&["--suite", "korf100", "--ids", "99-101"], "");
    assert!(ran.code == 2 && ran.stderr.contains("from 1 to 100"), "{ran:?}");
    let ran = read(&["--ids", "b-2,c"], "a: 1 2/3 0\nb-2: 1 2/0 3\n");
    assert_eq!((ran.code, column(&ran, "id")), (2, vec!["b-2".to_owned(), "c".to_owned()]));
}

#[test]
fn the_goal_flag_overrides_a_file_with_a_notice_and_shapes_a_flat_board() {
    let ran = read(&["--goal", "spiral"], "goal: blank-first\n1 2 3/8 4 0/7 6 5\n");
    assert_eq!(tiles(&ran.json()[0]["goal"]), "1 2 3 8 0 4 7 6 5");
    assert!(ran.stderr.contains("--goal overrides"), "{ran:?}");
    assert_eq!(read(&["1 2 3 4 0 5", "--goal", "1 2/3 4/5 0"], "").json()[0]["rows"], 3);
    assert_eq!(read(&["1 2/3 4/0 5", "--goal", "1 2 3 4 5 0"], "").json()[0]["status"], "solvable");
    let flat = "1,2,8,5,6,0,3,7,4,9";
    assert_eq!(read(&[flat, "--size", "2x5", "--goal", flat], "").json()[0]["status"], "solvable");
    assert_eq!(read(&["1 2/3 0", "--goal", "1 2 3/4 5 0"], "").code, 2);
    assert_eq!(read(&["1 2/3 0", "--goal", "1 2 3 0 7"], "").code, 2);
}

#[test]
fn a_scramble_is_read_in_each_notation() {
    for (notation, moves) in [
        ("blank", "UULD"),
        ("blank", "up, up, left, down"),
        ("blank", "2U L ↓"),
        ("tile", "ddru"),
        ("numbers", "6 3 2 5"),
        ("run-length", "U2LD"),
        ("tile-run-length", "D2RU"),
    ] {
        let ran = read(&["--size", "3x3", "--scramble", moves, "--notation", notation], "");
        assert_eq!(tiles(&ran.json()[0]["board"]), "1 5 2 4 0 3 7 8 6", "{moves}");
    }
    let message = column(&read(&["--scramble", "DDRU"], ""), "message").remove(0);
    assert!(message.contains("move 1 (D)") && message.contains("--notation tile"), "{message}");
    assert_eq!(read(&["--scramble", "U99999999999"], "").code, 2);
}

#[test]
fn the_solvers_own_json_and_csv_read_back() {
    let boards = "goal: spiral\n=1+1: 1 2 3/8 4 0/7 6 5\na, \"b\": 1 2 3 4/10 0 11 5/9 8 7 6\n1/0/2\n2 1/0 3\n";
    let direct = read(&[], boards).json();
    assert_eq!((direct.len(), &direct[0]["id"]), (4, &"=1+1".into()));
    for format in ["json", "csv"] {
        let written = run(solve_optimal(), &["--mode", "fast", "--format", format], boards).stdout;
        let again = read(&[], &written).json();
        assert_eq!(again.len(), direct.len(), "{written}");
        for (first, second) in direct.iter().zip(&again) {
            for key in ["id", "rows", "columns", "board", "goal"] {
                assert_eq!(first[key], second[key], "{written}");
            }
        }
    }
}

#[test]
fn a_program_can_hold_a_conversation() {
    let mut command = solve_optimal();
    command.args(["--mode", "parity", "--format", "json", "-"]);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (board, status) in
        [("1 2 3 4 5 6 7 0 8", "solvable"), ("1 2 3", "error"), ("213456780", "unsolvable")]
    {
        writeln!(child.stdin.as_mut().unwrap(), "{board}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains(&format!("\"{status}\"")));
    }
    drop(child.stdin.take());
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_grid_whose_rows_are_as_long_as_small_boards_is_one_board() {
    for (size, how) in [
        ("100x100", &[][..]),
        ("16x16", &["--scramble", "5", "--goal", "blank-first"]),
        ("9x9", &["--scramble", "5"]),
    ] {
        let args = [&["generate", "--seed", "1", "--format", "grid", "--size", size], how].concat();
        let records = read(&[], run(solve_optimal(), &args, "").stdout).json();
        assert_eq!((records.len(), format!("{0}x{0}", records[0]["rows"])), (1, size.to_owned()));
    }
}

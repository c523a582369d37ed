//! Order, pipes and signals.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use loyd::Board;

use super::session::Session;
use super::*;
use crate::oracle;
use crate::support::shape;

#[test]
fn results_keep_their_order_and_match_plain_bfs_on_any_number_of_threads() {
    let mut known = oracle::distances(&Board::blank_last(shape(2, 4)));
    known.reverse();
    let known: Vec<_> = known.into_iter().step_by(41).collect();
    let input: String = known.iter().map(|(board, _)| format!("{board}\n")).collect();
    let lengths: Vec<_> = known.iter().map(|(_, length)| length.to_string()).collect();
    let ids: Vec<_> = (1..=known.len()).map(|id| id.to_string()).collect();

    for threads in ["1", "5"] {
        let ran = run(solve_optimal(), &["--format", "json", "--threads", threads], &input);
        assert_eq!(ran.code, 0, "{}", ran.stderr);
        assert_eq!(column(&ran.json(), "id"), ids);
        assert_eq!(column(&ran.json(), "length"), lengths);
    }
}

#[test]
fn each_board_of_a_file_may_have_its_own_goal() {
    // More goals than the program keeps solvers for, each met twice.
    let goals = oracle::distances(&Board::blank_last(shape(2, 3)));
    let goals = || goals.iter().step_by(18).cycle().take(40);
    let line = |(goal, _): &(Board, u64)| {
        let goal = goal.tiles();
        format!(r#"{{"rows":2,"columns":3,"board":[1,2,3,4,5,0],"goal":{goal:?}}}"#) + "\n"
    };
    let ran = run(solve_optimal(), &["--format", "json"], goals().map(line).collect::<String>());
    let lengths: Vec<_> = goals().map(|(_, length)| length.to_string()).collect();
    assert_eq!(column(&ran.json(), "length"), lengths);
}

#[test]
fn a_program_can_hold_a_conversation_over_a_pipe() {
    for threads in ["1", "4"] {
        let mut session = Session::start(&["--threads", threads, "-"]);
        for (board, status) in [
            (FARTHEST, "optimal"),
            ("1 2 3/4 4 6/7 5 0", "error"),
            (UNSOLVABLE, "unsolvable"),
            (EASY, "optimal"),
        ] {
            session.say(board);
            assert_eq!(session.hear()["status"], status);
        }
        session.close_input();
        assert_eq!(session.end(), (2, Vec::new()));
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut command = solve_optimal();
    command.args(["--mode", "parity", "--suite", "random-4x4-1000000"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_says(&first, &["4 rows x 4 columns"]);

    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr.as_slice()), (Some(0), &b""[..]));
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_run_that_waits_for_input() {
    let mut session = Session::start(&["-"]);
    session.say(EASY);
    assert_eq!(session.hear()["moves"], "DR");
    session.interrupt();
    assert_eq!(session.end(), (3, Vec::new()));
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_the_board_it_stopped_and_the_results_that_waited_behind_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("results.jsonl");
    let flags = ["--algorithm", "textbook", "--threads", "2", "--time-limit", "1h", "--output"];
    let boards = [path.to_str().unwrap(), ENDLESS, EASY, UNSOLVABLE];
    let session = Session::start(&[&flags[..], &boards].concat());
    let saved = || std::fs::read_to_string(&path).unwrap_or_default().lines().count();
    super::session::wait_until(|| saved() == 2);
    session.interrupt();

    let (code, records) = session.end();
    assert_eq!(column(&records, "status"), ["budget", "optimal", "unsolvable"]);
    assert_says(records[0]["message"].as_str().unwrap(), &["cancelled", "at least"]);
    assert_eq!((code, saved()), (3, 2));
}

//! Limits, the fallback and exit statuses.

use super::*;

#[test]
fn the_highest_exit_status_wins_and_every_board_gets_its_result() {
    let boards = [EASY, UNSOLVABLE, "1 1/2 0", FARTHEST, "no-such-file.txt"];
    let statuses = ["optimal", "unsolvable", "error", "budget", "error"];
    for count in 1..=boards.len() {
        let mut args = vec!["--format", "json", "--max-length", "20"];
        args.extend(boards[..count].iter().rev());
        let ran = solve(&args);
        let expected: Vec<_> = statuses[..count].iter().rev().copied().collect();
        assert_eq!(column(&ran.json(), "status"), expected);
        assert_eq!(ran.code as usize, count - 1, "{ran:?}");
    }
}

#[test]
fn max_length_reports_the_bound_that_it_proved() {
    let at = |limit| solve(&["--format", "json", "--max-length", limit, FARTHEST]).json().remove(0);
    let (short, enough) = (at("29"), at("31"));
    assert_eq!((&short["status"], &short["lower_bound"]), (&"budget".into(), &31.into()));
    assert!(short.get("moves").is_none());
    assert_eq!((&enough["status"], &enough["length"]), (&"optimal".into(), &31.into()));
}

#[test]
fn a_spent_budget_names_its_limit_and_a_fallback_still_solves() {
    for (flag, limit, cause) in [("--node-limit", "20k", "node"), ("--time-limit", "0.02", "time")]
    {
        let args = ["--format", "json", flag, limit, ENDLESS, "--fallback"];
        let (stopped, rescued) = (solve(&args[..5]), solve(&args));
        assert_eq!((stopped.code, rescued.code), (3, 0));

        let (stopped, rescued) = (&stopped.json()[0], &rescued.json()[0]);
        assert_eq!((&stopped["status"], &rescued["status"]), (&"budget".into(), &"solved".into()));
        assert_says(stopped["message"].as_str().unwrap(), &[cause, "at least"]);
        assert!(stopped["lower_bound"].as_u64().unwrap() >= stopped["estimate"].as_u64().unwrap());
        assert!(rescued["length"].as_u64() > rescued["lower_bound"].as_u64());
    }
}

#[test]
fn senseless_flags_are_refused_before_any_board_is_solved() {
    for (flags, cause) in [
        (&["--threads", "0"][..], "--threads"),
        (&["--time-limit", "soon"], "30s"),
        (&["--node-limit", "1.5"], "whole number"),
        (&["--mode", "parity", "--steps"], "--steps"),
        (&["--mode", "fast", "--explain", "--max-length", "9"], "--max-length"),
        (&["--format", "csv", "--explain"], "CSV"),
        (&["--mode", "fast", "--algorithm", "textbook"], "--mode shortest"),
    ] {
        let ran = solve(&[flags, &[EASY]].concat());
        assert_eq!((ran.code, ran.stdout.as_str()), (2, ""), "{flags:?}");
        assert_says(&ran.stderr, &[cause]);
    }
}

#[test]
fn input_without_a_board_is_an_error() {
    let ran = run(solve_optimal(), &["-"], "# nothing here\n");
    assert_eq!(ran.code, 2);
    assert_says(&ran.stderr, &["no board"]);
}

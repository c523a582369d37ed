//! Many boards, dealt out whole.

use std::fs;

use serde_json::Value;

use super::{Run, korf, solve};

fn column(records: &[Value], field: &str) -> Vec<Value> {
    records.iter().map(|record| record[field].clone()).collect()
}

#[test]
fn the_merge_gives_what_one_process_would_and_only_lost_tasks_are_missing() {
    let boards = korf("12,42,55,79,94");
    let run = Run::planned(&boards, &["--tasks", "3"]);
    assert_eq!(run.pending(), ["0", "1", "2"]);
    run.work(&["2".into(), "0".into()]);
    let partial = run.merge();
    let statuses = ["optimal", "budget", "optimal", "optimal", "budget"];
    assert_eq!(column(&partial.json(), "status"), statuses);
    assert!(partial.code == 3 && partial.stderr.contains("lacks 1 task (1)"), "{partial:?}");
    assert_eq!(run.pending(), ["1"]);

    assert!(run.work(&["0".into(), "1".into()]).stderr.contains("task 0 was finished already"));
    let (merged, alone) = (run.merge(), solve(&boards, &[]));
    assert_eq!(merged.code, 0);
    assert_eq!(column(&merged.json(), "length"), [45, 42, 41, 42, 53]);
    for field in ["id", "board", "goal", "moves", "estimate", "generated", "iterations", "method"] {
        assert_eq!(column(&merged.json(), field), column(&alone.json(), field), "{field}");
    }
    assert!(run.step("merge", &[]).stdout.contains("5 of 5 known lengths match"));
    assert_eq!(run.step("merge", &["--format", "csv"]).stdout.lines().count(), 6);
}

#[test]
fn bad_unsolvable_and_limited_boards_keep_their_places() {
    let boards = ["1 2/0 3", "1 2/2 3", "2 1/3 0", "8 6 7/2 5 4/3 0 1", "1 2 0 3/5 6 7 4"];
    let flags = ["--max-length", "20"];
    let run = Run::planned(&boards, &[&flags[..], &["--tasks", "2"]].concat());
    run.finish();
    let (merged, alone) = (run.merge(), solve(&boards, &flags));
    let statuses = ["optimal", "error", "unsolvable", "budget", "optimal"];
    assert_eq!(column(&merged.json(), "status"), statuses);
    assert_eq!(column(&merged.json(), "message"), column(&alone.json(), "message"));
    assert_eq!((merged.code, run.pending().len()), (3, 0));
}

#[test]
fn a_task_that_cannot_open_its_tables_stays_missing() {
    let run = Run::planned(&korf("12,42"), &[]);
    let no_folder = run.scratch.path().join("a file");
    fs::write(&no_folder, "").unwrap();
    assert_eq!(run.step("work", &["0", "--dir", no_folder.to_str().unwrap()]).code, 4);
    assert_eq!(run.pending(), ["0", "1"]);
}

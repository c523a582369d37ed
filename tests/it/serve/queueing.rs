//! Searches that run long, wait, or are abandoned.

use serde_json::json;

use super::client::{Server, endless, receive};

#[test]
fn a_search_waits_for_a_slot_and_gets_it_when_its_holder_leaves() {
    let server = Server::start(&["--searches", "1"]);
    let holder = server.send("POST /api/solve", &[], &endless().to_string());
    server.wait_for_load(1, 0);
    let waiter = server.send("POST /api/solve", &[], r#"{"board": "1 2/0 3"}"#);
    let mut quitter = server.stream("solve", &endless());
    assert_eq!(quitter.next().unwrap()["progress"]["phase"], "queued");
    server.wait_for_load(1, 2);

    assert_eq!(server.call("GET /", &[], "").status, 200);
    let parity = server.ask("solve", &json!({ "board": "1 2/0 3", "mode": "parity" }));
    assert_eq!(parity["status"], "solvable");

    drop(quitter);
    server.wait_for_load(1, 1);
    drop(holder);
    assert_eq!(receive(waiter).json()["moves"], "R");
    server.wait_for_load(0, 0);
}

#[test]
fn a_stream_reports_progress_and_stops_with_its_reader() {
    let server = Server::start(&[]);
    let mut lines = server.stream("solve", &endless());
    let searching = lines.find(|line| line["progress"]["generated"].as_u64() > Some(0)).unwrap();
    assert!(searching["progress"]["bound"].as_u64().unwrap() > 100, "{searching}");
    drop(lines);
    server.wait_for_load(0, 0);

    let last = |board| server.stream("solve", &json!({ "board": board })).last().unwrap();
    assert_eq!(last("1 2/0 3")["result"]["length"], 1);
    assert!(last("1 1/0 3")["error"].as_str().unwrap().contains("1 appears twice"));
}

#[test]
fn a_build_reports_progress_and_stops_when_nobody_waits_for_it() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(&["--dir", folder.path().to_str().unwrap()]);
    let mut lines = server.stream("tables", &json!({ "size": "4x4" }));
    let building = lines.find(|line| line["progress"]["bytes"].as_u64() > Some(0)).unwrap();
    assert_eq!(building["progress"]["phase"], "building");
    drop(lines);
    server.wait_for_load(0, 0);
    let estimates = server.ask("heuristic", &json!({ "board": Vec::from_iter(0..16) }));
    assert_eq!(estimates["tables_missing"], true);
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_server_cleanly_in_the_middle_of_a_search() {
    use rustix::process::{Pid, Signal, kill_process};

    let mut server = Server::start(&[]);
    let _search = server.send("POST /api/solve", &[], &endless().to_string());
    server.wait_for_load(1, 0);
    kill_process(Pid::from_child(&server.child), Signal::INT).unwrap();
    assert_eq!(server.child.wait().unwrap().code(), Some(0));
}

//! JSON and CSV.

use std::collections::HashMap;

use serde_json::json;

use super::*;

fn rows(text: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn a_json_record_has_the_promised_fields() {
    let ran = solve(&["--format", "json", "4 1 3/0 2 5"]);
    let record = &ran.json()[0];
    let expected = json!({
        "id": "1", "rows": 2, "columns": 3, "board": [4, 1, 3, 0, 2, 5],
        "goal": [1, 2, 3, 4, 5, 0], "status": "optimal", "length": 4, "moves": "URDR",
        "estimate": 4, "lower_bound": 4, "multi_tile_length": 4, "method": "shortest",
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&record[field], value, "{field}");
    }
    assert!(record["seconds"].is_f64() && record["expanded"].is_u64());
}

#[test]
fn the_nodes_of_the_iterations_add_up() {
    let args = ["--format", "json", "--algorithm", "textbook", "--heuristic", "manhattan"];
    let record = solve(&[&args[..], &[FARTHEST]].concat()).json().remove(0);
    let iterations = record["iterations"].as_array().unwrap();
    assert_eq!(column(iterations, "bound"), ["21", "23", "25", "27", "29", "31"]);
    let generated: u64 = iterations.iter().map(|pass| pass["generated"].as_u64().unwrap()).sum();
    assert_eq!(record["generated"], generated);
}

#[test]
fn csv_says_what_json_says_and_the_summary_stays_off_standard_output() {
    let print = |format| solve(&["--format", format, FARTHEST, UNSOLVABLE, "1 1/2 0"]);
    let (json, csv) = (print("json"), print("csv"));
    let rows = rows(&csv.stdout);
    assert_eq!((rows.len(), json.json().len()), (3, 3));
    assert_eq!(rows[0]["board"], "8 6 7 2 5 4 3 0 1");
    for field in ["id", "rows", "status", "length", "moves", "lower_bound", "message", "method"] {
        let cells: Vec<_> = rows.iter().map(|row| row[field].as_str()).collect();
        let values: Vec<_> = column(&json.json(), field);
        assert_eq!(cells, values.iter().map(|v| v.replace("null", "")).collect::<Vec<_>>());
    }
    assert_says(&csv.stderr, &["3 boards", "1 optimal", "1 unsolvable", "1 error", "31 moves"]);
}

#[test]
fn a_label_stays_text_in_csv_and_unchanged_in_json() {
    let labels = ["=1+1", "+1", "-1", "@SUM(A1)", "a,\"b\"", "two\nlines"];
    let line = |label| json!({"id": label, "board": [1, 2, 0, 3]}).to_string() + "\n";
    let print =
        |format| run(solve_optimal(), &["--format", format], labels.map(line).concat().as_str());
    assert_eq!(column(&print("json").json(), "id"), labels);
    let cells: Vec<_> = rows(&print("csv").stdout).iter().map(|row| row["id"].clone()).collect();
    assert_eq!(cells, ["'=1+1", "'+1", "'-1", "'@SUM(A1)", "a,\"b\"", "two lines"]);
}

#[test]
fn both_formats_read_back_as_input() {
    for format in ["json", "csv"] {
        let args = ["--goal", "spiral", "--mode", "fast", "--format", format];
        let first = solve(&[&args[..], &["2 8 3/1 6 4/7 0 5", "1 2 3/0 6 4/8 7 5"]].concat());
        let again = run(solve_optimal(), &["--format", "json"], &first.stdout);
        assert_eq!(column(&again.json(), "length"), ["5", "3"], "{again:?}");
    }
}

#[test]
fn moves_stay_the_blanks_directions_in_every_notation() {
    for (notation, solution) in [("tile", "LL"), ("numbers", "4 5"), ("run-length", "R2")] {
        let record = solve(&["--format", "json", "--notation", notation, "1 2 3/0 4 5"]).json();
        let fields = ["moves", "notation", "solution", "length", "multi_tile_length"];
        let values = fields.map(|field| column(&record, field).remove(0));
        assert_eq!(values, ["RR", notation, solution, "2", "1"]);
    }
}

#[test]
fn the_stages_join_up_to_the_solution_and_the_steps_follow_it() {
    let ran = solve(&["--format", "json", "--mode", "fast", "--explain", "--steps", FARTHEST]);
    let record = &ran.json()[0];
    let (stages, steps) = (record["stages"].as_array().unwrap(), &record["steps"]);
    assert_eq!(record["moves"], column(stages, "moves").concat());
    assert_eq!(record["length"], steps.as_array().unwrap().len());

    let mut made = 0;
    for stage in stages {
        made += stage["moves"].as_str().unwrap().len();
        assert_eq!(stage["board"], steps[made - 1]);
    }
    assert_eq!(steps[made - 1], record["goal"]);
}

#[test]
fn all_lists_every_shortest_solution() {
    // The far side of the ring of twelve 2x2 boards is as near clockwise as anticlockwise.
    let record = solve(&["--format", "json", "--all", "0 3/2 1"]).json().remove(0);
    assert_eq!(record["solutions"], json!(["RDLURD", "DRULDR"]));
    assert_eq!(
        (&record["solution_count"], &record["solutions_complete"]),
        (&2.into(), &true.into())
    );
    assert_says(&solve(&["--all", "0 3/2 1"]).stdout, &["2 shortest", "RDLURD", "DRULDR"]);
}

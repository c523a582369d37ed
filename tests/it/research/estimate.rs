//! `solve-optimal estimate`.

use loyd::Move;
use serde_json::json;

use super::*;

#[test]
fn manhattan_values_are_korfs() {
    let records = json("estimate --suite korf100 --ids 1-5 --heuristic manhattan", 0);
    let values: Vec<u64> = records.iter().map(|record| number(&record["estimate"])).collect();
    assert_eq!(values, [41, 43, 41, 42, 42]);
}

#[test]
fn a_maximum_is_the_greatest_of_its_parts() {
    let flags = "--heuristic 'conflicts,walking,max(conflicts,walking)'";
    let records = json(&format!("estimate --suite korf100 {flags}"), 0);
    let mut winners = std::collections::HashSet::new();
    for record in records {
        let [a, b, both] = ["conflicts", "walking", "max(conflicts,walking)"]
            .map(|name| number(&record["estimates"][name]));
        assert_eq!(both, a.max(b));
        winners.insert(a.cmp(&b));
    }
    assert_eq!(winners.len(), 3, "each is the greater on some board");
}

#[test]
fn labels_are_the_true_distances_after_each_legal_move() {
    for record in json("estimate '1 2 3/4 5 6/7 8 0' --suite random-3x3-200 --label", 0) {
        let board = board_of(&record);
        assert_eq!(record["distance"], DISTANCES[&board]);
        for step in Move::ALL {
            let expected = board.replay(&[step]).ok().map(|next| DISTANCES[&next]);
            assert_eq!(record["after"][step.letter().to_string()].as_u64(), expected, "{board}");
        }
    }
}

#[test]
fn a_column_is_scored_and_each_overestimate_named() {
    let input =
        format!("id,board,model\nfar,{FARTHEST},27\nnear,1 2 3/4 5 6/7 0 8,2.5\nbad,1 2/0 3,n/a\n");
    let ran = command("estimate - --score model --heuristic manhattan --format json", &input);
    let lines = ran.json();
    assert_eq!((ran.code, &lines[2]["status"]), (2, &json!("error")));
    let expected = json!({
        "name": "model", "boards": 2, "mean_error": -1.25, "mean_absolute_error": 2.75,
        "overestimates": [{"id": "near", "estimate": 2.5, "distance": 1}],
    });
    assert_eq!(lines[3]["summary"][1], expected);
    let text = command("estimate - --score model", &input).stdout;
    assert!(text.contains("model overestimates board near: 2.5 for 1"), "{text}");
}

#[test]
fn its_csv_reads_back_with_the_goal() {
    let sheet = command(
        "estimate --suite random-3x3-5 --goal spiral --heuristic manhattan --format csv",
        "",
    );
    let ran =
        command("estimate - --score manhattan --heuristic manhattan --format json", &sheet.stdout);
    let summary = &ran.json()[5]["summary"];
    assert_eq!(summary[0], summary[1]);
}

#[test]
fn a_board_with_no_answer_says_why() {
    let records = json("estimate '2 1/3 0' --suite random-6x6-1 --distance --node-limit 100", 3);
    assert_eq!([&records[0]["status"], &records[1]["status"]], ["unsolvable", "budget"]);
    assert!(records[1]["distance"].is_null() && records[1]["estimates"]["conflicts"].is_u64());
    assert_refused("estimate '1 2/0 3' --time-limit 1s", "needs a search");
}

//! The tuned search's node counts on one thread. A change that moves them has changed the search.

use crate::support::{run, solve_optimal};

fn generated(words: &str) -> Vec<u64> {
    let args = words.split(' ').chain(["--threads", "1", "--format", "json"]);
    let results = run(solve_optimal(), &Vec::from_iter(args), "").json();
    results.iter().map(|result| result["generated"].as_u64().unwrap()).collect()
}

#[test]
fn whole_solves_of_4x4_boards_repeat_exactly() {
    let with = |partition| generated(&format!("--suite korf100 --ids 1-4 --partition {partition}"));
    assert_eq!(with("6-6-3"), [20_956, 24_439, 483_181, 59_451]);
    assert_eq!(with("7-8"), [2_722, 2_747, 45_320, 2_789]);
}

#[test]
fn proofs_on_5x5_boards_repeat_exactly() {
    let suite = "--suite korf-felner50 --partition 6-6-6-6";
    assert_eq!(generated(&format!("{suite} --ids 40 --max-length 76")), [127_219]);
    assert_eq!(generated(&format!("{suite} --ids 1 --max-length 87")), [219_406]);
}

//! Fast and parity modes.

mod parity;
mod solutions;

use loyd::Board;
use serde_json::Value;

use crate::support::{run, solve_optimal};

/// The JSON results of one run of `mode` over `boards`.
fn results<'a>(
    mode: &str,
    goal: &Board,
    boards: impl IntoIterator<Item = &'a Board>,
    flags: &[&str],
) -> Vec<Value> {
    let lines: Vec<_> = boards.into_iter().map(|board| format!("{board}\n")).collect();
    let (size, goal) = (goal.shape().to_string(), goal.to_string());
    let args = ["-", "--mode", mode, "--size", &size, "--goal", &goal, "--format", "json"];
    let ran = run(solve_optimal(), &[&args, flags].concat(), lines.concat());
    let results = ran.json();
    assert_eq!(results.len(), lines.len(), "{}", ran.stderr);
    results
}

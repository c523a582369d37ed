//! Reading boards, the suites, and the small tools.

mod check;
mod flags;
mod generate;
mod manuals;
mod samples;
mod suites;

use serde_json::Value;

use crate::support::{Ran, run, solve_optimal};

/// Parity mode shows how boards were read, and needs no tables.
fn read(args: &[&str], stdin: impl AsRef<[u8]>) -> Ran {
    run(solve_optimal(), &[&["--mode", "parity", "--format", "json"], args].concat(), stdin)
}

/// A JSON array of tiles as `1 2 3 0`.
fn tiles(array: &Value) -> String {
    let tiles: Vec<String> = array.as_array().unwrap().iter().map(Value::to_string).collect();
    tiles.join(" ")
}

/// One string field of each record.
fn column(ran: &Ran, key: &str) -> Vec<String> {
    ran.json().iter().map(|record| record[key].as_str().unwrap().to_owned()).collect()
}

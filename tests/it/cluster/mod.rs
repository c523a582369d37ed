//! Checkpoints and cluster runs. A real Slurm is tested by `tests/slurm/`.

mod checkpoints;
mod shards;
mod split;
#[cfg(unix)]
mod submit;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Ran, run, solve_optimal};

/// Tables that are built in a moment, and are weak enough to give a 4x4 board long iterations.
const WEAK: &str = "3-3-3-3-3";

/// The flags for one of Korf's 100 boards on the weak tables.
fn korf(id: &str) -> Vec<&str> {
    vec!["--suite", "korf100", "--ids", id, "--partition", WEAK]
}

/// Leaves the tasks nearly all of the search.
const ALL_TO_TASKS: [&str; 6] = ["--tasks", "3", "--task-nodes", "1000", "--beam", "0"];

fn solve(board: &[&str], flags: &[&str]) -> Ran {
    run(solve_optimal(), &[board, flags, &["--threads", "1", "--format", "json"]].concat(), "")
}

/// The iterations below `length`, whose node counts do not depend on the order of the search.
fn proof(record: &Value, length: u64) -> Vec<Value> {
    let iterations = record["iterations"].as_array().unwrap().iter();
    iterations.filter(|pass| pass["bound"].as_u64().unwrap() < length).cloned().collect()
}

fn spawn(args: &[&str]) -> Child {
    solve_optimal().args(args).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

/// Lets `child` run in short bursts until it has saved some work, and then kills it outright. The
/// pauses bring on a save that goes by the clock, however fast the machine is.
#[cfg(unix)]
fn kill_once_written(mut child: Child, is_written: impl Fn() -> bool, pause_ms: u64) {
    use std::os::unix::process::ExitStatusExt;
    use std::thread::sleep;
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    let pid = Pid::from_child(&child);
    loop {
        sleep(Duration::from_millis(pause_ms / 20));
        assert!(child.try_wait().unwrap().is_none(), "the search ended before it could be killed");
        kill_process(pid, Signal::STOP).unwrap();
        if is_written() {
            break;
        }
        sleep(Duration::from_millis(pause_ms));
        kill_process(pid, Signal::CONT).unwrap();
    }
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(9));
}

fn flip_a_bit(path: &Path) {
    let mut bytes = fs::read(path).unwrap();
    let near_the_end = bytes.len() - 8;
    bytes[near_the_end] ^= 1;
    fs::write(path, bytes).unwrap();
}

/// A run's folder.
struct Run {
    scratch: TempDir,
    path: PathBuf,
}

impl Run {
    fn named(name: &str) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        Self { path: scratch.path().join(name), scratch }
    }

    fn planned(boards: &[&str], flags: &[&str]) -> Self {
        let run = Self::named("run");
        let ran = run.step("plan", &[boards, flags].concat());
        assert_eq!(ran.code, 0, "{ran:?}");
        run
    }

    fn args<'a>(&'a self, step: &'a str, rest: &[&'a str]) -> Vec<&'a str> {
        [&["cluster", step, self.path.to_str().unwrap()], rest].concat()
    }

    fn step(&self, step: &str, rest: &[&str]) -> Ran {
        run(solve_optimal(), &self.args(step, rest), "")
    }

    fn pending(&self) -> Vec<String> {
        self.step("pending", &[]).stdout.lines().map(str::to_owned).collect()
    }

    fn work(&self, tasks: &[String]) -> Ran {
        let ran = self.step("work", &Vec::from_iter(tasks.iter().map(String::as_str)));
        assert_eq!(ran.code, 0, "{ran:?}");
        ran
    }

    fn finish(&self) {
        let pending = self.pending();
        if !pending.is_empty() {
            self.work(&pending);
        }
    }

    fn merge(&self) -> Ran {
        self.step("merge", &["--format", "json"])
    }

    fn receipt(&self, name: &str) -> PathBuf {
        self.path.join("receipts").join(name)
    }
}

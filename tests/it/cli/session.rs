//! A running `solve-optimal` to talk to.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::solve_optimal;

/// Long enough for the busiest machine. It only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Session {
    child: Child,
    lines: Receiver<String>,
}

impl Session {
    /// Starts the program with JSON output, and keeps its standard input open.
    pub fn start(args: &[&str]) -> Self {
        let mut command = solve_optimal();
        command.args(["--format", "json"]).args(args);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, lines }
    }

    pub fn say(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub fn hear(&self) -> Value {
        serde_json::from_str(&self.lines.recv_timeout(PATIENCE).unwrap()).unwrap()
    }

    pub fn close_input(&mut self) {
        self.child.stdin = None;
    }

    #[cfg(unix)]
    pub fn interrupt(&self) {
        use rustix::process::{Pid, Signal, kill_process};
        kill_process(Pid::from_child(&self.child), Signal::INT).unwrap();
    }

    /// The exit status, and the records not yet heard.
    pub fn end(mut self) -> (i32, Vec<Value>) {
        wait_until(|| self.child.try_wait().unwrap().is_some());
        let code = self.child.wait().unwrap().code().expect("ended by a signal");
        (code, self.lines.iter().map(|line| serde_json::from_str(&line).unwrap()).collect())
    }
}

/// Sends SIGKILL.
impl Drop for Session {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "waited in vain");
        thread::sleep(Duration::from_millis(10));
    }
}

//! Numbered lines, with a look at those to come.

use std::collections::VecDeque;

use super::decode::Decoded;
use super::line::{Kind, Line};
use crate::Error;

/// How many empty lines may stand between two lines that belong together.
const MAX_GAP: usize = 8;

/// Whether a look ahead may wait for a pipe's writer, who may be waiting for an answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wait {
    Yes,
    No,
}

pub(super) struct Feed<'a> {
    decoded: Decoded<'a>,
    ahead: VecDeque<Line>,
    live: bool,
    lines_read: u64,
    stopped: bool,
    /// Why the text ended early, and on which line.
    pub failure: Option<(u64, Error)>,
}

impl<'a> Feed<'a> {
    pub fn new(decoded: Decoded<'a>, live: bool) -> Self {
        Self { decoded, ahead: VecDeque::new(), live, lines_read: 0, stopped: false, failure: None }
    }

    pub fn next(&mut self) -> Option<Line> {
        self.peek(0, Wait::Yes)?;
        self.ahead.pop_front()
    }

    pub fn put_back(&mut self, line: Line) {
        self.ahead.push_front(line);
    }

    /// The line after `skipped` others.
    pub fn peek(&mut self, skipped: usize, wait: Wait) -> Option<&Line> {
        while self.ahead.len() <= skipped {
            if self.stopped || wait == Wait::No && self.would_wait() {
                return None;
            }
            self.lines_read += 1;
            match self.decoded.next_line() {
                Ok(Some(text)) => self.ahead.push_back(Line::new(self.lines_read, text)),
                Ok(None) => self.stopped = true,
                Err(error) => (self.stopped, self.failure) = (true, Some((self.lines_read, error))),
            }
        }
        self.ahead.get(skipped)
    }

    /// The next line that is not empty, and the number of empty lines before it.
    pub fn peek_filled(&mut self, wait: Wait) -> Option<(usize, &Line)> {
        let mut gap = 0;
        while self.peek(gap, wait)?.kind == Kind::Empty && gap < MAX_GAP {
            gap += 1;
        }
        Some((gap, &self.ahead[gap]))
    }

    pub fn skip(&mut self, lines: usize) {
        self.ahead.drain(..lines);
    }

    /// Whether the writer of a pipe has sent nothing beyond the lines taken.
    pub fn is_idle(&self) -> bool {
        self.ahead.is_empty() && !self.stopped && self.would_wait()
    }

    /// Reads no further, because the text is past a limit.
    pub fn refuse(&mut self, line: u64, error: Error) {
        self.ahead.clear();
        (self.stopped, self.failure) = (true, Some((line, error)));
    }

    fn would_wait(&self) -> bool {
        self.live && !self.decoded.has_arrived()
    }
}

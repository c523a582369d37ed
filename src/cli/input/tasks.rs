//! The stream of boards, each with its goal.

use std::iter;
use std::vec::IntoIter;

use super::ids::Ids;
use super::sources::{Entries, Source};
use crate::cli::terminal;
use crate::text::{BadEntry, Entry, Fields, GoalSpec, ReadOptions};
use crate::{Board, Error};

/// A board to work on.
#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub id: String,
    pub board: Board,
    pub goal: Board,
    /// Whether `--goal`, the file or the suite gave the goal, which is otherwise blank-last.
    pub goal_was_stated: bool,
    /// The shortest length: published if `from_suite`, otherwise only a file's claim.
    pub known_length: Option<u64>,
    pub from_suite: bool,
    pub fields: Fields,
}

/// The boards of every source in turn. Each is read only when it is asked for.
pub(crate) struct Tasks {
    sources: IntoIter<Source>,
    entries: Entries,
    in_suite: bool,
    options: ReadOptions,
    goal: Option<GoalSpec>,
    ids: Option<Ids>,
    count: Option<usize>,
    told_of_override: bool,
}

impl Tasks {
    pub(super) fn new(
        sources: Vec<Source>,
        options: ReadOptions,
        goal: Option<GoalSpec>,
        ids: Option<Ids>,
    ) -> Self {
        let count = match (&ids, sources.as_slice()) {
            (None, _) => sources
                .iter()
                .try_fold(0_usize, |total, source| total.checked_add(source.count(&options)?)),
            (Some(ids), [Source::Suite(suite)]) => Some(ids.count_within(suite.count())),
            (Some(_), _) => None,
        };
        let (sources, entries) = (sources.into_iter(), Box::new(iter::empty()));
        Self {
            sources,
            entries,
            in_suite: false,
            options,
            goal,
            ids,
            count,
            told_of_override: false,
        }
    }

    /// The number of boards in all, unless a file or a pipe would have to be read to know it.
    pub fn count_hint(&self) -> Option<usize> {
        self.count
    }

    fn next_entry(&mut self) -> Option<Result<Entry, BadEntry>> {
        loop {
            if let Some(entry) = self.entries.next() {
                self.options.boards_before += 1;
                return Some(entry);
            }
            let source = self.sources.next()?;
            self.in_suite = matches!(source, Source::Suite(_));
            self.entries = source.open(&self.options);
        }
    }

    fn task(&mut self, entry: Entry) -> Result<Task, BadEntry> {
        let Entry { id, board, goal: stated, mut known_length, fields } = entry;
        let goal_was_stated = self.goal.is_some() || stated.is_some();
        let goal = match self.goal.as_ref().map(|goal| goal.board(board.shape())) {
            None => stated.unwrap_or_else(|| Board::blank_last(board.shape())),
            Some(Err(error)) => return Err(BadEntry { id, error }),
            Some(Ok(goal)) => {
                if stated.is_some_and(|stated| stated != goal) {
                    known_length = None;
                    if !std::mem::replace(&mut self.told_of_override, true) {
                        terminal::notice("note: --goal overrides the goal that the input states");
                    }
                }
                goal
            }
        };
        let from_suite = self.in_suite;
        Ok(Task { id, board, goal, goal_was_stated, known_length, from_suite, fields })
    }

    /// Once the input has ended, an error for the parts of `--ids` that matched nothing.
    fn unmatched_ids(&mut self) -> Option<BadEntry> {
        let id = self.ids.take()?.unmatched().join(",");
        let error = Error::input(format!("no board matches --ids {id}"));
        (!id.is_empty()).then_some(BadEntry { id, error })
    }
}

impl Iterator for Tasks {
    type Item = Result<Task, BadEntry>;

    fn next(&mut self) -> Option<Self::Item> {
        while let Some(entry) = self.next_entry() {
            let (id, is_fault) = match &entry {
                Ok(entry) => (&entry.id, false),
                Err(bad) => (&bad.id, bad.error.kind() != crate::ErrorKind::Input),
            };
            if self.ids.as_mut().is_none_or(|ids| ids.admit(id)) || is_fault {
                return Some(entry.and_then(|entry| self.task(entry)));
            }
        }
        self.unmatched_ids().map(Err)
    }
}

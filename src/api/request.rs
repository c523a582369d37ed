//! The fields of a request's JSON body.

use std::str::FromStr;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::limits;
use crate::solver::Solvers;
use crate::text::{GoalSpec, ReadOptions, Reader, goal_name, read_board};
use crate::{Board, Error, Goal, Metric, Problem, Result, Shape, Solver};

/// An endpoint takes the fields that it knows; [`Fields::finish`] refuses any that are left.
pub(crate) struct Fields {
    untaken: Map<String, Value>,
    known: Vec<&'static str>,
}

/// A board and its problem, of one shape that is within the limits.
#[derive(Clone)]
pub(super) struct Puzzle {
    pub board: Board,
    pub problem: Problem,
}

/// The first puzzle of a text.
pub(super) struct Reading {
    pub puzzle: Puzzle,
    /// What the user might not expect, such as "16 is read as the blank".
    pub notes: Vec<String>,
    pub has_more: bool,
}

impl Puzzle {
    pub fn to_json(&self) -> Value {
        let (goal, cells) = (self.problem.target(), 0..self.board.shape().cells());
        let groups = (!goal.is_whole()).then(|| Vec::from_iter(cells.map(|it| goal.wanted(it))));
        json!({
            "rows": self.board.shape().rows(),
            "columns": self.board.shape().columns(),
            "board": self.board.tiles(),
            "goal": goal.example().tiles(),
            "goal_name": goal_name(goal),
            "groups": groups,
            "metric": self.problem.metric().to_string(),
        })
    }
}

/// The solver of a problem. Each picture with gaps would have tables of its own, and requests could
/// fill the disk with them, so those goals get none.
pub(super) fn solver_for(solvers: &Solvers, problem: &Problem) -> Result<Arc<Solver>> {
    let (solver, goal) = (solvers.of(problem)?, problem.target());
    if goal.is_whole() || goal_name(goal).is_some() {
        return Ok(solver);
    }
    solver.sibling(|it| it.without_store()).map(Arc::new)
}

impl Fields {
    pub fn parse(body: &[u8]) -> Result<Self> {
        let untaken = serde_json::from_slice(body)
            .map_err(|cause| Error::input(cause).at("the body is not a JSON object"))?;
        Ok(Self { untaken, known: Vec::new() })
    }

    /// A field that may be absent or null.
    pub fn take<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.known.push(name);
        let value = self.untaken.remove(name).unwrap_or_default();
        serde_json::from_value(value).map_err(|cause| Error::input(cause).at(name))
    }

    /// A field that the command line would take as text. An array of tiles is such a text too.
    pub fn text(&mut self, name: &'static str) -> Result<Option<String>> {
        Ok(self.take::<Value>(name)?.map(|value| match value {
            Value::String(text) => text,
            other => other.to_string(),
        }))
    }

    pub fn spelled<T: FromStr<Err = Error>>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.text(name)?.map(|text| text.parse().map_err(|error: Error| error.at(name))).transpose()
    }

    fn shape(&mut self, name: &'static str) -> Result<Option<Shape>> {
        self.spelled(name)?.map(limits::check_shape).transpose()
    }

    /// `goal`, `size` and `metric`, for a request that has no board.
    pub fn problem(&mut self) -> Result<Problem> {
        let goal = self.text("goal")?;
        let own_shape = || goal.as_ref()?.parse::<GoalSpec>().ok()?.shape();
        let shape = self.shape("size")?.or_else(own_shape).map_or_else(|| Shape::new(4, 4), Ok)?;
        self.measured(goal_for(goal.as_deref(), limits::check_shape(shape)?)?)
    }

    /// The problem of reaching `goal` in the request's `metric`.
    fn measured(&mut self, goal: Goal) -> Result<Problem> {
        let metric = self.spelled("metric")?.unwrap_or_default();
        if !matches!(metric, Metric::Single | Metric::Multi) {
            return Err(Error::input("the metric may be single or multi here").at("metric"));
        }
        let is_labelled = goal.shown(goal.example()) != *goal.example();
        if is_labelled || goal.has_groups() && goal_name(&goal).is_none() {
            return Err(Error::input("only the command line takes a goal with alike tiles"));
        }
        Ok(Problem::new(goal).with_metric(metric))
    }

    /// `board`, `size`, `likely_size`, `goal` and `metric`. A goal stated in the board's text comes
    /// first.
    pub fn reading(&mut self) -> Result<Reading> {
        let text = self.text("board")?.ok_or_else(|| Error::input("the request has no board"))?;
        let (size, likely_size) = (self.shape("size")?, self.shape("likely_size")?);
        let goal = self.text("goal")?;
        let options = ReadOptions { size, likely_size, ..ReadOptions::default() };
        let mut entries = Reader::of_text(&text, "", &options);
        let entry = entries.next().ok_or_else(|| Error::input("there is no board in this text"))?;
        let entry = entry.map_err(|bad| bad.error)?;
        let notes = entries.take_notes();
        let has_more = entries.next().transpose().map_err(|bad| bad.error)?.is_some();
        let shape = limits::check_shape(entry.board.shape())?;
        let goal = entry.goal.map_or_else(|| goal_for(goal.as_deref(), shape), Ok)?;
        entry.board.check_shape(goal.example())?;
        let puzzle = Puzzle { board: entry.board, problem: self.measured(goal)? };
        Ok(Reading { puzzle, notes, has_more })
    }

    /// The same fields, which must hold one board only.
    pub fn puzzle(&mut self) -> Result<Puzzle> {
        let Reading { puzzle, has_more, .. } = self.reading()?;
        if has_more {
            return Err(Error::input("this text holds more than one board; give one at a time"));
        }
        Ok(puzzle)
    }

    pub fn finish(self) -> Result<()> {
        let Some(name) = self.untaken.keys().next() else { return Ok(()) };
        let known = self.known.join(", ");
        Err(Error::input(format!("{name:?} is not a field of this request; it takes {known}")))
    }
}

/// The shape is known by now, which settles lists that would be ambiguous by themselves.
fn goal_for(text: Option<&str>, shape: Shape) -> Result<Goal> {
    let Some(text) = text else { return Ok(Board::blank_last(shape).into()) };
    // As a board, `1 2 3/? 0 ?` would not be read with its gaps.
    let whole = read_board(text, Some(shape)).ok().filter(|_| !text.contains('?'));
    let other = || text.parse::<GoalSpec>().map_err(|error| error.at("goal"))?.goal(shape);
    whole.map_or_else(other, |board| Ok(board.into()))
}

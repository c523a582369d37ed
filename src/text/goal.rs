//! A goal as a user gives it.

use std::str::FromStr;

use super::reader::Unshaped;
use crate::puzzle::NamedGoal;
use crate::{Board, Error, Result, Shape};

/// A goal's name, or a board. It may fit many shapes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GoalSpec(Goal);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Goal {
    Named(NamedGoal),
    Written(Unshaped),
}

impl GoalSpec {
    /// The goal for boards of `shape`.
    pub fn board(&self, shape: Shape) -> Result<Board> {
        match &self.0 {
            Goal::Named(goal) => Ok(goal.board(shape)),
            Goal::Written(tiles) => tiles.fit(shape).ok_or_else(|| {
                Error::input(format!("the board is {shape}, but the goal {}", tiles.size()))
            }),
        }
    }

    /// The shape that the goal has by itself: a name has none.
    pub fn shape(&self) -> Option<Shape> {
        match &self.0 {
            Goal::Named(_) => None,
            Goal::Written(tiles) => tiles.shape(),
        }
    }

    /// The goal with this name, however its words are joined.
    pub(super) fn named(name: &str) -> Option<Self> {
        let name = name.trim().to_ascii_lowercase().replace([' ', '_'], "-");
        let name = if name == "snail" { NamedGoal::Spiral.name() } else { &name };
        NamedGoal::from_name(name).map(|goal| Self(Goal::Named(goal)))
    }
}

impl From<Unshaped> for GoalSpec {
    fn from(tiles: Unshaped) -> Self {
        Self(Goal::Written(tiles))
    }
}

impl Default for GoalSpec {
    fn default() -> Self {
        Self(Goal::Named(NamedGoal::BlankLast))
    }
}

impl FromStr for GoalSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Self::named(text) {
            Some(goal) => Ok(goal),
            None if text.contains(|c: char| c.is_ascii_digit()) => Ok(Unshaped::read(text)?.into()),
            None => Err(Error::input("a goal is blank-last, blank-first, spiral or a board")),
        }
    }
}

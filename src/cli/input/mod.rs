//! The flags that say which boards to read.

mod ids;
mod sources;
mod tasks;

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use ids::Ids;
use sources::Source;
pub(crate) use tasks::{Task, Tasks};

use crate::text::{GoalSpec, Notation, ReadOptions, Suite};
use crate::{Board, Error, Result, Shape};

/// The boards to work on, and their goal.
#[derive(Clone, Debug, clap::Args)]
pub struct InputArgs {
    /// Boards such as "1 2 3/4 0 6/7 5 8", files of boards, or - for standard input
    #[arg(value_name = "BOARD|FILE", value_hint = clap::ValueHint::FilePath)]
    #[arg(allow_negative_numbers = true)]
    pub inputs: Vec<OsString>,

    /// Built-in boards: korf100, antipodes17, korf-felner50, or random-SIZE-COUNT[-SEED]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    suite: Option<Suite>,

    /// Only the boards with these ids, as in 1-10,17
    #[arg(long, value_name = "LIST", help_heading = "Input")]
    ids: Option<Ids>,

    /// Rows x columns, for boards that do not show their shape
    #[arg(long, value_name = "RxC", help_heading = "Input")]
    size: Option<Shape>,

    /// blank-last, blank-first, spiral or a board [default: the file's own, else blank-last]
    #[arg(long, help_heading = "Input")]
    goal: Option<GoalSpec>,

    /// The board that these moves reach from the goal; 4x4 unless --size is given
    #[arg(long, value_name = "MOVES", help_heading = "Input")]
    scramble: Vec<String>,

    /// How many values stand before the board on each line: 1 for an id, 0 for none
    #[arg(long, value_name = "N", help_heading = "Input")]
    skip_columns: Option<usize>,

    #[command(flatten)]
    notation: NotationArgs,
}

impl InputArgs {
    /// The boards in order: arguments, then scrambles, then the suite. With none of these, they
    /// come from standard input.
    pub(crate) fn tasks(&self) -> Result<Tasks> {
        if let (Some(size), Some(goal)) = (self.size, &self.goal) {
            goal.board(size).map_err(|error| error.at("--size and --goal disagree"))?;
        }
        let mut sources = Source::of_arguments(&self.inputs);
        sources.extend(self.scramble.iter().map(|moves| Source::Scramble(self.scrambled(moves))));
        if let Some(suite) = &self.suite {
            let suite = self.fitted(suite)?;
            if let (Some(ids), true) = (&self.ids, sources.is_empty()) {
                ids.check_within(suite.count()).map_err(|error| error.at(suite.name()))?;
            }
            sources.push(Source::Suite(suite));
        }
        if sources.is_empty() {
            if io::stdin().is_terminal() {
                return Err(Error::input(
                    "no board was given; try \"1 2 3/4 0 6/7 5 8\", a file, --suite korf100, \
                     - to type boards, or --help",
                ));
            }
            sources.push(Source::Stdin);
        }
        let options = ReadOptions {
            size: self.size,
            likely_size: self.goal.as_ref().and_then(GoalSpec::shape),
            skip_columns: self.skip_columns,
            has_goal: self.goal.is_some(),
            ..ReadOptions::default()
        };
        Ok(Tasks::new(sources, options, self.goal.clone(), self.ids.clone()))
    }

    /// Whether `--suite` or `--scramble` gives boards.
    pub fn has_boards_in_flags(&self) -> bool {
        self.suite.is_some() || !self.scramble.is_empty()
    }

    /// The notation for moves, read and written.
    pub fn notation(&self) -> Notation {
        self.notation.notation
    }

    /// The suite that was asked for.
    pub fn suite(&self) -> Option<&Suite> {
        self.suite.as_ref()
    }

    fn fitted(&self, suite: &Suite) -> Result<Suite> {
        let shape = suite.goal().shape();
        if let Some(size) = self.size.filter(|&size| size != shape) {
            return Err(Error::input(format!("{} is {shape}, but --size is {size}", suite.name())));
        }
        match &self.goal {
            Some(goal) => suite.clone().with_goal(goal.board(shape)?),
            None => Ok(suite.clone()),
        }
    }

    /// The scrambled board and its goal.
    fn scrambled(&self, moves: &str) -> Result<(Board, Board)> {
        let goal = goal_board(self.goal.as_ref(), self.size)?;
        let play = |notation: Notation| goal.replay(&notation.read(&goal, moves)?);
        let board = play(self.notation()).map_err(|error| {
            match self.notation().opposite().filter(|&other| play(other).is_ok()) {
                Some(other) => Error::input(format!("{error}; it works with --notation {other}")),
                None => error,
            }
        });
        Ok((board.map_err(|error| error.at("--scramble"))?, goal))
    }
}

/// The goal that `--goal` and `--size` give when no board shows a shape: 4x4 by default.
pub fn goal_board(goal: Option<&GoalSpec>, size: Option<Shape>) -> Result<Board> {
    let goal = goal.cloned().unwrap_or_default();
    goal.board(size.or(goal.shape()).map_or_else(|| Shape::new(4, 4), Ok)?)
}

/// How moves are spelled. [`InputArgs`] includes it.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct NotationArgs {
    /// How moves are read and printed; JSON and CSV `moves` always give the blank's directions
    #[arg(long, env = "LOYD_NOTATION", default_value = "blank", ignore_case = true)]
    #[arg(value_name = "NAME", value_parser = notations())]
    pub notation: Notation,
}

fn notations() -> impl TypedValueParser<Value = Notation> {
    let values = Notation::ALL.map(|known| PossibleValue::new(known.name()).help(known.describe()));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Notation>())
}

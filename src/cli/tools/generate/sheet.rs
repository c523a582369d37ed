//! Generated boards as text that reads back.

use serde::Serialize;

use crate::cli::terminal;
use crate::cli::tools::csv_line;
use crate::puzzle::NamedGoal;
use crate::text::{Notation, draw};
use crate::{Board, Move, Result};

/// Output is gathered up to this size, so that a million boards take few writes.
const BUFFER_BYTES: usize = 1 << 16;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// One board a line
    #[default]
    Text,
    /// One row a line
    Grid,
    /// One object a line
    Json,
    /// A header, then one board a line
    Csv,
}

pub struct Sample {
    pub board: Board,
    pub distance: Option<u64>,
    /// From the goal to the board.
    pub moves: Option<Vec<Move>>,
}

#[derive(Serialize)]
struct Object<'a> {
    id: String,
    rows: usize,
    columns: usize,
    board: &'a [u32],
    goal: &'a [u32],
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scramble: Option<String>,
}

pub struct Sheet<'a> {
    goal: &'a Board,
    format: Format,
    notation: Notation,
    written: u64,
    text: String,
}

impl<'a> Sheet<'a> {
    pub fn new(goal: &'a Board, format: Format, notation: Notation) -> Self {
        let is_for_people = matches!(format, Format::Text | Format::Grid);
        let notation = if is_for_people { notation } else { Notation::Blank };
        Self { goal, format, notation, written: 0, text: String::new() }
    }

    pub fn add(&mut self, Sample { board, distance, moves }: &Sample) -> Result<()> {
        let scramble = moves.as_ref().map(|moves| self.notation.write(self.goal, moves));
        let extras =
            [("distance", distance.map(|moves| moves.to_string())), ("scramble", scramble.clone())];
        let (names, values): (Vec<&str>, Vec<String>) =
            extras.into_iter().filter_map(|(name, value)| Some((name, value?))).unzip();
        if self.written == 0 {
            self.text += &self.heading(&names);
        }
        self.written += 1;
        let (id, rows, columns) =
            (self.written.to_string(), board.shape().rows(), board.shape().columns());
        self.text += &match self.format {
            Format::Text => [vec![board.to_string()], values].concat().join("\t") + "\n",
            Format::Grid => {
                let remarks =
                    names.iter().zip(values).map(|(name, value)| format!("# {name}: {value}\n"));
                let gap = if self.written > 1 { "\n" } else { "" };
                format!("{gap}{}{}\n", remarks.collect::<String>(), draw(board).replace('_', "0"))
            }
            Format::Json => {
                let (board, goal, distance) = (board.tiles(), self.goal.tiles(), *distance);
                let object = Object { id, rows, columns, board, goal, distance, scramble };
                serde_json::to_string(&object).expect("numbers and strings serialise") + "\n"
            }
            Format::Csv => {
                let flat = |board: &Board| board.to_string().replace('/', " ");
                let fields =
                    [id, rows.to_string(), columns.to_string(), flat(board), flat(self.goal)];
                csv_line(fields.into_iter().chain(values))
            }
        };
        if self.text.len() >= BUFFER_BYTES { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<()> {
        terminal::print(std::mem::take(&mut self.text))
    }

    /// What a reader needs before the first board. `extras` name the columns after it.
    fn heading(&self, extras: &[&str]) -> String {
        let mut lines = Vec::new();
        match self.format {
            Format::Json => {}
            Format::Csv => {
                lines.push([&["id", "rows", "columns", "board", "goal"], extras].concat().join(","))
            }
            Format::Text | Format::Grid => {
                if self.goal.shape().is_line() {
                    lines.push(format!("size: {}", self.goal.shape()));
                }
                match NamedGoal::of(self.goal) {
                    Some(NamedGoal::BlankLast) => {}
                    Some(named) => lines.push(format!("# goal: {}", named.name())),
                    None => lines.push(format!("# goal: {}", self.goal)),
                }
                if extras.contains(&"scramble") {
                    lines.push(format!(
                        "# scrambles lead from the goal and give {}",
                        self.notation.describe()
                    ));
                }
                if self.format == Format::Text && !extras.is_empty() {
                    lines.push(format!("board\t{}", extras.join("\t")));
                }
            }
        }
        lines.into_iter().map(|line| line + "\n").collect()
    }
}

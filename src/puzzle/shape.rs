//! The size of a board.

use std::fmt;
use std::str::FromStr;

use super::Move;
use crate::{Error, Result};

/// Rows and columns. Written and parsed as `3x4`: 3 rows of 4 columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    rows: usize,
    columns: usize,
}

impl Shape {
    /// The most cells that a board may have: 2048x2048.
    pub(crate) const MAX_CELLS: usize = 1 << 22;

    /// A shape of 2 to 4,194,304 cells.
    pub fn new(rows: usize, columns: usize) -> Result<Self> {
        if (2..=Self::MAX_CELLS).contains(&rows.saturating_mul(columns)) {
            return Ok(Self { rows, columns });
        }
        let most = Self::MAX_CELLS;
        Err(Error::input(format!(
            "a board has 2 to {most} cells, so it cannot be {rows}x{columns}"
        )))
    }

    /// The height.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The width.
    pub fn columns(self) -> usize {
        self.columns
    }

    /// Rows times columns.
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// A single row or column, in which tiles cannot pass each other.
    pub(crate) fn is_line(self) -> bool {
        self.rows == 1 || self.columns == 1
    }

    pub(crate) fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows }
    }

    /// The row and the column of a cell.
    pub(crate) fn locate(self, cell: usize) -> (usize, usize) {
        (cell / self.columns, cell % self.columns)
    }

    pub(crate) fn cell(self, row: usize, column: usize) -> usize {
        row * self.columns + column
    }

    /// The cell one step away, unless that is off the board.
    pub(crate) fn step(self, cell: usize, step: Move) -> Option<usize> {
        match step {
            Move::Up => cell.checked_sub(self.columns),
            Move::Left => (!cell.is_multiple_of(self.columns)).then(|| cell - 1),
            Move::Right => (!(cell + 1).is_multiple_of(self.columns)).then_some(cell + 1),
            Move::Down => Some(cell + self.columns).filter(|&below| below < self.cells()),
        }
    }

    /// Each step that stays on the board, with the cell that it reaches.
    pub(crate) fn neighbours(self, cell: usize) -> impl Iterator<Item = (Move, usize)> {
        Move::ALL.into_iter().filter_map(move |step| Some((step, self.step(cell, step)?)))
    }

    /// Rows apart plus columns apart.
    pub(crate) fn distance(self, from: usize, to: usize) -> usize {
        let (from, to) = (self.locate(from), self.locate(to));
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }

    /// The shape as "3 rows x 4 columns".
    pub(crate) fn in_words(self) -> String {
        let count = |n: usize, noun: &str| format!("{n} {noun}{}", if n == 1 { "" } else { "s" });
        format!("{} x {}", count(self.rows, "row"), count(self.columns, "column"))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Shape {
    type Err = Error;

    /// Reads `3x4`, or `4` for a square.
    fn from_str(text: &str) -> Result<Self> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (rows.trim().parse(), columns.trim().parse()) {
            (Ok(rows), Ok(columns)) => Self::new(rows, columns),
            _ => Err(Error::input(format!(
                "{text:?} is not a size; write rows x columns, as in 3x4"
            ))),
        }
    }
}

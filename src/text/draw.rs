//! A board as a picture.

use std::fmt::Write;

use crate::Board;

/// The board as right-aligned rows with `_` for the blank, with no line end after the last row.
pub(crate) fn draw(board: &Board) -> String {
    let shape = board.shape();
    let width = (shape.cells() - 1).to_string().len();
    let mut grid = String::with_capacity(shape.cells() * (width + 1));
    for (cell, &tile) in board.tiles().iter().enumerate() {
        if cell > 0 {
            grid.push(if cell.is_multiple_of(shape.columns()) { '\n' } else { ' ' });
        }
        let written = match tile {
            0 => write!(grid, "{:>width$}", '_'),
            _ => write!(grid, "{tile:>width$}"),
        };
        written.expect("a String takes any text");
    }
    grid
}

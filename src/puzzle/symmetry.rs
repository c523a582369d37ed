//! The eight ways to turn or flip a rectangle.

use super::Shape;

/// Reverses the rows, the columns or both, and then perhaps transposes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    flip_rows: bool,
    flip_columns: bool,
    transpose: bool,
}

impl Symmetry {
    /// The identity, then the mirror in the main diagonal, then the rest.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            transpose: bits & 1 != 0,
            flip_rows: bits & 2 != 0,
            flip_columns: bits & 4 != 0,
        })
    }

    /// Those that map `shape` to itself, the identity first.
    pub fn of(shape: Shape) -> impl Iterator<Item = Self> {
        Self::all().filter(move |symmetry| symmetry.shape(shape) == shape)
    }

    /// Those of a shape that leave `cell` where it is. Where that is the blank's home, a board's
    /// images are as far from the goal as the board.
    pub fn fixing(shape: Shape, cell: usize) -> impl Iterator<Item = Self> {
        Self::of(shape).filter(move |symmetry| symmetry.cell(shape, cell) == cell)
    }

    /// The shape of the image.
    pub fn shape(self, shape: Shape) -> Shape {
        if self.transpose { shape.transposed() } else { shape }
    }

    /// Where a cell of `shape` lands in the image.
    pub fn cell(self, shape: Shape, cell: usize) -> usize {
        let (mut row, mut column) = shape.locate(cell);
        if self.flip_rows {
            row = shape.rows() - 1 - row;
        }
        if self.flip_columns {
            column = shape.columns() - 1 - column;
        }
        if self.transpose { shape.transposed().cell(column, row) } else { shape.cell(row, column) }
    }
}

//! Lines of one or two numbers above a board: its side, its shape, or the count of boards.

use super::cell::Cell;
use super::draft::{self, Sizes};
use super::feed::{Feed, Wait};
use super::grid;
use super::line::{Kind, Line};
use super::record::Record;
use super::statement::Statement;
use crate::Shape;

/// A lone number from here up is as likely a year as a count.
const FIRST_YEAR: u64 = 1900;

/// What the headers so far have said.
#[derive(Default)]
pub(super) struct Headers {
    pub sizes: Sizes,
    /// The shape of the last board.
    pub last: Option<Shape>,
    /// A number above the next board, and its line.
    lone: Option<(u32, u64)>,
    /// Rows and columns, while only one of them has been stated.
    sides: (Option<usize>, Option<usize>),
    /// The number of boards that the text announces, and the line that does.
    count: Option<(u64, u64)>,
    boards: u64,
}

impl Headers {
    pub fn promise(&mut self, shape: Shape, line: u64) {
        (self.sizes.promised, self.sizes.likely) = (Some((shape, line)), Some(shape));
        self.take_count();
    }

    pub fn lone(&mut self, number: u32, line: u64) {
        self.take_count();
        self.lone = Some((number, line));
    }

    pub fn state(&mut self, statement: Statement, line: u64) {
        match statement {
            Statement::Shape(shape) => self.promise(shape, line),
            Statement::Mention(shape) => self.sizes.likely = Some(shape),
            Statement::Rows(rows) => self.sides.0 = Some(rows),
            Statement::Columns(columns) => self.sides.1 = Some(columns),
        }
        if let (Some(rows), Some(columns)) = self.sides {
            self.sides = (None, None);
            Shape::new(rows, columns).into_iter().for_each(|shape| self.promise(shape, line));
        }
    }

    /// A number above another header, at the top of the text, counts the boards.
    fn take_count(&mut self) {
        if let (Some((count, line)), 0, None) = (self.lone.take(), self.boards, self.count) {
            self.count = Some((count.into(), line));
        }
    }

    /// Spends the headers that stand above `record`.
    pub fn sizes_for(&mut self, record: &Record) -> Sizes {
        let (lone, mut promised) = (self.lone.take(), self.sizes.promised.take());
        if let Ok(draft) = &record.draft {
            let (cells, shown) = (draft.cells().len(), draft.shown());
            let side = draft::square(cells).map(Shape::rows);
            if let Some((shape, line)) = promised.filter(|(shape, _)| shape.cells() != cells)
                && side == Some(shape.columns())
                && self.boards == 0
                && shape.rows() < shape.columns()
                && draft.is_valid()
            {
                // `2 4` above two whole 4x4 boards.
                (self.count, promised, self.sizes.likely) =
                    (Some((shape.rows() as u64, line)), None, None);
            }
            if let Some((number, line)) = lone {
                let number = number as usize;
                if shown.is_some_and(|shown| shown.columns() == number && Some(shown) != self.last)
                {
                    promised =
                        promised.or(Shape::new(number, number).ok().map(|shape| (shape, line)));
                } else if ![side, shown.map(Shape::rows), Some(cells), cells.checked_sub(1)]
                    .contains(&Some(number))
                {
                    // Above later boards too, such numbers are ids.
                    self.count =
                        (self.boards == 0).then(|| self.count.unwrap_or((number as u64, line)));
                }
            }
            self.last = shown.or(self.last);
        }
        self.boards += 1;
        let promised = record.size.map(|size| (size, record.lines.0)).or(promised);
        Sizes { promised, ..self.sizes }
    }

    /// At the end of the text: the line that announced more boards than came, and the complaint.
    pub fn shortfall(&mut self) -> Option<(u64, String)> {
        let (count, line) = self.count.take().filter(|&(count, _)| count > self.boards)?;
        let boards = self.boards;
        let is_year = (FIRST_YEAR..FIRST_YEAR + 300).contains(&count);
        (!is_year).then(|| {
            (
                line,
                format!(
                    "the header promises {count} boards (it is not their size), found {boards}"
                ),
            )
        })
    }
}

/// The rows and columns on `line`, if it is a header and not the first row of a narrow board.
pub(super) fn pair(line: &Line, feed: &mut Feed) -> Option<(usize, usize)> {
    let (first, second) = match *line.cells().take(4).collect::<Vec<Cell>>() {
        [Cell::Tile(first @ 1..), Cell::Tile(second @ 1..)] => (first, second),
        [Cell::Tile(first @ 1..), Cell::Blank, Cell::Tile(second @ 1..)]
            if line.body().contains(['x', 'X', '×']) =>
        {
            (first, second)
        }
        _ => return None,
    };
    let (rows, columns) = (first as usize, second as usize);
    // With nothing below, it is a stray row.
    feed.peek_filled(Wait::Yes)?;
    let next = feed
        .peek_filled(Wait::Yes)
        .filter(|(_, next)| next.kind == Kind::Cells && !grid::has_row_ends(next));
    let Some((gap, width @ 2..=3)) =
        next.map(|(gap, next)| (gap, next.width().max(next.tokens.len().min(2))))
    else {
        return Some((rows, columns));
    };
    let is_line = (rows, columns) == (1, 3)
        && feed.peek(gap, Wait::Yes).is_some_and(|row| draft::is_board(row.cells()));
    if rows == columns || is_line {
        return Some((rows, columns));
    }
    // No tile comes twice, so numbers that the rows below repeat were a header.
    let height =
        [(rows, columns), (columns, rows)].into_iter().find(|&(_, other)| other == width)?.0;
    let mut repeated = [false; 2];
    for below in gap..gap + height.min(Shape::MAX_CELLS / 64) {
        let Some(row) = feed.peek(below, Wait::Yes).filter(|row| row.kind == Kind::Cells) else {
            break;
        };
        for (found, number) in repeated.iter_mut().zip([first, second]) {
            *found |= row.cells().any(|cell| cell == Cell::Tile(number));
        }
    }
    (repeated == [true; 2] || height > Shape::MAX_CELLS / 64).then_some((rows, columns))
}

/// Whether `line` numbers the columns and the rows below open with their own numbers, as when
/// pandas or R prints a table.
pub(super) fn numbers_columns(line: &Line, feed: &mut Feed, wait: Wait) -> bool {
    let Some(Cell::Tile(first @ 0..=1)) = line.cells().next() else { return false };
    let width = line.width();
    if width < 2 || !line.cells().zip(first..).all(|(cell, number)| cell == Cell::Tile(number)) {
        return false;
    }
    let is_indented = line.text.starts_with([' ', '\t', ',', ';', '"', '|']);
    is_indented
        && feed.peek_filled(wait).is_some_and(|(_, next)| {
            let has_label = next.tokens.len() == width + 1 || next.width() == width + 1;
            has_label
                && next.tokens[0]
                    .cell
                    .is_some_and(|cell| cell == Cell::Tile(first) || cell == Cell::Tile(0))
        })
}

//! Boards that take a line a row.

use rustc_hash::FxHashSet;

use super::cell::{self, Cell};
use super::draft::{self, Draft, Sizes};
use super::feed::{Feed, Wait};
use super::line::{Kind, Line};
use super::role::{self, Role};
use super::token::{Gap, Token};
use super::{faults, flat};
use crate::{Error, Result, Shape};

/// Whether `next` can be a row of the board that has the row `width` cells wide before it.
pub(super) fn can_be_row(next: &Line, width: usize) -> bool {
    let is_spoilt = || {
        next.width() > next.words()
            && next.width() + next.words() >= width
            && next.tokens[0].cell.is_some()
            || next.words() == 1 && next.width() + 1 == width && width > 3
    };
    let has_cells = match next.kind {
        Kind::Cells => next.width() > 1 || width <= 2,
        Kind::Mixed | Kind::Text => is_spoilt() && !role::is_footer(&next.text),
        Kind::Empty | Kind::Nested(_) => false,
    };
    has_cells && next.role().is_none_or(|role| role == Role::Id) && !has_row_ends(next)
}

/// Whether a line of text is rather a first row with one mistyped tile.
pub(super) fn is_spoilt_row(line: &Line, next: &Line) -> bool {
    let is_delimited = line.tokens.iter().skip(1).all(|token| token.gap != Gap::Space);
    let is_like_title = !is_delimited && (line.width() < 3 || line.tokens[0].cell.is_none());
    line.words() == 1
        && line.width() >= 2
        && line.label().is_none()
        && !is_like_title
        && line.cells().all(|cell| matches!(cell, Cell::Tile(..1000) | Cell::Blank))
        && next.kind == Kind::Cells
        && next.tokens.len() == line.tokens.len()
        && are_rows(line, false, 0, next)
}

/// Whether the line parts its own rows. A slash at its end is LaTeX's, or a continuation.
pub(super) fn has_row_ends(line: &Line) -> bool {
    line.tokens.iter().skip(1).any(|token| token.gap == Gap::Slash && token.cell.is_some())
}

/// Whether `line` and `next` are two rows of one board, and not two boards.
pub(super) fn are_rows(line: &Line, line_is_board: bool, gap: usize, next: &Line) -> bool {
    let width = line.width();
    if has_row_ends(line) || !can_be_row(next, width) {
        return false;
    }
    let is_as_wide = next.width().abs_diff(width) <= 1;
    if line_is_board {
        // A wide row is a board by itself only if the large board is nearly solved.
        let low_tiles = next.cells().filter(|cell| cell.value() as usize <= 4 * width).count();
        let is_likely = width < 8 || 2 * low_tiles > width;
        return is_as_wide && is_likely && !cell::overlap(line.cells(), next.cells());
    }
    if !cell::overlap(line.cells(), next.cells()) {
        return is_as_wide && width < 8 || (is_as_wide || gap == 0) && !stands_alone(next);
    }
    gap == 0 && is_as_wide && width < 8 && !stands_alone(next)
}

fn stands_alone(line: &Line) -> bool {
    let has_blank = || line.width() > 4 || line.cells().any(Cell::is_blank);
    line.width() >= 4 && has_blank() && !flat::layouts(line, flat::Known::default()).is_empty()
}

/// The rows of one board, as they are gathered.
pub(super) struct Grid {
    rows: Vec<Line>,
    width: usize,
    cells: usize,
    seen: Seen,
    /// Empty lines stand between its rows.
    is_spaced: bool,
    /// Each row opens with its number.
    is_numbered: bool,
}

impl Grid {
    /// Takes from `feed` the rows that go with `first`. `last` is the shape of the board before.
    pub fn gather(
        first: Line,
        feed: &mut Feed,
        sizes: &Sizes,
        last: Option<Shape>,
        is_numbered: bool,
    ) -> Self {
        let mut grid = Self {
            rows: Vec::new(),
            width: 0,
            cells: 0,
            seen: Seen::default(),
            is_spaced: false,
            is_numbered,
        };
        grid.push(first);
        loop {
            let (rows, width) = (grid.rows.len(), grid.width);
            let is_that =
                |shape: Option<Shape>| shape.is_some_and(|shape| shape.cells() == rows * width);
            let is_full = match sizes.flag {
                Some(size) => rows * width >= size.cells(),
                None => rows == width || is_that(sizes.stated()) || is_that(last),
            };
            let is_whole = grid.is_whole();
            if is_whole && is_that(sizes.stated()) {
                break;
            }
            let has_blank = grid.seen.contains(0);
            let wait = if is_whole && is_full && has_blank { Wait::No } else { Wait::Yes };
            let ends_here = |next: &Line| next.kind == Kind::Empty && !grid.is_spaced;
            if is_whole && feed.peek(0, wait).is_none_or(ends_here) {
                break;
            }
            let Some((gap, next)) = feed.peek_filled(wait) else { break };
            if !grid.goes_on(next, gap, is_full) {
                break;
            }
            grid.is_spaced |= gap > 0;
            feed.skip(gap);
            grid.push(feed.next().expect("it was peeked at"));
            if grid.cells > Shape::MAX_CELLS {
                feed.refuse(grid.rows[0].number, draft::too_many_cells());
                grid.rows.clear();
                break;
            }
        }
        grid
    }

    fn push(&mut self, mut row: Line) {
        if self.is_numbered && !row.tokens.is_empty() {
            row.tokens.remove(0);
        }
        // Words after a full row are a remark.
        let cells = row.tokens.iter().take_while(|token| token.cell.is_some()).count();
        if cells == self.width && !self.rows.is_empty() {
            row.tokens.truncate(cells);
        }
        row.cells().for_each(|cell| self.seen.insert(cell.value()));
        self.cells += row.width();
        if self.rows.len() < 2 {
            self.width = self.width.max(row.width() + row.words());
        }
        self.rows.push(row);
    }

    fn is_whole(&self) -> bool {
        let has_each_tile = self.seen.distinct == self.cells && self.seen.span() == self.cells;
        self.rows.len() > 1 && has_each_tile
    }

    /// Whether `next` is another row. `is_full` says that the rows so far make a likely shape.
    fn goes_on(&self, next: &Line, gap: usize, is_full: bool) -> bool {
        if self.rows.len() == 1 {
            return true;
        }
        if !can_be_row(next, self.width) {
            return false;
        }
        let tiles = next.cells().skip(usize::from(self.is_numbered)).map(Cell::value);
        let width = tiles.clone().count();
        let mut new = tiles.filter(|&tile| !self.seen.contains(tile));
        let repeats = width - new.clone().count();
        let is_as_wide = width.abs_diff(self.width) <= 1;
        let is_not_wider = is_as_wide && width <= self.width;
        if gap > 0 && !self.is_spaced {
            !is_full && is_as_wide && repeats == 0
        } else if self.is_whole() {
            // The first rows of a board that is nearly solved are a smaller board. Only tiles that
            // the larger one would hold carry it on.
            let is_next_tile = |tile: u32| tile as usize <= self.cells + self.width;
            (is_not_wider || !is_full && is_as_wide)
                && (2 * repeats < width || new.any(is_next_tile))
        } else if is_full {
            is_not_wider && self.seen.span() > self.cells && 2 * repeats < width
        } else {
            is_as_wide || !stands_alone(next)
        }
    }

    /// The first line and the last, unless the grid was refused as too large.
    pub fn lines(&self) -> Option<(u64, u64)> {
        Some((self.rows.first()?.number, self.rows.last()?.number))
    }

    pub fn draft(mut self, sizes: &Sizes) -> Result<Draft> {
        for row in &self.rows {
            if let Some(word) = row.tokens.iter().find(|token| token.cell.is_none()) {
                return Err(
                    flat::not_a_tile(word.text(&row.text)).at(format_args!("line {}", row.number))
                );
            }
        }
        let is_bulleted =
            |row: &Line| row.tokens.first().is_some_and(|token| token.cell == Some(Cell::Blank));
        let blanks = self.rows.iter().flat_map(Line::cells).filter(|cell| cell.is_blank()).count();
        if self.rows.iter().all(is_bulleted) && blanks > self.rows.len() {
            self.rows.iter_mut().for_each(|row| _ = row.tokens.remove(0));
        }
        let widths: Vec<usize> = self.rows.iter().map(Line::width).collect();
        let lines: Vec<u64> = self.rows.iter().map(|row| row.number).collect();
        let mut cells: Vec<Cell> = self.rows.iter().flat_map(Line::cells).collect();
        let Some(fault) = faults::ragged(&widths, |row| format!("line {}", lines[row])) else {
            return Ok(Draft::grid(cells, lines));
        };
        if let Some(cell) = self.unwritten_blank(&widths) {
            cells.insert(cell, Cell::Blank);
            return Ok(Draft::grid(cells, lines));
        }
        // A flat list of a stated size may be wrapped anywhere.
        let draft = Draft::flat(cells, lines[0]);
        let is_wrapped = sizes
            .stated()
            .is_some_and(|size| size.cells() == draft.cells().len() && size.rows() != lines.len());
        if is_wrapped && draft.is_valid() { Ok(draft) } else { Err(Error::input(fault)) }
    }

    /// The cell of a blank that is only a gap in one row, if the columns show where.
    fn unwritten_blank(&self, widths: &[usize]) -> Option<usize> {
        let width = faults::usual_width(widths);
        let mut odd = widths.iter().enumerate().filter(|&(_, &other)| other != width);
        let (short, _) = odd.next().filter(|&(_, &other)| other + 1 == width)?;
        if odd.next().is_some() || self.seen.contains(0) {
            return None;
        }
        let column = [Measure::Field, Measure::RightEdge, Measure::LeftEdge].into_iter().find_map(
            |measure| {
                let mut full = self
                    .rows
                    .iter()
                    .enumerate()
                    .filter(|&(row, _)| row != short)
                    .map(|(_, row)| measure.places(row));
                let columns = full.next()?;
                let places = measure.places(&self.rows[short]);
                let column = places
                    .iter()
                    .zip(&columns)
                    .take_while(|(place, column)| place == column)
                    .count();
                let lines_up =
                    full.all(|other| other == columns) && places[column..] == columns[column + 1..];
                (lines_up && self.shows_gap(short, measure, column, columns[column]))
                    .then_some(column)
            },
        );
        Some(short * width + column?)
    }

    /// A gap that was squeezed out of a row looks like one at the row's end, so that needs proof.
    fn shows_gap(&self, short: usize, measure: Measure, column: usize, place: usize) -> bool {
        let row = &self.rows[short];
        if measure == Measure::Field {
            return row.tokens.get(place).is_some_and(|token| !token.is_filled());
        }
        let is_spaced = |row: &Line| {
            row.tokens
                .iter()
                .skip(1)
                .all(|token| matches!(token.gap, Gap::Space | Gap::Pipe | Gap::Bracket))
        };
        let keeps_spaces =
            |row: &Line| row.text.trim_end().contains("  ") || row.text.starts_with(' ');
        let reaches_gap = row.text.chars().count() >= place && row.text.ends_with("  ");
        self.rows.iter().all(is_spaced)
            && (column < row.width() || reaches_gap || self.rows.iter().any(keeps_spaces))
    }
}

/// A way to tell in which column a cell stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Measure {
    Field,
    RightEdge,
    LeftEdge,
}

impl Measure {
    fn places(self, row: &Line) -> Vec<usize> {
        let (mut offset, mut characters) = (0, 0);
        let place = |(field, token): (usize, &Token)| {
            let edge = match self {
                Self::Field => return field,
                Self::RightEdge => token.end as usize,
                Self::LeftEdge => token.start as usize,
            };
            characters += row.text[offset..edge].chars().count();
            offset = edge;
            characters
        };
        row.tokens.iter().enumerate().filter(|(_, token)| token.is_filled()).map(place).collect()
    }
}

/// A set of tiles that is quick for the tiles that a board can have.
#[derive(Default)]
struct Seen {
    possible: Vec<bool>,
    impossible: FxHashSet<u32>,
    distinct: usize,
    highest: u32,
}

impl Seen {
    fn insert(&mut self, tile: u32) {
        let index = tile as usize;
        self.distinct += usize::from(!self.contains(tile));
        self.highest = self.highest.max(tile);
        if index > Shape::MAX_CELLS {
            self.impossible.insert(tile);
            return;
        }
        if index >= self.possible.len() {
            self.possible.resize(index + 1, false);
        }
        self.possible[index] = true;
    }

    fn contains(&self, tile: u32) -> bool {
        self.possible.get(tile as usize).copied().unwrap_or_else(|| self.impossible.contains(&tile))
    }

    /// The fewest cells of a board with these tiles, which count from 0 or from 1.
    fn span(&self) -> usize {
        self.highest as usize + usize::from(self.contains(0))
    }
}

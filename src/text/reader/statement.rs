//! Words that state a size: `3x4`, `size: 4`, `rows 3, columns 4`.

use super::faults;
use super::role::Role;
use crate::{Error, Result, Shape};

/// What a line of text says about the boards after it.
pub(super) enum Statement {
    Shape(Shape),
    Rows(usize),
    Columns(usize),
    /// A title that mentions a shape.
    Mention(Shape),
}

impl Statement {
    pub fn of(text: &str) -> Option<Self> {
        if text.len() > 200 {
            return None;
        }
        let text = text.to_lowercase().replace('×', "x").replace(" by ", " x ");
        let mut pieces = text.split(" x ");
        let text = pieces.next().unwrap_or_default().to_owned();
        let text = pieces.fold(text, |text, piece| {
            let times = if text.ends_with(|c: char| c.is_ascii_digit()) { "x" } else { " " };
            text + times + piece
        });
        let words: Vec<&str> =
            text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let is_size_word = |word: &&str| matches!(Role::of(word), Some(Role::Size | Role::Board));
        let words: Vec<&str> = words.into_iter().filter(|word| !is_size_word(word)).collect();
        let side = |pair: &[&str]| match *pair {
            [name, number] | [number, name] if number.parse::<usize>().is_ok() => {
                Some((Role::of(name)?, number.parse().ok()?))
            }
            _ => None,
        };
        match *words.chunks(2).map(side).collect::<Vec<_>>() {
            [Some((Role::Rows, rows))] => Some(Self::Rows(rows)),
            [Some((Role::Columns, columns))] => Some(Self::Columns(columns)),
            [Some((Role::Rows, rows)), Some((Role::Columns, columns))]
            | [Some((Role::Columns, columns)), Some((Role::Rows, rows))] => {
                Shape::new(rows, columns).ok().map(Self::Shape)
            }
            _ => {
                let shape = words.iter().find_map(|word| dimensions(word))?;
                Some(if words.len() == 1 { Self::Shape(shape) } else { Self::Mention(shape) })
            }
        }
    }
}

/// `3x4`.
pub(super) fn dimensions(word: &str) -> Option<Shape> {
    word.contains(['x', 'X', '×']).then(|| word.parse().ok())?
}

/// The shape that a record's `rows`, `columns` and `size` give to a board of `cells` cells.
pub(super) fn record_size(
    rows: Option<&str>,
    columns: Option<&str>,
    size: Option<&str>,
    cells: usize,
) -> Result<Option<Shape>> {
    let side = |text: &str| {
        let side = text.trim_end_matches(".0").parse::<usize>().ok().filter(|&side| side > 0);
        side.ok_or_else(|| {
            Error::input(format!("{} is not a number of rows or columns", faults::quote(text)))
        })
    };
    let (rows, columns) = match (rows.map(side).transpose()?, columns.map(side).transpose()?) {
        (Some(rows), Some(columns)) => (rows, columns),
        (Some(rows), None) => (rows, cells.div_ceil(rows)),
        (None, Some(columns)) => (cells.div_ceil(columns), columns),
        // One number may be the side, the cells or the tiles, and a square needs none of them.
        (None, None) => {
            return Ok(size.and_then(|size| {
                dimensions(size).or_else(|| dimensions(&size.replacen(' ', "x", 1)))
            }));
        }
    };
    Shape::new(rows, columns).map(Some)
}

//! What stands beside a one-line board when no header names it: an id, a size, a length, moves.

use std::ops::Range;

use super::cell::Cell;
use super::draft::{self, Draft};
use super::line::Line;
use super::record::{Named, Record};
use super::role::Role;
use super::statement;
use super::token::{Token, filled_cells};
use crate::{Result, Shape};

/// The record of the board that takes `span` of the line's tokens.
pub(super) fn record(line: &Line, span: Range<usize>, draft: Result<Draft>) -> Record {
    let (before, after) = (&line.tokens[..span.start], &line.tokens[span.end..]);
    let mut record = Record::new(line.number, draft);
    record.id = id(line, before);
    if after.is_empty() {
        return record;
    }
    let words: Vec<&str> = after
        .iter()
        .filter(|token| token.is_filled())
        .map(|token| token.text(&line.text))
        .collect();
    let named =
        |name: &str, value: String| Named { name: name.into(), role: Role::of(name), value };
    let is_name = |pair: &&[&str]| Role::of(pair[0]).is_some_and(|role| role != Role::Moves);
    let mut values: Vec<Named> =
        words.windows(2).filter(is_name).map(|pair| named(pair[0], pair[1].to_owned())).collect();
    let moves: Vec<&str> = words.iter().copied().filter(|word| spells_moves(word)).collect();
    match *words {
        _ if !moves.is_empty() => values.push(named("moves", moves.join(" "))),
        [length] => values.push(named("length", length.to_owned())),
        _ => {}
    }
    record.with(values)
}

fn id(line: &Line, before: &[Token]) -> Option<String> {
    let is_name = |token: &&Token| {
        let is_key = line.text[token.end as usize..].starts_with([':', '=']);
        (is_key || before.len() == 1) && Role::of(token.text(&line.text)).is_some()
    };
    let is_bullet = |token: &&Token| token.cell == Some(Cell::Blank);
    let mut parts =
        before.iter().filter(|token| token.is_filled() && !is_bullet(token) && !is_name(token));
    let first = parts.next()?;
    let is_all_numbers = before.iter().all(|token| token.cell.is_some());
    let last = parts.next_back().filter(|_| !is_all_numbers).unwrap_or(first);
    let id = &line.text[first.start as usize..last.end as usize];
    let is_call = line.text[last.end as usize..].starts_with(['(', '['])
        && last.cell.is_none()
        && !id.starts_with('=');
    (!is_call).then(|| id.trim_end_matches([':', '.']).to_owned()).filter(|id| !id.is_empty())
}

fn spells_moves(word: &str) -> bool {
    let is_letter = |sign: char| "UDLRudlr".contains(sign);
    word.starts_with(is_letter) && word.chars().all(|sign| is_letter(sign) || sign.is_ascii_digit())
        || ["up", "down", "left", "right"].iter().any(|name| name.eq_ignore_ascii_case(word))
}

/// Takes a size from the front of a board: `3x4`, `3 4`, or HOG2's `(4x3)`. The second value
/// says that it was HOG2's, which gives the width first.
pub(super) fn take_size(line: &mut Line) -> Option<(Shape, bool)> {
    if let Some(shape) = line.label().and_then(statement::dimensions) {
        return Some((shape, false));
    }
    let dimensions =
        |(at, token): (usize, &Token)| Some((at, statement::dimensions(token.text(&line.text))?));
    if let Some((at, shape)) = line.tokens.iter().enumerate().take(3).find_map(dimensions) {
        let token = line.tokens.remove(at);
        let width_first = line.text[..token.start as usize].ends_with('(')
            && line.text[token.end as usize..]
                .strip_prefix(')')
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        return Some((if width_first { shape.transposed() } else { shape }, width_first));
    }
    let [
        Token { cell: Some(Cell::Tile(rows @ 2..)), .. },
        Token { cell: Some(Cell::Tile(columns @ 2..)), .. },
        rest @ ..,
    ] = &line.tokens[..]
    else {
        return None;
    };
    let shape = Shape::new(*rows as usize, *columns as usize)
        .ok()
        .filter(|shape| shape.cells() == rest.len())?;
    // `3 3` before a square may be an id and a first tile, and the board needs no size.
    let is_size = draft::square(rest.len()).is_none() && draft::is_board(filled_cells(rest))
        || rows == columns && draft::is_board(filled_cells(rest));
    is_size.then(|| {
        line.tokens.drain(..2);
        (shape, false)
    })
}

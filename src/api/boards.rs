//! The endpoints that need no search: reading a board, shuffling, and reading moves.

use serde_json::{Map, json};

use super::Reply;
use super::limits;
use super::request::{Fields, Puzzle, Reading};
use crate::puzzle::NamedGoal;
use crate::puzzle::diagnosis;
use crate::puzzle::random::Random;
use crate::text::Notation;
use crate::{Error, Move, Result};

pub fn read(fields: &mut Fields) -> Result<Reply> {
    let Reading { puzzle, mut notes, has_more } = fields.reading()?;
    notes.extend(has_more.then(|| "this is the first of several boards in the text".to_owned()));
    let mut reply = puzzle.to_json();
    reply["notes"] = json!(notes);
    let nearer = diagnosis::nearer_goal(&puzzle.board, &puzzle.goal);
    reply["nearer_goal"] = json!(nearer.map(NamedGoal::name));
    Ok(Reply::Ready(reply))
}

pub fn shuffle(fields: &mut Fields) -> Result<Reply> {
    let goal = fields.goal()?;
    let seed = fields.take("seed")?.unwrap_or_else(crate::host::random::seed);
    let mut random = Random::new(seed);
    let board = match fields.take("moves")? {
        Some(length) => random.scramble(&goal, limits::check_moves(length)?).0,
        None => random.board(&goal),
    };
    Ok(Reply::Ready(Puzzle { board, goal }.to_json()))
}

pub fn moves(fields: &mut Fields) -> Result<Reply> {
    let Puzzle { board, goal } = fields.puzzle()?;
    let text = fields.text("moves")?.ok_or_else(|| Error::input("the request has no moves"))?;
    let notation: Notation = fields.spelled("notation")?.unwrap_or_default();
    limits::check_moves(sum_of_counts(&text))?;
    let moves = notation.read(&board, &text).map_err(|error| {
        match notation.opposite().filter(|other| other.read(&board, &text).is_ok()) {
            Some(other) => {
                Error::input(format!("{error}; the moves are legal as {}", other.describe()))
            }
            None => error,
        }
    })?;
    limits::check_moves(moves.len())?;
    let end = board.replay(&moves)?;
    let written = |each: Notation| (each.name().to_owned(), json!(each.write(&board, &moves)));
    Ok(Reply::Ready(json!({
        "moves": Move::spell(&moves),
        "reaches_goal": end == goal,
        "end": end.tiles(),
        "notations": Map::from_iter(Notation::ALL.map(written)),
    })))
}

/// The moves that a text's repeat counts stand for, so that `R99999999` is never unpacked.
fn sum_of_counts(text: &str) -> usize {
    if !text.contains(|c: char| c.is_alphabetic() || !c.is_ascii()) {
        // With no directions, the numbers are tiles.
        return 0;
    }
    let counts = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    counts.map(|digits| digits.parse().unwrap_or(usize::MAX)).fold(0, usize::saturating_add)
}

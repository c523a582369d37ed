//! The directions and numbers in a written solution, without the remarks around them.

use super::script::Span;
use crate::{Error, Move, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symbol {
    Step(Move, Span),
    /// It `touches` a direction, as in `R2`.
    Number {
        value: u32,
        touches: bool,
        span: Span,
    },
}

impl Symbol {
    pub fn number(&self) -> Option<u32> {
        if let Self::Number { value, .. } = *self { Some(value) } else { None }
    }

    pub fn step(&self) -> Option<Move> {
        if let Self::Step(step, _) = *self { Some(step) } else { None }
    }

    pub fn span(&self) -> Span {
        let (Self::Step(_, span) | Self::Number { span, .. }) = *self;
        span
    }
}

const SPELLINGS: [(Move, &str, char); 4] = [
    (Move::Up, "up", '↑'),
    (Move::Left, "left", '←'),
    (Move::Right, "right", '→'),
    (Move::Down, "down", '↓'),
];
/// Words that go with a move and add nothing to it.
const FILLERS: &str =
    "move moves moved step steps slide slides tile blank the to then and start goal done";
const SEPARATORS: &str = ",;:=.-|[](){}'\"\u{feff}";

/// "left".
pub(super) fn name(step: Move) -> &'static str {
    SPELLINGS.iter().find(|spelling| spelling.0 == step).map_or("", |spelling| spelling.1)
}

/// The symbols of `text`. Comments and labels are left out, and so are lines of prose or figures
/// that stand around the moves.
pub(super) fn read(text: &str) -> Result<Vec<Symbol>> {
    let (mut lines, mut skipped) = (Vec::new(), None);
    for line in text.lines() {
        let line = line.split("//").next().unwrap_or(line);
        let line = line.split('#').next().unwrap_or(line);
        let labelled =
            line.split_once([':', '=']).filter(|(label, _)| scan(text, label).1.is_some());
        let (symbols, stranger) = scan(text, labelled.map_or(line, |(_, value)| value));
        let has_steps = symbols.iter().any(|symbol| symbol.step().is_some());
        match stranger {
            Some(word) if has_steps || is_mistyped(word) => return Err(unreadable(text, word)),
            Some(word) => skipped = skipped.or(Some(word)),
            None => {
                let is_figure = labelled.is_some() && (symbols.len() < 2 || line.contains('.'));
                // What a line is most likely to be: moves, a list of tiles, or `Nodes: 512`.
                lines.push(((has_steps, has_steps || !is_figure), symbols));
            }
        }
    }
    lines.retain(|(_, symbols)| !symbols.is_empty());
    match (lines.iter().map(|(rank, _)| *rank).max(), skipped) {
        (None, Some(word)) => Err(unreadable(text, word)),
        (best, _) => {
            lines.retain(|(rank, _)| Some(*rank) == best);
            Ok(lines.into_iter().flat_map(|(_, symbols)| symbols).collect())
        }
    }
}

/// Whether `text` tells a numbered tile to slide, as in "slide 14 left".
pub(super) fn says_slide(text: &str) -> bool {
    let words = text.split(|sign: char| !sign.is_alphanumeric());
    let words = words.filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("tile"));
    let is_number = |word: &str| word.starts_with(|sign: char| sign.is_ascii_digit());
    let mut pairs = words.clone().zip(words.skip(1));
    pairs.any(|(word, next)| word.eq_ignore_ascii_case("slide") && is_number(next))
}

/// Whether a line holds moves as directions, and nothing else.
pub(super) fn has_directions(line: &str) -> bool {
    matches!(scan(line, line), (symbols, None) if symbols.iter().any(|symbol| symbol.step().is_some()))
}

/// The symbols of a line of `text`, and the first word or sign that is none.
fn scan<'a>(text: &str, line: &'a str) -> (Vec<Symbol>, Option<&'a str>) {
    let (mut symbols, mut stranger, mut rest) = (Vec::new(), None, line);
    while let Some(first) = rest.chars().next() {
        let run = |test: fn(char) -> bool| rest.find(|sign| !test(sign)).unwrap_or(rest.len());
        let length = match first {
            '0'..='9' => run(|sign| sign.is_ascii_digit()),
            _ if first.is_alphabetic() => run(char::is_alphabetic),
            _ if rest.starts_with("->") || rest.starts_with("=>") => 2,
            _ => first.len_utf8(),
        };
        let (word, after) = rest.split_at(length);
        if first.is_ascii_digit() {
            let before = &line[..line.len() - rest.len()];
            let touches =
                before.ends_with(char::is_alphabetic) || after.starts_with(char::is_alphabetic);
            let (value, span) = (word.parse().unwrap_or(u32::MAX), Span::of(text, word));
            symbols.push(Symbol::Number { value, touches, span });
        } else if !first.is_whitespace()
            && !SEPARATORS.contains(first)
            && !FILLERS.split(' ').any(|filler| filler.eq_ignore_ascii_case(word))
        {
            match directions(text, word) {
                (steps, "") => symbols.extend(steps),
                _ => stranger = stranger.or(Some(word)),
            }
        }
        rest = after;
    }
    (symbols, stranger)
}

/// The letters, words and arrows at the start of `word`, a part of `text`, and what is left.
fn directions<'a>(text: &str, mut word: &'a str) -> (Vec<Symbol>, &'a str) {
    let mut steps = Vec::new();
    while let Some(first) = word.chars().next()
        && let Some(&(step, name, _)) = SPELLINGS
            .iter()
            .find(|&&(step, _, arrow)| first == arrow || first.eq_ignore_ascii_case(&step.letter()))
    {
        let is_name = word.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
        let (spelt, rest) = word.split_at(if is_name { name.len() } else { first.len_utf8() });
        steps.push(Symbol::Step(step, Span::of(text, spelt)));
        word = rest;
    }
    (steps, word)
}

/// Whether a word is rather moves with a slip among them than prose.
fn is_mistyped(word: &str) -> bool {
    let share = |letters: [char; 4]| word.matches(letters).count() * 10 / word.len();
    share(['U', 'D', 'L', 'R']) > 5 || share(['u', 'd', 'l', 'r']) > 8
}

/// Names the first character of `word`, a part of `text`, that is no direction.
fn unreadable(text: &str, word: &str) -> Error {
    let rest = directions(text, word).1;
    let place = text[..rest.as_ptr().addr() - text.as_ptr().addr()].chars().count() + 1;
    let sign = rest.chars().next().unwrap_or_default();
    Error::input(format!("character {place} of the moves, {sign:?}, is not U, D, L, R or a number"))
}

//! The ways to write a sequence of moves.

use std::fmt::{self, Write};
use std::iter::repeat_n;
use std::str::FromStr;

use crate::{Board, Error, Move, Result};

/// The most moves that one text may spell, so that `R99999999999` is refused and not unpacked.
pub(crate) const MAX_MOVES: usize = 100_000_000;

/// How moves are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Notation {
    /// `RRDL`: where the blank goes.
    #[default]
    Blank,
    /// `LLUR`: where the tile slides.
    Tile,
    /// `14 15 11`: which tile slides.
    Numbers,
    /// `R2DL`: [`Notation::Blank`] with repeats counted.
    RunLength,
    /// `L2UR`: [`Notation::Tile`] with repeats counted.
    TileRunLength,
}

impl Notation {
    pub const ALL: [Self; 5] =
        [Self::Blank, Self::Tile, Self::Numbers, Self::RunLength, Self::TileRunLength];

    /// The spelling that `--notation` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Blank => "blank",
            Self::Tile => "tile",
            Self::Numbers => "numbers",
            Self::RunLength => "run-length",
            Self::TileRunLength => "tile-run-length",
        }
    }

    /// What the symbols mean, to print beside them.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Blank => "the direction in which the blank moves",
            Self::Tile => "the direction in which a tile slides",
            Self::Numbers => "the number of the tile that slides",
            Self::RunLength => "the direction in which the blank moves, with repeats counted",
            Self::TileRunLength => "the direction in which a tile slides, with repeats counted",
        }
    }

    /// The notation in which each letter means the reverse move.
    pub fn opposite(self) -> Option<Self> {
        match self {
            Self::Blank => Some(Self::Tile),
            Self::Tile => Some(Self::Blank),
            Self::Numbers => None,
            Self::RunLength => Some(Self::TileRunLength),
            Self::TileRunLength => Some(Self::RunLength),
        }
    }

    /// Turns the blank's direction into the one that this notation names, and back.
    pub fn orient(self, step: Move) -> Move {
        if matches!(self, Self::Tile | Self::TileRunLength) { step.reverse() } else { step }
    }

    /// Spells `moves`, which are legal from `board`.
    pub fn write(self, board: &Board, moves: &[Move]) -> String {
        let mut text = String::with_capacity(moves.len());
        match self {
            Self::Blank | Self::Tile => {
                text.extend(moves.iter().map(|&step| self.orient(step).letter()));
            }
            Self::Numbers => {
                let mut board = board.clone();
                for tile in moves.iter().map_while(|&step| board.slide(step)) {
                    let gap = if text.is_empty() { "" } else { " " };
                    write!(text, "{gap}{tile}").expect("a String takes any text");
                }
            }
            Self::RunLength | Self::TileRunLength => {
                for run in moves.chunk_by(Move::eq) {
                    text.push(self.orient(run[0]).letter());
                    if run.len() > 1 {
                        text.push_str(&run.len().to_string());
                    }
                }
            }
        }
        text
    }

    /// Reads moves to be made from `board`.
    ///
    /// Directions are letters in either case, words or arrows, with or without counts; whether
    /// they stay on the board is left to [`Board::replay`]. A text of numbers alone can only name
    /// tiles, so every notation reads it so.
    pub fn read(self, board: &Board, text: &str) -> Result<Vec<Move>> {
        match symbols(text)? {
            symbols if symbols.iter().all(|symbol| matches!(symbol, Symbol::Number(_))) => {
                slide_tiles(board, &symbols)
            }
            _ if self == Self::Numbers => Err(Error::input(
                "the moves are directions, not tile numbers; give --notation blank or tile",
            )),
            symbols => self.unpack(&symbols),
        }
    }

    /// Counts follow their directions (`R2D`), unless the text opens with one (`2RD`).
    fn unpack(self, symbols: &[Symbol]) -> Result<Vec<Move>> {
        let counts_lead = matches!(symbols.first(), Some(Symbol::Number(_)));
        let (mut moves, mut rest) = (Vec::new(), symbols);
        while !rest.is_empty() {
            let (step, count, used) = match *rest {
                [Symbol::Number(count), Symbol::Step(step), ..] if counts_lead => (step, count, 2),
                [Symbol::Step(step), Symbol::Number(count), ..] if !counts_lead => (step, count, 2),
                [Symbol::Step(step), ..] => (step, 1, 1),
                _ => (Move::Up, 0, 0),
            };
            let number = moves.len() + 1;
            if count == 0 {
                let cause = "a count is 1 or more, beside its direction, as in R2DL3";
                return Err(Error::input(format!("move {number}: {cause}")));
            }
            if count as usize > MAX_MOVES - moves.len() {
                return Err(Error::input(format!("there are more than {MAX_MOVES} moves")));
            }
            moves.extend(repeat_n(self.orient(step), count as usize));
            rest = &rest[used..];
        }
        Ok(moves)
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Notation {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = Self::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            Error::input(format!("{name:?} is not a notation; choose from {names}"))
        })
    }
}

/// The length in multi-tile moves: a run in one direction counts once.
pub(crate) fn multi_tile_length(moves: &[Move]) -> u64 {
    moves.chunk_by(Move::eq).count() as u64
}

#[derive(Clone, Copy)]
enum Symbol {
    Step(Move),
    Number(u32),
}

const SPELLINGS: [(Move, &str, char); 4] = [
    (Move::Up, "up", '↑'),
    (Move::Left, "left", '←'),
    (Move::Right, "right", '→'),
    (Move::Down, "down", '↓'),
];

fn symbols(text: &str) -> Result<Vec<Symbol>> {
    let (mut symbols, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let mut used = first.len_utf8();
        let spelled = SPELLINGS.iter().find(|&&(step, _, arrow)| {
            first == arrow || first.eq_ignore_ascii_case(&step.letter())
        });
        if let Some(&(step, word, _)) = spelled {
            if rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)) {
                used = word.len();
            }
            symbols.push(Symbol::Step(step));
        } else if first.is_ascii_digit() {
            used = rest.bytes().take_while(u8::is_ascii_digit).count();
            symbols.push(Symbol::Number(rest[..used].parse().unwrap_or(u32::MAX)));
        } else if rest.starts_with("->") {
            used = 2;
        } else if !first.is_whitespace() && !",;.-|[]()'\"\u{feff}".contains(first) {
            let place = text[..text.len() - rest.len()].chars().count() + 1;
            return Err(Error::input(format!(
                "character {place} of the moves, {first:?}, is not U, D, L, R or a number"
            )));
        }
        rest = &rest[used..];
    }
    Ok(symbols)
}

fn slide_tiles(board: &Board, tiles: &[Symbol]) -> Result<Vec<Move>> {
    let mut board = board.clone();
    let mut moves = Vec::with_capacity(tiles.len());
    for &symbol in tiles {
        let Symbol::Number(tile) = symbol else { continue };
        let mut beside = board.shape().neighbours(board.blank());
        let Some((step, _)) = beside.find(|&(_, cell)| board.tiles()[cell] == tile) else {
            let number = moves.len() + 1;
            return Err(Error::input(format!(
                "move {number}: tile {tile} is not beside the blank"
            )));
        };
        board.slide(step);
        moves.push(step);
    }
    Ok(moves)
}

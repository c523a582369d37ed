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

    /// Reads moves to be made from `board`. The error names the first that cannot be made.
    pub fn read(self, board: &Board, text: &str) -> Result<Vec<Move>> {
        let Replay { moves, illegal, .. } = self.replay(board, text)?;
        illegal.map_or(Ok(moves), Err)
    }

    /// Makes the moves in `text` for as long as they are legal. Only unreadable text is an error.
    ///
    /// Directions are letters in either case, words or arrows, with or without counts. A text of
    /// numbers alone can only name tiles, so every notation reads it so.
    pub fn replay(self, board: &Board, text: &str) -> Result<Replay> {
        let symbols = symbols(text)?;
        let tiles: Option<Vec<u32>> = symbols.iter().map(|symbol| symbol.number()).collect();
        match tiles {
            Some(tiles) => Ok(Replay::of(board, &tiles, |board, tile| {
                let mut beside = board.shape().neighbours(board.blank());
                let step = beside.find(|&(_, cell)| board.tiles()[cell] == tile);
                step.map(|(step, _)| step).ok_or_else(|| {
                    format!("(tile {tile}) names a tile that is not beside the blank")
                })
            })),
            None if self == Self::Numbers => Err(Error::input(
                "the moves are directions, not tile numbers; give --notation blank or tile",
            )),
            None => Ok(Replay::of(board, &self.unpack(&symbols)?, |board, step| {
                let fault = match self.orient(step) {
                    written if written == step => "takes the blank off the board",
                    _ => "has no tile to slide that way",
                };
                let next = board.shape().step(board.blank(), step);
                next.map(|_| step)
                    .ok_or_else(|| format!("({}) {fault}", self.orient(step).letter()))
            })),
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

/// How far written moves got.
pub(crate) struct Replay {
    /// The moves up to the first illegal one.
    pub moves: Vec<Move>,
    /// The board after those moves.
    pub end: Board,
    /// The number of moves that were written.
    pub length: usize,
    /// Names the first move that cannot be made.
    pub illegal: Option<Error>,
}

impl Replay {
    fn of<T: Copy>(
        board: &Board,
        written: &[T],
        legal: impl Fn(&Board, T) -> Result<Move, String>,
    ) -> Self {
        let (mut moves, mut end) = (Vec::with_capacity(written.len()), board.clone());
        let made = written.iter().try_for_each(|&symbol| {
            let step =
                legal(&end, symbol).map_err(|fault| format!("move {} {fault}", moves.len() + 1))?;
            end.slide(step);
            moves.push(step);
            Ok::<(), String>(())
        });
        Self { moves, end, length: written.len(), illegal: made.err().map(Error::input) }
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

impl Symbol {
    fn number(self) -> Option<u32> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }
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

//! Reads boards, one a line.

use std::io::{BufRead, BufReader, Lines, Read};

use super::{BadEntry, Entry, Fields};
use crate::{Board, Error, Result, Shape};

/// What the user has said about the text.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    pub size: Option<Shape>,
    pub likely_size: Option<Shape>,
    pub skip_columns: Option<usize>,
    pub live: bool,
    pub boards_before: u64,
}

/// Tiles whose shape may be open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Unshaped {
    tiles: Vec<u32>,
    shape: Option<Shape>,
}

impl Unshaped {
    pub fn read(text: &str) -> Result<Self> {
        let words = text.split([' ', ',', '/', '\n']).filter(|word| !word.is_empty());
        let tiles = words.map(|word| word.replace('_', "0").parse().map_err(Error::input));
        let tiles = tiles.collect::<Result<Vec<u32>>>()?;
        let rows = text.trim().split(['/', '\n']).count();
        let shape = (rows > 1).then(|| Shape::new(rows, tiles.len() / rows)).transpose()?;
        Ok(Self { tiles, shape })
    }

    pub fn shape(&self) -> Option<Shape> {
        let side = self.tiles.len().isqrt();
        self.shape.or(Shape::new(side, side).ok())
    }

    pub fn size(&self) -> String {
        format!("has {} cells", self.tiles.len())
    }

    pub fn fit(&self, shape: Shape) -> Option<Board> {
        Board::new(shape, self.tiles.clone()).ok()
    }
}

/// The one board in `text`.
pub(crate) fn read_board(text: &str, size: Option<Shape>) -> Result<Board> {
    let tiles = Unshaped::read(text)?;
    Board::new(size.or(tiles.shape()).ok_or_else(|| Error::input("give --size"))?, tiles.tiles)
}

/// The boards of a text.
pub(crate) struct Reader<R> {
    lines: Lines<BufReader<R>>,
    name: String,
    options: ReadOptions,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R, name: &str, options: &ReadOptions) -> Self {
        Self { lines: BufReader::new(source).lines(), name: name.into(), options: options.clone() }
    }

    pub fn take_notes(&mut self) -> Vec<String> {
        Vec::new()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, BadEntry>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut lines = self.lines.by_ref().map_while(Result::ok);
        let line = lines.find(|line| !line.is_empty() && !line.starts_with("id"))?;
        self.options.boards_before += 1;
        let id = self.options.boards_before.to_string();
        let columns: Vec<&str> = line.split('\t').collect();
        let known_length = columns.get(2).and_then(|length| length.parse().ok());
        Some(match read_board(columns.get(1).unwrap_or(&columns[0]), self.options.size) {
            Ok(board) => {
                Ok(Entry { id, board, goal: None, known_length, fields: Fields::default() })
            }
            Err(error) => Err(BadEntry { id, error: error.at(&self.name) }),
        })
    }
}

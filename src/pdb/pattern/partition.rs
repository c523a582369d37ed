//! Partitions as users name or list them.

use std::fmt;
use std::str::FromStr;

use super::{CellSet, NARROW_CELLS, SERVED_CELLS, members, most_tiles, presets};
use crate::{Board, Error, Result, Shape};

/// Partitions, each a list of patterns, each a list of tiles.
pub type TileLists = Vec<Vec<Vec<u32>>>;

/// Which tiles share a table.
///
/// It is parsed from a name (`7-8`, `6-6-3`, `5-5-5`; `6-6-6-6`, `small`, `large`), from other
/// pattern sizes (`4-4`), or from tile lists (`1,2,3,4/5,6,7,8`). Several, joined by `;`, form a
/// catalogue, whose estimate is the greatest of their sums. A tile that no list names counts its
/// Manhattan distance.
///
/// ```
/// let partition: loyd::Partition = "1,2,3,4/5,6,7,8".parse()?;
/// assert!("1,2,3/3,4".parse::<loyd::Partition>().is_err(), "tile 3 would count twice");
/// # Ok::<(), loyd::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Partition(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Part {
    Named(String),
    Listed(Vec<Vec<u32>>),
}

impl Partition {
    /// The usual choice for a shape. There is none past 64 cells or for a single row or column.
    pub fn default_for(shape: Shape) -> Option<Self> {
        Self::required_for(shape).ok()
    }

    /// Whether the shape has a default that is small enough for any method to use unless told not to.
    pub(crate) fn is_light(shape: Shape) -> bool {
        shape.cells() <= NARROW_CELLS && check_shape(shape).is_ok()
    }

    /// As [`Partition::default_for`], with the reason when there is none.
    pub(crate) fn required_for(shape: Shape) -> Result<Self> {
        check_shape(shape).map(|()| Self::named(&presets::default_name(shape)))
    }

    pub(super) fn named(name: &str) -> Self {
        Self(vec![Part::Named(name.to_owned())])
    }

    /// For lists that are disjoint by construction.
    pub(crate) fn listed(lists: TileLists) -> Self {
        Self(lists.into_iter().map(Part::Listed).collect())
    }

    /// The catalogue of `partitions`, each given as disjoint sets of cells of `goal`.
    pub(crate) fn of_cells(
        goal: &Board,
        partitions: impl IntoIterator<Item = impl IntoIterator<Item = CellSet>>,
    ) -> Self {
        let tiles = |cells| {
            let mut tiles = Vec::from_iter(members(cells).map(|cell| goal.tiles()[cell]));
            tiles.sort_unstable();
            tiles
        };
        let lists = partitions.into_iter().map(|sets| sets.into_iter().map(tiles).collect());
        Self::listed(lists.collect())
    }

    /// The tile lists, in the numbering of `goal`.
    pub(crate) fn resolve(&self, goal: &Board) -> Result<TileLists> {
        let shape = goal.shape();
        check_shape(shape)?;
        let mut lists = Vec::new();
        for part in &self.0 {
            match part {
                Part::Named(name) => lists.extend(presets::resolve(name, goal)?),
                Part::Listed(patterns) => lists.push(patterns.clone()),
            }
        }
        for pattern in lists.iter().flatten() {
            if let Some(tile) = pattern.iter().find(|&&tile| tile as usize >= shape.cells()) {
                return Err(Error::input(format!(
                    "partition {self}: a {shape} board has no tile {tile}"
                )));
            }
            let (size, most) = (pattern.len(), most_tiles(shape));
            if size > most {
                let cause = format!("on {shape} a pattern has at most {most} tiles, not {size}");
                return Err(Error::input(format!("partition {self}: {cause}")));
            }
        }
        Ok(lists)
    }
}

pub(super) fn check_shape(shape: Shape) -> Result<()> {
    if shape.is_line() || shape.cells() > SERVED_CELLS {
        let rule = format!("tables are for boards from 2x2 to {SERVED_CELLS} cells, not {shape}");
        return Err(Error::input(rule));
    }
    Ok(())
}

impl FromStr for Partition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts: Result<_> = text.split(';').map(|part| parse_part(part.trim())).collect();
        parts.map(Self).map_err(|error| error.at(format_args!("partition {text:?}")))
    }
}

fn parse_part(text: &str) -> Result<Part> {
    if presets::is_name(text) {
        return Ok(Part::Named(text.to_owned()));
    }
    let mut seen = std::collections::BTreeSet::new();
    let mut parse_tile = |word: &str| match word.parse::<u32>() {
        Ok(0) => Err(Error::input("the blank (0) cannot be in a pattern")),
        Ok(tile) if seen.insert(tile) => Ok(tile),
        Ok(tile) => {
            Err(Error::input(format!("tile {tile} is listed twice, so it would count twice")))
        }
        Err(_) => Err(Error::input(format!(
            "{word:?} is neither a tile nor a name; write a name such as 7-8, 6-6-6-6, small or \
             large, or lists such as 1,2,3,4/5,6,7,8"
        ))),
    };
    let parse_pattern = |list: &str| {
        let words = list.split([',', ' ']).filter(|word| !word.is_empty());
        let tiles = words.map(&mut parse_tile).collect::<Result<Vec<_>>>()?;
        if tiles.is_empty() { Err(Error::input("a pattern is empty")) } else { Ok(tiles) }
    };
    text.split('/').map(parse_pattern).collect::<Result<_>>().map(Part::Listed)
}

impl fmt::Display for Partition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list =
            |tiles: &Vec<u32>| tiles.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
        let part = |part: &Part| match part {
            Part::Named(name) => name.clone(),
            Part::Listed(patterns) => patterns.iter().map(list).collect::<Vec<_>>().join("/"),
        };
        f.pad(&self.0.iter().map(part).collect::<Vec<_>>().join(";"))
    }
}

//! Named partitions, fitted to any goal.

use super::partition::TileLists;
use super::{NARROW_CELLS, Partition};
use crate::puzzle::Symmetry;
use crate::{Board, Error, Result, Shape};

/// Each line of the preset file, as its shape, its name and its tile lists.
fn lines() -> impl Iterator<Item = (Shape, &'static str, &'static str)> {
    include_str!("../../../data/partitions.txt").lines().filter_map(|line| {
        let mut fields = line.split(' ');
        Some((fields.next()?.parse().ok()?, fields.next()?, fields.next()?))
    })
}

/// The partitions worth choosing among for a shape, from the weakest to the strongest.
pub fn presets_for(shape: Shape) -> Vec<Partition> {
    let of_shape = lines().filter(|line| line.0 == shape);
    let mut presets: Vec<_> = of_shape.map(|(_, name, _)| Partition::named(name)).collect();
    if presets.is_empty() && Partition::default_for(shape).is_some() {
        // A wide board's default is far from the strongest that a machine can hold.
        let more = usize::from(shape.cells() > NARROW_CELLS);
        let sizes = 4..=largest_default_pattern(shape) + more;
        presets.extend(sizes.map(|most| Partition::named(&even_sizes(shape, most))));
    }
    presets.dedup();
    presets
}

/// The shape of the preset that `partition` names, if it names one.
pub fn shape_named_by(partition: &Partition) -> Option<Shape> {
    lines().find(|&(_, name, _)| Partition::named(name) == *partition).map(|(shape, ..)| shape)
}

/// The size that keeps a shape's default tables near 200 MB or below, and past 25 cells within 1 GB.
fn largest_default_pattern(shape: Shape) -> usize {
    match shape.cells() {
        ..=10 => 9,
        11..=16 => 8,
        17..=20 => 7,
        21..=30 => 6,
        36 if shape.rows() == 6 => 6,
        31..=40 => 5,
        41..=50 if shape.rows().min(shape.columns()) > 2 => 5,
        _ => 4,
    }
}

pub fn default_name(shape: Shape) -> String {
    even_sizes(shape, largest_default_pattern(shape))
}

/// The name for the fewest patterns of at most `most` tiles, as even as can be.
fn even_sizes(shape: Shape, most: usize) -> String {
    let tiles = shape.cells() - 1;
    let patterns = tiles.div_ceil(most);
    if patterns == 1 {
        return WHOLE.to_owned();
    }
    let sizes = (0..patterns).map(|number| ((tiles + number) / patterns).to_string());
    sizes.collect::<Vec<_>>().join("-")
}

/// The name of the one pattern that holds every tile.
const WHOLE: &str = "whole";

fn sizes(name: &str) -> Option<Vec<usize>> {
    let size = |word: &str| word.parse::<u8>().ok().filter(|&size| size > 0).map(usize::from);
    name.contains('-').then(|| name.split('-').map(size).collect())?
}

pub fn is_name(text: &str) -> bool {
    let is_preset = || lines().any(|(_, name, _)| name == text);
    !text.contains(',') && (text == WHOLE || sizes(text).is_some() || is_preset())
}

/// The tile lists that `name` stands for on `goal`.
pub fn resolve(name: &str, goal: &Board) -> Result<TileLists> {
    let shape = goal.shape();
    let blank_first = Board::blank_first(shape);
    let mut lists = Vec::new();
    for (_, _, listed) in lines().filter(|line| (line.0, line.1) == (shape, name)) {
        lists.extend(listed.parse::<Partition>()?.resolve(&blank_first)?);
    }
    if lists.is_empty() {
        let tiles = shape.cells() - 1;
        let sizes = if name == WHOLE { Some(vec![tiles]) } else { sizes(name) };
        let sizes =
            sizes.filter(|sizes| sizes.iter().sum::<usize>() == tiles).ok_or_else(|| {
                let usual = default_name(shape);
                Error::input(format!(
                    "partition {name} is not for a {shape} board, whose usual one is {usual}"
                ))
            })?;
        lists.push(strips(shape, &sizes));
    }
    // On the blank-first goal a tile's number is its cell.
    let carried = carry(shape, goal.blank());
    lists.iter_mut().flatten().for_each(|pattern| {
        pattern.iter_mut().for_each(|tile| *tile = goal.tiles()[carried[*tile as usize]]);
        pattern.sort_unstable();
    });
    Ok(lists)
}

/// Where each cell of a partition goes when the blank's home moves from cell 0 to `home`.
///
/// The board is turned to bring the old home nearest to the new, so that homes which are images of
/// each other share all their tables. The blank then slides the rest of the way.
fn carry(shape: Shape, home: usize) -> Vec<usize> {
    let gap = |turn: &Symmetry| shape.distance(turn.cell(shape, 0), home);
    let turn = Symmetry::of(shape).min_by_key(gap).expect("the identity is a symmetry");
    let mut cells = Vec::from_iter((0..shape.cells()).map(|cell| turn.cell(shape, cell)));
    let nearer = |cell, than| shape.distance(cell, home) < shape.distance(than, home);
    let step_from = |blank| shape.neighbours(blank).find(|&(_, next)| nearer(next, blank));
    while let Some((_, next)) = step_from(cells[0]) {
        let displaced = cells.iter().position(|&cell| cell == next);
        cells.swap(0, displaced.expect("every cell is the image of one"));
    }
    cells
}

/// Cuts the blank-first board across its longer side, which keeps each pattern compact. A wide
/// board is cut in bands of two or three lines, since a strip across it would be thin.
fn strips(shape: Shape, sizes: &[usize]) -> Vec<Vec<u32>> {
    let mut cells: Vec<u32> = (1..shape.cells() as u32).collect();
    let across = shape.rows().min(shape.columns());
    let bands = if shape.cells() > NARROW_CELLS { across / 2 } else { 1 };
    cells.sort_by_key(|&cell| {
        let (row, column) = shape.locate(cell as usize);
        let (along, line) =
            if shape.columns() > shape.rows() { (column, row) } else { (row, column) };
        let band = (line / 2).min(bands - 1);
        // Each band begins where the one before it ends.
        (band, if band % 2 == 0 { along as isize } else { -(along as isize) })
    });
    let mut cells = cells.into_iter();
    sizes.iter().map(|&size| cells.by_ref().take(size).collect()).collect()
}

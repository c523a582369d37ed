//! A user's numbers, checked entry by entry against the exact table.

use std::fmt;

use super::id::Own;
use super::{NO_ENTRY, Name, Origin, Pattern, Values, ValuesId};
use crate::host::resources;
use crate::pdb::build::Watcher;
use crate::pdb::pattern::{Grid, members, set_of};
use crate::pdb::table::{Encoding, Image, MAX_DISTANCE};
use crate::{Board, Cancel, Error, Result};

/// A model in single precision may give 3.0000002 for 3.
const TOLERANCE: f64 = 1e-4;

/// An entry of your table that exceeds the exact one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overestimate {
    /// Its row in the array.
    pub row: u64,
    /// Its column, which is the blank's cell. A classic array has none.
    pub blank: Option<usize>,
    /// Your value.
    pub value: u8,
    /// The exact table's.
    pub exact: u8,
    /// A board that has this entry.
    pub board: Board,
}

impl fmt::Display for Overestimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { row, blank, value, exact, board } = self;
        let place = entry_name(*row, *blank);
        write!(f, "{place} has {value} where the exact table has {exact}, as on the board {board}")
    }
}

fn entry_name(row: u64, blank: Option<usize>) -> String {
    blank.map_or(format!("row {row}"), |blank| format!("row {row}, column {blank}"))
}

/// The table whose entries are `number` of their places in the array, rounded up. Rounding up takes
/// no number past an exact value that it was within. It works on the current pool.
pub(super) fn checked(
    pattern: Pattern,
    (name, encoding, stated_bytes): (Name, Encoding, Option<u64>),
    number: &(dyn Fn(usize) -> f64 + Sync),
    cancel: &Cancel,
) -> Result<Values> {
    let mut own =
        Own { name, encoding, stated_bytes, above: 0, below: 0, worst: 0, worst_exact: 0 };
    let unchecked = ValuesId { pattern, origin: Origin::Own(own) };
    let array = pattern.array(encoding)?;
    let exact = array.search(&Watcher { cancel, progress: &|_| () })?;
    resources::require_memory("a table of your own", unchecked.payload_bytes(), None)?;
    let mut image = Image::zeroed(unchecked)?;
    let (payload, grid) = (image.payload(), Grid::new(pattern.shape));
    let (mut row, mut most_above, mut counts) = (0, 0, [0; 256]);
    exact.each(&mut |cells, exact| {
        cancel.check()?;
        let (first, has_columns) = (row * exact.len(), exact.len() > 1);
        let values = &mut payload[first..][..exact.len()];
        for (column, (value, &exact)) in values.iter_mut().zip(exact).enumerate() {
            if exact == NO_ENTRY {
                *value = NO_ENTRY;
                continue;
            }
            let place = || entry_name(row as u64, has_columns.then_some(column));
            *value = whole(number(first + column)).map_err(|error| error.at(place()))?;
            own.above += u64::from(*value > exact);
            own.below += u64::from(*value < exact);
            if value.saturating_sub(exact) > most_above {
                most_above = *value - exact;
                (own.worst, own.worst_exact) = ((first + column) as u64, exact);
            }
        }
        // As in the exact table's histogram, each region of the blank counts once.
        if has_columns {
            for region in grid.regions(set_of(cells.iter().copied())) {
                let least = members(region).fold(NO_ENTRY, |least, cell| least.min(values[cell]));
                counts[usize::from(least)] += 1;
            }
        } else {
            counts[usize::from(values[0])] += 1;
        }
        row += 1;
        Ok::<(), Error>(())
    })?;
    let id = ValuesId { pattern, origin: Origin::Own(own) };
    Values::new(image.with_id(id).seal(histogram(&counts))?)
}

#[inline]
fn whole(number: f64) -> Result<u8> {
    let lowered = number - TOLERANCE;
    if !(lowered > -1.0 && lowered <= MAX_DISTANCE as f64) {
        let cure = "clip the values to that range";
        return Err(Error::input(format!("{number} is not from 0 to {MAX_DISTANCE}; {cure}")));
    }
    let floor = lowered as u8;
    Ok(floor + u8::from(f64::from(floor) < lowered))
}

/// The counts of the values from 0 to the greatest that occurs.
pub(super) fn histogram(counts: &[u64; 256]) -> Vec<u64> {
    let greatest = counts[..=MAX_DISTANCE].iter().rposition(|&count| count > 0);
    counts[..=greatest.unwrap_or(0)].to_vec()
}

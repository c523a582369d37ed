//! Reading one pattern of a board from the table that its copies share.

use std::sync::Arc;

use super::{Encoding, Table};
use crate::Result;
use crate::pattern::{Place, Placement, Stepper};
use crate::sys::cpu::prefetch;

/// One pattern on a board, with its table.
pub struct Probe {
    pub placement: Placement,
    pub table: Arc<Table>,
}

impl Probe {
    pub fn reader(&self) -> Reader<'_> {
        Reader {
            index: self.table.index().stepper(),
            payload: self.table.payload(),
            map: self.placement.map,
        }
    }

    /// The pattern's place and distance, given where the tile of each goal cell stands.
    pub fn start(&self, cell_by_home: &[u8], blank: usize) -> Result<Place> {
        let Placement { map, homes, .. } = &self.placement;
        let cells: Vec<u8> =
            homes.iter().map(|&home| map[usize::from(cell_by_home[home])]).collect();
        let place = self.table.index().place(&cells);
        let value = match self.table.header().id.encoding {
            Encoding::ZeroAware => self.walk_home(place, map[blank].into())?,
            Encoding::Classic => self.classic_value(place)?,
        };
        Ok(Place { value, ..place })
    }

    /// The place and distance after one of the pattern's tiles slides between two cells.
    pub fn slide(&self, place: Place, from: usize, to: usize) -> Result<Place> {
        let (index, map) = (self.table.index().stepper(), &self.placement.map);
        let place = index.slide(place, map[from].into(), map[to].into());
        let value = match self.table.header().id.encoding {
            Encoding::ZeroAware => {
                let stored = self.stored_bit(&index, place, map[from].into())?;
                (place.value + 2 * rises(place.value, stored)).wrapping_sub(1)
            }
            Encoding::Classic => self.classic_value(place)?,
        };
        Ok(Place { value, ..place })
    }

    fn byte(&self, offset: usize) -> Result<u8> {
        self.table.check(offset).map(|()| self.table.payload()[offset])
    }

    fn stored_bit(&self, index: &Stepper, place: Place, blank: usize) -> Result<u8> {
        let offset = index.packed_offset(index.blocks.block(place.set, blank), place);
        Ok(self.byte(offset)? >> (place.bit % 8) & 1)
    }

    fn classic_value(&self, place: Place) -> Result<u8> {
        let index = self.table.index().stepper();
        let stored = self.byte(index.byte_offset(index.blocks.rank(place.set), place))?;
        stored.checked_sub(1).ok_or_else(|| self.table.wrong("it lacks a solvable entry"))
    }

    /// Counts the downhill slides from an entry to the goal.
    fn walk_home(&self, mut place: Place, mut blank: usize) -> Result<u8> {
        let (key, grid) = (self.placement.key, self.table.index().grid);
        let index = self.table.index().stepper();
        let goal = Place { set: key.cells, ..Place::default() };
        let parity = (grid.colour(place.set) ^ grid.colour(goal.set)) as u8;
        let start_mod_4 = self.stored_bit(&index, place, blank)? << 1 | parity;

        'walk: for steps in 0..=self.table.header().greatest() as u8 {
            let region = grid.region(place.set, blank);
            if place == goal && region == key.region {
                return Ok(steps);
            }
            let below = start_mod_4.wrapping_sub(steps + 1) >> 1 & 1;
            for (from, to) in grid.slides(place.set, region) {
                let next = index.slide(place, from as u32, to as u32);
                if self.stored_bit(&index, next, from)? == below {
                    (place, blank) = (next, from);
                    continue 'walk;
                }
            }
            break;
        }
        Err(self.table.wrong("its distances do not lead to the goal"))
    }
}

/// 1 if the neighbour that stores `bit` (in bit 0) is further from the goal than `value`, else 0.
#[inline(always)]
pub fn rises(value: u8, bit: u8) -> u8 {
    !(bit ^ value.wrapping_add(1) >> 1) & 1
}

/// A flat borrow of a zero-aware [`Probe`], for a search that takes a slide in stages. It checks
/// no checksums: the search must.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub index: Stepper<'a>,
    pub payload: &'a [u8],
    /// The table's cell for each cell of the board.
    pub map: [u8; 32],
}

impl Reader<'_> {
    /// The offset of an entry's byte, which it starts to load. `rank` is that of the place's set.
    #[inline(always)]
    pub fn fetch(&self, rank: usize, blank: u8, place: Place) -> usize {
        let block = self.index.blocks.entries()[rank].block(blank.into());
        let offset = self.index.packed_offset(block, place);
        prefetch(self.payload, offset);
        offset
    }
}

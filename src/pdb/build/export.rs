//! A pattern's distances as a NumPy array, in an order that needs no knowledge of the index.
//!
//! Rows are the cells of the pattern's tiles, in lexicographic order. A zero-aware array has a
//! column for each cell of the blank.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use super::graph::Graph;
use super::storage::Distances;
use super::{Watcher, bfs};
use crate::host::map::{self, MmapMut};
use crate::host::{npy, resources};
use crate::pdb::pattern::{Index, MAX_TILES, Placement, set_of};
use crate::pdb::table::Encoding;
use crate::{Cancel, Result};

/// The distances of one pattern.
pub struct Array {
    placement: Placement,
    index: Arc<Index>,
    /// The table's tile for each of the array's tiles.
    roles: Vec<usize>,
    storage: Distances,
    bytes: usize,
    pub dimensions: Vec<u64>,
}

impl Array {
    /// The array of the pattern whose tiles belong on `homes`, in that order, if memory allows it.
    pub fn plan(placement: Placement, homes: &[usize], encoding: Encoding) -> Result<Self> {
        let key = placement.key;
        let least = 144 * Index::least_words(key.shape, key.tiles());
        resources::require_memory("the export", least, None)?;
        let index = Index::shared(key.shape, key.tiles());
        let cells = key.shape.cells() as u64;
        let mut dimensions = vec![(0..key.tiles() as u64).map(|placed| cells - placed).product()];
        let (storage, rows) = match encoding {
            Encoding::ZeroAware => (Distances::ByBlock, index.blocks.count()),
            Encoding::Classic => (Distances::BySet, index.blocks.sets()),
        };
        dimensions.extend((storage == Distances::ByBlock).then_some(cells));
        let bytes = rows * index.orders.words() * 128;
        resources::require_memory("the export", bytes as u64 + bfs::memory_for(&index), None)?;
        let role = |home: &usize| placement.homes.iter().position(|other| other == home);
        let roles = homes.iter().filter_map(role).collect();
        Ok(Self { placement, index, roles, storage, bytes, dimensions })
    }

    /// Finds the distances by a fresh search, which is far quicker than walking each entry of a
    /// one-bit table down to the goal.
    pub fn search(&self, watcher: &Watcher) -> Result<Rows<'_>> {
        let key = self.placement.key;
        let mut distances = map::zeroed(self.bytes)?;
        bfs::run(&Graph::new(self.index.clone()), key, self.storage, &mut distances, watcher)?;
        Ok(Rows { array: self, distances })
    }
}

/// Hears of one row: the cell of each of the array's tiles, and the distances.
type Visit<'a, E> = dyn FnMut(&[u8], &[u8]) -> Result<(), E> + 'a;

/// An array with its distances.
pub struct Rows<'a> {
    array: &'a Array,
    distances: MmapMut,
}

impl Rows<'_> {
    /// Writes the .npy file.
    pub fn write(&self, output: &mut dyn Write, cancel: &Cancel) -> io::Result<()> {
        let mut output = BufWriter::with_capacity(1 << 20, output);
        output.write_all(&npy::header("|u1", &self.array.dimensions))?;
        self.each(&mut |_, row| match cancel.is_cancelled() {
            true => Err(io::ErrorKind::Interrupted.into()),
            false => output.write_all(row),
        })?;
        output.flush()
    }

    /// Visits every row, in order.
    pub fn each<E>(&self, visit: &mut Visit<E>) -> Result<(), E> {
        self.each_from(&mut Vec::new(), &mut Vec::new(), visit)
    }

    /// Visits every row in which the first tiles stand on `cells`.
    fn each_from<E>(
        &self,
        cells: &mut Vec<u8>,
        buffer: &mut Vec<u8>,
        visit: &mut Visit<E>,
    ) -> Result<(), E> {
        let (placed, count) = (cells.len(), self.array.placement.key.shape.cells());
        let taken = set_of(cells.iter().copied());
        let free = (0..count as u8).filter(|cell| taken >> cell & 1 == 0);
        let is_last = placed + 1 == self.array.roles.len();
        if is_last {
            self.read_rows(cells, free.clone(), buffer);
        }
        let width = buffer.len() / (count - placed);
        cells.push(0);
        for (at, cell) in free.enumerate() {
            cells[placed] = cell;
            match is_last {
                true => visit(cells, &buffer[at * width..][..width])?,
                false => self.each_from(cells, buffer, visit)?,
            }
        }
        cells.pop();
        Ok(())
    }

    /// The rows with the last tile on each of `free`. Read together, their cache misses overlap.
    fn read_rows(&self, others: &[u8], free: impl Iterator<Item = u8>, rows: &mut Vec<u8>) {
        let Array { placement, index, roles, storage, .. } = self.array;
        let (map, stepper) = (&placement.map[..placement.key.shape.cells()], index.stepper());
        let mut free = free.map(|cell| map[usize::from(cell)]).peekable();
        let (first, mut cells) = (free.peek().copied().unwrap_or_default(), [0; MAX_TILES]);
        for (at, &role) in roles.iter().enumerate() {
            cells[role] = others.get(at).map_or(first, |&cell| map[usize::from(cell)]);
        }
        let start = index.place(&cells[..roles.len()]);
        rows.clear();
        for cell in free {
            let place = stepper.slide(start, first.into(), cell.into());
            // An entry that was never reached holds 0, and so comes out as 255.
            let distance = |row| self.distances[stepper.byte_offset(row, place)].wrapping_sub(1);
            let with_blank = |&blank: &u8| match place.set >> blank & 1 {
                0 => distance(stepper.blocks.block(place.set, blank.into())),
                _ => u8::MAX,
            };
            match storage {
                Distances::BySet => rows.push(distance(stepper.blocks.rank(place.set))),
                Distances::ByBlock => rows.extend(map.iter().map(with_blank)),
            }
        }
    }
}

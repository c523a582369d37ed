//! Putting open tables to new uses: other partitions, and other goals.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Store;
use crate::host::resources;
use crate::pdb::build;
use crate::pdb::pattern::{CellSet, Index, Key, Placement, covers};
use crate::pdb::table::{Encoding, PatternLookup, Table, TableId, TableKind, TableLayout};
use crate::{Board, Cancel, Error, ErrorKind, Partition, Result, Tables};

/// A larger table is never built unasked: it would take many seconds, and fill the folder.
const LARGEST_EXTRA: u64 = 128 << 20;
/// Extra tables may take as much as the catalogue's own, or this much if that is more.
const LEAST_ROOM: u64 = 128 << 20;

const UNMIRRORED: TableKind = TableKind { encoding: Encoding::ZeroAware, mirror: false };

/// A catalogue's tables, and the extra ones that one board's search has added to them.
pub struct TableSet<'a> {
    base: &'a Tables,
    /// Where extra tables are found or built. Without it there are none.
    store: Option<Store>,
    open: BTreeMap<TableId, Arc<Table>>,
}

impl<'a> TableSet<'a> {
    pub fn new(base: &'a Tables, store: Option<Store>) -> Self {
        let open = base.tables().iter().map(|table| (table.header().id, Arc::clone(table)));
        Self { base, store, open: open.collect() }
    }

    /// The most tiles in a pattern that gets an extra table.
    pub fn most_extra_tiles(&self) -> usize {
        let keys = self.base.tables().iter().map(|table| table.header().id.key);
        let largest = keys.map(Key::tiles).max().unwrap_or(0);
        (1..=largest).take_while(|&tiles| self.least_bytes(tiles) <= LARGEST_EXTRA).count()
    }

    /// No table of so many tiles is smaller than this.
    pub fn least_bytes(&self, tiles: usize) -> u64 {
        size_of::<u128>() as u64 * Index::least_words(self.base.goal().shape(), tiles)
    }

    /// The tables that the set lacks for the patterns of each goal, in their order.
    pub fn lacking<const N: usize>(
        &self,
        wanted: [(&Board, impl IntoIterator<Item = CellSet>); N],
    ) -> Vec<TableId> {
        let ids = wanted.into_iter().flat_map(|(goal, patterns)| {
            patterns.into_iter().map(|cells| TableId::zero_aware(goal.shape(), cells, goal.blank()))
        });
        let mut seen = BTreeSet::from_iter(self.open.keys().copied());
        ids.filter(|&id| seen.insert(id)).collect()
    }

    /// The bytes of extra tables that may yet be added.
    pub fn room(&self) -> u64 {
        let Some(store) = &self.store else { return 0 };
        let own = self.base.bytes();
        let held = self.open.keys().map(|id| id.file_bytes()).sum();
        store.memory.unwrap_or(u64::MAX).min(own + own.max(LEAST_ROOM)).saturating_sub(held)
    }

    /// Adds those of `wanted` that fit in `bytes`, from the first on. Says whether any were added.
    ///
    /// Which tables these are does not depend on what the folder holds, so searches repeat.
    pub fn extend(&mut self, wanted: &[TableId], bytes: u64) -> Result<bool> {
        let Some(store) = &self.store else { return Ok(false) };
        let (mut room, mut ids) = (bytes.min(self.room()), Vec::new());
        for &id in wanted {
            if id.file_bytes() <= room.min(LARGEST_EXTRA) {
                room -= id.file_bytes();
                ids.push(id);
            }
        }
        let total = ids.iter().map(|id| id.file_bytes()).sum();
        let built = resources::require_memory("holding extra tables", total, None)
            .and_then(|()| store.build_missing(&ids));
        match built {
            // A folder that is full or cannot be written costs only speed.
            Err(error) if matches!(error.kind(), ErrorKind::File | ErrorKind::Resources) => {
                return Ok(false);
            }
            built => built?,
        };
        for &id in &ids {
            self.open.insert(id, Arc::new(store.open_table(id)?));
        }
        Ok(!ids.is_empty())
    }

    /// Every pattern of several tiles that the tables serve for `goal`.
    pub fn lookups_for(&self, goal: &Board) -> Vec<PatternLookup> {
        let keys = self.open.keys().map(|id| id.key).filter(|key| key.tiles() > 1).collect();
        let lookup = |cells| {
            let placement = Placement::new(goal.shape(), cells, goal.blank());
            let id = TableId { key: placement.key, encoding: Encoding::ZeroAware };
            PatternLookup { placement, table: Arc::clone(&self.open[&id]) }
        };
        covers::served(goal, &keys).into_iter().map(lookup).collect()
    }

    /// Exactly the views of `partition`, with no mirror images. The store supplies what is lacking.
    pub fn tables(&mut self, goal: &Board, partition: &Partition) -> Result<Tables> {
        let layout = TableLayout::new(goal, partition, UNMIRRORED)?;
        let mut lacking = layout.stored();
        lacking.retain(|id| !self.open.contains_key(id));
        if let Some(store) = &self.store {
            store.build_missing(&lacking)?;
            for id in lacking {
                self.open.insert(id, Arc::new(store.open_table(id)?));
            }
        }
        let none = |id: TableId| Error::input(format!("this search needs {}", id.file_name()));
        layout.open(None, |id| {
            if id.key.tiles() == 1 && !self.open.contains_key(&id) {
                self.open.insert(id, Arc::new(build::unkept(id, 1, &Cancel::new())?));
            }
            self.open.get(&id).cloned().ok_or_else(|| none(id))
        })
    }
}

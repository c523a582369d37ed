//! Reading many table entries at once, so that their cache misses overlap.

use super::MAX_CHILDREN;
use super::lanes::{LANES, Lanes, Shelf};
use super::word_list::WordList;
use crate::Result;
use crate::host::cpu::prefetch;
use crate::pdb::pattern::Stepper;
use crate::pdb::table::Table;
use crate::search::tuned::view_set::MAX_LOOKUPS;
use crate::search::tuned::{Start, TunedSearch};

#[derive(Clone, Copy)]
struct Payload<'a> {
    bytes: &'a [u8],
    block_bytes: usize,
    /// What the words of smaller patterns add to an offset.
    skipped_bytes: usize,
}

/// The tables of one search's patterns.
pub struct EntryReader<'a> {
    tables: Vec<&'a Table>,
    steppers: Vec<Stepper<'a>>,
    payloads: [Payload<'a>; MAX_LOOKUPS],
    /// The first eight payloads again, laid out for lanes.
    shelf: Shelf<'a>,
    block_bytes: [u32; LANES],
    skipped_bytes: [u32; LANES],
    /// Whether every table is known to be sound.
    is_checked: bool,
    /// The entries of one round of lookups, and their patterns.
    found: [[&'a u8; LANES]; MAX_CHILDREN / LANES],
    lookups: WordList,
    /// The blocks and then the offsets of one vector.
    parts: WordList<{ 3 * LANES }>,
}

impl<'a> EntryReader<'a> {
    pub fn new(engine: &'a TunedSearch, start: &Start) -> Self {
        let table = |&lookup: &usize| &*engine.tables.lookups()[lookup].table;
        let tables = Vec::from_iter(start.view_set.lookups.iter().map(table));
        let mut payloads = [Payload { bytes: &[0], block_bytes: 0, skipped_bytes: 0 }; MAX_LOOKUPS];
        let flat = engine.wiring.index.as_ref();
        let first_word = |tiles| flat.map_or(0, |flat| flat.first_word(tiles));
        let unflattened = tables.iter().filter(|_| flat.is_none());
        let steppers = unflattened.map(|table| table.index().stepper()).collect();
        for (payload, table) in payloads.iter_mut().zip(&tables) {
            *payload = Payload {
                bytes: table.payload(),
                block_bytes: 16 * table.index().orders.words(),
                skipped_bytes: 16 * first_word(table.index().tiles) as usize,
            };
        }
        let is_checked = tables.iter().all(|table| table.is_checked());
        let few: [_; LANES] = std::array::from_fn(|lookup| payloads[lookup]);
        Self {
            shelf: Shelf::new(few.map(|it| it.bytes)),
            block_bytes: few.map(|it| it.block_bytes as u32),
            skipped_bytes: few.map(|it| it.skipped_bytes as u32),
            tables,
            steppers,
            payloads,
            is_checked,
            found: [[&0; LANES]; _],
            lookups: WordList::EMPTY,
            parts: WordList::EMPTY,
        }
    }

    /// On a wide board, the index of each pattern.
    pub fn steppers(&self) -> &[Stepper<'a>] {
        &self.steppers
    }

    /// Starts to load the entries of the vector at `at` in a list of `count`. An entry is a
    /// pattern's position, a block, and an order as the index numbers it.
    #[inline(always)]
    pub fn fetch<L: Lanes>(&mut self, proof: L::Proof, at: usize, count: usize, entry: [L; 3]) {
        // Whole vectors make for fewer mispredicted branches, so idle lanes repeat the first entry.
        let numbers = L::numbers(proof);
        let lanes = (numbers - (count - at) as u32).pick(numbers, L::new(proof, [0; LANES]));
        let [lookups, blocks, orders] = entry;
        self.lookups.set(at, lanes.select(lookups & (MAX_LOOKUPS as u32 - 1)));
        self.parts.set(0, lanes.select(blocks));
        self.parts.set(LANES, lanes.select(orders >> 3));
        let (lookups, parts) = (self.lookups.words::<LANES>(at), &self.parts.0);
        for (lane, found) in self.found[at % MAX_CHILDREN / LANES].iter_mut().enumerate() {
            let payload = &self.payloads[L::stored(&lookups[lane]) % MAX_LOOKUPS];
            let offset =
                L::stored(&parts[lane]) * payload.block_bytes + L::stored(&parts[LANES + lane]);
            *found = &payload.bytes[offset - payload.skipped_bytes];
            prefetch(*found);
        }
    }

    /// As [`EntryReader::fetch`] but faster, for up to eight patterns with tables below 4 GiB.
    #[inline(always)]
    pub fn fetch_from_few<L: Lanes>(
        &mut self,
        proof: L::Proof,
        at: usize,
        count: usize,
        [lookups, blocks, orders]: [L; 3],
    ) {
        let offsets = blocks * lookups.select(L::new(proof, self.block_bytes)) + (orders >> 3)
            - lookups.select(L::new(proof, self.skipped_bytes));
        // Idle lanes read a table's first byte, which stays in the cache.
        let is_live = L::numbers(proof) - (count - at) as u32;
        let found = &mut self.found[at % MAX_CHILDREN / LANES];
        is_live.pick(offsets, L::new(proof, [0; LANES])).fetch_bytes(lookups, &self.shelf, found);
        self.lookups.set(at, lookups);
    }

    /// The bytes that hold the entries fetched at `at`. Nothing may rest on them before they have
    /// passed [`EntryReader::check`].
    #[inline(always)]
    pub fn read<L: Lanes>(&self, proof: L::Proof, at: usize) -> L {
        L::of_bytes(proof, &self.found[at % MAX_CHILDREN / LANES])
    }

    /// Verifies the checksums of the chunks that hold the first `count` entries.
    #[inline(always)]
    pub fn check(&mut self, count: usize) -> Result<()> {
        if self.is_checked { Ok(()) } else { self.check_chunks(count) }
    }

    #[inline(never)]
    fn check_chunks(&mut self, count: usize) -> Result<()> {
        let lookups = &self.lookups.0[..count];
        let table = |&lookup: &u32| self.tables[lookup as usize % MAX_LOOKUPS];
        for (table, &byte) in lookups.iter().map(table).zip(self.found.as_flattened()) {
            table.check(std::ptr::from_ref(byte).addr() - table.payload().as_ptr().addr())?;
        }
        // Each round counts all its lookups towards one table. Over many rounds, every table is
        // then credited with about the number that it really had.
        lookups.first().map_or(Ok(()), |lookup| table(lookup).sweep(lookups.len()))?;
        self.is_checked = self.tables.iter().all(|table| table.is_checked());
        Ok(())
    }
}

//! Reading many table entries at once, so that their cache misses overlap.

use super::MAX_CHILDREN;
use super::lanes::{LANES, Lanes};
use super::word_list::WordList;
use crate::Result;
use crate::host::cpu::prefetch;
use crate::pdb::table::Table;
use crate::search::tuned::view_set::MAX_PROBES;
use crate::search::tuned::{Start, TunedSearch};

#[derive(Clone, Copy)]
struct Payload<'a> {
    bytes: &'a [u8],
    block_bytes: usize,
    /// What the words of smaller patterns add to an offset.
    skipped_bytes: usize,
}

/// The tables of one search's probes.
pub struct EntryReader<'a> {
    tables: Vec<&'a Table>,
    payloads: [Payload<'a>; MAX_PROBES],
    /// Whether every table is known to be sound.
    is_checked: bool,
    /// The entries of one round of lookups, and their probes.
    found: [[&'a u8; LANES]; MAX_CHILDREN / LANES],
    probes: WordList,
    /// The blocks and then the offsets of one vector.
    parts: WordList<{ 3 * LANES }>,
}

impl<'a> EntryReader<'a> {
    pub fn new(engine: &'a TunedSearch, start: &Start) -> Self {
        let table = |&probe: &usize| &*engine.tables.probes()[probe].table;
        let tables = Vec::from_iter(start.view_set.probes.iter().map(table));
        let mut payloads = [Payload { bytes: &[], block_bytes: 0, skipped_bytes: 0 }; MAX_PROBES];
        for (payload, table) in payloads.iter_mut().zip(&tables) {
            *payload = Payload {
                bytes: table.payload(),
                block_bytes: 16 * table.index().orders.words(),
                skipped_bytes: 16 * engine.wiring.index.first_word(table.index().tiles) as usize,
            };
        }
        let is_checked = tables.iter().all(|table| table.is_checked());
        Self {
            tables,
            payloads,
            is_checked,
            found: [[&0; LANES]; _],
            probes: WordList::EMPTY,
            parts: WordList::EMPTY,
        }
    }

    /// Starts to load the entries of the vector at `at` in a list of `count`. An entry is a probe's
    /// position, a block, and an order as the index numbers it.
    #[inline(always)]
    pub fn fetch<L: Lanes>(&mut self, proof: L::Proof, at: usize, count: usize, entry: [L; 3]) {
        // Whole vectors make for fewer mispredicted branches, so idle lanes repeat the first entry.
        let numbers = L::numbers(proof);
        let lanes = (numbers - (count - at) as u32).pick(numbers, L::new(proof, [0; LANES]));
        let [probes, blocks, orders] = entry;
        self.probes.set(at, lanes.select(probes & (MAX_PROBES as u32 - 1)));
        self.parts.set(0, lanes.select(blocks));
        self.parts.set(LANES, lanes.select(orders >> 3));
        let (probes, parts) = (self.probes.words::<LANES>(at), &self.parts.0);
        for (lane, found) in self.found[at % MAX_CHILDREN / LANES].iter_mut().enumerate() {
            let payload = &self.payloads[L::stored(&probes[lane]) % MAX_PROBES];
            let offset =
                L::stored(&parts[lane]) * payload.block_bytes + L::stored(&parts[LANES + lane]);
            *found = &payload.bytes[offset - payload.skipped_bytes];
            prefetch(*found);
        }
    }

    /// The bytes that hold the entries fetched at `at`. Nothing may rest on them before they have
    /// passed [`EntryReader::check`].
    #[inline(always)]
    pub fn read<L: Lanes>(&self, proof: L::Proof, at: usize) -> L {
        L::of_bytes(proof, &self.found[at % MAX_CHILDREN / LANES])
    }

    /// Holds the first `count` entries against their checksums.
    #[inline(always)]
    pub fn check(&mut self, count: usize) -> Result<()> {
        if self.is_checked { Ok(()) } else { self.check_chunks(count) }
    }

    #[inline(never)]
    fn check_chunks(&mut self, count: usize) -> Result<()> {
        let probes = &self.probes.0[..count];
        let table = |&probe: &u32| self.tables[probe as usize % MAX_PROBES];
        for (table, &byte) in probes.iter().map(table).zip(self.found.as_flattened()) {
            table.check(std::ptr::from_ref(byte).addr() - table.payload().as_ptr().addr())?;
        }
        // Over many rounds, each table is credited with about its own share of the lookups.
        probes.first().map_or(Ok(()), |probe| table(probe).sweep(probes.len()))?;
        self.is_checked = self.tables.iter().all(|table| table.is_checked());
        Ok(())
    }
}

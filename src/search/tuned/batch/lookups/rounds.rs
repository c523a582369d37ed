//! Lookups in *rounds*, each of which reads one view for every child that is still open.
//!
//! A view without slack can prune, so a child reads those first, and most children end there.

use super::{CHILD_BITS, ChildLists, Sources};
use crate::Result;
use crate::search::tuned::batch::MAX_CHILDREN;
use crate::search::tuned::batch::index::IndexTables;
use crate::search::tuned::batch::lanes::{LANES, Lanes};
use crate::search::tuned::batch::reader::EntryReader;
use crate::search::tuned::batch::wiring::{CELL_BITS, EDGE_BITS, EDGES, home_of};
use crate::search::tuned::batch::word_list::{WordList, live, vectors};
use crate::search::tuned::view_set::{MAX_LOOKUPS, MAX_VIEWS, ViewSet};

type ByLookup = WordList<{ MAX_CHILDREN * MAX_VIEWS + LANES }>;

/// The new places that lookups have found.
pub struct Changes {
    /// A child's number times [`MAX_LOOKUPS`], plus a pattern.
    pub targets: ByLookup,
    pub sets: ByLookup,
    pub orders: ByLookup,
    pub count: usize,
}

impl Changes {
    pub const EMPTY: Self =
        Self { targets: WordList::EMPTY, sets: WordList::EMPTY, orders: WordList::EMPTY, count: 0 };
}

impl ChildLists {
    /// Finds which of the listed children pass, and their new places. A wide board has no `index`.
    #[inline(always)]
    pub fn run_rounds<L: Lanes>(
        &mut self,
        proof: L::Proof,
        sources: &Sources,
        index: Option<&IndexTables>,
        reader: &mut EntryReader,
    ) -> Result<()> {
        self.changes.count = 0;
        self.find_tiles::<L>(proof, sources);
        self.sift_loose::<L>(proof, sources);
        while self.open.count > 0 {
            self.choose_lookups::<L>(proof, sources.view_set);
            if let Some(index) = index {
                self.slide::<L>(proof, sources, index);
                self.find_entries::<L>(proof, index, reader);
            } else {
                self.find_wide_entries::<L>(proof, sources, reader);
            }
            let count = self.open.count;
            self.sift::<L>(proof, reader);
            reader.check(count)?;
        }
        match index {
            Some(_) => self.sift_by_conflicts::<L>(proof, sources),
            None => self.sift_wide_by_conflicts::<L>(proof, sources),
        }
        Ok(())
    }

    /// Finds the pattern that holds the tile in each child's next view.
    #[inline(always)]
    fn choose_lookups<L: Lanes>(&mut self, proof: L::Proof, view_set: &ViewSet) {
        for at in vectors(self.open.count) {
            let view = self.unread.get::<L>(proof, at).lowest_bit() & 15;
            let home = home_of(self.open.slides.get::<L>(proof, at));
            self.owners.set(at, (view << CELL_BITS | home).gather(view_set.owners.as_flattened()));
        }
    }

    /// Moves the tile in the pattern's set, and works out which slots it moves between.
    #[inline(always)]
    fn slide<L: Lanes>(&mut self, proof: L::Proof, sources: &Sources, index: &IndexTables) {
        let (steps, one) = (sources.wiring.steps.as_flattened(), L::new(proof, [1; LANES]));
        let (places, node_places) = (sources.pool.as_chunks().0, sources.node_bytes / 8);
        for at in vectors(self.open.count) {
            let ([origin, slide], owner): (_, L) =
                (self.open.get::<L>(proof, at), self.owners.get(proof, at));
            let step = (owner & 7 << EDGE_BITS | slide & (EDGES as u32 - 1)).gather(steps);
            let place = (origin >> CHILD_BITS) * node_places + (owner & 63);
            let [before, order] = place.gather_pairs(places);

            let (from, to) = (one << (step & 31), one << (step >> CELL_BITS));
            let after = before ^ from ^ to;
            let slots = [(before & (from - 1)).count_ones(), (after & (to - 1)).count_ones()];
            self.word_moves.set(at, index.word_move_number(order >> 7 & 0xffff, slots));
            self.sets.set(at, after);
            self.orders.set(at, order);
            self.blanks.set(at, step & 31);
        }
    }

    /// Finds each new block and order. The value in the order is left one less than it was.
    #[inline(always)]
    fn find_entries<L: Lanes>(
        &mut self,
        proof: L::Proof,
        index: &IndexTables,
        reader: &mut EntryReader,
    ) {
        for at in vectors(self.open.count) {
            let located = index.locate(self.sets.get::<L>(proof, at));
            self.located.set(at, located);
            let word_move = index.word_move(self.word_moves.get::<L>(proof, at));
            self.word_moves.set(at, word_move);
        }
        for at in vectors(self.open.count) {
            let order: L = self.orders.get(proof, at);
            let next = index.order_after(self.word_moves.get(proof, at), order);
            self.orders.set(at, (order - (1 << 30)) & 3 << 30 | next);
            let block = index.block(self.located.get(proof, at), self.blanks.get(proof, at));
            let entry: [L; 3] = [self.owners.get(proof, at), block, next];
            reader.fetch(proof, at, self.open.count, entry);
        }
    }

    /// Sorts the open children into pruned, still open and passed.
    #[inline(always)]
    fn sift<L: Lanes>(&mut self, proof: L::Proof, reader: &EntryReader) {
        let (count, none) = (self.open.count, L::new(proof, [0; LANES]));
        let (mut open, mut passed, mut changes) = (0, self.passed.count, self.changes.count);
        for at in vectors(count) {
            // The value less one and the value plus one differ in bit 1, which is the one stored.
            let order: L = self.orders.get(proof, at);
            let stored = reader.read::<L>(proof, at) >> (order & 7) << 31;
            let rise = (stored ^ order) & 1 << 31;

            // Views without slack are read first, so a rise prunes while any of them is unread.
            let (unread, owner): (L, L) = (self.unread.get(proof, at), self.owners.get(proof, at));
            let kept = live(at, count) & (!rise.signs() | (unread << 16).zeros());
            let views = owner & 0xffff_0000;
            let [origin, slide] = self.open.get::<L>(proof, at);
            let child = [origin, slide | views & (none - (rise >> 31))];

            let target = (origin & (MAX_CHILDREN as u32 - 1)) << MAX_LOOKUPS.ilog2() | owner & 63;
            self.changes.targets.set(changes, target.pack(kept));
            self.changes.sets.set(changes, self.sets.get::<L>(proof, at).pack(kept));
            self.changes.orders.set(changes, (order ^ rise).pack(kept));
            changes += kept.count_ones() as usize;

            self.sort([&mut open, &mut passed], child, [unread, views], kept);
        }
        (self.open.count, self.passed.count, self.changes.count) = (open, passed, changes);
    }
}

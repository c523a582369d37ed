//! The children of a batch, taken through every view and linear conflicts, eight to a vector.
//!
//! The work is a series of short loops, since the processor overlaps reads only if they are near
//! each other and do not depend on one another. Children are kept or dropped by packing lanes,
//! never by a branch, which would be mispredicted half of the time. A child is three words until it
//! has passed every test; only then does it become a node.
//!
//! The views are read in [`rounds`], or if they are many through the cache in [`cached`].

mod cached;
mod rounds;
mod wide;

use cached::RiseCache;
use rounds::Changes;
pub use wide::{WIDE_PLACE_WORDS, move_wide_place, wide_words};

use super::lanes::{LANES, Lanes, Mask};
use super::wiring::{EDGE_BITS, EDGES, Wiring, home_of};
use super::word_list::{WordList, live, vectors};
use super::{MAX_CHILDREN, conflicts};
use crate::Board;
use crate::heuristic::Conflicts;
use crate::search::tuned::view_set::ViewSet;

/// Flags in [`Children::slides`]: the linear-conflict estimate may not rise, and it has risen.
const CONFLICTS_TIGHT: u32 = 1 << 14;
pub const CONFLICTS_ROSE: u32 = 1 << 15;

const CHILD_BITS: u32 = MAX_CHILDREN.ilog2();

/// For each mask of allowed moves, those moves side by side.
const MOVE_LISTS: [[u32; 4]; 16] = {
    let (mut lists, mut mask) = ([[0; 4]; 16], 1_usize);
    while mask < 16 {
        let [second, third, fourth, _] = lists[mask & (mask - 1)];
        lists[mask] = [mask.trailing_zeros(), second, third, fourth];
        mask += 1;
    }
    lists
};

/// What a batch's lookups read, apart from the tables' entries.
pub struct Sources<'a> {
    pub wiring: &'a Wiring,
    pub view_set: &'a ViewSet,
    pub conflicts: &'a Conflicts,
    pub goal: &'a Board,
    /// The nodes. Each begins with its places.
    pub pool: &'a [u32],
    pub node_bytes: u32,
    /// Where in a node its homes begin.
    pub homes_at: u32,
}

impl Sources<'_> {
    /// The home of the tile on `cell` of the node in `slot`.
    #[inline(always)]
    fn home_on<L: Lanes>(&self, slot: L, cell: L) -> L {
        (slot * self.node_bytes + self.homes_at + cell)
            .gather::<u8>(bytemuck::cast_slice(self.pool))
    }
}

/// What the lookups need to know of a node to list its children.
pub struct Parent {
    pub slot: u32,
    pub blank: u8,
    /// A bit for each move that the automaton allows.
    pub moves: usize,
    /// A bit for each view to read: in the low half if it has no slack, and else in the high.
    pub views: u32,
    pub has_tight_conflicts: bool,
}

/// Children, as what they change in their parents.
pub struct Children {
    /// The parent's slot times [`MAX_CHILDREN`], plus the child's number: four times the
    /// parent's position in the batch, plus the move.
    pub origins: WordList,
    /// From the lowest bit: 8 for the edge, 6 for the tile's home, two flags, and in the high half
    /// a bit for each view that has risen.
    pub slides: WordList,
    pub count: usize,
}

impl Children {
    const EMPTY: Self = Self { origins: WordList::EMPTY, slides: WordList::EMPTY, count: 0 };

    #[inline(always)]
    fn get<L: Lanes>(&mut self, proof: L::Proof, at: usize) -> [L; 2] {
        [self.origins.get(proof, at), self.slides.get(proof, at)]
    }

    /// Stores the children in `mask` from `end`, and moves `end` past them.
    #[inline(always)]
    fn put<L: Lanes>(&mut self, end: &mut usize, [origin, slide]: [L; 2], mask: Mask) {
        self.origins.set(*end, origin.pack(mask));
        self.slides.set(*end, slide.pack(mask));
        *end += mask.count_ones() as usize;
    }

    /// As [`Children::put`], but leaves out the children that linear conflicts prune. It is given 1
    /// in each lane where the linear-conflict estimate rises.
    #[inline(always)]
    fn admit<L: Lanes>(&mut self, end: &mut usize, [origin, slide]: [L; 2], rise: L, mask: Mask) {
        let kept = mask & (slide & rise << CONFLICTS_TIGHT.ilog2()).zeros();
        self.put(end, [origin, slide | rise << CONFLICTS_ROSE.ilog2()], kept);
    }
}

pub struct ChildLists {
    open: Children,
    /// For each open child, the views still to read: those without slack in the low half, so that
    /// they go first, and the others in the high half.
    unread: WordList,
    pub passed: Children,
    pub changes: Changes,
    cache: RiseCache,
    // The rest pass from one loop of a round to the next.
    owners: WordList,
    located: WordList,
    sets: WordList,
    orders: WordList,
    blanks: WordList,
    word_moves: WordList,
}

impl ChildLists {
    pub const EMPTY: Self = Self {
        open: Children::EMPTY,
        unread: WordList::EMPTY,
        passed: Children::EMPTY,
        changes: Changes::EMPTY,
        cache: RiseCache::EMPTY,
        owners: WordList::EMPTY,
        located: WordList::EMPTY,
        sets: WordList::EMPTY,
        orders: WordList::EMPTY,
        blanks: WordList::EMPTY,
        word_moves: WordList::EMPTY,
    };

    /// Lists the children of `parents`, and returns their number.
    #[inline(always)]
    pub fn list(&mut self, parents: impl Iterator<Item = Parent>) -> usize {
        let mut count = 0;
        for (number, Parent { slot, blank, moves, views, has_tight_conflicts }) in
            (0..).zip(parents)
        {
            let origin = slot << CHILD_BITS | number << 2;
            let slide = u32::from(has_tight_conflicts) * CONFLICTS_TIGHT + 4 * u32::from(blank);
            let [a, b, c, d] = MOVE_LISTS[moves % 16];
            *self.open.origins.words(count) = [origin + a, origin + b, origin + c, origin + d];
            *self.open.slides.words(count) = [slide + a, slide + b, slide + c, slide + d];
            *self.unread.words(count) = [views; 4];
            count += moves.count_ones() as usize;
        }
        self.open.count = count;
        count
    }

    #[inline(always)]
    fn find_tiles<L: Lanes>(&mut self, proof: L::Proof, sources: &Sources) {
        let strides = L::new(proof, sources.wiring.strides);
        for at in vectors(self.open.count) {
            let [origin, slide] = self.open.get::<L>(proof, at);
            let cell = ((slide & (EDGES as u32 - 1)) >> 2) + slide.select(strides);
            self.open
                .slides
                .set(at, slide | sources.home_on(origin >> CHILD_BITS, cell) << EDGE_BITS);
        }
    }

    /// Settles the views in which a child's tile is loose. The children that they prune are dropped,
    /// and those with no other view to read have passed.
    #[inline(always)]
    fn sift_loose<L: Lanes>(&mut self, proof: L::Proof, sources: &Sources) {
        self.passed.count = 0;
        let Some(loose) = &sources.view_set.loose else { return };
        let (count, none) = (self.open.count, L::new(proof, [0; LANES]));
        let (mut open, mut passed) = (0, 0);
        for at in vectors(count) {
            let [origin, slide] = self.open.get::<L>(proof, at);
            let home = (home_of(slide) << 2 | slide & 3).gather(loose.as_flattened());
            let reached = (slide & (EDGES as u32 - 1)).gather(&sources.wiring.progress);
            let views = home & 0xffff_0000;
            let risen = ((home ^ views) - reached).pick(views, none);

            let unread: L = self.unread.get(proof, at);
            let kept = live(at, count) & (risen >> 16 & unread).zeros();
            self.sort([&mut open, &mut passed], [origin, slide | risen], [unread, views], kept);
        }
        (self.open.count, self.passed.count) = (open, passed);
    }

    /// Stores the `kept` children from `open` or from `passed`, by whether any of their `unread` views
    /// is left now that `views` are settled.
    #[inline(always)]
    fn sort<L: Lanes>(
        &mut self,
        [open, passed]: [&mut usize; 2],
        child: [L; 2],
        [unread, views]: [L; 2],
        kept: Mask,
    ) {
        let unread = unread ^ unread & (views | views >> 16);
        self.passed.put(passed, child, kept & unread.zeros());
        self.unread.set(*open, unread.pack(kept & !unread.zeros()));
        self.open.put(open, child, kept & !unread.zeros());
    }

    /// Takes the passed children through linear conflicts. Only those whose tile enters or leaves
    /// its home's row or column need a look at the board.
    #[inline(always)]
    fn sift_by_conflicts<L: Lanes>(&mut self, proof: L::Proof, sources: &Sources) {
        let (wiring, count) = (sources.wiring, self.passed.count);
        let (mut open, mut passed) = (0, 0);
        for at in vectors(count) {
            let child @ [_, slide] = self.passed.get::<L>(proof, at);
            let line = wiring.line(home_of(slide), slide);
            let crossing = live(at, count) & !(line << 1).zeros();
            self.sets.set(open, line.pack(crossing));
            self.open.put(&mut open, child, crossing);
            self.passed.admit(&mut passed, child, line >> 31, live(at, count) & !crossing);
        }
        for at in vectors(open) {
            let child @ [origin, slide] = self.open.get::<L>(proof, at);
            let rise = conflicts::rises(
                proof,
                wiring,
                [slide, home_of(slide)],
                self.sets.get(proof, at),
                #[inline(always)]
                |cell| sources.home_on(origin >> CHILD_BITS, cell),
            );
            self.passed.admit(&mut passed, child, rise, live(at, open));
        }
        self.passed.count = passed;
    }
}

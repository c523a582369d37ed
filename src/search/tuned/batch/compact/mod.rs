//! The kernel for nodes that fit in one vector: boards of up to 16 cells, with up to two views and
//! four patterns. That covers the default tables of all those shapes.
//!
//! It makes the same children as [`Expander`](super::Expander), with far fewer instructions. A
//! child carries all its words through the rounds, so nothing is fetched from a pool or written to
//! one.

mod lists;
mod loops;
mod node;

pub use self::lists::{Lists, Rows};
pub use self::node::CompactNode;
use self::node::{BOARD, SLACKS, STATE, WITHIN_BOUND};
use super::index::{IndexTables, ListedBlocks};
use super::lanes::LANES;
use super::reader::EntryReader;
use super::{Expand, Parentage};
use crate::Result;
use crate::search::tuned::node::Node;
use crate::search::tuned::{Start, TunedSearch};

const LOOKUPS: usize = 4;
const VIEWS: usize = 2;

pub struct Compact<'a> {
    engine: &'a TunedSearch,
    index: IndexTables<'a>,
    blocks: ListedBlocks<'a>,
    reader: EntryReader<'a>,
    bound: u8,
    views: u32,
    /// For each view, two bits for each home: the pattern that holds its tile.
    owners: [u32; LANES],
    /// For each pattern and each half of the board, a nibble for each cell: the table's cell.
    maps: [u32; LANES],
    /// For each pattern, what a rise of its value takes from [`SLACKS`].
    charges: [u32; LANES],
    generated: u64,
    waiting: usize,
    most_waiting: usize,
}

impl<'a> Compact<'a> {
    /// Whether a search fits this kernel.
    pub fn serves(engine: &TunedSearch, Start { view_set, .. }: &Start) -> bool {
        let reads: usize = view_set.views.iter().map(|&view| engine.tables.view(view).len()).sum();
        let index = engine.wiring.index.as_ref();
        index.is_some_and(|flat| flat.listed().is_some() && flat.words() <= 1 << 9)
            && view_set.views.len() <= VIEWS
            && (reads <= LOOKUPS && reads == view_set.lookups.len())
            && engine.automaton.transitions().words().len() <= 4 << 16
    }

    /// The kernel, and `top` in its form, if the search fits it.
    pub fn new<const P: usize, const V: usize, const C: usize>(
        engine: &'a TunedSearch,
        start: &Start,
        bound: u16,
        top: &Node<P, V, C>,
    ) -> Option<(Self, CompactNode)> {
        let (view_set, tables, wiring) = (&start.view_set, &engine.tables, &engine.wiring);
        let cells = start.board.shape().cells();
        let bound = u8::try_from(bound).ok().filter(|_| Self::serves(engine, start))?;
        let views = view_set.views.len();

        let [mut owners, mut maps, mut charges, mut words] = [[0; LANES]; _];
        for (cell, half, shift) in (0..cells).map(|cell| (cell, cell / 8, cell % 8 * 4)) {
            // In place of a second view that is absent, the first is read.
            for (owners, view) in owners.iter_mut().zip([0, views - 1]) {
                *owners |= (view_set.owners[view][cell] % 4) << (2 * cell);
            }
            for (map, &lookup) in maps.chunks_mut(2).zip(&view_set.lookups) {
                map[half] |= u32::from(tables.lookups()[lookup].placement.map[cell]) << shift;
            }
            if cell != usize::from(top.blank()) {
                words[BOARD + half] |= u32::from(top.homes[cell]) << shift;
            }
        }
        for (at, (&lookup, [set, order])) in view_set.lookups.iter().zip(top.places).enumerate() {
            let (holders, value) = (view_set.holders(tables, lookup), order >> 30);
            charges[at] = (holders & 1) << 8 | (holders & 2) << 15;
            words[at] = order << 16 | set & ((1 << cells) - 1);
            words[SLACKS] |= ((value + 3) >> 1 & 1 | (value & 1) << LOOKUPS) << at;
        }
        let (first, second) = (top.slack.of(0), top.slack.of(1));
        words[SLACKS] |= WITHIN_BOUND | u32::from_le_bytes([0, first, second, top.conflict_slack]);
        words[STATE] = u32::from(top.depth) << 24 | u32::from(top.blank()) << 20 | top.state.word();

        let kernel = Self {
            engine,
            index: wiring.flat().tables(),
            blocks: wiring.flat().listed()?,
            reader: EntryReader::new(engine, start),
            bound,
            views: views as u32,
            owners,
            maps,
            charges,
            generated: 0,
            waiting: 1,
            most_waiting: 1,
        };
        Some((kernel, CompactNode { words, link: top.mark << 2 | top.step() as u32 }))
    }

    pub fn bound(&self) -> u16 {
        self.bound.into()
    }

    /// Goes on to the next bound. Nodes from before must pass through [`Compact::reopen`].
    pub fn raise_bound(&mut self) {
        self.bound += 2;
    }

    /// Gives a node the slack of the raised bound.
    #[inline(always)]
    pub fn reopen(&self, node: &mut CompactNode) {
        node.words[SLACKS] += u32::from_le_bytes([0, 1, self.views as u8 - 1, 1]);
    }
}

impl Expand for Compact<'_> {
    type Waiting = CompactNode;

    #[inline(always)]
    fn expand(
        &mut self,
        batch: &[CompactNode],
        mut keep: impl FnMut(CompactNode, u16, usize),
    ) -> Result<Option<CompactNode>> {
        Lists::lend(|lists| {
            lists.rows.fill(batch.len(), |at| batch[at]);
            let goal = self.expand_rows(lists)?;
            for node in lists.rows.nodes() {
                keep(node, node.depth(), node.slack());
            }
            self.waiting += lists.rows.count;
            self.most_waiting = self.most_waiting.max(self.waiting);
            self.waiting -= batch.len();
            Ok(goal)
        })
    }

    #[inline(always)]
    fn link(&self, node: &CompactNode) -> Parentage {
        node.parentage()
    }

    #[inline(always)]
    fn set_mark(&mut self, node: &mut CompactNode, mark: u32) {
        node.set_mark(mark);
    }

    fn generated(&self) -> u64 {
        self.generated
    }

    fn most_held(&self) -> usize {
        self.most_waiting
    }
}

//! The hot loop: expanding many nodes at once.
//!
//! A table lookup misses the cache, and takes as long as hundreds of instructions. So the children
//! of a whole batch go through short loops together, each of which starts the reads that the next
//! one needs. The loops keep or drop a child by arithmetic, since a branch on it would be
//! mispredicted half of the time.

use super::automaton::{Automaton, REFUSED};
use super::engine::{Engine, Start};
use super::node::{Node, Slack};
use crate::pattern::Place;
use crate::sys::cpu::{self, prefetch};
use crate::table::{Reader, rises};
use crate::{Move, Result};

/// The most nodes in a batch.
pub const MAX_BATCH: usize = 128;
/// A power of two, so that a remainder stands in for a bounds check.
const MAX_CHILDREN: usize = 4 * MAX_BATCH;

/// A child that is not yet known to be within the bound.
#[derive(Clone, Copy)]
struct Child<const W: usize> {
    slack: Slack<W>,
    /// The views still to read: the tight ones, which can prune, in the low half, so that they go
    /// first, and the others in the high half.
    unread: u64,
    parent: u32,
    /// Its index in the list of nodes, once it has one.
    index: u32,
    tile: u8,
    from: u8,
    to: u8,
    step: u8,
}

/// One read of one table for one child.
#[derive(Clone, Copy, Default)]
struct Lookup {
    place: Place,
    /// First the rank of the set of cells, then the offset of the entry's byte.
    at: usize,
    child: u16,
    probe: u8,
    blank: u8,
}

/// One probe, with what its result does to a child.
#[derive(Clone, Copy)]
struct Lane<'a, const W: usize> {
    reader: Reader<'a>,
    charge: [u64; W],
    /// The bits of `Child::unread` that are left after this probe.
    others: u64,
}

/// Numbers of children, appended without a branch.
struct Shortlist([u16; MAX_CHILDREN]);

impl Shortlist {
    #[inline(always)]
    fn push_if(&mut self, length: &mut usize, keep: bool, child: u16) {
        self.0[*length % MAX_CHILDREN] = child;
        *length += usize::from(keep);
    }
}

/// Expands nodes within one bound, and counts its work.
pub struct Expander<'a, const P: usize, const W: usize> {
    engine: &'a Engine,
    transitions: &'a [[u32; 4]],
    pub bound: u8,
    pub generated: u64,
    pub expanded: u64,
    lanes: [Lane<'a, W>; P],
    children: [Child<W>; MAX_CHILDREN],
    lookups: Vec<Lookup>,
    /// The children with views still to read, and those that have passed every view.
    open: Shortlist,
    passed: Shortlist,
}

impl<'a, const P: usize, const W: usize> Expander<'a, P, W> {
    /// `bound` must have the parity of the start's estimate.
    pub fn new(engine: &'a Engine, automaton: &'a Automaton, bound: u8) -> Box<Self> {
        let probes = engine.tables.probes();
        let lanes = std::array::from_fn(|probe| {
            let views = engine.views_by_probe[probe % probes.len()];
            let others = !(u64::from(views) << 32 | u64::from(views));
            Lane {
                reader: probes[probe % probes.len()].reader(),
                charge: Slack::charge_for(views),
                others,
            }
        });
        let slack = Slack::new(std::iter::empty());
        let child =
            Child { slack, unread: 0, parent: 0, index: 0, tile: 0, from: 0, to: 0, step: 0 };
        Box::new(Self {
            engine,
            transitions: automaton.rows(),
            bound,
            generated: 0,
            expanded: 0,
            lanes,
            children: [child; MAX_CHILDREN],
            lookups: Vec::new(),
            open: Shortlist([0; MAX_CHILDREN]),
            passed: Shortlist([0; MAX_CHILDREN]),
        })
    }

    /// The node for the start, unless its estimate is past the bound.
    pub fn root(&self, start: &Start) -> Option<Node<P, W>> {
        if start.estimate() > self.bound.into() {
            return None;
        }
        let sums = self.engine.tables.sums(&start.places);
        Some(Node {
            places: std::array::from_fn(|probe| {
                start.places.get(probe).copied().unwrap_or_default()
            }),
            tiles: std::array::from_fn(|cell| {
                start.board.tiles().get(cell).map_or(0, |&tile| tile as u8)
            }),
            slack: Slack::new(sums.map(|sum| (self.bound - sum as u8) / 2)),
            parent: 0,
            state: start.board.blank() as u32,
            blank: start.board.blank() as u8,
            depth: 0,
            ceiling: start.conflicts as u8,
            step: Move::Up,
        })
    }

    /// Appends to `nodes` the children, within the bound, of the nodes numbered in `batch`.
    /// Returns the index of one that is the goal, if any is.
    pub fn expand(&mut self, nodes: &mut Vec<Node<P, W>>, batch: &[u32]) -> Result<Option<usize>> {
        assert!(batch.len() <= MAX_BATCH);
        cpu::specialised(
            self.engine.features,
            #[inline(always)]
            || {
                let is_checked = self.engine.tables.tables().iter().all(|table| table.is_checked());
                let children = self.generate(nodes, batch);
                let (mut open, mut passed, mut lookups) = (children, 0, 0);
                while open > 0 {
                    let round = lookups..lookups + open;
                    if self.lookups.len() < round.end {
                        self.lookups.resize(round.end, Lookup::default());
                    }
                    if self.engine.has_large_index {
                        self.slide::<false>(nodes, round.clone());
                        self.locate(round.clone());
                    } else {
                        self.slide::<true>(nodes, round.clone());
                    }
                    if !is_checked {
                        self.check(round.clone())?;
                    }
                    lookups = round.end;
                    open = self.read(round, &mut passed);
                }
                self.expanded += batch.len() as u64;
                self.generated += children as u64;
                Ok(self.adopt(nodes, passed, lookups))
            },
        )
    }

    /// Expands the first `parents` nodes, in as many batches as that takes.
    pub fn expand_all(&mut self, nodes: &mut Vec<Node<P, W>>, parents: usize) -> Result<()> {
        let numbers: Vec<u32> = (0..parents as u32).collect();
        numbers.chunks(MAX_BATCH).try_for_each(|batch| self.expand(nodes, batch).map(drop))
    }

    /// Makes a child for each move that the automaton allows, and returns their number.
    #[inline(always)]
    fn generate(&mut self, nodes: &[Node<P, W>], batch: &[u32]) -> usize {
        let mut count = 0;
        let mut unread = [0; MAX_BATCH];
        for ((number, &parent), unread) in (0..).zip(batch).zip(&mut unread) {
            let node = &nodes[parent as usize];
            let tight = node.slack.tight();
            *unread = u64::from(self.engine.all_views ^ tight) << 32 | u64::from(tight);
            for (step, &next) in (0..).zip(&self.transitions[node.state as usize]) {
                self.open.push_if(&mut count, next != REFUSED, number * 4 + step);
            }
        }
        for ((number, open), child) in (0..).zip(&mut self.open.0[..count]).zip(&mut self.children)
        {
            let (position, step) = (usize::from(*open / 4) % MAX_BATCH, (*open % 4) as u8);
            let (parent, unread) = (batch[position], unread[position]);
            let node = &nodes[parent as usize];
            let from = node.blank.wrapping_add_signed(self.engine.offsets[usize::from(step)]);
            let tile = node.tiles[usize::from(from) % 32];
            *child = Child {
                slack: node.slack,
                unread,
                parent,
                index: u32::MAX,
                tile,
                from,
                to: node.blank,
                step,
            };
            *open = number;
        }
        count
    }

    /// Moves each open child's tile in its next probe. A small index is in the cache, and then the
    /// entry is located in the same pass.
    #[inline(always)]
    fn slide<const LOCATE: bool>(&mut self, nodes: &[Node<P, W>], round: std::ops::Range<usize>) {
        let owners = &self.engine.owners;
        for (lookup, &number) in self.lookups[round].iter_mut().zip(&self.open.0) {
            let child = &self.children[usize::from(number) % MAX_CHILDREN];
            let view = child.unread.trailing_zeros() as usize % 32;
            let probe = usize::from(owners[view][usize::from(child.tile) % 32]) % P;
            let reader = &self.lanes[probe].reader;
            let (from, to) =
                (reader.map[usize::from(child.from) % 32], reader.map[usize::from(child.to) % 32]);
            let place = reader.index.slide(
                nodes[child.parent as usize].places[probe],
                from.into(),
                to.into(),
            );
            let mut at = reader.index.blocks.rank(place.set);
            if LOCATE {
                at = reader.fetch(at, from, place);
            } else {
                prefetch(reader.index.blocks.entries(), at);
            }
            *lookup = Lookup { place, at, child: number, probe: probe as u8, blank: from };
        }
    }

    #[inline(always)]
    fn locate(&mut self, round: std::ops::Range<usize>) {
        for lookup in &mut self.lookups[round] {
            lookup.at = self.lanes[usize::from(lookup.probe) % P].reader.fetch(
                lookup.at,
                lookup.blank,
                lookup.place,
            );
        }
    }

    /// Checks each byte about to be read against its checksum.
    #[inline(never)]
    fn check(&self, round: std::ops::Range<usize>) -> Result<()> {
        let probes = self.engine.tables.probes();
        for lookup in &self.lookups[round.clone()] {
            probes[usize::from(lookup.probe)].table.check(lookup.at)?;
        }
        probes[usize::from(self.lookups[round.start].probe)].table.sweep()
    }

    /// Reads the entries, and sorts the children into pruned, passed and still open.
    #[inline(always)]
    fn read(&mut self, round: std::ops::Range<usize>, passed: &mut usize) -> usize {
        let mut open = 0;
        for lookup in &mut self.lookups[round] {
            let lane = &self.lanes[usize::from(lookup.probe) % P];
            let rise =
                rises(lookup.place.value, lane.reader.payload[lookup.at] >> (lookup.place.bit % 8));
            lookup.place.value = lookup.place.value.wrapping_add(2 * rise).wrapping_sub(1);
            let child = &mut self.children[usize::from(lookup.child) % MAX_CHILDREN];
            let is_within = child.slack.spend(&lane.charge, rise);
            child.unread &= lane.others;
            self.open.push_if(&mut open, is_within & (child.unread != 0), lookup.child);
            self.passed.push_if(passed, is_within & (child.unread == 0), lookup.child);
        }
        open
    }

    /// Turns the children that passed every view, and that linear conflicts let through, into nodes.
    #[inline(always)]
    fn adopt(
        &mut self,
        nodes: &mut Vec<Node<P, W>>,
        passed: usize,
        lookups: usize,
    ) -> Option<usize> {
        let mut goal = None;
        for &number in &self.passed.0[..passed] {
            let child = &mut self.children[usize::from(number) % MAX_CHILDREN];
            let (from, to) = (usize::from(child.from) % 32, usize::from(child.to) % 32);
            let (index, step) = (nodes.len(), usize::from(child.step) % 4);
            let node = nodes.push_mut(nodes[child.parent as usize]);
            (node.tiles[from], node.tiles[to]) = (0, child.tile);
            (node.slack, node.parent, node.blank) = (child.slack, child.parent, child.from);
            (node.depth, node.step) = (node.depth + 1, Move::ALL[step]);
            node.state = self.transitions[node.state as usize][step];
            prefetch(self.transitions, node.state as usize);
            node.ceiling += self.engine.ceiling_rises[usize::from(child.tile) % 32][to][step];
            if node.ceiling > self.bound {
                node.ceiling = node.depth + self.engine.conflicts.estimate(&node.tiles) as u8;
                if node.ceiling > self.bound {
                    nodes.pop();
                    continue;
                }
            }
            if node.is_goal(self.bound) {
                goal = Some(index);
            }
            child.index = index as u32;
        }

        // The lookups of pruned children land in a spare node.
        let spare = nodes.len();
        nodes.push(nodes[0]);
        for lookup in &self.lookups[..lookups] {
            let index = self.children[usize::from(lookup.child) % MAX_CHILDREN].index as usize;
            nodes[index.min(spare)].places[usize::from(lookup.probe) % P] = lookup.place;
        }
        nodes.pop();
        goal
    }
}

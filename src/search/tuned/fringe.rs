//! Short iterations that go on from where the one before was cut off.
//!
//! A short search can keep every node. Then a higher bound needs no new start from the root: its
//! new nodes all lie below the children that the last bound pruned.
//! That spares the repeats, and the deepest of those children are the best leads to the goal.

use std::cell::Cell;
use std::hint::select_unpredictable;
use std::mem::replace;
use std::sync::atomic::AtomicBool;

use super::batch::{
    Compact, CompactNode, Expand, Expander, Form, Lists, MAX_BATCH, Parentage, Rows,
};
use super::{End, Poller, Searched, Start, TunedSearch};
use crate::control::Meter;
use crate::{Move, Result};

/// The most nodes that it keeps, at 40 bytes each.
const MOST_NODES: usize = 1 << 18;
/// A thread keeps the room for this many nodes between searches.
const SPARE_NODES: usize = 1 << 16;

/// A node's place in the list of all nodes, which is also the mark of its children.
type Number = u32;
const NONE: Number = Number::MAX;
/// More than the greatest [`key`].
const KEYS: usize = 1024;

#[derive(Clone, Copy)]
struct Kept {
    node: CompactNode,
    /// While the node is queued, the next node in the queue that has the same key.
    next: Number,
}

/// Every node so far. Those that wait are chained by their promise, the newest first.
struct Nodes {
    all: Vec<Kept>,
    firsts: [Number; KEYS],
    /// No key above this one has a node.
    top: usize,
    waiting: usize,
}

impl Nodes {
    #[inline(always)]
    fn add(&mut self, nodes: impl ExactSizeIterator<Item = CompactNode>) {
        let (first_new, mut top) = (self.all.len(), self.top);
        self.waiting += nodes.len();
        self.all.extend(nodes.map(|node| Kept { node, next: NONE }));
        for (kept, number) in self.all[first_new..].iter_mut().zip(first_new as Number..) {
            let key = key(&kept.node);
            (kept.next, top) = (replace(&mut self.firsts[key], number), top.max(key));
        }
        self.top = top;
    }

    /// Takes the most promising nodes for a batch, each with its number as its mark. At least one
    /// must be waiting.
    #[inline(always)]
    fn take(&mut self, bound: u16, rows: &mut Rows) -> usize {
        let (all, firsts, mut top) = (&self.all[..], &mut self.firsts, self.top);
        // Goes on to the next chain when one has ended, and leaves `top` one below that chain's key.
        let mut first = |mut number: Number| {
            while number == NONE {
                (number, top) = (replace(&mut firsts[top % KEYS], NONE), top - 1);
            }
            number
        };
        let mut number = first(NONE);
        let size = batch_size(bound - all[number as usize].node.depth()).min(self.waiting);
        rows.fill(size, |_| {
            let own = first(number);
            let Kept { mut node, next } = all[own as usize];
            node.set_mark(own);
            number = next;
            node
        });
        (self.firsts[top + 1], self.top, self.waiting) = (number, top + 1, self.waiting - size);
        size
    }
}

/// A node's promise. It is never 0.
#[inline(always)]
fn key(node: &CompactNode) -> usize {
    1 + usize::from(node.depth()) + 2 * node.slack()
}

thread_local! {
    static SPARE: Cell<Vec<Kept>> = const { Cell::new(Vec::new()) };
}

/// One board's search, between its iterations.
pub struct Fringe<'a> {
    kernel: Compact<'a>,
    nodes: Nodes,
    /// The first node that the present bound has added.
    first_new: usize,
}

impl<'a> Fringe<'a> {
    /// The search within the start's estimate, if it fits the compact kernel.
    pub fn new(engine: &'a TunedSearch, start: &'a Start) -> Option<Box<Self>> {
        let bound = u16::try_from(start.estimate()).ok()?;
        if bound == 0 || !Compact::serves(engine, start) {
            return None;
        }
        let top = Expander::<4, 4, 16>::new(engine, start, Form::Packed, bound).root()?;
        let (kernel, root) = Compact::new(engine, start, bound, &top)?;
        let mut nodes = Nodes { all: SPARE.take(), firsts: [NONE; KEYS], top: 0, waiting: 0 };
        nodes.add([root].into_iter());
        Some(Box::new(Self { kernel, nodes, first_new: 0 }))
    }

    pub fn bound(&self) -> u64 {
        self.kernel.bound().into()
    }

    /// Searches the nodes that are new within its bound. It is abandoned if it outgrows its room.
    pub fn search(&mut self, meter: &Meter) -> Result<Searched> {
        let Self { kernel, nodes, .. } = self;
        let (mut poller, halt) = (Poller::new(meter), AtomicBool::new(false));
        let (before, mut expanded) = (kernel.generated(), 0);
        let end = Lists::lend(|lists| {
            loop {
                if nodes.waiting == 0 {
                    break Result::<_>::Ok(End::Exhausted);
                } else if nodes.all.len() > MOST_NODES {
                    break Ok(End::Abandoned);
                }
                expanded += nodes.take(kernel.bound(), &mut lists.rows) as u64;
                let goal = kernel.expand_rows(lists)?;
                nodes.add(lists.rows.nodes());
                if let Some(goal) = goal {
                    break Ok(End::Found(path(nodes, goal)));
                }
                if let Some(end) = poller.reach(kernel.generated() - before, &halt) {
                    break Ok(end);
                }
            }
        })?;
        poller.hold(nodes.all.len());
        Ok(poller.finish(end, kernel.generated() - before, expanded))
    }

    /// After a search that was exhausted: raises the bound, and lets each node that had children
    /// pruned wait again for just those. A child passes its parent's sum by 2 at most, so older
    /// nodes have none left.
    pub fn raise(&mut self) {
        let Self { kernel, nodes, first_new } = self;
        kernel.raise_bound();
        let (all, mut top, mut waiting) = (&mut nodes.all[..], 0, 0);
        // Children are stored after their parents, so going backwards visits all children of a node
        // before the node itself.
        for number in (*first_new..all.len()).rev() {
            let Kept { node, next } = &mut all[number];
            kernel.reopen(node);
            // A node with no move left goes under key 0, which is never read. That avoids a branch.
            let key = select_unpredictable(node.has_moves(), key(node), 0);
            *next = replace(&mut nodes.firsts[key], number as Number);
            (top, waiting) = (top.max(key), waiting + usize::from(key != 0));
            let Parentage { mark, step, depth } = node.parentage();
            if depth > 0 {
                all[mark as usize].node.forget(step);
            }
        }
        (nodes.top, nodes.waiting) = (top, waiting);
        *first_new = nodes.all.len();
    }
}

impl Drop for Fringe<'_> {
    fn drop(&mut self) {
        let mut all = std::mem::take(&mut self.nodes.all);
        all.clear();
        all.shrink_to(SPARE_NODES);
        SPARE.set(all);
    }
}

/// A wide batch hides more of the memory's delay. But a node with few `moves_left` is likely to
/// lead to the goal, and all the others in its batch are then wasted.
#[inline(always)]
fn batch_size(moves_left: u16) -> usize {
    (4 << (moves_left.saturating_sub(16) / 4).min(8)).min(MAX_BATCH)
}

fn path(nodes: &Nodes, last: CompactNode) -> Vec<Move> {
    let mut link = last.parentage();
    let mut moves = vec![Move::Up; link.depth.into()];
    for step in moves.iter_mut().rev() {
        *step = link.step;
        link = nodes.all[link.mark as usize].node.parentage();
    }
    moves
}

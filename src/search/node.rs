//! A node of the tuned search.

use crate::Move;
use crate::pattern::Place;

const HIGH_BITS: u64 = 0x8080_8080_8080_8080;
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// For each view, how many more times its sum may rise before it passes the bound.
///
/// A move adds 1 to the depth and 1 or -1 to a sum, so it uses up one rise or none. Each view has
/// a byte that holds 128 plus its count, so one subtraction charges all views of a pattern, and a
/// cleared top bit shows a view that has gone over.
#[derive(Clone, Copy)]
pub struct Slack<const W: usize>([u64; W]);

impl<const W: usize> Slack<W> {
    /// One count, of at most 127, for each view. The bytes left over are never charged.
    pub fn new(counts: impl Iterator<Item = u8>) -> Self {
        let mut bytes = [[u8::MAX; 8]; W];
        bytes
            .as_flattened_mut()
            .iter_mut()
            .zip(counts)
            .for_each(|(byte, count)| *byte = 128 + count);
        Self(bytes.map(u64::from_le_bytes))
    }

    /// What a rise costs when it falls on the views in the mask `views`.
    pub fn charge_for(views: u32) -> [u64; W] {
        std::array::from_fn(|word| {
            u64::from_le_bytes(std::array::from_fn(|byte| (views >> (8 * word + byte)) as u8 & 1))
        })
    }

    /// Takes `charge` if `rise` is 1, and says whether every view is still within the bound.
    #[inline(always)]
    pub fn spend(&mut self, charge: &[u64; W], rise: u8) -> bool {
        let mut within = HIGH_BITS;
        for (word, charge) in self.0.iter_mut().zip(charge) {
            *word -= charge & u64::from(rise).wrapping_neg();
            within &= *word;
        }
        within == HIGH_BITS
    }

    /// The mask of the views that can take no more rises.
    #[inline(always)]
    pub fn tight(&self) -> u32 {
        let mut views = 0;
        for (number, word) in self.0.iter().enumerate() {
            let flags = !(word - LOW_BITS) & HIGH_BITS;
            // The product gathers the top bit of each byte into the top byte.
            views |= ((flags.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32) << (8 * number);
        }
        views
    }

    #[inline(always)]
    pub fn first(&self) -> u8 {
        self.0[0] as u8 % 128
    }

    /// The least and the total of the first `views` counts.
    #[inline]
    pub fn least_and_total(&self, views: usize) -> (u32, u32) {
        let bytes = self.0.map(u64::to_le_bytes);
        let counts = bytes.as_flattened().iter().map(|byte| byte % 128);
        let total: u32 = counts.clone().map(u32::from).sum();
        (counts.min().unwrap_or(0).into(), total - 127 * (8 * W - views) as u32)
    }
}

/// A board within the bound, for up to `P` probes and `8 * W` views.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Node<const P: usize, const W: usize> {
    pub places: [Place; P],
    pub tiles: [u8; 32],
    pub slack: Slack<W>,
    /// Its parent's index in the list that held it.
    pub parent: u32,
    /// The automaton's state.
    pub state: u32,
    pub blank: u8,
    pub depth: u8,
    /// At least the depth plus the linear-conflict estimate. It is made exact only when it passes
    /// the bound, which spares most nodes the counting of conflicts.
    pub ceiling: u8,
    /// The move that made it.
    pub step: Move,
}

impl<const P: usize, const W: usize> Node<P, W> {
    /// Whether the first view's sum is 0.
    #[inline(always)]
    pub fn is_goal(&self, bound: u8) -> bool {
        self.depth + 2 * self.slack.first() == bound
    }
}

/// The moves from the root to `nodes[index]`, in a list that still holds its ancestors.
pub fn path<const P: usize, const W: usize>(nodes: &[Node<P, W>], index: usize) -> Vec<Move> {
    let ancestors =
        std::iter::successors(Some(&nodes[index]), |node| Some(&nodes[node.parent as usize]));
    let mut moves: Vec<Move> =
        ancestors.take(nodes[index].depth.into()).map(|node| node.step).collect();
    moves.reverse();
    moves
}

/// The moves of nodes that are no longer held, for searches that go level by level.
#[derive(Default)]
pub struct Trail(Vec<u32>);

impl Trail {
    /// The mark of the root.
    pub const ROOT: u32 = 0;

    /// The mark of the node one `step` on from the node marked `parent`.
    pub fn extend(&mut self, parent: u32, step: Move) -> u32 {
        self.0.push(parent << 2 | step as u32);
        self.0.len() as u32
    }

    pub fn path(&self, mut mark: u32) -> Vec<Move> {
        let mut moves = Vec::new();
        while mark != Self::ROOT {
            let link = self.0[mark as usize - 1];
            moves.push(Move::ALL[link as usize % 4]);
            mark = link >> 2;
        }
        moves.reverse();
        moves
    }
}

//! The room in which the kernel works on a batch.

use std::cell::Cell;

use super::node::{CompactNode, WORDS};
use crate::search::tuned::batch::lanes::{LANES, Lanes, Mask};
use crate::search::tuned::batch::word_list::WordList;
use crate::search::tuned::batch::{MAX_BATCH, MAX_CHILDREN};

/// The nodes that enter the kernel, and then their children.
#[repr(align(32))]
pub struct Rows {
    /// A square for each vector of nodes, with a row for each node.
    pub(super) squares: [[[u32; LANES]; LANES]; MAX_CHILDREN / LANES],
    pub(super) links: WordList,
    pub(super) count: usize,
}

impl Rows {
    /// Replaces the nodes by `count` others, each made from its position.
    #[inline(always)]
    pub fn fill(&mut self, count: usize, mut node: impl FnMut(usize) -> CompactNode) {
        assert!(count <= MAX_BATCH);
        for at in 0..count {
            CompactNode { words: self.squares.as_flattened_mut()[at], link: self.links.0[at] } =
                node(at);
        }
        self.count = count;
    }

    #[inline(always)]
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = CompactNode> {
        let rows = self.squares.as_flattened()[..self.count].iter().zip(&self.links.0);
        rows.map(|(&words, &link)| CompactNode { words, link })
    }
}

/// Children with a column for each word.
pub struct Columns {
    pub words: [WordList; WORDS],
    pub count: usize,
}

impl Columns {
    #[inline(always)]
    pub fn get<L: Lanes>(&mut self, proof: L::Proof, at: usize) -> [L; WORDS] {
        let mut words = [L::new(proof, [0; LANES]); WORDS];
        for (word, column) in words.iter_mut().zip(&mut self.words) {
            *word = column.get(proof, at);
        }
        words
    }

    /// Stores the children in `mask` from `end`, and moves `end` past them.
    #[inline(always)]
    pub fn put<L: Lanes>(&mut self, end: &mut usize, words: &[L; WORDS], mask: Mask) {
        for (word, column) in words.iter().zip(&mut self.words) {
            column.set(*end, word.pack(mask));
        }
        *end += mask.count_ones() as usize;
    }
}

/// What passes from one loop of a round to the next.
pub struct Round {
    pub lookups: WordList,
    pub sets: WordList,
    pub blanks: WordList,
    pub word_moves: WordList,
    pub orders: WordList,
}

/// All of that room. Each thread has its own.
pub struct Lists {
    pub rows: Rows,
    pub(super) children: Columns,
    pub(super) round: Round,
}

thread_local! {
    /// Kept between searches, since clearing it would cost a small one much of its time.
    static SPARE: Cell<Option<Box<Lists>>> = const { Cell::new(None) };
}

impl Lists {
    /// Lends this thread's lists, which may hold anything, to `work`.
    #[inline(always)]
    pub fn lend<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        let mut lists = SPARE.take().unwrap_or_else(Self::new);
        let result = work(&mut lists);
        SPARE.set(Some(lists));
        result
    }

    #[cold]
    fn new() -> Box<Self> {
        let [links, lookups, sets, blanks, word_moves, orders] = [WordList::EMPTY; _];
        Box::new(Self {
            rows: Rows { squares: [[[0; _]; _]; _], links, count: 0 },
            children: Columns { words: [WordList::EMPTY; _], count: 0 },
            round: Round { lookups, sets, blanks, word_moves, orders },
        })
    }
}

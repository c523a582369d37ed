//! Expanding many nodes at once, eight children to a vector.
//!
//! An [`Expander`] serves any tables. Its nodes are too wide to carry through the lookups, so they
//! stay in a pool. [`Compact`] makes the same children faster where a node fits in one vector.
//!
//! Nothing here trusts a node or a slot. One that belongs to another search gives wrong children or
//! a panic, but every read stays in bounds.

mod compact;
mod conflicts;
mod expander;
mod form;
mod index;
mod lanes;
mod lookups;
mod reader;
mod tile_cells;
mod wiring;
mod word_list;

pub use compact::{Compact, CompactNode, Lists, Rows};
pub use expander::Expander;
pub use form::Form;
pub use index::PackedPlace;
pub use tile_cells::{PatternLanes, ViewSlides};
pub use wiring::{Wiring, progress};

use crate::{Move, Result};

/// The most nodes in a batch.
pub const MAX_BATCH: usize = 128;
const MAX_CHILDREN: usize = 4 * MAX_BATCH;

/// How a waiting node was reached.
pub struct Parentage {
    /// The searcher's note, which children inherit.
    pub mark: u32,
    pub step: Move,
    pub depth: u16,
}

/// A way to expand nodes within one bound.
pub trait Expand {
    /// A node that waits to be expanded.
    type Waiting: Copy + 'static;

    /// Expands up to [`MAX_BATCH`] different nodes, which then wait no longer. `keep` is given each
    /// child within the bound, its depth and its total slack. Returns the goal, if it is a child.
    fn expand(
        &mut self,
        batch: &[Self::Waiting],
        keep: impl FnMut(Self::Waiting, u16, usize),
    ) -> Result<Option<Self::Waiting>>;

    fn link(&self, node: &Self::Waiting) -> Parentage;

    fn set_mark(&mut self, node: &mut Self::Waiting, mark: u32);

    fn generated(&self) -> u64;

    /// The most nodes that it has held at once.
    fn most_held(&self) -> usize;
}

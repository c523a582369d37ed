//! Boards, goals and moves as text, and the built-in suites.

mod draw;
mod entry;
mod goal;
mod notation;
mod reader;
mod suite;

pub(crate) use draw::draw;
pub(crate) use entry::{BadEntry, Entry, Fields};
pub(crate) use goal::GoalSpec;
pub(crate) use notation::{MAX_MOVES, Notation, multi_tile_length};
pub(crate) use reader::{ReadOptions, Reader, read_board};
pub use suite::Suite;

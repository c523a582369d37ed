//! Tables as stored and as read. docs/format.md gives the file byte by byte.
//!
//! Neighbouring zero-aware entries differ by exactly 1. Bit 0 of a distance follows from the
//! colour of the occupied cells, so a table stores only bit 1. That is enough to tell whether a
//! slide goes up or down, and a search's first value comes from walking downhill to the goal.

mod checksums;
mod fault;
mod file;
mod header;
mod identity;
mod lookup;
pub(crate) mod packed;
mod views;
mod walk;

pub(crate) use file::{Image, Table, TableFile};
pub use header::Encoding;
pub(crate) use header::{Header, MAX_DISTANCE, TableId};
pub(crate) use identity::{AnyId, Identity};
pub(crate) use lookup::PatternLookup;
pub use views::Tables;
pub(crate) use views::ViewValue;
pub(crate) use views::{TableKind, TableLayout};

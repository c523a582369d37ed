//! Results as text, JSON and CSV.

#[cfg(feature = "cli")]
mod answer;
#[cfg(feature = "cli")]
mod card;
#[cfg(feature = "cli")]
pub(crate) mod csv;
pub(crate) mod figures;
#[cfg(feature = "cli")]
mod layout;
#[cfg(feature = "cli")]
mod record;
#[cfg(feature = "cli")]
mod rows;
mod spreadsheet;
#[cfg(feature = "cli")]
mod summary;

#[cfg(feature = "cli")]
pub(crate) use answer::{Answer, StageReport, Tiles};
#[cfg(feature = "cli")]
pub(crate) use layout::{Layout, Page};
#[cfg(feature = "cli")]
pub(crate) use record::Record;
pub(crate) use spreadsheet::spreadsheet_text;
#[cfg(feature = "cli")]
pub(crate) use summary::Summary;

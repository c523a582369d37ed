//! Results as text, JSON and CSV.

mod answer;
mod card;
pub(crate) mod csv;
pub(crate) mod figures;
mod layout;
mod record;
mod rows;
mod spreadsheet;
mod summary;

pub(crate) use answer::{Answer, StageReport, Tiles};
pub(crate) use layout::{Layout, Page};
pub(crate) use record::Record;
pub(crate) use spreadsheet::spreadsheet_text;
pub(crate) use summary::Summary;

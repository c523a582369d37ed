//! Results as text, JSON and CSV.

mod record;
mod spreadsheet;

pub(crate) use record::Record;
pub(crate) use spreadsheet::spreadsheet_text;

//! Users' text in a spreadsheet's cell.

use std::borrow::Cow;

/// Puts an apostrophe before text that a spreadsheet would run as a formula. Quoting the field does
/// not prevent that.
pub(crate) fn spreadsheet_text(text: &str) -> Cow<'_, str> {
    if text.starts_with(['\t', '\r', '\n']) || text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

//! Taking turns at building, among the workers of a page.

use std::path::Path;

use super::imports;

/// A turn, which lasts until it is dropped or the worker ends.
pub struct Turn(());

impl Turn {
    /// Gives nothing while another has the turn. The worker then cancels its request, and the page
    /// sends that again when the build is over.
    pub fn try_take(_: &Path) -> Option<Self> {
        imports::take_turn().then(|| Self(()))
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        imports::end_turn();
    }
}

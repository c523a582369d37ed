//! What the worker in `web/site/worker.js` does for the engine.
#![allow(unsafe_code)]

use std::path::Path;

// SAFETY: the worker supplies each of these with this signature, and touches no memory but the
// ranges that it is given.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Since the worker started.
    pub safe fn milliseconds() -> f64;
    pub safe fn random() -> u32;
    /// The bytes that this worker's tables may take.
    pub safe fn memory_allowed() -> f64;
    pub safe fn take_turn() -> bool;
    pub safe fn end_turn();
    /// Negative if there is no such table.
    fn table_length(name: *const u8, name_length: usize) -> f64;
    fn read_table(name: *const u8, name_length: usize, into: *mut u8, length: usize) -> bool;
    fn append_to_draft(bytes: *const u8, length: usize);
    fn publish_draft(name: *const u8, name_length: usize);
    pub safe fn discard_draft();
}

fn name(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

pub fn length(path: &Path) -> Option<usize> {
    // SAFETY: the worker only reads the name.
    let length = unsafe { table_length(name(path).as_ptr(), name(path).len()) };
    (length >= 0.0).then_some(length as usize)
}

/// Fills `into` from the start of a table, and says whether that worked.
pub fn read(path: &Path, into: &mut [u8]) -> bool {
    // SAFETY: the worker reads the name, and writes within `into`.
    unsafe { read_table(name(path).as_ptr(), name(path).len(), into.as_mut_ptr(), into.len()) }
}

pub fn append(bytes: &[u8]) {
    // SAFETY: the worker only copies the bytes.
    unsafe { append_to_draft(bytes.as_ptr(), bytes.len()) }
}

pub fn publish(path: &Path) {
    // SAFETY: the worker only reads the name.
    unsafe { publish_draft(name(path).as_ptr(), name(path).len()) }
}

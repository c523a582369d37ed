//! Pages of memory from the system: huge ones, where it grants them.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;

pub use memmap2::{Mmap, MmapMut};

/// Maps a whole file for reading.
pub fn file(file: &File) -> io::Result<Mmap> {
    // SAFETY: this holds while nobody writes to the file. Tables are published read-only and
    // replaced only by renaming, which leaves a mapped file intact. Another program can still
    // overwrite one in place, or truncate it and so raise SIGBUS; docs/tables.md says so.
    let map = unsafe { Mmap::map(file)? };
    // Advice is only a hint, so its failure is harmless.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

pub fn zeroed(bytes: usize) -> io::Result<MmapMut> {
    let map = MmapMut::map_anon(bytes)?;
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

//! Memory for tables, and for arrays that a search reads at random.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

use super::pages;
pub use super::pages::{Mmap, MmapMut};
use crate::{Error, ErrorKind, Result};

/// Memory of a multiple of this size can lie wholly on huge pages.
const HUGE_PAGE: usize = 2 << 20;

/// Zeroed memory, aligned for any number. Unlike a `Vec`, it gives an error when there is none left.
pub fn zeroed(bytes: usize) -> Result<MmapMut> {
    pages::zeroed(bytes).map_err(|cause| {
        let size = super::resources::size(bytes as u64);
        Error::new(ErrorKind::Resources, format!("cannot get {size} of memory: {cause}"))
    })
}

/// An array that a search reads at random. Unless it is small, it is padded to whole huge pages,
/// which spares many misses in the processor's table of pages.
#[derive(Debug)]
pub struct HugeArray<T> {
    bytes: MmapMut,
    length: usize,
    item: PhantomData<T>,
}

impl<T: Pod> HugeArray<T> {
    /// Like a `Vec`, it does not survive running out of memory.
    pub fn zeroed(length: usize) -> Self {
        let bytes = length * size_of::<T>();
        let padded = if bytes < HUGE_PAGE / 8 { bytes } else { bytes.next_multiple_of(HUGE_PAGE) };
        let bytes = zeroed(padded).unwrap_or_else(|error| panic!("{error}"));
        Self { bytes, length, item: PhantomData }
    }
}

impl<T: Pod> Deref for HugeArray<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.bytes[..self.length * size_of::<T>()])
    }
}

impl<T: Pod> DerefMut for HugeArray<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.bytes[..self.length * size_of::<T>()])
    }
}

/// Ends writing to memory from [`zeroed`].
pub fn freeze(memory: MmapMut) -> Result<Mmap> {
    memory.make_read_only().map_err(|cause| Error::new(ErrorKind::Resources, cause))
}

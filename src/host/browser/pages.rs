//! Bytes on the heap, in place of mapped pages.

use std::io;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

static IN_USE: AtomicUsize = AtomicUsize::new(0);

#[derive(Debug)]
pub struct MmapMut {
    words: Box<[u128]>,
    length: usize,
}

pub type Mmap = MmapMut;

/// The bytes of all that is alive.
pub fn in_use() -> usize {
    IN_USE.load(Relaxed)
}

pub fn zeroed(length: usize) -> io::Result<MmapMut> {
    let words = bytemuck::try_zeroed_slice_box(length.div_ceil(size_of::<u128>()));
    let words = words.map_err(|()| io::Error::other("the browser gives no more"))?;
    IN_USE.fetch_add(length, Relaxed);
    Ok(MmapMut { words, length })
}

impl MmapMut {
    pub fn make_read_only(self) -> io::Result<Mmap> {
        Ok(self)
    }
}

impl Drop for MmapMut {
    fn drop(&mut self) {
        IN_USE.fetch_sub(self.length, Relaxed);
    }
}

impl Deref for MmapMut {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.length]
    }
}

impl DerefMut for MmapMut {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.words)[..self.length]
    }
}

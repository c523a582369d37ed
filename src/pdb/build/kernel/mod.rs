//! The builder's inner loops, for AVX2, for NEON, for WebAssembly and for every other processor.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
mod gather;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg_attr(target_feature = "simd128", allow(dead_code))]
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(test)]
mod tests;

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2Kernel;
#[cfg(target_arch = "aarch64")]
pub use neon::NeonKernel;
#[cfg(any(test, not(target_feature = "simd128")))]
pub use portable::Portable;
#[cfg(target_feature = "simd128")]
pub use simd128::Simd128Kernel;

use crate::host::cpu::Avx2;
use crate::pdb::pattern::Orders;

/// Word-parallel work on the rows of two blocks.
pub trait Kernel: Sync {
    /// The features that code around this kernel should be compiled for.
    fn features(&self) -> Option<Avx2>;

    /// Marks in `reached` each entry that `slide` takes to an entry marked in `source`.
    fn pull(&self, slide: &Slide, source: &[u128], reached: &mut [u128]);

    /// Keeps in `reached` only what is not in `seen`, adds that to `seen`, and counts it.
    fn absorb(&self, reached: &mut [u128], seen: &mut [u128]) -> u64 {
        let mut count = 0;
        for (reached, seen) in reached.iter_mut().zip(seen) {
            *reached &= !*seen;
            *seen |= *reached;
            count += u64::from(reached.count_ones());
        }
        count
    }
}

/// One word of a block, the word that a slide takes it to, and the shift of its bits.
#[derive(Clone, Copy)]
struct Link {
    word: u16,
    source: u16,
    shift: u16,
}

/// A slide between one pair of slots, sorted by the work that each word needs.
///
/// Every word number in it is below `words`. The AVX2 kernel relies on that.
pub struct Slide {
    words: usize,
    /// Whether the order stays as it is, as it does in every horizontal slide.
    is_identity: bool,
    unshifted: Vec<Link>,
    shifted: Vec<Link>,
}

impl Slide {
    /// One for each pair of slots.
    pub fn all(orders: &Orders) -> Vec<Self> {
        let words = orders.words();
        let slides = orders.word_moves().chunks(words).map(|moves| {
            let links = (0..).zip(moves).map(|(word, to)| {
                assert!(usize::from(to.word) < words, "a slide stays within its block's words");
                Link { word, source: to.word, shift: to.shift.into() }
            });
            let (unshifted, shifted): (Vec<_>, Vec<_>) = links.partition(|link| link.shift == 0);
            let is_identity =
                shifted.is_empty() && unshifted.iter().all(|link| link.word == link.source);
            Self { words, is_identity, unshifted, shifted }
        });
        slides.collect()
    }
}

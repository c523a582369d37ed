//! The kernel for WebAssembly with its 128-bit vectors.
#![allow(unsafe_code)]

use std::arch::wasm32::*;
use std::mem::transmute;

use super::gather::{Gather, gathers};
use super::{Kernel, Slide, portable};
use crate::host::cpu::Avx2;
use crate::pdb::pattern::BitMoves;

/// Permutes a word's bits by fetching one bit for each of its bytes at a time.
pub struct Simd128Kernel {
    gathers: Box<[Gather; 32]>,
}

impl Simd128Kernel {
    pub fn new(bit_moves: &BitMoves) -> Self {
        Self { gathers: gathers(bit_moves) }
    }

    #[inline(always)]
    fn permute(&self, shift: u16, word: u128) -> u128 {
        // SAFETY: any 16 bytes are a vector.
        let vector = |bytes| unsafe { transmute::<[u8; 16], v128>(bytes) };
        let (word, mut moved) = (vector(word.to_le_bytes()), u8x16_splat(0));
        for gather in self.gathers[usize::from(shift) % 32].iter().rev() {
            let [bytes, masks] = gather.map(vector);
            let are_set = u8x16_eq(v128_and(u8x16_swizzle(word, bytes), masks), masks);
            // A set byte is -1, so this shifts each byte up and puts the new bit in.
            moved = u8x16_sub(u8x16_add(moved, moved), are_set);
        }
        // SAFETY: any 16 bytes are a number.
        unsafe { transmute::<v128, u128>(moved) }
    }
}

impl Kernel for Simd128Kernel {
    fn features(&self) -> Option<Avx2> {
        None
    }

    fn pull(&self, slide: &Slide, source: &[u128], reached: &mut [u128]) {
        portable::pull(slide, source, reached, |shift, word| self.permute(shift, word));
    }
}

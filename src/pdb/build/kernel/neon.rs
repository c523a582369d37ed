//! The kernel for 64-bit ARM processors, which all have NEON.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::mem::transmute;

use super::gather::{Gather, gathers};
use super::{Kernel, Slide, portable};
use crate::host::cpu::Avx2;
use crate::pdb::pattern::BitMoves;

/// Permutes a word's bits by fetching one bit for each of its bytes at a time.
pub struct NeonKernel {
    gathers: Box<[Gather; 32]>,
}

impl NeonKernel {
    pub fn new(bit_moves: &BitMoves) -> Self {
        Self { gathers: gathers(bit_moves) }
    }

    #[inline(always)]
    fn permute(&self, shift: u16, word: u128) -> u128 {
        // SAFETY: this module is compiled only where NEON is, and any 16 bytes are a vector.
        unsafe {
            let vector = |bytes| transmute::<[u8; 16], uint8x16_t>(bytes);
            let (word, mut moved) = (vector(word.to_le_bytes()), vdupq_n_u8(0));
            for (bit, &[bytes, masks]) in self.gathers[usize::from(shift) % 32].iter().enumerate() {
                let are_set = vtstq_u8(vqtbl1q_u8(word, vector(bytes)), vector(masks));
                moved = vbslq_u8(vdupq_n_u8(1 << bit), are_set, moved);
            }
            u128::from_le_bytes(transmute::<uint8x16_t, [u8; 16]>(moved))
        }
    }
}

impl Kernel for NeonKernel {
    fn features(&self) -> Option<Avx2> {
        None
    }

    fn pull(&self, slide: &Slide, source: &[u128], reached: &mut [u128]) {
        portable::pull(slide, source, reached, |shift, word| self.permute(shift, word));
    }
}

//! Lanes for x86-64 processors with AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shl, Shr, Sub};

use bytemuck::cast;

use super::{Arithmetic, LANES, Lanes, Mask, PACKED, Shelf, last_index};
use crate::host::cpu::{Avx2, prefetch};

/// Made only from an [`Avx2`], so wherever there is one the processor has AVX2.
#[derive(Clone, Copy)]
pub struct Avx2Lanes(__m256i);

/// Runs instructions that touch no memory, inside a method that has an [`Avx2Lanes`] as `self`.
macro_rules! avx2 {
    ($instructions:expr) => {
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe { $instructions }
    };
}

macro_rules! operators {
    ($($name:ident $method:ident $instruction:ident),*) => {$(
        impl $name for Avx2Lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                avx2!(Self($instruction(self.0, other.0)))
            }
        }
        impl $name<u32> for Avx2Lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: u32) -> Self {
                avx2!(Self($instruction(self.0, _mm256_set1_epi32(other as i32))))
            }
        }
    )*};
}
operators!(
    Add add _mm256_add_epi32, Sub sub _mm256_sub_epi32, Mul mul _mm256_mullo_epi32,
    BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256,
    Shl shl _mm256_sllv_epi32, Shr shr _mm256_srlv_epi32
);
impl Arithmetic<Self> for Avx2Lanes {}
impl Arithmetic<u32> for Avx2Lanes {}

impl Avx2Lanes {
    /// Transposes the low halves of four vectors, and likewise the high halves.
    #[inline(always)]
    fn transpose_halves(self, b: Self, c: Self, d: Self) -> [Self; 4] {
        let low = avx2!([_mm256_unpacklo_epi32(self.0, b.0), _mm256_unpacklo_epi32(c.0, d.0)]);
        let high = avx2!([_mm256_unpackhi_epi32(self.0, b.0), _mm256_unpackhi_epi32(c.0, d.0)]);
        avx2!([
            Self(_mm256_unpacklo_epi64(low[0], low[1])),
            Self(_mm256_unpackhi_epi64(low[0], low[1])),
            Self(_mm256_unpacklo_epi64(high[0], high[1])),
            Self(_mm256_unpackhi_epi64(high[0], high[1])),
        ])
    }

    /// The two low halves, and the two high halves.
    #[inline(always)]
    fn swap_halves(self, other: Self) -> [Self; 2] {
        let low = avx2!(_mm256_permute2x128_si256::<0x20>(self.0, other.0));
        [Self(low), avx2!(Self(_mm256_permute2x128_si256::<0x31>(self.0, other.0)))]
    }

    /// The item that each lane names. Eight plain reads beat the gather instruction on AMD's
    /// processors, and on Intel's with the microcode against Downfall.
    #[inline(always)]
    fn items<T: Copy>(self, table: &[T]) -> [T; LANES] {
        let last = last_index(table) as i32;
        let indexes = avx2!(Self(_mm256_min_epu32(self.0, _mm256_set1_epi32(last)))).words();
        // SAFETY: each index is at most `last`, which is in the table.
        let item = |lane: usize| unsafe { *table.get_unchecked(Self::stored(&indexes[lane])) };
        [item(0), item(1), item(2), item(3), item(4), item(5), item(6), item(7)]
    }
}

impl Lanes for Avx2Lanes {
    type Proof = Avx2;

    #[inline(always)]
    fn new(_: Avx2, words: [u32; LANES]) -> Self {
        Self(cast(words))
    }

    #[inline(always)]
    fn of_bytes(_: Avx2, &[&a, &b, &c, &d, &e, &f, &g, &h]: &[&u8; LANES]) -> Self {
        let bytes = cast([a, b, c, d, e, f, g, h, 0, 0, 0, 0, 0, 0, 0, 0]);
        // SAFETY: the proof shows that the processor has AVX2.
        Self(unsafe { _mm256_cvtepu8_epi32(bytes) })
    }

    /// Keeps the compiler from taking the lane from its register, which is slower.
    #[inline(always)]
    fn stored(word: &u32) -> usize {
        // SAFETY: a reference is valid to read.
        unsafe { std::ptr::read_volatile(word) as usize }
    }

    #[inline(always)]
    fn words(self) -> [u32; LANES] {
        cast(self.0)
    }

    #[inline(always)]
    fn gather<T: Copy + Into<u32>>(self, table: &[T]) -> Self {
        let [a, b, c, d, e, f, g, h] = self.items(table);
        let [a, b, c, d] = [a.into() as i32, b.into() as i32, c.into() as i32, d.into() as i32];
        let [e, f, g, h] = [e.into() as i32, f.into() as i32, g.into() as i32, h.into() as i32];
        avx2!(Self(_mm256_setr_epi32(a, b, c, d, e, f, g, h)))
    }

    #[inline(always)]
    fn gather_pairs(self, table: &[[u32; 2]]) -> [Self; 2] {
        let [a, b, c, d, e, f, g, h]: [i64; LANES] = cast(self.items(table));
        let low = avx2!(_mm256_castsi256_ps(_mm256_setr_epi64x(a, b, e, f)));
        let high = avx2!(_mm256_castsi256_ps(_mm256_setr_epi64x(c, d, g, h)));
        let firsts = avx2!(_mm256_shuffle_ps::<0b10_00_10_00>(low, high));
        let seconds = avx2!(_mm256_shuffle_ps::<0b11_01_11_01>(low, high));
        [Self(cast(firsts)), Self(cast(seconds))]
    }

    #[inline(always)]
    fn fetch_bytes<'a>(self, tables: Self, shelf: &Shelf<'a>, found: &mut [&'a u8; LANES]) {
        let [low, high, last] = shelf.columns;
        let (low, high) = (tables.select(Self(cast(low))).0, tables.select(Self(cast(high))).0);
        let offsets = avx2!(_mm256_min_epu32(self.0, tables.select(Self(cast(last))).0));
        let [first, second] = avx2!({
            let (a, b) = (_mm256_unpacklo_epi32(low, high), _mm256_unpackhi_epi32(low, high));
            let none = _mm256_setzero_si256();
            [
                Self(_mm256_add_epi64(a, _mm256_unpacklo_epi32(offsets, none))),
                Self(_mm256_add_epi64(b, _mm256_unpackhi_epi32(offsets, none))),
            ]
        });
        let [first, second] = first.swap_halves(second);
        let addresses: [usize; LANES] = cast([first.0, second.0]);
        for (found, address) in found.iter_mut().zip(addresses) {
            // SAFETY: the address is that of a table, whose provenance `Shelf::new` exposed, plus at
            // most its last index.
            *found = unsafe { &*std::ptr::with_exposed_provenance(address) };
        }
        for found in found {
            // SAFETY: a reference is valid to read. It is volatile for the reason in `stored`.
            prefetch(unsafe { std::ptr::read_volatile::<&u8>(found) });
        }
    }

    #[inline(always)]
    fn prefetch<T>(self, table: &[T]) {
        let indexes = self.words();
        for index in &indexes {
            prefetch(table.as_ptr().wrapping_add(Self::stored(index)));
        }
    }

    #[inline(always)]
    fn select(self, table: Self) -> Self {
        avx2!(Self(_mm256_permutevar8x32_epi32(table.0, self.0)))
    }

    #[inline(always)]
    fn pick(self, yes: Self, no: Self) -> Self {
        Self(cast(avx2!(_mm256_blendv_ps(cast(no.0), cast(yes.0), cast(self.0)))))
    }

    #[inline(always)]
    fn transpose(rows: [Self; LANES]) -> [Self; LANES] {
        let [a, b, c, d, e, f, g, h] = rows;
        let ([a, b, c, d], [e, f, g, h]) =
            (a.transpose_halves(b, c, d), e.transpose_halves(f, g, h));
        let ([a, e], [b, f]) = (a.swap_halves(e), b.swap_halves(f));
        let ([c, g], [d, h]) = (c.swap_halves(g), d.swap_halves(h));
        [a, b, c, d, e, f, g, h]
    }

    #[inline(always)]
    fn count_by_byte(self) -> Self {
        const ONES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        let (ones, low, high) = (cast([ONES; 2]), self & 0x0f0f_0f0f, self >> 4 & 0x0f0f_0f0f);
        let low = avx2!(Self(_mm256_shuffle_epi8(ones, low.0)));
        let high = avx2!(Self(_mm256_shuffle_epi8(ones, high.0)));
        low + high
    }

    #[inline(always)]
    fn lowest_bit(self) -> Self {
        // As a float, bit `n` alone has the exponent 127 + `n`.
        let bit = self & (avx2!(Self(_mm256_setzero_si256())) - self);
        let exponent = avx2!(Self(_mm256_castps_si256(_mm256_cvtepi32_ps(bit.0)))) >> 23;
        (exponent + 1) & 31
    }

    #[inline(always)]
    fn signs(self) -> Mask {
        avx2!(_mm256_movemask_ps(_mm256_castsi256_ps(self.0))) as Mask
    }

    #[inline(always)]
    fn zeros(self) -> Mask {
        avx2!(Self(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256()))).signs()
    }

    #[inline(always)]
    fn pack(self, mask: Mask) -> Self {
        let numbers = i64::from_le_bytes(PACKED[usize::from(mask)]);
        avx2!(Self(_mm256_cvtepu8_epi32(_mm_cvtsi64_si128(numbers)))).select(self)
    }
}

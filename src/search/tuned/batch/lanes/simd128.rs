//! Lanes for WebAssembly: two vectors of four words.

use std::arch::wasm32::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shl, Shr, Sub};

use super::{Arithmetic, LANES, Lanes, Mask, PACKED, last_index};

#[derive(Clone, Copy)]
pub struct Simd128Lanes(v128, v128);

impl Simd128Lanes {
    #[inline(always)]
    fn each(word: impl Fn(usize) -> u32) -> Self {
        Self(u32x4(word(0), word(1), word(2), word(3)), u32x4(word(4), word(5), word(6), word(7)))
    }

    #[inline(always)]
    fn map(self, change: impl Fn(v128) -> v128) -> Self {
        Self(change(self.0), change(self.1))
    }

    /// The item of `table` that each lane names, or the last.
    #[inline(always)]
    fn items<T: Copy>(self, table: &[T]) -> [T; LANES] {
        let last = last_index(table) as usize;
        let (table, [a, b, c, d, e, f, g, h]) = (&table[..=last], self.words());
        let item = |index: u32| table[(index as usize).min(last)];
        [item(a), item(b), item(c), item(d), item(e), item(f), item(g), item(h)]
    }
}

/// The lowest byte of each word in all four of its bytes.
#[inline(always)]
fn spread(words: v128) -> v128 {
    u8x16_shuffle::<0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12>(words, words)
}

/// `1 << count` for each word. These vectors shift all their words alike, so shifts are products.
#[inline(always)]
fn powers(counts: v128) -> v128 {
    let counts = spread(u32x4_min(counts, u32x4_splat(32)));
    // A swizzle gives 0 for a place past the end, and so for each byte but the one with the bit.
    u8x16_swizzle(u64x2(0x8040_2010_0804_0201, 0), u8x16_sub(counts, u32x4_splat(0x1810_0800)))
}

#[inline(always)]
fn shift_left(words: v128, counts: v128) -> v128 {
    u32x4_mul(words, powers(counts))
}

#[inline(always)]
fn shift_right(words: v128, counts: v128) -> v128 {
    let factors = powers(u32x4_sub(u32x4_splat(31), counts));
    let low = u64x2_shr(u64x2_extmul_low_u32x4(words, factors), 31);
    u32x4_shuffle::<0, 2, 4, 6>(low, u64x2_shr(u64x2_extmul_high_u32x4(words, factors), 31))
}

macro_rules! operators {
    ($($name:ident $method:ident $operation:ident $by_word:expr),*) => {$(
        impl $name for Simd128Lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($operation(self.0, other.0), $operation(self.1, other.1))
            }
        }
        impl $name<u32> for Simd128Lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: u32) -> Self {
                let by_word: Option<fn(v128, u32) -> v128> = $by_word;
                self.map(|words| match by_word {
                    Some(shift) if other < 32 => shift(words, other),
                    _ => $operation(words, u32x4_splat(other)),
                })
            }
        }
    )*};
}
operators!(
    Add add u32x4_add None, Sub sub u32x4_sub None, Mul mul u32x4_mul None,
    BitAnd bitand v128_and None, BitOr bitor v128_or None, BitXor bitxor v128_xor None,
    Shl shl shift_left Some(u32x4_shl), Shr shr shift_right Some(u32x4_shr)
);
impl Arithmetic<Self> for Simd128Lanes {}
impl Arithmetic<u32> for Simd128Lanes {}

impl Lanes for Simd128Lanes {
    type Proof = ();

    #[inline(always)]
    fn new((): (), words: [u32; LANES]) -> Self {
        Self::each(|lane| words[lane])
    }

    #[inline(always)]
    fn words(self) -> [u32; LANES] {
        let Self(low, high) = self;
        [
            u32x4_extract_lane::<0>(low),
            u32x4_extract_lane::<1>(low),
            u32x4_extract_lane::<2>(low),
            u32x4_extract_lane::<3>(low),
            u32x4_extract_lane::<0>(high),
            u32x4_extract_lane::<1>(high),
            u32x4_extract_lane::<2>(high),
            u32x4_extract_lane::<3>(high),
        ]
    }

    #[inline(always)]
    fn gather<T: Copy + Into<u32>>(self, table: &[T]) -> Self {
        let items = self.items(table);
        Self::each(|lane| items[lane].into())
    }

    #[inline(always)]
    fn gather_pairs(self, table: &[[u32; 2]]) -> [Self; 2] {
        let items = self.items(table);
        [Self::each(|lane| items[lane][0]), Self::each(|lane| items[lane][1])]
    }

    #[inline(always)]
    fn prefetch<T>(self, _: &[T]) {}

    #[inline(always)]
    fn select(self, table: Self) -> Self {
        ((self & 7) << 2).map(|first_bytes| {
            let bytes = v128_or(spread(first_bytes), u32x4_splat(0x0302_0100));
            let from_high = u8x16_swizzle(table.1, v128_xor(bytes, u8x16_splat(16)));
            v128_or(u8x16_swizzle(table.0, bytes), from_high)
        })
    }

    #[inline(always)]
    fn pick(self, yes: Self, no: Self) -> Self {
        let Self(low, high) = self.map(|words| i32x4_shr(words, 31));
        Self(v128_bitselect(yes.0, no.0, low), v128_bitselect(yes.1, no.1, high))
    }

    #[inline(always)]
    fn transpose(rows: [Self; LANES]) -> [Self; LANES] {
        #[inline(always)]
        fn quarter(a: v128, b: v128, c: v128, d: v128) -> [v128; 4] {
            let (low, high) = (u32x4_shuffle::<0, 4, 1, 5>, u32x4_shuffle::<2, 6, 3, 7>);
            let (a, b, c, d) = (low(a, c), low(b, d), high(a, c), high(b, d));
            [low(a, b), high(a, b), low(c, d), high(c, d)]
        }
        let [a, b, c, d, e, f, g, h] = rows;
        let left = [quarter(a.0, b.0, c.0, d.0), quarter(a.1, b.1, c.1, d.1)];
        let right = [quarter(e.0, f.0, g.0, h.0), quarter(e.1, f.1, g.1, h.1)];
        let row = |number: usize| Self(left[number / 4][number % 4], right[number / 4][number % 4]);
        [row(0), row(1), row(2), row(3), row(4), row(5), row(6), row(7)]
    }

    #[inline(always)]
    fn count_by_byte(self) -> Self {
        self.map(|words| u8x16_popcnt(words))
    }

    #[inline(always)]
    fn lowest_bit(self) -> Self {
        // The exponent of that bit as a float, whose sign is of no account.
        let bits = self.map(|words| f32x4_convert_i32x4(v128_and(words, i32x4_neg(words))));
        (bits >> 23 & 255) - 127
    }

    #[inline(always)]
    fn signs(self) -> Mask {
        u32x4_bitmask(self.0) | u32x4_bitmask(self.1) << 4
    }

    #[inline(always)]
    fn zeros(self) -> Mask {
        self.map(|words| u32x4_eq(words, u32x4_splat(0))).signs()
    }

    #[inline(always)]
    fn pack(self, mask: Mask) -> Self {
        let bytes = u64x2_splat(u64::from_le_bytes(PACKED[usize::from(mask)]));
        let lanes = u16x8_extend_low_u8x16(bytes);
        Self(u32x4_extend_low_u16x8(lanes), u32x4_extend_high_u16x8(lanes)).select(self)
    }
}

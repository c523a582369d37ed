//! Eight 32-bit words, worked on side by side: for AVX2, for WebAssembly and for all else.
//!
//! Every operation is safe for any input. In particular a read from a table is held within the
//! table, so the idle lanes at the end of a list may hold anything.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(not(target_feature = "simd128"))]
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(test)]
mod tests;

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shl, Shr, Sub};

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2Lanes;
#[cfg(not(target_feature = "simd128"))]
pub use portable::PortableLanes;
// WebAssembly chooses its vectors when it is compiled.
#[cfg(target_feature = "simd128")]
pub use simd128::Simd128Lanes as PortableLanes;

use crate::host::cpu::prefetch;

pub const LANES: usize = 8;

/// Evaluates `$work` with `$lanes` as the best lanes that `$features` allow, and their proof.
macro_rules! on_best_lanes {
    ($features:expr, |$proof:ident: $lanes:ident| $work:expr) => {
        match $features {
            #[cfg(target_arch = "x86_64")]
            features @ Some($proof) => {
                use $crate::search::tuned::batch::lanes::Avx2Lanes as $lanes;
                $crate::host::cpu::specialised(
                    features,
                    #[inline(always)]
                    || $work,
                )
            }
            _ => {
                use $crate::search::tuned::batch::lanes::PortableLanes as $lanes;
                let $proof = ();
                $work
            }
        }
    };
}
pub(super) use on_best_lanes;

/// A choice of lanes, a bit for each.
pub type Mask = u8;

/// Lane by lane with `T`. Arithmetic wraps, and a shift by 32 or more gives 0.
pub trait Arithmetic<T>:
    Add<T, Output = Self>
    + Sub<T, Output = Self>
    + Mul<T, Output = Self>
    + BitAnd<T, Output = Self>
    + BitOr<T, Output = Self>
    + BitXor<T, Output = Self>
    + Shl<T, Output = Self>
    + Shr<T, Output = Self>
{
}

pub trait Lanes: Copy + Arithmetic<Self> + Arithmetic<u32> {
    /// Shows that the processor can run these operations.
    type Proof: Copy;

    fn new(proof: Self::Proof, words: [u32; LANES]) -> Self;

    #[inline(always)]
    fn of_bytes(proof: Self::Proof, &[&a, &b, &c, &d, &e, &f, &g, &h]: &[&u8; LANES]) -> Self {
        Self::new(proof, [a, b, c, d, e, f, g, h].map(u32::from))
    }

    /// Each lane's own number.
    #[inline(always)]
    fn numbers(proof: Self::Proof) -> Self {
        Self::new(proof, [0, 1, 2, 3, 4, 5, 6, 7])
    }

    fn words(self) -> [u32; LANES];

    /// Reads a lane that was stored.
    #[inline(always)]
    fn stored(word: &u32) -> usize {
        *word as usize
    }

    /// The item of `table` that each lane names, or the last item where that is past the end.
    fn gather<T: Copy + Into<u32>>(self, table: &[T]) -> Self;

    /// As [`Lanes::gather`], for both words of a pair.
    fn gather_pairs(self, table: &[[u32; 2]]) -> [Self; 2];

    /// Finds and starts to load the byte that each lane names, or else the last byte, of the table
    /// that the lowest three bits of its lane in `tables` name.
    #[inline(always)]
    fn fetch_bytes<'a>(self, tables: Self, shelf: &Shelf<'a>, found: &mut [&'a u8; LANES]) {
        let (offsets, tables) = (self.words(), tables.words());
        for lane in 0..LANES {
            let table = shelf.tables[tables[lane] as usize % LANES];
            found[lane] = &table[offsets[lane].min(last_index(table)) as usize];
            prefetch(found[lane]);
        }
    }

    /// Starts to load the item of `table` that each lane names.
    fn prefetch<T>(self, table: &[T]);

    /// The lane of `table` that the lowest three bits of each lane name.
    fn select(self, table: Self) -> Self;

    /// The lane of `yes` where the top bit is set, and else that of `no`.
    fn pick(self, yes: Self, no: Self) -> Self;

    /// Swaps rows and columns.
    fn transpose(rows: [Self; LANES]) -> [Self; LANES];

    /// The number of set bits in each byte.
    fn count_by_byte(self) -> Self;

    #[inline(always)]
    fn count_ones(self) -> Self {
        // The product sums the four bytes in the top one.
        (self.count_by_byte() * 0x0101_0101) >> 24
    }

    /// The position of the lowest set bit. It is unspecified for 0.
    fn lowest_bit(self) -> Self;

    /// The lanes whose top bit is set.
    fn signs(self) -> Mask;

    /// The lanes that are 0.
    fn zeros(self) -> Mask;

    /// The lanes in `mask` side by side, followed by any.
    fn pack(self, mask: Mask) -> Self;
}

/// Tables for [`Lanes::fetch_bytes`].
pub struct Shelf<'a> {
    tables: [&'a [u8]; LANES],
    /// Of each table: the low and the high half of its address, and its last index.
    #[cfg(target_arch = "x86_64")]
    columns: [[u32; LANES]; 3],
}

impl<'a> Shelf<'a> {
    /// No table may be empty.
    pub fn new(tables: [&'a [u8]; LANES]) -> Self {
        Self {
            tables,
            #[cfg(target_arch = "x86_64")]
            columns: [
                tables.map(|table| table.as_ptr().expose_provenance() as u32),
                tables.map(|table| (table.as_ptr().addr() >> 32) as u32),
                tables.map(last_index),
            ],
        }
    }
}

/// The greatest index that [`Lanes::gather`] may read.
#[inline(always)]
fn last_index<T>(table: &[T]) -> u32 {
    table.len().checked_sub(1).expect("a table is not empty") as u32
}

/// For each mask, the numbers of its lanes.
static PACKED: [[u8; LANES]; 256] = {
    let (mut packed, mut mask) = ([[0; LANES]; 256], 1_usize);
    while mask < 256 {
        let last = mask.ilog2();
        packed[mask] = packed[mask ^ 1 << last];
        packed[mask][mask.count_ones() as usize - 1] = last as u8;
        mask += 1;
    }
    packed
};

//! The first 4,096 bytes of a table file.

use std::fmt;
use std::str::FromStr;

use twox_hash::XxHash3_64;

use super::fault::Fault;
use super::{AnyId, Identity, checksums};
use crate::pdb::classes::ClassId;
use crate::pdb::pattern::{
    CellSet, Grid, Index, Key, MAX_CELLS, NARROW_CELLS, Placement, most_tiles,
};
use crate::pdb::values::ValuesId;
use crate::{Error, Shape};

pub const HEADER_BYTES: usize = 4096;
/// The greatest distance that a table may hold.
pub const MAX_DISTANCE: usize = 250;

const MAGIC: [u8; 8] = *b"LOYD-PDB";
/// The newest format, which is for wide boards and for tables of values. Each table has the oldest
/// format that holds it, so that as many releases as possible open it.
const VERSION: u16 = 3;
/// The encoding of every table of classes.
const CLASSES: u8 = 3;
/// That of every table of values.
const VALUES: u8 = 4;
const HISTOGRAM_AT: usize = 32;
/// Where the rest of an identity is. For a pattern, that is the high halves of its two masks.
const MORE_AT: usize = 2048;
const HASH_AT: usize = HEADER_BYTES - 8;

/// How a table stores its distances.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// One bit for each block and order.
    #[default]
    ZeroAware = 1,
    /// One byte for each set of cells and order: the least distance over the blank's regions, plus
    /// one. Neighbours can differ by 3 or more, so one bit would not do.
    Classic = 2,
}

/// Reads `zero-aware` or `classic`.
impl FromStr for Encoding {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = [Self::ZeroAware, Self::Classic].into_iter().find(|it| it.to_string() == text);
        named
            .ok_or_else(|| Error::input(format!("encoding is zero-aware or classic, not {text:?}")))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Classic { "classic" } else { "zero-aware" })
    }
}

/// Everything that decides a table's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableId {
    pub key: Key,
    pub encoding: Encoding,
}

impl TableId {
    /// The zero-aware table that serves the pattern on `cells`, given the blank's home.
    pub fn zero_aware(shape: Shape, cells: CellSet, blank_home: usize) -> Self {
        Self { key: Placement::new(shape, cells, blank_home).key, encoding: Encoding::ZeroAware }
    }

    pub fn file_name(self) -> String {
        let Key { shape, cells, region } = self.key;
        let kind = if self.encoding == Encoding::Classic { "-classic" } else { "" };
        format!("{shape}-{cells:07x}-{region:07x}{kind}.pdb")
    }

    pub fn index(self) -> std::sync::Arc<Index> {
        Index::shared(self.key.shape, self.key.tiles())
    }

    /// The table's rows, and the bytes that it gives to each word of a row.
    fn rows(self, index: &Index) -> (usize, u64) {
        match self.encoding {
            Encoding::ZeroAware => (index.blocks.count(), 16),
            Encoding::Classic => (index.blocks.sets(), 128),
        }
    }

    pub fn payload_bytes(self) -> u64 {
        let index = self.index();
        let (rows, word_bytes) = self.rows(&index);
        rows as u64 * index.orders.words() as u64 * word_bytes
    }

    pub fn file_bytes(self) -> u64 {
        file_bytes(self.payload_bytes())
    }

    /// The number of entries that the goal can reach, where a formula gives it. A classic table
    /// that leaves out one tile has none, as parity then rules out only some of its entries.
    pub fn reachable(self) -> Option<u64> {
        let index = self.index();
        let leaves_one = index.tiles + 2 == index.shape.cells();
        let known = self.encoding == Encoding::ZeroAware || !leaves_one;
        known.then(|| index.reachable(self.rows(&index).0))
    }
}

pub fn file_bytes(payload_bytes: u64) -> u64 {
    HEADER_BYTES as u64 + payload_bytes + checksums::bytes_for(payload_bytes)
}

/// What a table says about itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header<I = TableId> {
    pub id: I,
    pub payload_bytes: usize,
    /// The number of entries at each distance, or in each range of `width` distances.
    pub histogram: Vec<u64>,
    /// It is 1 unless a table of classes has distances beyond [`MAX_DISTANCE`].
    pub width: usize,
}

impl<I: Identity> Header<I> {
    /// `counts` has the number of entries at each distance.
    pub fn new(id: I, payload_bytes: usize, counts: &[u64]) -> Self {
        let width = counts.len().div_ceil(MAX_DISTANCE + 1);
        let histogram = counts.chunks(width).map(|range| range.iter().sum()).collect();
        Self { id, payload_bytes, histogram, width }
    }

    /// The same header, with its identity as another type.
    pub fn with_id<J>(&self, id: J) -> Header<J> {
        let (payload_bytes, width) = (self.payload_bytes, self.width);
        Header { id, payload_bytes, histogram: self.histogram.clone(), width }
    }

    pub fn entries(&self) -> u64 {
        self.histogram.iter().sum()
    }

    /// No distance is greater.
    pub fn greatest(&self) -> usize {
        self.histogram.len() * self.width - 1
    }

    pub fn mean(&self) -> f64 {
        let moves = (0_u8..).zip(&self.histogram).map(|(at, &count)| f64::from(at) * count as f64);
        (moves.sum::<f64>() / self.entries() as f64 + 0.5) * self.width as f64 - 0.5
    }

    pub fn file_bytes(&self) -> usize {
        file_bytes(self.payload_bytes as u64) as usize
    }

    /// The hash that ends the header, and seeds the checksums.
    pub fn hash(&self) -> u64 {
        u64::from_le_bytes(field(&self.encode(), HASH_AT))
    }

    pub fn encode(&self) -> Vec<u8> {
        let (version, encoding, shape, words) = match self.id.any() {
            AnyId::Pattern(TableId { key, encoding }) => {
                let version = if key.shape.cells() > NARROW_CELLS { VERSION } else { 1 };
                (version, encoding as u8, key.shape, [key.cells, key.region])
            }
            AnyId::Classes(id) => (2, CLASSES, id.shape, [self.width as u64, 0]),
            AnyId::Values(id) => (VERSION, VALUES, id.pattern.shape, [0, 0]),
        };
        let mut bytes = MAGIC.to_vec();
        bytes.extend(version.to_le_bytes());
        bytes.extend([encoding, shape.rows() as u8, shape.columns() as u8]);
        bytes.extend([(self.histogram.len() - 1) as u8, 0, 0]);
        bytes.extend(words.into_iter().flat_map(|word| (word as u32).to_le_bytes()));
        bytes.extend((self.payload_bytes as u64).to_le_bytes());
        bytes.extend(self.histogram.iter().flat_map(|count| count.to_le_bytes()));
        bytes.resize(MORE_AT, 0);
        match self.id.any() {
            AnyId::Pattern(_) => {
                bytes.extend(words.into_iter().flat_map(|it| ((it >> 32) as u32).to_le_bytes()))
            }
            AnyId::Classes(id) => bytes.extend(id.encode()),
            AnyId::Values(id) => bytes.extend(id.encode()),
        }
        bytes.resize(HASH_AT, 0);
        bytes.extend(XxHash3_64::oneshot(&bytes).to_le_bytes());
        bytes
    }
}

impl Header<AnyId> {
    /// Reads the header at the start of `bytes`.
    pub fn decode(bytes: &[u8]) -> Result<Self, Fault> {
        if !bytes.starts_with(&MAGIC[..bytes.len().min(MAGIC.len())]) {
            return Err(Fault::Foreign);
        }
        // A later version may lay out the rest otherwise, so its number is read first.
        if let Some(&[low, high]) = bytes.get(8..10)
            && let found = u16::from_le_bytes([low, high])
            && found > VERSION
        {
            return Err(Fault::TooNew { found, known: VERSION });
        }
        let cut_short = Fault::Length { found: bytes.len(), expected: HEADER_BYTES };
        let bytes = bytes.get(..HEADER_BYTES).ok_or(cut_short)?;
        // Encoding it again checks the hash, the version and the padding at once.
        Self::read_fields(bytes).filter(|header| header.encode() == bytes).ok_or(Fault::Header)
    }

    fn read_fields(bytes: &[u8]) -> Option<Self> {
        let [encoding, _, _, greatest] = field(bytes, 10);
        let (id, width) = if encoding == CLASSES {
            let id = ClassId::decode(&field(bytes, MORE_AT))?;
            (AnyId::Classes(id), u16::from_le_bytes(field(bytes, 16)).into())
        } else if encoding == VALUES {
            (AnyId::Values(ValuesId::decode(&field(bytes, MORE_AT))?), 1)
        } else {
            (AnyId::Pattern(read_pattern(bytes)?), 1)
        };
        let payload_bytes = u64::from_le_bytes(field(bytes, 24));
        let count = |distance: usize| u64::from_le_bytes(field(bytes, HISTOGRAM_AT + 8 * distance));
        let histogram: Vec<u64> = (0..=greatest.into()).map(count).collect();

        const MOST_BYTES: u64 = 1 << 48;
        let is_sound = width > 0
            && usize::from(greatest) <= MAX_DISTANCE
            && payload_bytes < MOST_BYTES
            // A classic table can skip a distance, so only the ends must have entries.
            && (histogram[0] > 0 || encoding == VALUES)
            && histogram[usize::from(greatest)] > 0
            && histogram.iter().all(|&count| count < 8 * MOST_BYTES);
        let payload_bytes = usize::try_from(payload_bytes).ok()?;
        is_sound.then_some(Self { id, payload_bytes, histogram, width })
    }
}

fn read_pattern(bytes: &[u8]) -> Option<TableId> {
    let [encoding, rows, columns] = field(bytes, 10);
    let encodings = [Encoding::ZeroAware, Encoding::Classic];
    let encoding = encodings.into_iter().find(|&known| known as u8 == encoding)?;
    let shape = Shape::new(rows.into(), columns.into()).ok()?;
    let half = |at| u64::from(u32::from_le_bytes(field(bytes, at)));
    let [cells, region] = [0, 4].map(|at| half(16 + at) | half(MORE_AT + at) << 32);
    let key = Key { shape, cells, region };
    let is_sound = !shape.is_line()
        && shape.cells() <= MAX_CELLS
        && (1..=most_tiles(shape)).contains(&key.tiles())
        && (cells.ilog2() as usize) < shape.cells()
        && Grid::new(shape).regions(cells).any(|free| free == region);
    is_sound.then_some(TableId { key, encoding })
}

fn field<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    std::array::from_fn(|offset| bytes[at + offset])
}

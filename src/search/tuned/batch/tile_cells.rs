//! A node's patterns as the plain cells of their tiles, laid out in the lanes of a vector.
//!
//! A slide changes these by an addition, with no table, so a child whose rises are in the cache
//! needs no index at all. [`SlideKey`] says what the index needs when they are not.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::lanes::{LANES, Lanes, Mask};
use super::wiring::home_of;
use crate::pdb::pattern::{CellSet, Place, cell_by_home};
use crate::search::tuned::TunedSearch;
use crate::search::tuned::view_set::ViewSet;
use crate::{Board, Move};

/// With fewer lanes in use, looking each up costs less than asking the cache for eight.
const LEAST_LANES: usize = 4;
/// The most patterns in a lane, and tiles in a pattern.
const PATTERNS: usize = 4;
const TILES: usize = 7;
/// The tiles whose sequence makes an order's bit.
const INNER: usize = 5;
/// The cell of a tile that a small pattern lacks.
const NO_CELL: u32 = 31;

type Words = [u32; LANES];

/// A word for each pattern, with five bits for the table's cell of each of six tiles: the inner
/// ones, and then the last outer one. Then a word with a byte for each pattern: the cell of a
/// seventh tile, and above it two bits for the value modulo 4.
pub type TileCells = [Words; PATTERNS + 1];

/// What sliding one tile one way means to each lane.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct ViewSlide {
    /// Eight times the number of the tile's pattern, which is where its byte begins.
    shift: Words,
    /// The slide's part of a [`SlideKey`].
    label: Words,
    /// What it adds to the pattern's word, and to the bytes if the value falls.
    added: [Words; 2],
    /// The views that the pattern is part of. There are none in a lane that lacks the tile.
    holders: Words,
}

/// The slides of one set of views.
pub struct ViewSlides {
    /// A number unique to this set of views within the process, by which a cache knows that its
    /// entries are stale.
    pub serial: u64,
    /// For each pattern, its lane and its number there.
    seats: Vec<(usize, usize)>,
    /// By the tile's home and the blank's move.
    slides: [[ViewSlide; 4]; 32],
    /// For each home, the lanes that hold its tile.
    lanes: [Mask; 32],
    /// For each home and choice of lanes, the views that hold the tile's patterns in them.
    views: [[u16; 256]; 32],
    /// For each pattern, the views that it is part of.
    pub holders: [u32; PATTERNS * LANES],
    /// What each of the four directions adds to a table's cell. The four are repeated to fill a
    /// vector.
    strides: Words,
    /// For each size of pattern, the number of its first word.
    first_words: Words,
    cells: u32,
}

/// Patterns, shared out among the lanes so that no two in one lane have a tile in common. A slide
/// then changes at most one pattern in each.
#[derive(Clone, Copy, Default)]
pub struct PatternLanes {
    cells: [CellSet; LANES],
    counts: [usize; LANES],
}

impl PatternLanes {
    /// Puts a pattern in the first lane that can take it, and gives the lane and its number there.
    /// A lane holds as many patterns as the longest view has, `most`, or more if a node has room.
    ///
    /// Patterns that come view by view take no more lanes than there are views.
    pub fn add(&mut self, cells: CellSet, most: usize) -> Option<(usize, usize)> {
        let has_room = |lane: &usize| self.counts[*lane] < most.max(PATTERNS);
        let lane = (0..LANES).filter(has_room).find(|&lane| self.cells[lane] & cells == 0)?;
        self.cells[lane] |= cells;
        self.counts[lane] += 1;
        Some((lane, self.counts[lane] - 1))
    }
}

/// The field of each tile of a pattern: 0 to 5 in its word, or 6 for its byte.
fn fields(tiles: usize) -> impl Iterator<Item = u32> {
    let inner = tiles.min(INNER);
    (inner..tiles).rev().chain(0..inner).map(|field| field as u32)
}

/// Each pattern's lane and its number there, if they all fit and gain from the cache.
fn seats(engine: &TunedSearch, set: &ViewSet) -> Option<Vec<(usize, usize)>> {
    if engine.wiring.index.is_none() || set.views.len() < LEAST_LANES {
        return None;
    }
    let mut lanes = PatternLanes::default();
    let seat = |&lookup: &usize| {
        let placement = &engine.tables.lookups()[lookup].placement;
        lanes.add(placement.cells(), PATTERNS).filter(|_| placement.homes.len() <= TILES)
    };
    let seats: Vec<_> = set.lookups.iter().map(seat).collect::<Option<_>>()?;
    seats.iter().any(|(lane, _)| lane + 1 >= LEAST_LANES).then_some(seats)
}

impl ViewSlides {
    /// The slides of these views, if a search with them fits the cache and gains from it.
    pub fn new(engine: &TunedSearch, set: &ViewSet) -> Option<Self> {
        let seats = seats(engine, set)?;
        static MADE: AtomicU64 = AtomicU64::new(1);
        let (lookups, shape) = (engine.tables.lookups(), engine.tables.goal().shape());
        let columns = lookups[0].placement.key.shape.columns() as u32;
        let strides = [columns.wrapping_neg(), u32::MAX, 1, columns];
        let mut all = Self {
            serial: MADE.fetch_add(1, Relaxed),
            seats,
            slides: Default::default(),
            lanes: [0; 32],
            views: [[0; 256]; 32],
            holders: [0; PATTERNS * LANES],
            strides: std::array::from_fn(|direction| strides[direction % 4]),
            first_words: std::array::from_fn(|tiles| engine.wiring.flat().first_word(tiles)),
            cells: shape.cells() as u32,
        };
        for (position, &lookup) in set.lookups.iter().enumerate() {
            let (lane, number) = all.seats[position];
            let placement = &lookups[lookup].placement;
            let (tiles, shift) = (placement.homes.len(), 8 * number as u32);
            let holders = set.holders(&engine.tables, lookup);
            all.holders[position] = holders;
            for &home in &placement.homes {
                all.lanes[home] |= 1 << lane;
                let choices = all.views[home].iter_mut().enumerate();
                choices.filter(|it| it.0 >> lane & 1 == 1).for_each(|it| *it.1 |= holders as u16);
            }
            for step in Move::ALL {
                let edge = |to| Some((to, shape.step(to, step)?));
                let Some((to, from)) = (0..shape.cells()).find_map(edge) else { continue };
                let stride = u32::from(placement.map[to]).wrapping_sub(placement.map[from].into());
                let direction = strides.iter().position(|&it| it == stride).expect("a slide");
                for (&home, field) in placement.homes.iter().zip(fields(tiles)) {
                    let slide = &mut all.slides[home][step as usize];
                    let (word, byte) =
                        if field < 6 { (stride << (5 * field), 0) } else { (0, stride) };
                    slide.shift[lane] = shift;
                    slide.label[lane] = (tiles as u32) << 20
                        | (position as u32) << 10
                        | (field + 1) << 7
                        | (direction as u32) << 5;
                    slide.added[0][lane] = word;
                    slide.added[1][lane] = byte.wrapping_add(3 << 5) << shift;
                    slide.holders[lane] = holders;
                }
            }
        }
        Some(all)
    }

    /// The tile cells of `board`, given the places of all the engine's patterns.
    pub fn tile_cells(
        &self,
        engine: &TunedSearch,
        set: &ViewSet,
        board: &Board,
        places: &[Place],
    ) -> TileCells {
        let (cell_by_home, mut tile_cells) =
            (cell_by_home(engine.tables.goal(), board), TileCells::default());
        for (&lookup, &(lane, number)) in set.lookups.iter().zip(&self.seats) {
            let placement = &engine.tables.lookups()[lookup].placement;
            let mut cells = [NO_CELL; TILES];
            for (&home, field) in placement.homes.iter().zip(fields(placement.homes.len())) {
                cells[field as usize] = placement.map[usize::from(cell_by_home[home])].into();
            }
            tile_cells[number][lane] =
                cells[..6].iter().rev().fold(0, |word, cell| word << 5 | cell);
            let byte = u32::from(places[lookup].value % 4) << 5 | cells[6];
            tile_cells[PATTERNS][lane] |= byte << (8 * number);
        }
        tile_cells
    }

    /// The slide that a child's word names.
    #[inline(always)]
    pub fn get(&self, slide: u32) -> &ViewSlide {
        &self.slides[home_of(slide) as usize % 32][slide as usize % 4]
    }

    /// The lanes that hold the tile of a child's slide.
    #[inline(always)]
    pub fn lanes_of(&self, slide: u32) -> Mask {
        self.lanes[home_of(slide) as usize % 32]
    }

    /// The views in which a child's slide rises, if it does in these lanes.
    #[inline(always)]
    pub fn views_of(&self, slide: u32, lanes: Mask) -> u32 {
        self.views[home_of(slide) as usize % 32][usize::from(lanes)].into()
    }
}

impl ViewSlide {
    /// `words` in the lanes that hold the tile, and 0 in the others.
    #[inline(always)]
    pub fn where_held<L: Lanes>(&self, proof: L::Proof, words: L) -> L {
        let none = L::new(proof, [0; LANES]);
        (none - L::new(proof, self.holders)).pick(words, none)
    }

    /// The key of this slide in each lane.
    #[inline(always)]
    pub fn key<L: Lanes>(&self, proof: L::Proof, tile_cells: &TileCells) -> SlideKey<L> {
        let (a, b) = (L::new(proof, tile_cells[0]), L::new(proof, tile_cells[1]));
        let (c, d) = (L::new(proof, tile_cells[2]), L::new(proof, tile_cells[3]));
        let shift = L::new(proof, self.shift);
        let (odd, upper) = (shift << 28, shift << 27);
        let byte = L::new(proof, tile_cells[PATTERNS]) >> shift;
        SlideKey {
            word: upper.pick(odd.pick(d, c), odd.pick(b, a)),
            label: L::new(proof, self.label) | byte & 31 | (byte & 3 << 5) << 10,
        }
    }

    /// Makes the slide, given a bit for each view that rises.
    #[inline(always)]
    pub fn make<L: Lanes>(&self, proof: L::Proof, tile_cells: &mut TileCells, risen: u32) {
        let (shift, none) = (L::new(proof, self.shift), L::new(proof, [0; LANES]));
        let (odd, added) = (shift << 28, L::new(proof, self.added[0]));
        let upper = (shift << 27).pick(added, none);
        for (first, added) in [(0, added ^ upper), (2, upper)] {
            tile_cells[first] = (L::new(proof, tile_cells[first]) + odd.pick(none, added)).words();
            tile_cells[first + 1] =
                (L::new(proof, tile_cells[first + 1]) + odd.pick(added, none)).words();
        }
        let risen = (none - (L::new(proof, self.holders) & risen)) >> 31 << 6;
        let fallen =
            (L::new(proof, tile_cells[PATTERNS]) + L::new(proof, self.added[1])) & 0x7f7f_7f7f;
        tile_cells[PATTERNS] = (fallen ^ risen << shift).words();
    }
}

/// One slide in one pattern, for each lane.
///
/// Whether the value rises depends on the word and on [`SlideKey::identity`] alone: the cells that
/// the tile slides between settle the blank's region, before and after.
#[derive(Clone, Copy)]
pub struct SlideKey<L> {
    /// The pattern's word before the slide.
    pub word: L,
    /// From the lowest bit: 5 for the seventh tile's cell, 2 for the direction, 3 for the tile's
    /// field plus one, 5 for the pattern and 2 for the value; from bit 20, 3 for the pattern's
    /// size. The top 9 are free.
    pub label: L,
}

/// A pattern after a slide, as the index takes it.
pub struct Slid<L> {
    pub set: L,
    pub order: L,
    pub blank: L,
}

impl<L: Lanes> SlideKey<L> {
    /// The 15 bits of the label that tell slides apart. They are never all 0.
    #[inline(always)]
    pub fn identity(self) -> L {
        self.label & 0x7fff
    }

    /// The part of the identity that all slides of this pattern share.
    #[inline(always)]
    pub fn pattern(self) -> L {
        self.label & 0x7c1f
    }

    /// Four bits that tell most slides of one pattern apart.
    #[inline(always)]
    pub fn slide(self) -> L {
        self.label >> 5 & 15
    }

    #[inline(always)]
    pub fn lookup(self) -> L {
        self.label >> 10 & 31
    }

    /// 1 where the value rises, given the bit that the table stores for the pattern after the
    /// slide.
    #[inline(always)]
    pub fn rise(self, stored: L) -> L {
        // The value less one and the value plus one differ in bit 1, which is the one stored.
        (stored ^ ((self.label >> 15) - 1) >> 1) & 1
    }

    /// Numbers the pattern after the slide. This is the twin of
    /// [`Index::place`](crate::pdb::pattern::Index::place).
    #[inline(always)]
    pub fn slid(self, proof: L::Proof, slides: &ViewSlides) -> Slid<L> {
        let (none, one) = (L::new(proof, [0; LANES]), L::new(proof, [1; LANES]));
        let stride = (self.label >> 5).select(L::new(proof, slides.strides));
        let field = self.label >> 7;
        let in_word = field.select(L::new(proof, [32, 0, 5, 10, 15, 20, 25, 32]));
        let in_byte = field.select(L::new(proof, [32, 32, 32, 32, 32, 32, 32, 0]));
        let blank = (self.word >> in_word | self.label >> in_byte) & 31;
        let word = self.word + (stride << in_word);
        let (sixth, seventh) = (word >> 25 & 31, (self.label + (stride << in_byte)) & 31);
        let inner = [word & 31, word >> 5 & 31, word >> 10 & 31, word >> 15 & 31, word >> 20 & 31];

        let tiles = self.label >> 20 & 7;
        let mut set = one << sixth | one << seventh;
        // The bit is the rank of the inner tiles' permutation. Each tile adds the number of
        // lower-numbered tiles on later cells, times the factorial of the number of all tiles on
        // later cells. Tiles that a small pattern lacks stand last, and add nothing.
        let last = tiles.select(L::new(proof, [0, 0, 1, 2, 3, 4, 4, 4]));
        let (mut crossed, mut behind) = ([none; INNER], [last; INNER]);
        for tile in 0..INNER {
            set = set | one << inner[tile];
            for earlier in 0..tile {
                let is_crossed = (inner[tile] - inner[earlier]) >> 31;
                crossed[tile] = crossed[tile] + is_crossed;
                behind[earlier] = behind[earlier] - is_crossed;
            }
        }
        let (factorials, mut bit) = (L::new(proof, [1, 1, 2, 6, 24, 0, 0, 0]), none);
        for tile in 1..INNER {
            let behind = behind[tile] + crossed[tile] - tile as u32;
            bit = bit + crossed[tile] * behind.select(factorials);
        }

        let set = set & !(1 << NO_CELL);
        let first = (set & ((one << seventh) - 1)).count_ones();
        let second = (set & ((one << sixth) - 1)).count_ones() - ((seventh - sixth) >> 31);
        let outer = first * tiles.select(L::new(proof, [0, 0, 0, 0, 0, 0, 0, 6]))
            + (second & tiles.select(L::new(proof, [0, 0, 0, 0, 0, 0, 7, 7])));
        let number = tiles.select(L::new(proof, slides.first_words)) + outer;
        Slid { set: tiles << slides.cells | set, order: number << 7 | bit, blank }
    }
}

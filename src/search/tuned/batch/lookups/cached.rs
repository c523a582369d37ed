//! Lookups through a cache of *rises*, with all of a child's patterns in one vector. A slide changes
//! a pattern's distance by 1, and is a rise if the distance goes up.
//!
//! Most moves leave a pattern as it is, so a depth-first search makes the same slide in the same
//! pattern again and again. A cache that fits beside the processor answers most of those, where the
//! index and the table would each miss it. Only the rest are looked up, eight to a vector.

use super::{CHILD_BITS, ChildLists, Sources};
use crate::Result;
use crate::search::tuned::batch::MAX_CHILDREN;
use crate::search::tuned::batch::lanes::{LANES, Lanes, Mask};
use crate::search::tuned::batch::reader::EntryReader;
use crate::search::tuned::batch::tile_cells::{SlideKey, TileCells, ViewSlides};
use crate::search::tuned::batch::word_list::{WordList, live, vectors};

/// The cache takes 256 KiB. A larger one has more hits, but each costs more.
const ENTRY_BITS: u32 = 16;
/// Where a child's position in the batch lies in a key's label.
const POSITION_SHIFT: u32 = 32 - CHILD_BITS;

/// The numbers of a child's entries, and their tags.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Probe([[u32; LANES]; 2]);

/// Whether slides rise, for one set of views.
pub struct RiseCache {
    /// The serial of the [`ViewSlides`] that the entries are for.
    serial: u64,
    /// A tag, and in the lowest bit the rise.
    entries: Vec<u32>,
    /// For each open child, what to ask the cache, and the lanes whose rise it does not know.
    probes: Vec<Probe>,
    unknown: WordList,
    /// The positions of the children that are looked up.
    doubtful: WordList,
    // The keys that are to be looked up.
    words: WordList,
    labels: WordList,
}

impl RiseCache {
    pub const EMPTY: Self = Self {
        serial: 0,
        entries: Vec::new(),
        probes: Vec::new(),
        unknown: WordList::EMPTY,
        doubtful: WordList::EMPTY,
        words: WordList::EMPTY,
        labels: WordList::EMPTY,
    };

    #[inline(always)]
    fn key<L: Lanes>(&mut self, proof: L::Proof, at: usize) -> SlideKey<L> {
        SlideKey { word: self.words.get(proof, at), label: self.labels.get(proof, at) }
    }

    #[cold]
    fn clear_for(&mut self, slides: &ViewSlides) {
        self.entries.clear();
        self.entries.resize(1 << ENTRY_BITS, 0);
        self.probes.resize(MAX_CHILDREN, Probe::default());
        self.serial = slides.serial;
    }
}

/// The number of a key's entry, and its tag. The slides of one pattern share a cache line.
///
/// A hit is never false. The key's word is hashed by multiplying it by an odd number, which is
/// invertible. The entry's number takes some bits of the product, and the tag holds the others and
/// the key's identity, so together they determine the whole key.
#[inline(always)]
fn entry<L: Lanes>(key: SlideKey<L>) -> (L, L) {
    const { assert!(ENTRY_BITS >= 16, "a tag has room for the identity and the rise") };
    let product = (key.word ^ key.pattern() << 17) * 0x9e37_79b1;
    (product >> (32 - ENTRY_BITS) ^ key.slide(), product << ENTRY_BITS | key.identity() << 1)
}

impl Sources<'_> {
    #[inline(always)]
    fn tile_cells(&self, origin: u32) -> &TileCells {
        let first = (origin >> CHILD_BITS) as usize * (self.node_bytes / 32) as usize;
        self.pool.as_chunks().0[first..].first_chunk().expect("a node begins with its tile cells")
    }
}

impl ChildLists {
    /// Finds which of the listed children pass. Each node must begin with its [`TileCells`].
    #[inline(always)]
    pub fn run_cached<L: Lanes>(
        &mut self,
        proof: L::Proof,
        sources: &Sources,
        slides: &ViewSlides,
        reader: &mut EntryReader,
    ) -> Result<()> {
        if self.cache.serial != slides.serial {
            self.cache.clear_for(slides);
        }
        self.find_tiles::<L>(proof, sources);
        self.sift_loose::<L>(proof, sources);
        self.recall::<L>(proof, sources, slides);
        self.settle::<L>(proof, sources, slides, reader)?;
        let mut passed = self.passed.count;
        for at in vectors(self.open.count) {
            let child @ [_, slide] = self.open.get::<L>(proof, at);
            let is_spared = (slide >> 16 & self.unread.get::<L>(proof, at)).zeros();
            self.passed.put(&mut passed, child, live(at, self.open.count) & is_spared);
        }
        self.passed.count = passed;
        self.sift_by_conflicts::<L>(proof, sources);
        Ok(())
    }

    /// Notes for each child the rises that the cache knows of.
    #[inline(always)]
    fn recall<L: Lanes>(&mut self, proof: L::Proof, sources: &Sources, slides: &ViewSlides) {
        let (count, RiseCache { entries, probes, unknown, .. }) =
            (self.open.count, &mut self.cache);
        let (entries, probes) = (&entries[..1 << ENTRY_BITS], &mut probes[..count]);
        let children = self.open.origins.0.iter().zip(&self.open.slides.0);
        for (probe, (&origin, &slide)) in probes.iter_mut().zip(children) {
            let slide = slides.get(slide);
            let (number, tag) = entry(slide.key::<L>(proof, sources.tile_cells(origin)));
            // A lane that lacks the tile reads the first entry, which then stays at hand.
            *probe = Probe([slide.where_held(proof, number).words(), tag.words()]);
        }
        let children = self.open.slides.0.iter_mut().zip(&mut unknown.0);
        for (&Probe([number, tag]), (slide, unknown)) in probes.iter().zip(children) {
            let found = L::new(proof, number).gather(entries) ^ L::new(proof, tag);
            let (falls, rises) = (found.zeros(), (found ^ 1).zeros());
            *unknown = u32::from(!(falls | rises) & slides.lanes_of(*slide));
            *slide |= slides.views_of(*slide, rises) << 16;
        }
    }

    /// Looks up the unknown rises of the children that are not yet pruned.
    #[inline(always)]
    fn settle<L: Lanes>(
        &mut self,
        proof: L::Proof,
        sources: &Sources,
        slides: &ViewSlides,
        reader: &mut EntryReader,
    ) -> Result<()> {
        let (numbers, mut doubtful) = (L::numbers(proof), 0);
        for at in vectors(self.open.count) {
            let (tight, unknown): (L, L) =
                (self.unread.get(proof, at), self.cache.unknown.get(proof, at));
            let is_spared = (self.open.slides.get::<L>(proof, at) >> 16 & tight).zeros();
            let is_doubtful = live(at, self.open.count) & is_spared & !unknown.zeros();
            let listed = (numbers + at as u32) << POSITION_SHIFT | unknown;
            self.cache.doubtful.set(doubtful, listed.pack(is_doubtful));
            doubtful += is_doubtful.count_ones() as usize;
        }
        let mut next = 0;
        while next < doubtful {
            let mut keys = 0;
            while next < doubtful && keys + LANES <= MAX_CHILDREN {
                let listed = self.cache.doubtful.0[next % MAX_CHILDREN];
                let (position, wanted) = ((listed >> POSITION_SHIFT) as usize, listed as Mask);
                let tile_cells = sources.tile_cells(self.open.origins.0[position]);
                let key = slides.get(self.open.slides.0[position]).key::<L>(proof, tile_cells);
                self.cache.words.set(keys, key.word.pack(wanted));
                self.cache.labels.set(keys, (key.label | listed & !255).pack(wanted));
                (next, keys) = (next + 1, keys + wanted.count_ones() as usize);
            }
            self.look_up::<L>(proof, sources, slides, reader, keys)?;
        }
        Ok(())
    }

    /// Reads the tables for the listed keys, and tells the cache and the children.
    #[inline(always)]
    fn look_up<L: Lanes>(
        &mut self,
        proof: L::Proof,
        sources: &Sources,
        slides: &ViewSlides,
        reader: &mut EntryReader,
        count: usize,
    ) -> Result<()> {
        let (cache, index) = (&mut self.cache, sources.wiring.flat().tables());
        for at in vectors(count) {
            let key = cache.key::<L>(proof, at);
            let slid = key.slid(proof, slides);
            self.located.set(at, index.locate(slid.set));
            self.orders.set(at, slid.order);
            self.blanks.set(at, slid.blank);
        }
        for at in vectors(count) {
            let key = cache.key::<L>(proof, at);
            let block = index.block(self.located.get(proof, at), self.blanks.get(proof, at));
            reader.fetch(proof, at, count, [key.lookup(), block, self.orders.get(proof, at)]);
        }
        reader.check(count)?;
        for at in vectors(count) {
            let key = cache.key::<L>(proof, at);
            let rise =
                key.rise(reader.read::<L>(proof, at) >> (self.orders.get::<L>(proof, at) & 7));
            let (number, tag) = entry(key);
            self.located.set(at, number);
            cache.words.set(at, tag | rise);
            self.owners.set(at, key.lookup());
        }
        let (entries, risen) = (&mut cache.entries[..1 << ENTRY_BITS], &mut self.open.slides.0);
        let keys = cache.labels.0[..count].iter().zip(&self.owners.0);
        for ((&label, &lookup), (&number, &entry)) in
            keys.zip(self.located.0.iter().zip(&cache.words.0))
        {
            entries[number as usize % (1 << ENTRY_BITS)] = entry;
            let views = slides.holders[lookup as usize % slides.holders.len()];
            risen[(label >> POSITION_SHIFT) as usize] |= views << 16 & (entry & 1).wrapping_neg();
        }
        Ok(())
    }
}

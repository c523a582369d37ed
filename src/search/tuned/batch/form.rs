//! The ways in which a node can hold the places of its patterns.

use std::sync::Arc;

use super::lookups::{WIDE_PLACE_WORDS, wide_words};
use super::tile_cells::{TileCells, ViewSlides};
use crate::search::tuned::{Start, TunedSearch};

/// What a node begins with, which decides how its children are looked up.
#[derive(Clone, Copy)]
pub enum Form<'a> {
    /// A [`PackedPlace`](super::PackedPlace) for each pattern, read in rounds.
    Packed,
    /// [`TileCells`], read through the cache of rises.
    Cached(&'a ViewSlides),
    /// Three words for each pattern of a wide board, read in rounds.
    Wide,
}

impl<'a> Form<'a> {
    /// The form for work that seldom repeats a lookup, as in a sample or a split.
    pub fn plain(engine: &TunedSearch) -> Self {
        if engine.wiring.index.is_some() { Self::Packed } else { Self::Wide }
    }

    /// The fastest form for a depth-first search.
    pub fn for_search(engine: &TunedSearch, Start { view_set, .. }: &'a Start) -> Self {
        let slides =
            view_set.slides.get_or_init(|| ViewSlides::new(engine, view_set).map(Arc::new));
        slides.as_deref().map_or_else(|| Self::plain(engine), Self::Cached)
    }

    /// The pairs of words that it takes.
    pub fn room(self, start: &Start) -> usize {
        match self {
            Self::Packed => start.view_set.lookups.len(),
            Self::Cached(_) => size_of::<TileCells>() / 8,
            Self::Wide => (WIDE_PLACE_WORDS * start.view_set.lookups.len()).div_ceil(2),
        }
    }

    /// The words of the start itself.
    pub(super) fn root(self, engine: &TunedSearch, start: &Start) -> Vec<u32> {
        let places = start.view_set.lookups.iter().map(|&lookup| start.places[lookup]);
        match self {
            Self::Packed => places.flat_map(|place| engine.wiring.flat().pack(place)).collect(),
            Self::Cached(slides) => {
                slides.tile_cells(engine, &start.view_set, &start.board, &start.places).concat()
            }
            Self::Wide => places.flat_map(wide_words).collect(),
        }
    }
}

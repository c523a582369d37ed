//! The views that one search uses, arranged for the hot loop.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use super::batch::{ViewSlides, progress};
use crate::pdb::pattern::{MAX_CELLS, Place, members};
use crate::{Move, Tables};

/// The most views and patterns in one search. A larger catalogue is a *pool*, from which each board
/// gets views of its own.
pub const MAX_VIEWS: usize = 16;
pub const MAX_LOOKUPS: usize = 64;

/// The views that a board starts with when they come from a pool.
const FIRST_VIEWS: usize = 4;

#[derive(Clone)]
pub struct ViewSet {
    /// The views and patterns in use, by their numbers in the catalogue. The other fields refer to
    /// them by their positions in these two lists. A pattern of one tile is not listed: its value
    /// is the tile's Manhattan distance, which needs no lookup. Such a tile is *loose*.
    pub views: Vec<usize>,
    pub lookups: Vec<usize>,
    /// For each view and home, the pattern that holds the tile. From the lowest bit: 8 for its
    /// position, 3 for its symmetry, and in the high half a bit for each view that it is part of.
    pub owners: [[u32; MAX_CELLS]; MAX_VIEWS],
    /// For each home and move, the home's [`progress`], and in the high half a bit for each view in
    /// which the tile is loose. It is absent if no tile is.
    pub loose: Option<Box<[[u32; 4]; MAX_CELLS]>>,
    /// Made by the first search, if it goes through the cache of rises.
    pub slides: OnceLock<Option<Arc<ViewSlides>>>,
}

impl ViewSet {
    pub fn is_pool(tables: &Tables) -> bool {
        let lookups = tables.lookups().iter().filter(|lookup| lookup.placement.homes.len() > 1);
        tables.views().len() > MAX_VIEWS || lookups.count() > MAX_LOOKUPS
    }

    /// All views, or from a pool those with the greatest sums at `places`.
    pub fn first(tables: &Tables, places: &[Place]) -> Self {
        let mut views = Vec::from_iter(0..tables.views().len());
        if Self::is_pool(tables) {
            views.sort_by_cached_key(|&view| Reverse(tables.sum(view, places)));
            views.truncate(FIRST_VIEWS);
        }
        Self::new(tables, &views)
    }

    /// As many of `views` as fit, which is at least one.
    pub fn new(tables: &Tables, views: &[usize]) -> Self {
        let mut view_set = Self {
            views: vec![],
            lookups: vec![],
            owners: [[0; MAX_CELLS]; MAX_VIEWS],
            loose: None,
            slides: OnceLock::new(),
        };
        let homes = |lookup: usize| &tables.lookups()[lookup].placement.homes[..];
        for &view in views.iter().take(MAX_VIEWS) {
            let new = tables.view(view).iter().filter(|lookup| !view_set.lookups.contains(lookup));
            let new = Vec::from_iter(new.copied().filter(|&lookup| homes(lookup).len() > 1));
            if view_set.lookups.len() + new.len() > MAX_LOOKUPS {
                break;
            }
            view_set.lookups.extend(new);
            for &lookup in tables.view(view) {
                let &[home] = homes(lookup) else { continue };
                let loose = view_set.loose.get_or_insert_with(|| Box::new([[0; 4]; MAX_CELLS]));
                for step in Move::ALL {
                    loose[home][step as usize] |= 1 << 16 << view_set.views.len()
                        | progress(tables.goal().shape(), home, step);
                }
            }
            view_set.views.push(view);
        }
        for (position, lookup) in (0..).zip(&view_set.lookups) {
            let placement = &tables.lookups()[*lookup].placement;
            let holders = view_set.holders(tables, *lookup);
            for view in members(holders.into()) {
                for &home in &placement.homes {
                    view_set.owners[view][home] =
                        holders << 16 | placement.symmetry << 8 | position;
                }
            }
        }
        view_set
    }

    /// A bit for each view that a pattern is part of.
    pub fn holders(&self, tables: &Tables, lookup: usize) -> u32 {
        let holds = |&view: &usize| u32::from(tables.view(view).contains(&lookup));
        self.views.iter().rev().fold(0, |holders, view| holders << 1 | holds(view))
    }
}

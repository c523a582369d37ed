//! Picking the views that prune most of a trial's nodes for the fewest lookups.

use super::batch::PatternLanes;
use crate::host::cpu::{self, Avx2};
use crate::pdb::pattern::CellSet;

/// The time that a node takes apart from reading tables, in units of one lookup. It is high because
/// the cache of rises makes most lookups cheap.
const NODE_COST: f64 = 9.0;
/// A view must save this share of the time to be added, since the sample is noisy.
const LEAST_GAIN: f64 = 0.003;

/// The time that a node takes, in lookups, if these patterns are read on a board of so many tiles.
pub fn node_cost(patterns: impl Iterator<Item = CellSet>, tiles: usize) -> f64 {
    NODE_COST + f64::from(patterns.map(CellSet::count_ones).sum::<u32>()) / tiles as f64
}

/// Patterns, and the ways to combine them.
pub struct ViewPool<'a> {
    pub patterns: &'a [CellSet],
    pub views: &'a [Vec<usize>],
    /// The tiles on the board, and the most patterns that a partition of them has.
    pub tiles: usize,
    pub longest_partition: usize,
}

/// The views chosen so far, as the patterns that they read and the nodes that they leave.
struct Chosen {
    read: Vec<usize>,
    /// It is absent if the patterns do not fit.
    lanes: Option<PatternLanes>,
    alive: Vec<u64>,
}

impl ViewPool<'_> {
    /// Adds usable views greedily to `base`, for as long as the nodes saved outweigh the lookups
    /// added, and until there are `most` in all. `survivors` has an entry for each view. Returns the
    /// views added, and the time that is left as a share of the base's.
    pub fn choose(
        &self,
        base: &[usize],
        most: usize,
        survivors: &[Vec<u64>],
        is_usable: impl Fn(usize) -> bool,
    ) -> (Vec<usize>, f64) {
        let (lanes, alive) = (Some(PatternLanes::default()), survivors[base[0]].clone());
        let mut chosen = Chosen { read: Vec::new(), lanes, alive };
        base.iter().for_each(|&view| self.add(&mut chosen, view, &survivors[view]));
        let first_time = self.time_with(&chosen, base[0], &survivors[base[0]]);
        let mut usable = Vec::from_iter((0..self.views.len()).filter(|&view| is_usable(view)));
        let (mut added, mut time) = (Vec::new(), first_time);
        while base.len() + added.len() < most {
            usable.retain(|&view| self.lanes_with(&chosen, view).is_some());
            let options =
                usable.iter().map(|&view| (view, self.time_with(&chosen, view, &survivors[view])));
            // A view uses up one of the few places for views, and more if its patterns are new.
            let worth = |&(view, less): &(usize, f64)| {
                (time - less) / (2 + self.unread(&chosen, view).count()) as f64
            };
            let gaining = options.filter(|&(_, less)| less < time * (1.0 - LEAST_GAIN));
            let scored = gaining.map(|option| (worth(&option), option));
            let Some((_, (view, less))) = scored.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            self.add(&mut chosen, view, &survivors[view]);
            added.push(view);
            time = less;
        }
        (added, time / first_time.max(1.0))
    }

    fn add(&self, chosen: &mut Chosen, view: usize, survivors: &[u64]) {
        chosen.lanes = self.lanes_with(chosen, view);
        chosen.read.extend(Vec::from_iter(self.unread(chosen, view)));
        chosen.alive.iter_mut().zip(survivors).for_each(|(alive, kept)| *alive &= kept);
    }

    fn unread(&self, chosen: &Chosen, view: usize) -> impl Iterator<Item = usize> {
        let is_new = |it: &usize| self.patterns[*it].count_ones() > 1 && !chosen.read.contains(it);
        self.views[view].iter().copied().filter(is_new)
    }

    fn lanes_with(&self, chosen: &Chosen, view: usize) -> Option<PatternLanes> {
        let mut lanes = chosen.lanes?;
        let mut unread = self.unread(chosen, view);
        unread
            .all(|it| lanes.add(self.patterns[it], self.longest_partition).is_some())
            .then_some(lanes)
    }

    fn time_with(&self, chosen: &Chosen, view: usize, survivors: &[u64]) -> f64 {
        cpu::specialised(
            Avx2::detect(),
            #[inline(always)]
            || {
                let mut nodes = 0;
                for (alive, kept) in chosen.alive.iter().zip(survivors) {
                    nodes += u64::from((alive & kept).count_ones());
                }
                let read = chosen.read.iter().copied().chain(self.unread(chosen, view));
                nodes as f64 * node_cost(read.map(|it| self.patterns[it]), self.tiles)
            },
        )
    }
}

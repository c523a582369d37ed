//! Making views out of the patterns that are to be had.
//!
//! Any patterns without a common tile make a view, even if they leave some tiles loose. There are
//! many more such views than whole partitions, and several of them can share each lookup.

use std::cmp::Reverse;

use super::{MAX_VIEWS, Trial, ViewPool};
use crate::Board;
use crate::pdb::pattern::{CellSet, covers};

/// The most whole partitions that are listed.
const MOST_PARTITIONS: usize = 1 << 16;
/// The views that are picked from one list of candidates. The next list is drawn up for the nodes
/// that they leave.
const VIEWS_AT_ONCE: usize = 5;

/// Patterns for one goal. A view is a list of their numbers.
pub struct Patterns {
    pub cells: Vec<CellSet>,
    tiles: usize,
    /// The views that leave no tile loose, and the most patterns in one.
    partitions: Vec<Vec<usize>>,
    pub longest_partition: usize,
}

impl Patterns {
    pub fn new(goal: &Board, cells: Vec<CellSet>, longest_partition: usize) -> Self {
        let partitions = covers::covers(goal, &cells, longest_partition, MOST_PARTITIONS);
        Self { cells, tiles: goal.shape().cells() - 1, partitions, longest_partition }
    }

    /// Up to `count` partitions and as many other views, those with the greatest weights first.
    pub fn heaviest(&self, weights: &[u64], count: usize) -> Vec<Vec<usize>> {
        let weight = |view: &Vec<usize>| Reverse(view.iter().map(|&it| weights[it]).sum::<u64>());
        let mut partitions = Vec::from_iter(&self.partitions);
        partitions.sort_by_cached_key(|view| weight(view));
        let mut views = Vec::from_iter(partitions.into_iter().take(count).cloned());
        views.extend(covers::heaviest(&self.cells, weights, count));
        views.sort_by_cached_key(weight);
        views
    }

    /// Adds to `views`, which the trial was sampled with, the best of about so many `candidates` at
    /// a time. Returns the time that is left, as a share of theirs.
    pub fn add_views(
        &self,
        views: &mut Vec<Vec<usize>>,
        trial: &Trial,
        surpluses: &[Vec<u8>],
        candidates: usize,
    ) -> f64 {
        let mut share = 1.0;
        while views.len() < MAX_VIEWS {
            let heaviest = self.heaviest(&trial.totals(views, surpluses), candidates);
            let all = [views.clone(), heaviest].concat();
            let survivors = Vec::from_iter(all.iter().map(|view| trial.survivors(view, surpluses)));
            let Self { tiles, longest_partition, .. } = *self;
            let pool = ViewPool { patterns: &self.cells, views: &all, tiles, longest_partition };
            let (base, most) = (Vec::from_iter(0..views.len()), views.len() + VIEWS_AT_ONCE);
            let (added, less) = pool.choose(&base, most.min(MAX_VIEWS), &survivors, |_| true);
            if added.is_empty() {
                break;
            }
            views.extend(added.into_iter().map(|view| all[view].clone()));
            share *= less;
        }
        share
    }
}

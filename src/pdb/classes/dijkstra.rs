//! Building a table of boards by Dijkstra's search from the goal, one distance at a time.
//!
//! The open list is a ring of bitmaps, one for each distance that is still to come, with a bit for
//! each placement that has an entry there. A bitmap fits in the cache and is read in order.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU16, AtomicU64};

use rayon::prelude::*;

use super::boards::{Placement, REST, Ranking, members, placement_of, slot};
use super::{BLANK, ClassId};
use crate::host::cpu::{self, Avx2};
use crate::pdb::build::Watcher;
use crate::pdb::pattern::set_of;
use crate::{Metric, Move, Result};

/// The words of a bitmap that one thread takes at a time.
const STRIDE: usize = 256;
/// How many candidates are held back while their entries are prefetched.
const WAITING: usize = 64;
/// In place of a cell beyond the edge.
const OUTSIDE: u8 = u8::MAX;

/// The memory that the search takes beside the table.
pub fn memory_for(id: &ClassId) -> u64 {
    2 * id.entries + ring_size(id) as u64 * Ranking::of(id).placements / 8
}

fn ring_size(id: &ClassId) -> usize {
    usize::from(id.weights.into_iter().max().unwrap_or(0)) + 1
}

struct Dijkstra<'a> {
    id: &'a ClassId,
    ranking: Ranking,
    /// By cell and move, the next cell.
    beside: Vec<[u8; 4]>,
    distances: Vec<AtomicU16>,
    open: Vec<Vec<AtomicU64>>,
}

/// A candidate distance for an entry, which may be less than the best so far.
struct Candidate {
    entry: u32,
    placement: u32,
    distance: u16,
}

/// Fills `output`, and returns the number of entries at each distance. One that is unreachable,
/// or too far for its bits, holds the greatest value.
pub fn run(id: &ClassId, output: &mut [u8], watcher: &Watcher) -> Result<Vec<u64>> {
    let (ranking, far) = (Ranking::of(id), u16::MAX >> (16 - id.bits));
    let bitmap = || Vec::from_iter((0..ranking.placements.div_ceil(64)).map(|_| 0.into()));
    let beside =
        |cell| Move::ALL.map(|step| id.shape.step(cell, step).map_or(OUTSIDE, |it| it as u8));
    let search = Dijkstra {
        id,
        beside: (0..id.shape.cells()).map(beside).collect(),
        distances: (0..id.entries as usize).into_par_iter().map(|_| far.into()).collect(),
        open: std::iter::repeat_with(bitmap).take(ring_size(id)).collect(),
        ranking,
    };
    let (rank, taken) = search.ranking.rank(&placement_of(id.classes().iter().copied()));
    let ends = (0..id.shape.cells()).filter(|&cell| [BLANK, id.gaps].contains(&id.goal[cell]));
    search.settle(&mut ends.map(|cell| search.offer(rank, taken, cell, 0)).collect());

    let (mut counts, mut done, features) = (Vec::new(), 0, Avx2::detect());
    for distance in 0..far {
        let words = search.open[usize::from(distance) % search.open.len()].par_chunks(STRIDE);
        let expand = |(chunk, words)| {
            watcher.cancel.check()?;
            Ok(cpu::specialised(
                features,
                #[inline(always)]
                || search.expand(chunk * STRIDE, words, distance),
            ))
        };
        counts.push(words.enumerate().map(expand).sum::<Result<u64>>()?);
        done += counts[usize::from(distance)];
        (watcher.progress)(done as f64 / id.entries as f64);
        if counts.iter().rev().take(search.open.len()).all(|&count| count == 0) {
            break;
        }
    }
    while counts.pop_if(|count| *count == 0).is_some() {}
    let width = usize::from(id.bits / 8);
    output.par_chunks_mut(width).zip(&search.distances).for_each(|(bytes, distance)| {
        bytes.copy_from_slice(&distance.load(Relaxed).to_le_bytes()[..width]);
    });
    Ok(counts)
}

impl Dijkstra<'_> {
    /// Expands the entries at `distance` in some words of the bitmap, and returns their number.
    #[inline(always)]
    fn expand(&self, first_word: usize, words: &[AtomicU64], distance: u16) -> u64 {
        let (mut placement, mut before, mut count) = (Placement::default(), None, 0);
        let mut offers = Vec::with_capacity(2 * WAITING);
        for (word, bits) in (first_word..).zip(words).filter(|(_, bits)| bits.load(Relaxed) != 0) {
            for rank in members(bits.swap(0, Relaxed)).map(|bit| 64 * word + bit) {
                let row = &self.distances[rank * self.ranking.row..][..self.ranking.row];
                let taken = self.ranking.unrank(&mut placement, before, rank as u32);
                before = Some(rank as u32);
                let is_due = |(cell, entry): (usize, &AtomicU16)| {
                    u64::from(entry.load(Relaxed) == distance) << cell
                };
                let mut blanks = members(!taken).zip(row).map(is_due).sum();
                if self.id.weights[usize::from(REST)] == 0 {
                    blanks = self.region(blanks, taken);
                    members(blanks)
                        .for_each(|cell| row[slot(taken, cell)].store(distance, Relaxed));
                }
                count += u64::from(blanks.count_ones());
                for blank in members(blanks) {
                    self.slide_from(&mut placement, (rank, taken), blank, distance, &mut offers);
                }
                if offers.len() >= WAITING {
                    self.settle(&mut offers);
                }
            }
        }
        self.settle(&mut offers);
        count
    }

    /// All cells that the blank reaches from `blanks` at no cost.
    #[inline(always)]
    fn region(&self, mut blanks: u64, taken: u64) -> u64 {
        let mut new = blanks;
        while new != 0 {
            let around =
                members(new).flat_map(|cell| self.beside[cell]).filter(|&it| it != OUTSIDE);
            new = set_of(around) & !taken & !blanks;
            blanks |= new;
        }
        blanks
    }

    /// Offers each board that is one slide away. Every slide can be undone at its own cost.
    #[inline(always)]
    fn slide_from(
        &self,
        placement: &mut Placement,
        start: (usize, u64),
        blank: usize,
        distance: u16,
        offers: &mut Vec<Candidate>,
    ) {
        let is_multi = self.id.metric == Metric::Multi;
        for direction in 0..4 {
            let (mut to, (mut rank, mut taken)) = (blank, start);
            let saved = is_multi.then_some(*placement);
            while self.beside[to][direction] != OUTSIDE {
                let (from, mut class) = (usize::from(self.beside[to][direction]), REST);
                if taken >> from & 1 == 1 {
                    let at = placement.iter().position(|cells| cells >> from & 1 == 1).unwrap_or(0);
                    let flip = 1 << from | 1 << to;
                    placement[at] ^= flip;
                    ((rank, taken), class) = (self.ranking.rank(placement), REST + 1 + at as u8);
                    placement[at] ^= if is_multi { 0 } else { flip };
                }
                let weight = self.id.weights[usize::from(class)];
                if weight > 0 {
                    offers.push(self.offer(rank, taken, from, distance.saturating_add(weight)));
                }
                if !is_multi {
                    break;
                }
                to = from;
            }
            if let Some(saved) = saved {
                *placement = saved;
            }
        }
    }

    #[inline(always)]
    fn offer(&self, rank: usize, taken: u64, blank: usize, distance: u16) -> Candidate {
        let entry = rank * self.ranking.row + slot(taken, blank);
        cpu::prefetch(&self.distances[entry]);
        Candidate { entry: entry as u32, placement: rank as u32, distance }
    }

    #[inline(always)]
    fn settle(&self, offers: &mut Vec<Candidate>) {
        for Candidate { entry, placement, distance } in offers.drain(..) {
            let known = &self.distances[entry as usize];
            if known.load(Relaxed) > distance {
                known.fetch_min(distance, Relaxed);
                let open = &self.open[usize::from(distance) % self.open.len()];
                open[placement as usize / 64].fetch_or(1 << (placement % 64), Relaxed);
            }
        }
    }
}

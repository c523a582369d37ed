//! Beam search: a solution found cheaply, so that IDA* has only to prove it shortest.

use std::hash::BuildHasher;
use std::sync::atomic::AtomicBool;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::batch::{Expander, MAX_BATCH};
use super::depth_first::Poller;
use super::node::{Node, Trail};
use super::{Automaton, End, Engine, Searched, Start};
use crate::Result;
use crate::control::Meter;
use crate::sys::resources;

/// The most memory that a beam takes.
const MOST_BYTES: u64 = 512 << 20;

pub fn search<const P: usize, const W: usize>(
    engine: &Engine,
    start: &Start,
    bound: u8,
    width: usize,
    meter: &Meter,
    halt: &AtomicBool,
) -> Result<Searched> {
    let width = affordable(width, 4 * size_of::<Node<P, W>>() + 4 * usize::from(bound));
    let automaton = Automaton::parent_only(start.board.shape());
    let mut expander = Expander::<P, W>::new(engine, &automaton, bound);
    let mut poller = Poller::new(meter, halt);
    let mut nodes = Vec::from_iter(expander.root(start));
    if nodes.first().is_some_and(|root| root.is_goal(bound)) {
        return Ok(poller.finish(End::Found(Vec::new()), 0, 0));
    }

    let (mut trail, mut marks) = (Trail::default(), vec![Trail::ROOT]);
    let mut chooser = Chooser { views: engine.view_count(), width, seen: FxHashSet::default() };
    let numbers: Vec<u32> = (0..width as u32).collect();
    let end = 'levels: loop {
        let parents = nodes.len();
        if parents == 0 {
            break End::Abandoned;
        }
        for batch in numbers[..parents].chunks(MAX_BATCH) {
            if let Some(goal) = expander.expand(&mut nodes, batch)? {
                let mark = trail.extend(marks[nodes[goal].parent as usize], nodes[goal].step);
                break 'levels End::Found(trail.path(mark));
            }
            if let Some(end) = poller.poll(expander.generated) {
                break 'levels end;
            }
        }
        let mut kept = Vec::with_capacity(width);
        chooser.keep_best(&mut nodes, parents, |node| {
            kept.push(trail.extend(marks[node.parent as usize], node.step))
        });
        marks = kept;
    };
    Ok(poller.finish(end, expander.generated, expander.expanded))
}

/// `width`, or less if that would take too much memory.
fn affordable(width: usize, bytes_each: usize) -> usize {
    let wanted = (width as u64).saturating_mul(bytes_each as u64).min(MOST_BYTES);
    let free = (wanted > 32 << 20).then(resources::free_memory).flatten();
    (free.map_or(wanted, |free| wanted.min(free / 4)) as usize / bytes_each).max(1)
}

struct Chooser {
    views: usize,
    width: usize,
    /// Hashes of the boards kept at this depth. A collision only loses a candidate.
    seen: FxHashSet<u64>,
}

impl Chooser {
    /// Replaces the `parents` at the front of `nodes` by the different children with the most slack
    /// over all views, which is to say the least sum of estimates.
    fn keep_best<const P: usize, const W: usize>(
        &mut self,
        nodes: &mut Vec<Node<P, W>>,
        parents: usize,
        mut keep: impl FnMut(&Node<P, W>),
    ) {
        let score = |node: &Node<P, W>| node.slack.least_and_total(self.views).1 as usize;
        let scores: Vec<usize> = nodes[parents..].iter().map(score).collect();
        let mut counts = vec![0; scores.iter().max().map_or(0, |best| best + 1)];
        scores.iter().for_each(|&score| counts[score] += 1);
        // All children above `cut` fit; those at `cut` fill the room that is left.
        let (mut cut, mut room) = (counts.len().saturating_sub(1), self.width);
        while cut > 0 && counts[cut] < room {
            room -= counts[cut];
            cut -= 1;
        }

        self.seen.clear();
        let mut kept = 0;
        for (index, score) in (parents..).zip(scores) {
            if score < cut || (score == cut && room == 0) {
                continue;
            }
            let is_new = self.seen.insert(FxBuildHasher.hash_one(nodes[index].tiles));
            room = room + usize::from(score > cut) - usize::from(is_new);
            if is_new {
                keep(&nodes[index]);
                nodes[kept] = nodes[index];
                kept += 1;
            }
        }
        nodes.truncate(kept);
    }
}

//! Beam search: a solution found cheaply, so that IDA* has only to prove it shortest.

use std::hash::BuildHasher;
use std::sync::atomic::AtomicBool;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Poller;
use super::batch::Expander;
use super::node::WideNode;
use super::trail::Trail;
use super::{Automaton, End, Searched, Start, TunedSearch};
use crate::Result;
use crate::control::{Meter, Stop};
use crate::host::resources;

/// The nodes expanded between two looks at the budget.
const STRIDE: usize = 1024;
/// The most memory that a beam takes.
const MOST_BYTES: u64 = 512 << 20;

pub fn search<const P: usize, const V: usize, const C: usize>(
    engine: &TunedSearch,
    start: &Start,
    bound: u8,
    width: usize,
    meter: &Meter,
    halt: &AtomicBool,
) -> Result<Searched> {
    let width = affordable(width, 4 * size_of::<WideNode<P, V, C>>() + 4 * usize::from(bound));
    let automaton = Automaton::parent_only(start.board.shape());
    let mut expander = Expander::<P, V, C>::new(engine, start, &automaton, bound);
    let mut poller = Poller::new(meter);
    let (mut nodes, mut children) = (Vec::from_iter(expander.root()), Vec::new());
    let mut chooser = Chooser { width, seen: FxHashSet::default() };
    let mut trail = Trail::default();
    let end = 'levels: loop {
        match nodes.iter().find(|node| node.is_goal(bound)) {
            Some(goal) => break End::Found(trail.path(goal.mark)),
            None if nodes.is_empty() => break End::Abandoned,
            None => {}
        }
        for parents in nodes.chunks(STRIDE) {
            expander.expand_all(parents, |child| children.push(*child))?;
            if let Some(end) = poller.reach(expander.generated, halt) {
                break 'levels end;
            }
        }
        meter.held(nodes.len() + children.len());
        nodes.clear();
        let keep = |child: &WideNode<P, V, C>| {
            nodes.push(WideNode { mark: trail.extend(child.mark, child.step), ..*child })
        };
        if let Err(stop) = chooser.choose(&children, meter, keep) {
            break End::Stopped(stop);
        }
        children.clear();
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
    width: usize,
    /// Hashes of the boards kept at this depth. A collision only loses a candidate.
    seen: FxHashSet<u64>,
}

impl Chooser {
    /// Gives `keep` the different children with the most slack over all views, which is to say the
    /// least sum of estimates.
    fn choose<const P: usize, const V: usize, const C: usize>(
        &mut self,
        children: &[WideNode<P, V, C>],
        meter: &Meter,
        mut keep: impl FnMut(&WideNode<P, V, C>),
    ) -> Result<(), Stop> {
        let scores: Vec<usize> = children.iter().map(|child| child.slack.total()).collect();
        let mut counts = vec![0; scores.iter().max().map_or(0, |best| best + 1)];
        scores.iter().for_each(|&score| counts[score] += 1);
        // All children above `cut` fit; those at `cut` fill the room that is left.
        let (mut cut, mut room) = (counts.len().saturating_sub(1), self.width);
        while cut > 0 && counts[cut] < room {
            room -= counts[cut];
            cut -= 1;
        }

        self.seen.clear();
        for (child, score) in children.iter().zip(scores) {
            if score < cut || (score == cut && room == 0) {
                continue;
            }
            let is_new = self.seen.insert(FxBuildHasher.hash_one(child.homes));
            room = room + usize::from(score > cut) - usize::from(is_new);
            if is_new {
                keep(child);
            }
            if self.seen.len().is_multiple_of(8 * STRIDE) {
                meter.charge(0)?;
            }
        }
        Ok(())
    }
}

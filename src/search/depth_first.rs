//! One iteration of IDA*, or one subtree of it, a batch at a time.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::batch::{Expander, MAX_BATCH};
use super::node::{self, Node};
use super::{End, Engine, Searched, Start};
use crate::control::Meter;
use crate::{Error, Move, Result};

/// The nodes between two looks at the budget: well under a millisecond.
const POLL_NODES: u64 = 4096;

/// Asks the meter and the halt flag, now and then, whether a search may go on.
pub struct Poller<'a> {
    meter: &'a Meter,
    halt: &'a AtomicBool,
    interval: u64,
    charged: u64,
}

impl<'a> Poller<'a> {
    pub fn new(meter: &'a Meter, halt: &'a AtomicBool) -> Self {
        let interval = meter.budget().nodes.map_or(POLL_NODES, |limit| POLL_NODES.min(limit / 64));
        Self { meter, halt, interval, charged: 0 }
    }

    /// Why the search must end, if it must, now that it has generated this many nodes in all.
    #[inline]
    pub fn poll(&mut self, generated: u64) -> Option<End> {
        if generated - self.charged < self.interval {
            return None;
        }
        let verdict =
            self.meter.charge(generated - std::mem::replace(&mut self.charged, generated));
        verdict
            .err()
            .map(End::Stopped)
            .or_else(|| self.halt.load(Relaxed).then_some(End::Abandoned))
    }

    pub fn finish(self, end: End, generated: u64, expanded: u64) -> Searched {
        // The search has its result; the next one will be told if the budget is spent.
        let _ = self.meter.charge(generated - self.charged);
        Searched { end, generated, expanded }
    }
}

pub fn tune(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

pub fn search<const P: usize, const W: usize>(
    engine: &Engine,
    start: &Start,
    prefix: &[Move],
    bound: u8,
    meter: &Meter,
    halt: &AtomicBool,
) -> Result<Searched> {
    let mut expander = Expander::<P, W>::new(engine, &engine.automaton, bound);
    let mut poller = Poller::new(meter, halt);
    let mut nodes = Vec::with_capacity(2048);
    nodes.extend(expander.root(start));
    follow(&mut expander, &mut nodes, prefix)?;
    let Some(top) = nodes.last() else { return Ok(poller.finish(End::Exhausted, 0, 0)) };
    if top.is_goal(bound) {
        return Ok(poller.finish(End::Found(prefix.to_vec()), 0, 0));
    }
    let (least, most, shift) = (tune("B0", 16) as usize, tune("B1", 64) as usize, tune("BS", 8));

    // `nodes` holds the waiting nodes and their ancestors, in the order in which they were made.
    let mut waiting = vec![nodes.len() as u32 - 1];
    let end = loop {
        let Some(&newest) = waiting.last() else { break End::Exhausted };
        nodes.truncate(newest as usize + 1);
        // A wide batch hides more of the memory's delay, but wanders further before it reaches a
        // solution. So the batch grows with the search.
        let size = (least + (expander.generated >> shift) as usize).min(most).min(MAX_BATCH);
        let kept = waiting.len().saturating_sub(size);
        if let Some(goal) = expander.expand(&mut nodes, &waiting[kept..])? {
            break End::Found(node::path(&nodes, goal));
        }
        waiting.truncate(kept);
        waiting.extend(newest + 1..nodes.len() as u32);
        if let Some(end) = poller.poll(expander.generated) {
            break end;
        }
    };
    Ok(poller.finish(end, expander.generated, expander.expanded))
}

/// Replays a unit's moves, which recovers the automaton's state, and leaves its node last.
fn follow<const P: usize, const W: usize>(
    expander: &mut Expander<P, W>,
    nodes: &mut Vec<Node<P, W>>,
    prefix: &[Move],
) -> Result<()> {
    let foreign =
        || Error::input(format!("the moves {} are not a unit of this search", Move::spell(prefix)));
    for &step in prefix {
        let last = nodes.len().checked_sub(1).ok_or_else(foreign)?;
        expander.expand(nodes, &[last as u32])?;
        let child = nodes.drain(last + 1..).find(|child| child.step == step).ok_or_else(foreign)?;
        nodes.push(child);
    }
    // The split has counted these nodes.
    (expander.generated, expander.expanded) = (0, 0);
    Ok(())
}

//! Equally likely nodes of one search, to try patterns and views on.
//!
//! A pattern's value is the Manhattan distance of its tiles plus twice a number, its *surplus*.
//! So a view prunes a node if its patterns' surpluses add up to more than the rises that the
//! Manhattan distance leaves to spare, whichever tiles the view leaves loose.

use super::sample::{SampledNode, TreeSample};
use crate::Result;
use crate::host::cpu::{self, Avx2};
use crate::pdb::pattern::members;
use crate::pdb::table::PatternLookup;

/// Nodes are drawn in multiples of this, so that words of bits hold them exactly.
const WORD: usize = u64::BITS as usize;

pub struct Trial {
    /// The nodes that were drawn, and those on the way to them.
    tree: TreeSample,
    picks: Vec<usize>,
    /// For each home, its tile's distance from there at each drawn node.
    distances: Vec<Vec<u8>>,
    /// The greatest sum of surpluses with which each drawn node is expanded.
    spare: Vec<u8>,
}

impl Trial {
    pub fn new(sample: &TreeSample, words: usize) -> Self {
        let mut picks = sample.draw(words * WORD);
        picks.truncate(picks.len() / WORD * WORD);
        let mut is_needed = vec![false; sample.nodes.len()];
        picks.iter().for_each(|&pick| is_needed[pick] = true);
        for (number, node) in sample.nodes.iter().enumerate().rev() {
            is_needed[node.parent as usize] |= is_needed[number];
        }
        let (mut nodes, mut renumbered) = (Vec::new(), vec![0; sample.nodes.len()]);
        for (number, node) in sample.nodes.iter().enumerate().filter(|&(it, _)| is_needed[it]) {
            renumbered[number] = nodes.len();
            nodes.push(SampledNode { parent: renumbered[node.parent as usize] as u32, ..*node });
        }
        let picks = Vec::from_iter(picks.iter().map(|&pick| renumbered[pick]));
        let tree = TreeSample { nodes, cell_by_home: sample.cell_by_home.clone(), ..*sample };
        let distances = distances(&tree, &picks);
        let spare = |(at, &pick): (usize, &usize)| {
            let manhattan: u16 = distances.iter().map(|tile| u16::from(tile[at])).sum();
            ((tree.nodes[pick].room - manhattan) / 2) as u8
        };
        let spare = picks.iter().enumerate().map(spare).collect();
        Self { tree, picks, distances, spare }
    }

    /// The surplus of any pattern for the same goal at each drawn node.
    pub fn surpluses(&self, lookup: &PatternLookup) -> Result<Vec<u8>> {
        let TreeSample { nodes, cell_by_home, blank, .. } = &self.tree;
        let homes = lookup.placement.cells();
        let mut places = vec![lookup.start(cell_by_home, *blank)?; nodes.len()];
        let (mut first, mut moved, features) = (1, vec![0; nodes.len()], Avx2::detect());
        // The lookups of one level are listed first, with no branch, so that their reads overlap.
        for level in nodes.chunk_by(|a, b| a.room == b.room).skip(1) {
            let mut count = 0;
            for (number, node) in (first..).zip(level) {
                places[number] = places[node.parent as usize];
                moved[count] = number;
                count += (homes >> node.home & 1) as usize;
            }
            cpu::specialised(
                features,
                #[inline(always)]
                || {
                    for &number in &moved[..count] {
                        let (from, to) = (nodes[number].from.into(), nodes[number].to.into());
                        places[number] = lookup.slide_on_trust(places[number], from, to);
                    }
                },
            );
            first += level.len();
        }
        let mut values = Vec::from_iter(self.picks.iter().map(|&pick| places[pick].value));
        for home in members(homes) {
            let pairs = values.iter_mut().zip(&self.distances[home]);
            pairs.for_each(|(value, &distance)| *value = value.saturating_sub(distance));
        }
        Ok(values.into_iter().map(|value| value / 2).collect())
    }

    /// A bit for each node that a view leaves unpruned, given each pattern's surpluses.
    pub fn survivors(&self, view: &[usize], surpluses: &[Vec<u8>]) -> Vec<u64> {
        let top_bits = |word: &[u8; WORD]| {
            let eighths = word.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
            eighths.fold(0, |bits, eighth| bits >> 1 | eighth & 0x8080_8080_8080_8080)
        };
        self.slacks(view, surpluses).as_chunks().0.iter().map(top_bits).collect()
    }

    /// For each pattern, the sum of its surpluses at the nodes that `views` leave unpruned.
    pub fn totals(&self, views: &[Vec<usize>], surpluses: &[Vec<u8>]) -> Vec<u64> {
        let mut masks = vec![u8::MAX; self.spare.len()];
        for view in views {
            let pairs = masks.iter_mut().zip(self.slacks(view, surpluses));
            pairs.for_each(|(mask, slack)| *mask &= (slack >> 7).wrapping_neg());
        }
        let total = |surpluses: &Vec<u8>| -> u32 {
            surpluses.iter().zip(&masks).map(|(surplus, mask)| u32::from(surplus & mask)).sum()
        };
        surpluses.iter().map(total).map(u64::from).collect()
    }

    /// 128 plus a view's slack at each node. None has more than 127, so the top bit is set where the
    /// node is within the bound.
    fn slacks(&self, view: &[usize], surpluses: &[Vec<u8>]) -> Vec<u8> {
        let mut slacks = Vec::from_iter(self.spare.iter().map(|spare| spare | 128));
        for &pattern in view {
            let pairs = slacks.iter_mut().zip(&surpluses[pattern]);
            pairs.for_each(|(slack, &surplus)| *slack = slack.saturating_sub(surplus));
        }
        slacks
    }
}

/// For each home, its tile's distance from there at each of the nodes `picks`.
fn distances(tree: &TreeSample, picks: &[usize]) -> Vec<Vec<u8>> {
    let cells = tree.cell_by_home.len();
    let distance = |home: usize, cell: u8| tree.shape.distance(home, cell.into()) as u8;
    let is_tile = |cell: u8| u8::from(usize::from(cell) != tree.blank);
    let root = tree.cell_by_home.iter().enumerate();
    let mut rows = Vec::from_iter(root.map(|(home, &cell)| is_tile(cell) * distance(home, cell)));
    for (number, node) in tree.nodes.iter().enumerate().skip(1) {
        rows.extend_from_within(node.parent as usize * cells..(node.parent as usize + 1) * cells);
        rows[number * cells + usize::from(node.home)] = distance(node.home.into(), node.to);
    }
    (0..cells).map(|home| picks.iter().map(|pick| rows[pick * cells + home]).collect()).collect()
}

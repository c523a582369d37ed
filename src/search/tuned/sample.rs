//! A weighted sample of an iteration's tree, by stratified sampling (Chen, 1992).
//!
//! The tree is walked level by level. Each node stands for some number of others, its weight, and
//! nodes with like slack, whose subtrees are of like size, are thinned to a fixed number.
//!
//! Depth plus a view's sum never falls along a path. So the tree of a search with more views is
//! just the nodes that are within the bound in those views too, and one sample can size them all.

use super::batch::{Expander, Form};
use super::{Start, TunedSearch};
use crate::pdb::pattern::cell_by_home;
use crate::puzzle::random::Random;
use crate::search::Strata;
use crate::{Result, Shape};

/// A sampled node, as the slide that made it.
#[derive(Clone, Copy)]
pub(super) struct SampledNode {
    pub parent: u32,
    /// The goal cell of the tile that slid, and the cells that it slid between.
    pub home: u8,
    pub from: u8,
    pub to: u8,
    /// The bound less the depth: the greatest estimate with which it is expanded.
    pub room: u16,
    /// The generated nodes that it stands for.
    pub weight: f64,
}

/// Sampled nodes, each after its parent. The first, if there is any, is the root.
pub struct TreeSample {
    pub(super) nodes: Vec<SampledNode>,
    pub(super) shape: Shape,
    pub(super) cell_by_home: Vec<u8>,
    pub(super) blank: usize,
}

impl TreeSample {
    /// The nodes that the whole iteration is predicted to generate.
    pub fn generated(&self) -> f64 {
        self.nodes.iter().fold(0.0, |sum, node| sum + node.weight)
    }

    /// The numbers of `count` nodes, each drawn in proportion to its weight.
    pub(super) fn draw(&self, count: usize) -> Vec<usize> {
        let (share, mut owed) = (self.generated() / count as f64, 0.5);
        let mut drawn = Vec::with_capacity(count);
        for (number, node) in self.nodes.iter().enumerate() {
            owed += node.weight / share;
            drawn.extend(std::iter::repeat_n(number, owed as usize));
            owed = owed.fract();
        }
        drawn
    }
}

/// Keeps `size` nodes for each depth and slack.
pub fn take<const P: usize, const V: usize, const C: usize>(
    engine: &TunedSearch,
    start: &Start,
    form: Form,
    bound: u16,
    size: usize,
) -> Result<TreeSample> {
    let board = &start.board;
    let mut sample = TreeSample {
        nodes: Vec::new(),
        shape: board.shape(),
        cell_by_home: cell_by_home(engine.tables.goal(), board),
        blank: board.blank(),
    };
    let mut expander = Expander::<P, V, C>::new(engine, start, form, bound);
    let (mut nodes, mut weights) = (Vec::from_iter(expander.root()), vec![1.0]);
    let mut random = Random::new(bound.into());
    while !nodes.is_empty() {
        let first = sample.nodes.len();
        for (node, weight) in nodes.iter_mut().zip(&weights) {
            let to = board.shape().step(node.blank().into(), node.step().reverse()).unwrap_or(0);
            sample.nodes.push(SampledNode {
                parent: std::mem::replace(&mut node.mark, sample.nodes.len() as u32),
                home: node.homes[to],
                from: node.blank(),
                to: to as u8,
                room: bound - node.depth,
                weight: weight * f64::from(node.state.moves().count_ones()),
            });
        }
        let (mut children, mut strata) = (Vec::new(), Strata::new());
        expander.expand_all(&nodes, |child| {
            let weight = weights[child.mark as usize - first];
            strata.add(child.slack.least(), children.len(), weight);
            children.push(*child);
        })?;
        let kept = strata.thin(size, &mut random);
        (nodes, weights) = kept.map(|(index, weight)| (children[index], weight)).unzip();
    }
    Ok(sample)
}

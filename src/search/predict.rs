//! The size of an iteration, by stratified sampling (Chen, 1992).
//!
//! The tree is walked level by level. Each node stands for some number of others, its weight, and
//! nodes with like slack, whose subtrees are of like size, are thinned to a fixed number.

use std::collections::BTreeMap;

use super::batch::Expander;
use super::node::Node;
use super::{Engine, Start};
use crate::Result;
use crate::puzzle::random::Random;

pub fn nodes<const P: usize, const W: usize>(
    engine: &Engine,
    start: &Start,
    bound: u8,
    sample: usize,
) -> Result<f64> {
    let mut generated = 0.0;
    walk::<P, W>(engine, start, bound, sample, |_, weight, children| {
        generated += weight * f64::from(children)
    })?;
    Ok(generated)
}

/// Shows `visit` each sampled node, with its weight and the number of children that it generates.
fn walk<const P: usize, const W: usize>(
    engine: &Engine,
    start: &Start,
    bound: u8,
    sample: usize,
    mut visit: impl FnMut(&Node<P, W>, f64, u32),
) -> Result<()> {
    let mut expander = Expander::<P, W>::new(engine, &engine.automaton, bound);
    let (mut nodes, mut weights) = (Vec::from_iter(expander.root(start)), vec![1.0]);
    let mut random = Random::new(bound.into());
    while !nodes.is_empty() {
        for (node, &weight) in nodes.iter().zip(&weights) {
            visit(node, weight, engine.automaton.choices(node.state));
        }
        let parents = nodes.len();
        expander.expand_all(&mut nodes, parents)?;

        let mut strata = BTreeMap::<_, Vec<(usize, f64)>>::new();
        for (index, child) in nodes.iter().enumerate().skip(parents) {
            let (least, _) = child.slack.least_and_total(engine.view_count());
            strata.entry(least).or_default().push((index, weights[child.parent as usize]));
        }
        let kept = strata.into_values().flat_map(|stratum| thin(stratum, sample, &mut random));
        (nodes, weights) = kept.map(|(index, weight)| (nodes[index], weight)).unzip();
    }
    Ok(())
}

/// Keeps at most `sample` members, by systematic resampling, with the same expected weights.
fn thin(mut stratum: Vec<(usize, f64)>, sample: usize, random: &mut Random) -> Vec<(usize, f64)> {
    if stratum.len() > sample {
        let share = stratum.iter().map(|(_, weight)| weight).sum::<f64>() / sample as f64;
        let mut carried = random.fraction();
        stratum.retain_mut(|(_, weight)| {
            carried += *weight / share;
            *weight = carried.floor() * share;
            carried = carried.fract();
            *weight > 0.0
        });
    }
    stratum
}

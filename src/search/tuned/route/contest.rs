//! Finding the cheapest route. Rough choices of views for the two ends compete, the end with the
//! better prospects gets extra tables, and its views are then chosen with care.

use std::cmp::Ordering;

use super::RoutePlan;
use crate::Result;
use crate::control::Stop;
use crate::pdb::pattern::covers;
use crate::pdb::store::TableSet;
use crate::search::tuned::Deepening;
use crate::search::tuned::choice::{Chooser, Evidence, LEAST_SAMPLE, ViewChoice, Wishes};
use crate::search::tuned::sketch::SKETCH_TILES;
use crate::search::tuned::view_set::ViewSet;

/// Smaller iterations end before a choice of views would have paid for itself.
const WORTHWHILE_NODES: f64 = 3e6;
/// About the factor by which a choice of views cuts the nodes.
const CHOICE_GAIN: f64 = 3.0;
/// The care that goes to an end's first and second choice of views, as shares of that which the
/// winner's last choice gets.
const FIRST_CARE: f64 = 0.005;
const ROUGH_CARE: f64 = 0.1;
/// The bytes of small tables that each node of an iteration pays for.
const SMALL_BYTES_PER_NODE: f64 = 0.2;
/// However small a table is, it takes about as long to build and store as one of this size.
const LEAST_TABLE_BYTES: u64 = 100_000;
/// The bytes of tables that each node saved pays for. They take over half of its time to build,
/// and later searches get them free.
const BYTES_PER_SAVED_NODE: f64 = 1.6;
/// Extra tables seldom leave less than this share of the time.
const LEAST_SHARE: f64 = 0.5;
/// Extra tables seldom make up for a start that is this many times worse.
const MOST_ARREARS: f64 = 5.0;
/// New tables leave other nodes, which want yet other tables. From this many nodes on, there are
/// several rounds of building.
const MORE_ROUNDS_FROM: f64 = 8e8;
const MOST_ROUNDS: usize = 3;

/// The choice of route for one iteration.
pub struct Contest<'a, 'b> {
    pub search: &'a Deepening<'a>,
    pub set: &'b mut TableSet<'a>,
    pub bound: u64,
}

/// One end, with a rough choice of views.
struct Rival<'a> {
    is_reversed: bool,
    chooser: Chooser<'a>,
    evidence: Evidence,
    choice: ViewChoice,
}

impl Rival<'_> {
    fn by_cost(&self, other: &Self) -> Ordering {
        self.choice.cost.total_cmp(&other.choice.cost)
    }
}

/// Returns from the function if the budget has ended.
macro_rules! in_time {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(stop) => return Ok(Err(stop)),
        }
    };
}

impl<'a> Contest<'a, '_> {
    /// The best plan and its predicted nodes. Unless the contest `is_open`, the search runs from the
    /// board, with the catalogue's own tables. The inner error says that the budget ended.
    pub fn run(&mut self, is_open: bool) -> Result<Result<(RoutePlan, f64), Stop>> {
        let Deepening { engine, start, .. } = *self.search;
        let rough = self.search.affordable(engine.predict(start, self.bound, LEAST_SAMPLE)?);
        let own = ViewChoice::as_it_is(engine, start, self.bound, ROUGH_CARE * rough)?;
        let nodes = self.search.affordable(own.nodes);
        let mut best = (false, own);
        if nodes >= WORTHWHILE_NODES && (is_open || ViewSet::is_pool(&engine.tables)) {
            let winner = match is_open {
                true => in_time!(self.between_ends(nodes)?),
                false => in_time!(self.enter(false, nodes / CHOICE_GAIN)?),
            };
            if let Some(Rival { is_reversed, mut chooser, choice, .. }) = winner {
                let nodes = self.search.affordable(choice.nodes);
                in_time!(chooser.choose(self.set, nodes)?);
                let choice = chooser.choice(self.set, ROUGH_CARE * nodes)?;
                if choice.cost < best.1.cost {
                    best = (is_reversed, choice);
                }
            }
        }
        let (is_reversed, ViewChoice { views, nodes, .. }) = best;
        Ok(Ok((RoutePlan { is_reversed, views: views.to_string() }, nodes)))
    }

    /// The better end, once it has the extra tables that are worth building.
    fn between_ends(&mut self, mut nodes: f64) -> Result<Result<Option<Rival<'a>>, Stop>> {
        let tiles = self.set.most_extra_tiles();
        let mut can_sketch = false;
        for small in (2..tiles.min(SKETCH_TILES + 1)).rev().take(2) {
            can_sketch = can_sketch || self.add_small_tables(small, nodes)?;
        }
        let mut rivals = Vec::new();
        nodes /= CHOICE_GAIN;
        for is_reversed in [false, true] {
            rivals.extend(in_time!(self.enter(is_reversed, nodes)?));
            nodes = rivals.first().map_or(nodes, |it| self.search.affordable(it.choice.nodes));
        }
        rivals.sort_by(Rival::by_cost);
        if !can_sketch {
            return Ok(Ok(rivals.into_iter().next()));
        }
        for _ in 0..MOST_ROUNDS {
            let Some(is_reversed) = self.grant_wishes(&rivals, tiles)? else { break };
            nodes = self.search.affordable(rivals[0].choice.nodes);
            rivals.retain(|rival| rival.is_reversed != is_reversed);
            rivals.extend(in_time!(self.enter(is_reversed, nodes)?));
            rivals.sort_by(Rival::by_cost);
            rivals.truncate(1);
            if nodes < MORE_ROUNDS_FROM {
                break;
            }
        }
        Ok(Ok(rivals.into_iter().next()))
    }

    /// Builds tables of so many tiles for the rival that would then be cheapest, as far as they pay.
    /// Gives its `is_reversed`, unless there were none. The cheapest rival must be the first.
    fn grant_wishes(&mut self, rivals: &[Rival], tiles: usize) -> Result<Option<bool>> {
        let Some(Rival { choice: best, .. }) = rivals.first() else { return Ok(None) };
        let nodes = self.search.affordable(best.nodes);
        let bytes_for = |share: f64| (BYTES_PER_SAVED_NODE * nodes * (1.0 - share)) as u64;
        if !self.buys_a_table(bytes_for(LEAST_SHARE), tiles) {
            return Ok(None);
        }
        let hopeful = rivals.iter().filter(|rival| rival.choice.cost <= MOST_ARREARS * best.cost);
        let prospects = hopeful.map(|rival| {
            let Wishes { patterns, share } = rival.chooser.wish(&rival.evidence, tiles);
            (share * rival.choice.cost / best.cost, rival, patterns)
        });
        let Some((share, rival, patterns)) = prospects.min_by(|a, b| a.0.total_cmp(&b.0)) else {
            return Ok(None);
        };
        let wanted = self.set.lacking([(rival.chooser.to, patterns)]);
        Ok(self.set.extend(&wanted, bytes_for(share))?.then_some(rival.is_reversed))
    }

    /// Adds the tables of all connected patterns of so many tiles, for both ends, if an iteration of
    /// `nodes` pays for them. Says whether the set has them.
    fn add_small_tables(&mut self, tiles: usize, nodes: f64) -> Result<bool> {
        let bytes = ((SMALL_BYTES_PER_NODE * nodes) as u64).min(self.set.room());
        if !self.buys_a_table(bytes, tiles) {
            return Ok(false);
        }
        let ends = [self.search.engine.tables.goal(), &self.search.start.board];
        let wanted = self.set.lacking(ends.map(|end| (end, covers::connected(end, tiles))));
        let price: u64 = wanted.iter().map(|id| id.file_bytes().max(LEAST_TABLE_BYTES)).sum();
        Ok(wanted.is_empty() || price <= bytes && self.set.extend(&wanted, bytes)?)
    }

    /// Whether so many bytes might pay for a table of so many tiles, and there might be room for it.
    fn buys_a_table(&self, bytes: u64, tiles: usize) -> bool {
        bytes.min(self.set.room()) >= self.set.least_bytes(tiles).max(LEAST_TABLE_BYTES)
    }

    /// A rough choice for one end, if the tables serve it.
    fn enter(&mut self, is_reversed: bool, nodes: f64) -> Result<Result<Option<Rival<'a>>, Stop>> {
        let (goal, board) = (self.search.engine.tables.goal(), &self.search.start.board);
        let ends = if is_reversed { [goal, board] } else { [board, goal] };
        let Some(mut chooser) = Chooser::new(self.search, self.set, ends, self.bound)? else {
            return Ok(Ok(None));
        };
        in_time!(chooser.choose(self.set, FIRST_CARE * nodes)?);
        let evidence = in_time!(chooser.choose(self.set, ROUGH_CARE * nodes)?);
        let choice = chooser.choice(self.set, nodes)?;
        Ok(Ok(Some(Rival { is_reversed, chooser, evidence, choice })))
    }
}

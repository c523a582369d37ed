//! Distinct boards at exact distances from the goal.
//!
//! Each board's distance is drawn evenly from those asked for. Near the goal, the board is a
//! uniform draw from all at that distance. Further out, a random walk goes on until the solver
//! says that it has arrived. Only lengths steer the walk, so a seed gives the same boards with
//! any tables.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::layers::{Layer, Layers};
use super::sheet::{Sample, Sheet};
use super::undone;
use crate::cli::{Exit, terminal};
use crate::puzzle::random::Random;
use crate::report::figures::counted;
use crate::runs::in_order;
use crate::{Board, Budget, Error, Result, Solver, Status};

/// Telling boards apart takes memory for each.
const MAX_COUNT: u64 = 10_000_000;
/// No search proves a greater distance.
const MAX_DISTANCE: u64 = 250;
/// What the walk to one board may cost before its distance is given up.
const WALK_NODES: u64 = 500_000_000;
const WALK_SOLVES: usize = 5_000;
/// A distance is used up when this many walks in a row end on boards that are already known.
const MAX_REPEATS: usize = 200;
/// Boards that are drawn before any is printed.
const BATCH: usize = 64;

pub struct Request<'a> {
    pub goal: &'a Board,
    pub solver: &'a Solver,
    pub distances: RangeInclusive<u64>,
    pub count: u64,
    pub with_moves: bool,
    pub threads: usize,
}

/// A distance that may still have boards to give.
struct Source {
    distance: u64,
    /// What is left of an exact layer, or `None` where walks must find the boards.
    boards: Option<Vec<Board>>,
    repeats: usize,
    /// A walk has arrived here, so many may be started at once.
    is_reachable: bool,
}

enum Draw {
    Known(Board),
    Walk { seed: u64 },
}

impl Request<'_> {
    pub fn fill(&self, random: &mut Random, sheet: &mut Sheet) -> Result<Exit> {
        let cancel = terminal::interrupt();
        let mut sources = self.sources(random)?;
        let mut found: FxHashSet<Board> = FxHashSet::default();
        while (found.len() as u64) < self.count && !sources.is_empty() && !cancel.is_cancelled() {
            let draws = plan(&mut sources, BATCH.min(self.count as usize - found.len()), random);
            let work = |(distance, draw)| (distance, self.sample(distance, draw));
            in_order(draws.into_iter(), self.threads, work, |(distance, sample)| {
                let source = sources.iter_mut().find(|source| source.distance == distance);
                match (sample?, source) {
                    (Some(sample), source) if found.insert(sample.board.clone()) => {
                        source
                            .into_iter()
                            .for_each(|source| (source.repeats, source.is_reachable) = (0, true));
                        sheet.add(&sample)?;
                    }
                    (Some(_), Some(source)) => source.repeats += 1,
                    (None, Some(_)) if !cancel.is_cancelled() => {
                        terminal::notice(format_args!(
                            "note: no walk reached distance {distance}; it and greater ones are given up"
                        ));
                        sources.retain(|source| source.distance < distance);
                    }
                    _ => {}
                }
                Ok(())
            })?;
            sources.retain(|source| source.repeats < MAX_REPEATS);
            sheet.flush()?;
        }
        if found.len() as u64 == self.count {
            return Ok(Exit::Answered);
        }
        let (found, wanted) = (found.len(), self.count);
        let why = if cancel.is_cancelled() {
            "the run was cancelled"
        } else {
            "such boards are too rare or too hard to prove"
        };
        terminal::notice(format_args!("error: found {found} of {wanted} boards; {why}"));
        Ok(Exit::OutOfBudget)
    }

    /// Refuses a request that is known to be impossible.
    fn sources(&self, random: &mut Random) -> Result<Vec<Source>> {
        if self.count > MAX_COUNT {
            return Err(Error::input(format!(
                "--distance makes at most {MAX_COUNT} boards at once"
            )));
        }
        let (shape, (first, last)) = (self.goal.shape(), self.distances.clone().into_inner());
        let layers = Layers::around(
            self.goal,
            &self.distances,
            self.count as usize,
            random,
            &terminal::interrupt(),
        );
        let limit = layers.farthest.unwrap_or(MAX_DISTANCE.max(layers.depth));
        if first > limit {
            return Err(Error::input(match layers.farthest {
                Some(_) => format!("no {shape} board is more than {limit} moves from this goal"),
                None => format!("distances past {limit} cannot be proved"),
            }));
        }
        let walked = first.max(layers.depth + 1)..=last.min(limit);
        let known: usize = layers.wanted.iter().map(|layer| layer.boards.len()).sum();
        if walked.is_empty() && (known as u64) < self.count {
            let range = if first == last { first.to_string() } else { format!("{first}..{last}") };
            let (known, wanted) = (counted(known as u64, "board"), self.count);
            return Err(Error::input(format!(
                "{shape} has only {known} at distance {range}, not {wanted}"
            )));
        }
        let source =
            |distance, boards| Source { distance, boards, repeats: 0, is_reachable: false };
        let exact = layers
            .wanted
            .into_iter()
            .map(|Layer { distance, boards }| source(distance, Some(boards)));
        Ok(exact.chain(walked.map(|distance| source(distance, None))).collect())
    }

    fn sample(&self, distance: u64, draw: Draw) -> Result<Option<Sample>> {
        let board = match draw {
            Draw::Known(board) => Some(board),
            Draw::Walk { seed } => self.walk(distance, &mut Random::new(seed))?,
        };
        let Some(board) = board else { return Ok(None) };
        let mut moves = None;
        if self.with_moves {
            let outcome =
                self.solver.solve(&board, &Budget::unlimited().cancel(terminal::interrupt()))?;
            let Some(solution) = outcome.moves() else { return Ok(None) };
            moves = Some(undone(solution));
        }
        Ok(Some(Sample { board, distance: Some(distance), moves }))
    }

    /// Takes random steps, and keeps those that end no further from the wanted distance.
    fn walk(&self, distance: u64, random: &mut Random) -> Result<Option<Board>> {
        /// After this many failures in a row, detours grow no longer.
        const LONGEST_DETOUR: usize = 12;
        let (mut board, mut gap) = (self.goal.clone(), distance as usize);
        let (mut nodes, mut failures) = (WALK_NODES, 0);
        for _ in 0..WALK_SOLVES {
            let steps = if failures == 0 {
                gap
            } else {
                1 + random.below(gap + LONGEST_DETOUR.min(failures))
            };
            let (next, _) = random.scramble(&board, steps);
            let outcome = self
                .solver
                .solve(&next, &Budget::unlimited().nodes(nodes).cancel(terminal::interrupt()))?;
            let (Status::Optimal, Some(length)) = (outcome.status(), outcome.length()) else {
                break;
            };
            nodes = nodes.saturating_sub(outcome.stats().generated()).max(1);
            match length.abs_diff(distance) as usize {
                0 => return Ok(Some(next)),
                nearer if nearer < gap => (board, gap, failures) = (next, nearer, 0),
                level if level == gap => (board, failures) = (next, failures + 1),
                _ => failures += 1,
            }
        }
        Ok(None)
    }
}

/// Up to `count` draws. A batch ends at a first walk to a distance, which may prove out of reach.
fn plan(sources: &mut Vec<Source>, count: usize, random: &mut Random) -> Vec<(u64, Draw)> {
    let mut draws = Vec::new();
    while draws.len() < count && !sources.is_empty() {
        let place = random.below(sources.len());
        let Source { distance, boards, is_reachable, .. } = &mut sources[place];
        match boards.as_mut().map(Vec::pop) {
            Some(Some(board)) => draws.push((*distance, Draw::Known(board))),
            Some(None) => drop(sources.remove(place)),
            None => {
                draws
                    .push((*distance, Draw::Walk { seed: random.below(u32::MAX as usize) as u64 }));
                if !*is_reachable {
                    break;
                }
            }
        }
    }
    draws
}

//! Whether a wide board can be proved in a time that anyone would wait, and what it gets if not.
//!
//! Each extra two moves of a proof take several times as long, so most wide boards are either
//! within minutes or beyond centuries, and a rough prediction tells which.

use super::Attempt;
use super::tuned::{glance, predicted_nodes};
use crate::control::{Meter, Stop};
use crate::search::tuned::{Deepening, GROWTH, NODES_PER_SECOND};
use crate::search::{Finding, fast};
use crate::{Budget, ErrorKind, Result};

/// With no limit given, no proof is begun that is predicted to take more seconds than this.
const LONGEST_PROOF: f64 = 86_400.0;
/// A rough prediction, made without tables or from a narrow beam's solution, shows a proof to be out
/// of reach only at this many times that.
const MARGIN: f64 = 100.0;
/// About the factor by which tables cut the nodes of a search on linear conflicts.
const TABLE_GAIN: f64 = 100.0;
/// The widest beam that looks for the solution, in about a second.
const BEAM_WIDTH: usize = 16_000;
/// The widest one before a proof within that margin is given up. Each two needless moves in the
/// solution make the prediction several times too long.
const LAST_BEAM_WIDTH: usize = 9 * BEAM_WIDTH;
/// A prediction chooses its route with no more care than an iteration of this many nodes would.
const CARE: u64 = 20_000_000;
/// A sample of a tree grows with its slack, so a bound further than this above the estimate is
/// reached by extrapolation.
const SAMPLED_GAP: u64 = 40;

/// Adds a solution to what the search without tables has `tried`. If not even tables would prove it
/// shortest, the predicted time is added too.
pub(super) fn without_tables(attempt: Attempt, tried: Finding) -> Result<Finding> {
    let Attempt { problem, board, meter, .. } = attempt;
    let Some(moves) = fast::quick_solution(problem, board, &meter.budget().cancel)? else {
        return Ok(tried);
    };
    let last = tried.stats.iterations.last().map_or(1, |last| last.generated);
    let nodes = grown(last as f64, tried.lower_bound.get(), moves.len() as u64) / TABLE_GAIN;
    let seconds = Some(nodes / NODES_PER_SECOND).filter(|&it| it > MARGIN * LONGEST_PROOF);
    Ok(Finding { moves: Some(moves), predicted_seconds: seconds, ..tried })
}

/// Finds a solution, and then proves it or a shorter one, unless that would take too long.
pub(super) fn with_tables(search: Deepening) -> Result<Finding> {
    let Deepening { engine, start, meter, .. } = search;
    let mut finding = glance(search, Finding::default())?;
    if finding.moves.is_none() {
        finding.moves =
            fast::quick_solution(engine.problem(), start.board(), &meter.budget().cancel)?;
        Deepening { meter: &meter.aside(None), ..search }.shorten(&mut finding, BEAM_WIDTH);
    }
    prove_unless_hopeless(search, finding)
}

fn prove_unless_hopeless(search: Deepening, mut finding: Finding) -> Result<Finding> {
    let mut predicted = proof_seconds(search, &finding);
    if matches!(predicted, Ok(seconds) if seconds > LONGEST_PROOF && seconds < MARGIN * LONGEST_PROOF)
    {
        let meter = &search.meter.aside(None);
        Deepening { meter, ..search }.shorten(&mut finding, LAST_BEAM_WIDTH);
        predicted = proof_seconds(search, &finding);
    }
    match predicted {
        Err(error) if error.kind() == ErrorKind::Cancelled => {
            Ok(Finding { stop: Some(Stop::Cancelled), ..finding })
        }
        Ok(seconds) if seconds > LONGEST_PROOF => {
            Ok(Finding { stop: Some(Stop::Hopeless), predicted_seconds: Some(seconds), ..finding })
        }
        other => other.and_then(|_| search.run(finding)),
    }
}

/// The predicted time of proving the solution in `finding` shortest.
fn proof_seconds(search: Deepening, finding: &Finding) -> Result<f64> {
    let length = finding.moves.as_ref().map_or(0, Vec::len) as u64;
    if length <= finding.lower_bound.get() {
        return Ok(0.0);
    }
    let sampled = (length - 2).min(search.start.estimate() + SAMPLED_GAP);
    let care = Meter::start(&Budget { progress: None, ..search.meter.left().nodes(CARE) });
    let nodes = grown(predicted_nodes(search, &care, sampled)?, sampled, length);
    Ok(nodes / NODES_PER_SECOND / search.threads() as f64)
}

/// The nodes that prove `length` shortest, if the iteration with this bound takes so many.
fn grown(nodes: f64, bound: u64, length: u64) -> f64 {
    nodes * (GROWTH as f64).powi((length.saturating_sub(bound + 2) / 2).min(300) as i32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::random::Random;
    use crate::search::tuned::TunedSearch;
    use crate::{Board, Cancel, Move, Store};

    #[test]
    fn a_proof_is_not_given_up_for_a_few_needless_moves() {
        let (folder, goal) =
            (tempfile::tempdir().unwrap(), Board::blank_last("6x6".parse().unwrap()));
        let tables = Store::open(&folder).tables(&goal, &"1,2,7".parse().unwrap()).unwrap();
        let engine = &TunedSearch::new(tables).unwrap();
        let start = &engine.start(&goal.replay(&[Move::Up, Move::Left]).unwrap()).unwrap();
        let meter = &Meter::start(&Budget::unlimited());
        let search = Deepening { engine, start, meter, pool: None, store: None, snapshots: None };
        let with_detours = |count| {
            let moves = [vec![Move::Right, Move::Down], [Move::Up, Move::Down].repeat(count)];
            Finding { moves: Some(moves.concat()), ..Finding::default() }
        };
        let seems_hopeless = |it: &Finding| proof_seconds(search, it).unwrap() > LONGEST_PROOF;
        let known = (0..).map(with_detours).find(seems_hopeless).unwrap();
        let found = prove_unless_hopeless(search, known).unwrap();
        assert_eq!((found.moves, found.stop), (Some(vec![Move::Right, Move::Down]), None));
    }

    #[test]
    fn a_cancelled_prediction_keeps_the_solution() {
        let (folder, goal) =
            (tempfile::tempdir().unwrap(), Board::blank_last("6x6".parse().unwrap()));
        let tables = Store::open(&folder).tables(&goal, &"1,2,7".parse().unwrap()).unwrap();
        let (engine, cancel) = (&TunedSearch::new(tables).unwrap(), Cancel::new());
        let board = Random::new(1).board(&goal);
        let moves = fast::quick_solution(engine.problem(), &board, &cancel).unwrap();
        cancel.cancel();
        let start = &engine.start(&board).unwrap();
        let meter = &Meter::start(&Budget::unlimited().cancel(cancel));
        let search = Deepening { engine, start, meter, pool: None, store: None, snapshots: None };
        let known = Finding { moves: moves.clone(), ..Finding::default() };
        let found = prove_unless_hopeless(search, known).unwrap();
        assert!(moves.is_some());
        assert_eq!((found.moves, found.stop), (moves, Some(Stop::Cancelled)));
    }
}

//! `/api/solve`.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::request::{Fields, Puzzle, solver_for};
use super::{Reply, limits, methods, words};
use crate::host::clock::Instant;
use crate::puzzle::diagnosis::Parity;
use crate::report::Record;
use crate::solver::methods::{BY_HAND, STAGED, TUNED};
use crate::{Board, Budget, Error, Method, Mode, Outcome, Result, Solver, Status};

/// A browser's clock may tick only once a millisecond, so a timed search is repeated for this long.
const TIMING: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum ModeName {
    Shortest,
    Fast,
    Parity,
}

pub fn solve(fields: &mut Fields) -> Result<Reply> {
    let puzzle = fields.puzzle()?;
    let mode: Option<ModeName> = fields.take("mode")?;
    let named = fields.text("method")?.map(|name| methods::named(&name)).transpose()?;
    let time = fields.take("seconds")?.map(limits::check_seconds).transpose()?;
    let nodes = fields.take("nodes")?;
    let fallback = fields.take("fallback")?.unwrap_or(false);
    let explain = fields.take("explain")?.unwrap_or(false);
    let is_timed = fields.take("timed")?.unwrap_or(false);

    let limited = time.or(Some(limits::DEFAULT_TIME));
    let (method, time) = match (named, mode) {
        (Some(_), Some(_)) => return Err(Error::input("give a mode or a method, not both")),
        (None, Some(ModeName::Parity)) => (None, None),
        (None, Some(ModeName::Fast)) if explain => (Some(Method::new(&BY_HAND)), None),
        _ if explain => return Err(Error::input("explain goes with the mode \"fast\"")),
        (None, Some(ModeName::Fast)) => (Some(Method::new(&STAGED)), time),
        (None, _) => (Some(Method::new(&TUNED)), limited),
        // Fast mode spends all the time that it is given, which the page's comparison does not
        // want.
        (Some(method), _) if method.algorithm.is(&STAGED) => (Some(method), None),
        (Some(method), _) => (Some(method), limited),
    };

    // Parity takes no search, so it need not wait in the queue.
    let parity = Solver::for_problem(puzzle.problem.clone()).mode(Mode::Parity).build()?;
    let parity = parity.solve(&puzzle.board, &Budget::unlimited())?;
    let Some(method) = method.filter(|_| parity.status() == Status::Solvable) else {
        return Ok(Reply::Ready(with_parity(&puzzle, parity)));
    };
    Ok(Reply::later(Budget { time, nodes, ..Budget::unlimited() }, move |solvers, budget| {
        let Puzzle { board, problem } = &puzzle;
        let solver = solver_for(solvers, problem)?;
        let solver = solver.sibling(|it| it.method(method).fallback(fallback))?;
        budget.progress.iter().for_each(|progress| progress.known.follow(problem, board));
        let outcome = solver.solve(board, budget)?;
        let (runs, time) = match is_timed && outcome.stop().is_none() {
            true => mean_time(&solver, board, budget, &outcome)?,
            false => (1, outcome.stats().elapsed()),
        };
        let stages =
            Vec::from_iter(outcome.finding().stages.iter().map(
                |it| json!({ "aim": it.aim, "length": it.moves.len(), "finished": it.finished }),
            ));
        let mut reply = record(&puzzle, outcome);
        if is_timed {
            (reply["seconds"], reply["runs"]) = (json!(time.as_secs_f64()), json!(runs));
        }
        if explain {
            reply["stages"] = json!(stages);
        }
        Ok(reply)
    }))
}

/// The number of runs that were timed, and their mean. A slow `first` run stands for itself.
fn mean_time(
    solver: &Solver,
    board: &Board,
    budget: &Budget,
    first: &Outcome,
) -> Result<(u32, Duration)> {
    let once = (1, first.stats().elapsed());
    let (began, mut runs, mut total) = (Instant::now(), 0, Duration::ZERO);
    while once.1 < TIMING && began.elapsed() < TIMING {
        let again = solver.solve(board, budget)?;
        // Tables that arrive meanwhile make it another search.
        if again.stop().is_some() || again.finding().used_tables != first.finding().used_tables {
            break;
        }
        (runs, total) = (runs + 1, total + again.stats().elapsed());
    }
    Ok(total.checked_div(runs).map_or(once, |mean| (runs, mean)))
}

fn with_parity(puzzle: &Puzzle, outcome: Outcome) -> Value {
    let mut reply = record(puzzle, outcome);
    // Inversions say nothing about a goal that many boards meet.
    if puzzle.problem.target().is_whole() {
        let parity = Parity::of(&puzzle.board, puzzle.problem.goal());
        reply["parity"] = json!(parity);
        reply["parity"]["explanation"] = json!(words::plain(&parity.explanation(true)));
    }
    reply
}

/// The object that the command line prints as JSON, and what the search held and read.
fn record(puzzle: &Puzzle, outcome: Outcome) -> Value {
    let (peak_states, used_tables) = (outcome.stats().peak_states, outcome.finding().used_tables);
    let record = Record::new("1", &puzzle.board, &puzzle.problem, &Ok(outcome));
    let mut reply =
        json!(Record { message: record.message.as_deref().map(words::plain), ..record });
    reply["used_tables"] = json!(used_tables);
    reply["peak_states"] = json!(peak_states);
    reply
}

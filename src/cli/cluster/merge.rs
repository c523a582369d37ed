//! `cluster merge`: the results, in the solve command's forms.

use std::time::Duration;

use super::{RunArgs, command, survey};
use crate::cli::input::NotationArgs;
use crate::cli::solve::{DEFAULT_METHOD, Done, Format, Printer};
use crate::cli::{Exit, terminal};
use crate::report::figures::counted;
use crate::report::{Answer, Layout, Record};
use crate::runs::cluster::{Entry, Folder, Merged, slurm};
use crate::text::Notation;
use crate::{Error, Outcome, Result};

/// Results are printed this many at a time.
const BATCH: usize = 1000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,

    /// How results are printed
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    notation: NotationArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let folder = Folder::open(&args.run.folder)?;
    let survey = survey(&folder);
    let layout = match args.format {
        Format::Json => Layout::Json,
        Format::Csv => Layout::Csv,
        Format::Text if survey.boards.len() == 1 => Layout::Card,
        Format::Text => Layout::Row,
    };
    let mut printer = Printer::new(layout);
    for boards in survey.boards.chunks(BATCH) {
        let done = boards.iter().map(|board| report(board, args.notation.notation, layout));
        printer.print(&done.collect::<Vec<_>>())?;
    }
    let outcomes = survey.boards.iter().filter_map(|board| board.outcome.as_ref().ok());
    let searched: Duration = outcomes.map(|outcome| outcome.stats().elapsed()).sum();
    let exit = printer.finish(searched)?;
    if survey.missing.is_empty() {
        return Ok(exit);
    }
    terminal::notice(format_args!(
        "note: the run lacks {} ({}); unless they are running, go on with `{}`",
        counted(survey.missing.len() as u64, "task"),
        slurm::ranges(survey.missing.iter().copied()),
        command("submit", &folder)
    ));
    Ok(exit.max(if survey.faults.is_empty() { Exit::OutOfBudget } else { Exit::Fault }))
}

fn report(Merged { entry, outcome, is_open }: &Merged, notation: Notation, layout: Layout) -> Done {
    let (mut answer, mut from_suite) = (Answer::default(), false);
    match entry {
        Entry::Bad { id, message } => answer.record = Record::failed(id, &Error::input(message)),
        Entry::Puzzle(puzzle) => {
            answer.record = Record::new(&puzzle.id, &puzzle.board, &puzzle.goal, outcome);
            answer.spell(notation, &puzzle.board, outcome.as_ref().ok().and_then(Outcome::moves));
            answer.puzzle = Some((puzzle.board.clone(), puzzle.goal.clone()));
            (answer.known_length, from_suite) = (puzzle.known_length, puzzle.from_suite);
        }
    }
    if let Some(bound) = answer.record.lower_bound.filter(|_| *is_open) {
        let message = format!("tasks are missing; a solution needs at least {bound} moves");
        answer.record.message = Some(message);
    }
    answer.record.method = Some(DEFAULT_METHOD.to_owned());
    let exit = outcome.as_ref().map_or_else(Exit::from, |outcome| outcome.status().into());
    Done { written: layout.write(&answer), answer, exit, from_suite, ..Done::default() }
}

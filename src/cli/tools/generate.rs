//! `solve-optimal generate`.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::printer::{self, Printer};
use crate::cli::input::NotationArgs;
use crate::cli::options::{ThreadArgs, parse_count};
use crate::cli::table_options::TableArgs;
use crate::cli::{Exit, terminal};
use crate::text::{GoalSpec, Input, MAX_MOVES, sized_goal};
use crate::tools::Generator;
use crate::tools::generate::parse_range;
use crate::tools::generate::sheet::Sheet;
use crate::tools::sheet::Form;
use crate::{Error, Metric, Problem, Result, Shape, Suite};

pub const EXAMPLES: &str = "\
Examples:
  solve-optimal generate --count 100 --seed 7 | solve-optimal
  solve-optimal generate --size 5x5 --scramble 40 --with-moves
  solve-optimal generate --distance 20..30 --count 1000 --seed 7 --format csv
  solve-optimal generate --size 3x3 --metric multi --distance 20..24 --count 10
  solve-optimal generate --distance 1..80 --count 2000 --seed 7 --exclude korf100 -o train.npy

The suite random-4x4-1000 is the first 1000 boards of --seed 1, and so for every size and count. \
If you test on it, train on another seed or add --exclude random-4x4-1000.";

/// Output is gathered up to this size, so that a million boards take few writes.
const BUFFER_BYTES: usize = 1 << 16;

#[derive(clap::Args)]
pub struct Args {
    /// Rows x columns [default: 4x4, or the shape of --goal]
    #[arg(long, value_name = "RxC")]
    size: Option<Shape>,

    /// blank-last, blank-first, spiral or a board [default: blank-last]
    #[arg(long)]
    goal: Option<GoalSpec>,

    /// How many boards
    #[arg(long, short = 'n', value_name = "N", default_value = "1", value_parser = parse_count)]
    count: u64,

    /// The same seed gives the same boards on every platform. Seed 1 begins with the suite
    /// random-4x4-1000 [default: a fresh one, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Make each board by this many legal moves from the goal, none undoing the one before
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(..=MAX_MOVES as i64))]
    scramble: Option<u32>,

    /// Make distinct boards whose shortest solutions have these lengths, or costs: 25, or 20..30
    /// with both ends
    #[arg(long, value_name = "RANGE", value_parser = parse_range, conflicts_with = "scramble")]
    distance: Option<RangeInclusive<u64>>,

    /// What --distance counts: single or multi-tile moves (stm, mtm), or the cost where tile t weighs
    /// t (heavy) or 1/t (inverse) [default: single]
    #[arg(long, value_name = "single|multi|heavy|inverse")]
    metric: Option<Metric>,

    /// Also give moves that lead from the goal to each board
    #[arg(long)]
    with_moves: bool,

    /// Make no board of this suite or file, nor the same puzzle turned to this goal. May be
    /// repeated
    #[arg(long, value_name = "SUITE|FILE", value_hint = clap::ValueHint::FilePath)]
    exclude: Vec<PathBuf>,

    /// How boards are written [default: text, or as the extension of --output says]
    #[arg(long, value_parser = printer::forms(|_| true))]
    format: Option<Form>,

    /// Write this file when the last board is made
    #[arg(long, short, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    output: Option<PathBuf>,

    #[command(flatten)]
    notation: NotationArgs,

    #[command(flatten)]
    threads: ThreadArgs,

    #[command(flatten)]
    tables: TableArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let goal = sized_goal(args.goal.as_ref(), args.size)?;
    let problem = Problem::new(goal).with_metric(args.metric.unwrap_or_default());
    let mut printer = Printer::open(args.output.as_deref(), args.format)?;
    let form = printer.form;
    let mut sheet = Sheet::new(&problem, form, args.notation.notation);
    if args.with_moves && form == Form::Npy {
        return Err(Error::input("an array has no place for moves; use --format cells"));
    }
    if args.with_moves && sheet.notation != args.notation.notation {
        terminal::notice(
            "note: --notation is for text and grid; JSON and CSV give the blank's directions",
        );
    }

    let (threads, cancel) = (args.threads.count(), terminal::interrupt());
    let solver;
    let mut generator = Generator::new(problem.target().clone())
        .with_moves(args.with_moves)
        .threads(threads)
        .cancel(cancel.clone())
        .on_note(|note| terminal::notice(format_args!("note: {note}")));
    for source in &args.exclude {
        let excluded = args.excluded(source).and_then(|input| generator.exclude_input(input));
        generator = excluded.map_err(|error| error.at("--exclude"))?;
    }
    if let Some(moves) = args.scramble {
        generator = generator.scramble(moves as usize);
    }
    if let Some(range) = &args.distance {
        solver = args.tables.solvers(threads, |it| it)?.of(&problem)?;
        generator = generator.distances(range.clone(), &solver);
    }

    let bar = terminal::bar(args.count, "[{wide_bar}] {pos}/{len} boards, {eta} left");
    let mut bytes = Vec::new();
    let made =
        generator.seed(args.seed.unwrap_or_else(fresh_seed)).for_each(args.count, |sample| {
            bar.inc(1);
            bytes.extend(sheet.add(&sample));
            let is_due = args.distance.is_some() || bytes.len() >= BUFFER_BYTES;
            if is_due { printer.print(std::mem::take(&mut bytes)) } else { Ok(()) }
        });
    bar.finish_and_clear();
    printer.print(bytes)?;
    let (made, wanted) = (made?, args.count);
    let why = match args.distance {
        _ if made == wanted => return printer.finish(&sheet.array, Exit::Answered),
        _ if cancel.is_cancelled() => "the run was cancelled",
        Some(_) => "such boards are too rare or too hard to prove",
        None => "all further draws were excluded",
    };
    terminal::notice(format_args!("error: found {made} of {wanted} boards; {why}"));
    printer.finish(&sheet.array, Exit::OutOfBudget)
}

impl Args {
    /// The file of this name, or else the suite. A random suite is drawn for `--goal`.
    fn excluded(&self, name: &Path) -> Result<Input> {
        if name == "-" {
            return Ok(Input::new().stdin());
        }
        if name.exists() || name.extension().is_some() {
            return Ok(Input::new().file(name));
        }
        let suite = Suite::named(&name.to_string_lossy())?;
        let goal = self.goal.clone().filter(|_| suite.seed().is_some());
        Ok(goal.into_iter().fold(Input::new().suite(suite), Input::goal))
    }
}

fn fresh_seed() -> u64 {
    // Nine digits are easy to type again.
    let seed = crate::host::random::seed() % 1_000_000_000;
    terminal::notice(format_args!("note: --seed {seed} gives these boards again"));
    seed
}

//! `cluster submit`: the missing tasks go to Slurm, and so does a job that runs this command again.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use super::{command, plan, status, survey};
use crate::cli::options::ThreadArgs;
use crate::cli::{Exit, terminal};
use crate::report::figures::counted;
use crate::runs::cluster::Folder;
use crate::runs::cluster::slurm::{self, Jobs, Submission};
use crate::{Error, ErrorKind, Result};

/// A node may fail once or twice, but tasks that keep saving nothing would be submitted for ever.
const MOST_FRUITLESS_ROUNDS: u32 = 3;
/// `--wait` asks the controller less and less often, up to this.
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
/// How often in a row a busy controller may fail to answer `--wait`.
const MOST_UNANSWERED: u32 = 5;

#[derive(clap::Args)]
#[command(mut_arg("threads", |threads| threads.help("Cores for each task [default: 1]")))]
pub struct Args {
    #[command(flatten)]
    plan: plan::Args,

    /// Return only when the run has no job left in the queue
    #[arg(long, help_heading = "Slurm")]
    wait: bool,

    #[command(flatten, next_help_heading = "Slurm")]
    threads: ThreadArgs,

    /// Options for sbatch, such as --time=4:00:00 --mem=2G
    #[arg(last = true, value_name = "SBATCH_OPTION", help_heading = "Slurm")]
    options: Vec<String>,

    /// Given by the job that follows an array
    #[arg(long, hide = true)]
    follow_up: Option<Round>,
}

/// What one submission tells the next.
#[derive(Clone, Copy)]
struct Round {
    progress: u64,
    /// The arrays in a row that saved nothing.
    fruitless: u32,
}

impl Round {
    fn after(earlier: Option<Self>, progress: u64) -> Self {
        let stuck = earlier.filter(|earlier| earlier.progress == progress);
        Self { progress, fruitless: stuck.map_or(0, |earlier| earlier.fruitless.saturating_add(1)) }
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.progress, self.fruitless)
    }
}

impl FromStr for Round {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (progress, fruitless) = text.split_once(',').unwrap_or_default();
        Ok(Self { progress: progress.parse()?, fruitless: fruitless.parse()? })
    }
}

pub fn run(args: &Args) -> Result<Exit> {
    let folder = args.plan.plan_or_open()?;
    let jobs = Jobs::of(&folder)?;
    if submit(args, &folder, &jobs)? && args.wait {
        wait(&jobs)?;
        let survey = survey(&folder);
        say(status::headline(&folder, &survey))?;
        if !survey.missing.is_empty() {
            let cause = "the run's jobs have ended, but tasks are missing; see the logs here";
            return Err(Error::file(&folder.path().join(slurm::LOGS), cause));
        }
    }
    say(format!("For the results: {}", command("merge", &folder))).map(|()| Exit::Answered)
}

/// Whether the run now has jobs in the queue.
fn submit(args: &Args, folder: &Folder, jobs: &Jobs) -> Result<bool> {
    let survey = survey(folder);
    say(status::headline(folder, &survey))?;
    if survey.missing.is_empty() {
        return say("No task is missing.").map(|()| false);
    }
    let round = Round::after(args.follow_up, survey.progress);
    if round.fruitless >= MOST_FRUITLESS_ROUNDS {
        let cause = format!(
            "{MOST_FRUITLESS_ROUNDS} arrays in a row saved no work; mend what the logs here show, \
             then run `{}`",
            command("submit", folder)
        );
        return Err(Error::file(&folder.path().join(slurm::LOGS), cause));
    }
    if args.follow_up.is_none() && jobs.are_queued()? {
        say("The run has jobs in the queue, and they will submit whatever is missing.")?;
    } else {
        let program = std::env::current_exe().map_err(|cause| {
            Error::new(ErrorKind::File, cause).at("cannot find this program's own path")
        })?;
        let cores = args.threads.given().map(|count| format!("--cpus-per-task={count}"));
        let options: Vec<_> = cores.into_iter().chain(args.options.iter().cloned()).collect();
        let how = Submission { program: &program, options: &options, follow_up: round.to_string() };
        let tasks = slurm::next_array(folder, &survey);
        let job = jobs.submit(&tasks, &how)?;
        let (count, numbers) =
            (counted(tasks.len() as u64, "task"), slurm::ranges(tasks.into_iter()));
        say(format!("Submitted {count} ({numbers}) as job {job}; the rest follows by itself."))?;
    }
    if args.follow_up.is_none() {
        say(format!("To watch: {}", command("status", folder)))?;
        say(format!("To stop: scancel --name={}", jobs.name))?;
    }
    Ok(true)
}

/// A follow-up job is in the queue until the next array is, so an empty queue is the end.
fn wait(jobs: &Jobs) -> Result<()> {
    let (began, cancel, mut unanswered) = (Instant::now(), terminal::interrupt(), 0);
    loop {
        let due =
            Instant::now() + (began.elapsed() / 20).clamp(Duration::from_secs(1), LONGEST_PAUSE);
        while Instant::now() < due {
            if cancel.is_cancelled() {
                return Err(Error::new(ErrorKind::Cancelled, "stopped waiting; the jobs go on"));
            }
            std::thread::sleep(Duration::from_millis(100));
        }
        match jobs.are_queued() {
            Ok(false) => return Ok(()),
            Ok(true) => unanswered = 0,
            Err(error) if unanswered == MOST_UNANSWERED => return Err(error),
            Err(_) => unanswered += 1,
        }
    }
}

fn say(line: impl fmt::Display) -> Result<()> {
    terminal::print(format!("{line}\n"))
}

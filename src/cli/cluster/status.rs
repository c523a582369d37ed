//! `cluster status`: how far a run has got.

use comfy_table::{CellAlignment, Table, presets};

use super::{command, survey};
use crate::Result;
use crate::cli::{Exit, terminal};
use crate::report::figures::{counted, grouped, one_line};
use crate::runs::cluster::{Folder, Survey, slurm};

pub fn run(folder: &Folder) -> Result<Exit> {
    let survey = survey(folder);
    let mut text = headline(folder, &survey) + "\n";
    if !survey.stages.is_empty() {
        text += &format!("\n{}\n\n", stages(&survey));
    }
    text += &match survey.missing.as_slice() {
        [] => format!("No task is missing. For the results: {}\n", command("merge", folder)),
        missing => format!("Missing tasks: {}\n", slurm::ranges(missing.iter().copied())),
    };
    terminal::print(text).map(|()| Exit::Answered)
}

/// What is known so far, in one line.
pub fn headline(folder: &Folder, survey: &Survey) -> String {
    let Some((puzzle, _)) = folder.plan.split_board() else {
        let done = survey.boards.iter().filter(|board| !board.is_open).count();
        let boards = counted(survey.boards.len() as u64, "board");
        return format!("{boards} in {}: {done} done", counted(folder.plan.tasks() as u64, "task"));
    };
    let known = match &survey.boards[0].outcome {
        Err(error) => error.to_string(),
        Ok(outcome) => match (outcome.lower_bound().unwrap_or(0), outcome.length()) {
            (bound, Some(length)) if bound == length => format!("{length} moves, proved shortest"),
            (bound, Some(length)) => format!("{length} moves found, at least {bound} needed"),
            (bound, None) => format!("at least {bound} moves needed"),
        },
    };
    format!("Board {}: {known}", one_line(&puzzle.id))
}

fn stages(survey: &Survey) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header([
        "bound",
        "tasks",
        "units done",
        "predicted nodes",
        "searched",
        "largest task",
        "largest unit",
    ]);
    for seen in &survey.stages {
        let done = format!("{}/{}", seen.done.count_ones(), seen.done.len());
        let done = if seen.is_needed { done } else { "not needed".to_owned() };
        let names = [seen.stage.bound.to_string(), slurm::ranges(seen.tasks.clone()), done];
        let nodes = [seen.stage.predicted, seen.generated, seen.largest_task, seen.largest_unit];
        table.add_row(names.into_iter().chain(nodes.map(grouped)));
    }
    table.column_iter_mut().for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table.trim_fmt()
}

//! The solution that a person would follow, stage by stage.

use std::collections::VecDeque;

use super::geometry::{Area, Line, Point};
use super::tray::Tray;
use crate::{Board, Move};

/// In an unfinished area of up to this many cells, each stage is as short as it can be.
const SEARCHED_CELLS: usize = 36;

/// One step of the method.
#[derive(Clone, Debug)]
pub(crate) struct Stage {
    /// What the stage achieves, as a phrase with a capital and no full stop.
    #[cfg_attr(not(feature = "api"), expect(dead_code))]
    pub aim: String,
    /// Never empty: tiles that are found in place get no stage.
    pub moves: Vec<Move>,
    /// The cells that it finishes. No later stage disturbs them.
    #[cfg_attr(not(feature = "api"), expect(dead_code))]
    pub finished: Vec<usize>,
}

#[derive(Clone, Copy)]
enum Task {
    Single(Point),
    Pair(Line),
    Turn,
    /// The whole solution of a single row or column.
    Walk,
}

/// The stages for a board, made one at a time.
pub(super) struct Stages {
    /// Each with the area that is unfinished when it begins.
    tasks: VecDeque<(Task, Area)>,
    tray: Tray,
    goal: Board,
}

impl Stages {
    pub(super) fn new(board: &Board, goal: &Board) -> Self {
        let tray = Tray::new(board, goal);
        let (mut area, mut tasks) = (tray.bounds(), VecDeque::new());
        if board.shape().is_line() {
            tasks.push_back((Task::Walk, area));
        } else {
            while let Some(line) = area.edges(tray.blank_home()).next() {
                tasks.extend(line.singles().map(|home| (Task::Single(home), area)));
                tasks.push_back((Task::Pair(line), area));
                area = area.without(line);
            }
            tasks.push_back((Task::Turn, area));
        }
        Self { tasks, tray, goal: goal.clone() }
    }

    /// The cells that a task finishes.
    fn homes(&self, task: Task, area: Area) -> Vec<Point> {
        match task {
            Task::Single(home) => vec![home],
            Task::Pair(line) => line.pair().to_vec(),
            Task::Turn | Task::Walk => {
                area.cells().filter(|&cell| cell != self.tray.blank_home()).collect()
            }
        }
    }

    fn perform(&mut self, task: Task, homes: &[Point], area: Area) {
        let tray = &mut self.tray;
        match task {
            Task::Walk => tray.walk_into(Area::at(tray.blank_home())),
            Task::Turn => tray.turn(area),
            _ if area.size() <= SEARCHED_CELLS => tray.place_by_search(homes, area),
            Task::Single(home) => tray.place(home),
            Task::Pair(line) => tray.place_pair(line, area),
        }
    }

    fn aim(&self, task: Task, homes: &[Point]) -> String {
        let tile = |at: usize| self.goal.tiles()[self.tray.bounds().index(homes[at])];
        match task {
            Task::Single(Point { row, column }) => {
                format!("Place {} in row {}, column {}", tile(0), row + 1, column + 1)
            }
            Task::Pair(line) => {
                let (noun, number) = match line.along.is_vertical() {
                    true => ("column", line.start.column + 1),
                    false => ("row", line.start.row + 1),
                };
                format!("Place {} and {} as a pair, to finish {noun} {number}", tile(0), tile(1))
            }
            Task::Turn => {
                format!("Turn the last 2x2 until {}, {} and {} are home", tile(0), tile(1), tile(2))
            }
            Task::Walk => "Walk the blank to its cell".to_owned(),
        }
    }
}

impl Iterator for Stages {
    type Item = Stage;

    /// A stage ends by sliding a tile into a cell that is then locked, so the next stage cannot
    /// begin by undoing that move.
    fn next(&mut self) -> Option<Stage> {
        let (mut stage, mut finished) = (None, Vec::new());
        while let Some(&(task, area)) = self.tasks.front() {
            let homes = self.homes(task, area);
            // Tiles that fell into place are credited to the stage that left them there.
            if stage.is_some() && !homes.iter().all(|&home| self.tray.is_home(home)) {
                break;
            }
            self.tasks.pop_front();
            self.perform(task, &homes, area);
            finished.extend(homes.iter().map(|&home| self.tray.bounds().index(home)));
            if !self.tray.moves().is_empty() {
                stage = Some((self.aim(task, &homes), self.tray.take_moves()));
            }
        }
        let (aim, moves) = stage?;
        Some(Stage { aim, moves, finished })
    }
}

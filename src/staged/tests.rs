use super::*;
use crate::puzzle::random::Random;
use crate::{Budget, Outcome};

pub(crate) fn shape(rows: usize, columns: usize) -> Shape {
    Shape::new(rows, columns).unwrap()
}

/// Seeded boards of the given shapes in turn, each with a random goal of its own.
pub(crate) fn tasks(shapes: &[(usize, usize)], count: usize) -> Vec<(Board, Board)> {
    let mut random = Random::new(count as u64);
    let task = |&(rows, columns): &(usize, usize)| {
        let goal = random.board(&Board::blank_last(shape(rows, columns)));
        (random.board(&goal), goal)
    };
    shapes.iter().cycle().take(count).map(task).collect()
}

/// Every shape up to `side` a side, single lines among them.
pub(crate) fn shapes_up_to(side: usize) -> Vec<(usize, usize)> {
    (1..=side).flat_map(|rows| (1..=side).map(move |columns| (rows, columns))).skip(1).collect()
}

fn unlimited() -> Meter {
    Meter::start(&Budget::unlimited())
}

fn assert_solves(board: &Board, goal: &Board, moves: &[Move]) {
    assert_eq!(board.replay(moves).as_ref(), Ok(goal), "{board} to {goal}");
    assert!(moves.windows(2).all(|two| two[0] != two[1].reverse()), "{board} to {goal}");
}

fn certified(board: &Board, goal: &Board, meter: &Meter) -> Outcome {
    let outcome = Outcome::certify(board, goal, solve(board, goal, meter)).unwrap();
    assert_solves(board, goal, outcome.moves().unwrap());
    outcome
}

#[test]
fn every_shape_and_goal_is_solved_and_no_move_is_undone() {
    let large = tasks(&[(2, 90), (90, 2), (3, 70), (23, 19), (17, 17)], 10);
    for (board, goal) in tasks(&shapes_up_to(7), 192).into_iter().chain(large) {
        certified(&board, &goal, &unlimited());
    }
}

#[test]
fn stages_join_up_and_protect_what_is_finished() {
    for (board, goal) in tasks(&shapes_up_to(9), 800) {
        let (mut now, mut path, mut finished) = (board.clone(), Vec::new(), Vec::new());
        for stage in stages(&board, &goal) {
            for &step in &stage.moves {
                now.slide(step).unwrap();
                assert!(!finished.contains(&now.blank()), "{board} to {goal}: {}", stage.aim);
            }
            assert_eq!(now, stage.board);
            assert!(stage.finished.len() > finished.len() && stage.finished.starts_with(&finished));
            assert!(stage.finished.iter().all(|&cell| now.tiles()[cell] == goal.tiles()[cell]));
            path.extend(stage.moves);
            finished = stage.finished;
        }
        assert_solves(&board, &goal, &path);
        assert!(board == goal || finished.len() == board.shape().cells() - 1);
    }
}

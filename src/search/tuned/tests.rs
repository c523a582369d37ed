use std::sync::atomic::AtomicBool;

use super::*;
use crate::control::{Meter, Stop};
use crate::pdb::table::TableKind;
use crate::puzzle::random::Random;
use crate::search::Finding;
use crate::search::State;
use crate::{Board, Budget, Cancel, Move, Shape, Store, Tables};

fn tables(goal: &Board, partition: &str) -> Tables {
    let folder = tempfile::tempdir().unwrap();
    Store::open(&folder).tables(goal, &partition.parse().unwrap()).unwrap()
}

fn blank_first(size: &str) -> Board {
    Board::blank_first(size.parse().unwrap())
}

fn unlimited() -> Meter {
    Meter::start(&Budget::unlimited())
}

fn search(engine: &TunedSearch, start: &Start, prefix: &[Move], bound: u64) -> Searched {
    engine.search(start, prefix, bound, &unlimited(), &AtomicBool::new(false)).unwrap()
}

fn deepen(engine: &TunedSearch, start: &Start, meter: &Meter, threads: usize) -> Finding {
    let pool = (threads > 1).then(|| crate::host::pool::new(threads).unwrap());
    Deepening { engine, start, meter, pool: pool.as_ref(), store: None, snapshots: None }
        .run(Finding::default())
        .unwrap()
}

/// The nodes of an iteration, one at a time, with every estimate looked up afresh.
fn count_naively(engine: &TunedSearch, board: &Board, state: State, room: u64) -> u64 {
    let child = |step| {
        let Some(state) = engine.automaton.next(state, step) else { return 0 };
        let board = board.replay(&[step]).unwrap();
        let is_within = engine.start(&board).unwrap().estimate() < room;
        1 + if is_within { count_naively(engine, &board, state, room - 1) } else { 0 }
    };
    Move::ALL.into_iter().map(child).sum()
}

/// With their mirror images, 16 views that share their patterns and leave most tiles loose.
fn many_loose_views() -> String {
    let firsts = ["1,2,5,6", "1,2,3,7", "2,3,4,6", "3,4,7,8"];
    let views = firsts.map(|first| format!("{first}/13,14,19;{first}/15,16,17/9,14"));
    views.join(";")
}

/// The partitions cover each kernel, each size of node and of pattern, long lines, shared patterns,
/// loose tiles, and conflicts that beat the tables.
#[test]
fn the_batched_search_visits_exactly_the_nodes_of_a_naive_one_with_and_without_avx2() {
    let cases = [
        ("3x4", "6-5"),
        ("4x3", "7-4;5-6"),
        ("4x3", "1,2,3"),
        ("2x9", "1,2,10"),
        ("6x4", "1,4,5"),
        ("3x3", "4-4"),
        ("2x8", "4-4-4-3"),
        ("4x4", "4-4-4-3"),
        ("4x4", "4-4-4-3;3-4-4-4;1,2,3/4,5,8,9/6,7,10,11/12,13,14,15"),
        ("5x5", "3-3-3-3-3-3-3-3;2-3-3-3-3-3-3-3-1;1,2,6"),
        ("3x4", "7-4;4-7;6-5;1-3-7;2-3-6"),
        ("4x3", "7-4;5-6;3-2-6;3-3-3-2;2-2-7;4-4-3;1-5-5;6-5"),
        ("4x4", "4-4-4-3;3-4-4-4"),
        ("2x9", "5-4-4-4;4-5-4-4;4-4-5-4;4-4-4-5"),
        ("4x4", "1,2,3/8,12,13;1,2,5,6/10,11,15;1,4,5/10,11,15;1,2,3/5,6,9;2,5,6,7;5,9,10"),
        ("5x5", &many_loose_views()),
        ("2x13", "1,2,13,14,15,16"),
        ("3x9", "3-3-3-3-3-3-3-3-2;2-3-3-3-3-3-3-3-3"),
        ("6x6", "3-3-3-3-3-3-3-3-3-3-3-2;1,2,7,8/28,29,34,35"),
        ("9x7", "1,7,8/54,55,62"),
        ("2x32", "1,32,33/30,31,63"),
    ];
    for (size, partition) in cases {
        let goal = blank_first(size);
        let (mut engine, mut random) =
            (TunedSearch::new(tables(&goal, partition)).unwrap(), Random::new(3));
        let mut compared = 0;
        while compared < 2000 {
            let start = engine.start(&random.scramble(&goal, 50).0).unwrap();
            let bound = start.estimate() + 4;
            let fast = search(&engine, &start, &[], bound);
            if fast.end == End::Exhausted {
                let state = engine.automaton.start(start.board.blank());
                assert_eq!(
                    fast.generated,
                    count_naively(&engine, &start.board, state, bound),
                    "{partition}"
                );
                let features = engine.features.take();
                assert_eq!(search(&engine, &start, &[], bound).generated, fast.generated);
                engine.features = features;
                compared += fast.generated;
            }
        }
    }
}

/// Long enough for each entry of the cache to be taken many times over.
#[test]
fn the_cache_of_rises_changes_no_count_of_a_long_search_or_of_the_next() {
    let (goal, mut random) = (blank_first("4x5"), Random::new(8));
    let loose = "1,2,5,6,7/13,14,18,19;1,2,3,6,7/10,11,15,16/13,14,18,19;4,8,9/10,11,15,16";
    let views = format!("5-5-5-4;4-5-5-5;5-4-5-5;5-5-4-5;{loose}");
    let engine = TunedSearch::new(tables(&goal, &views)).unwrap();
    for least in [1e6, 1e4] {
        let start = engine.start(&random.board(&goal)).unwrap();
        assert!(batch::ViewSlides::new(&engine, &start.view_set).is_some());
        let mut bounds = (start.estimate()..).step_by(2);
        let bound = bounds.find(|&it| engine.predict(&start, it, 50).unwrap() > least).unwrap();
        let (meter, halt, leads) = (unlimited(), false.into(), &mut Leads::default());
        let plain = iteration::search::<24, 16, 36>(
            &engine,
            &start,
            batch::Form::Packed,
            (&[], bound as u16),
            &meter,
            &halt,
            leads,
        );
        let (plain, cached) = (plain.unwrap(), search(&engine, &start, &[], bound));
        assert_eq!((cached.end, cached.generated), (End::Exhausted, plain.generated));
    }
}

#[test]
fn a_fringe_skips_just_the_children_that_passed_before_and_ends_at_the_same_bound() {
    let (mut random, mut ends) = (Random::new(9), Vec::new());
    for (size, partition, boards) in
        [("3x3", "4-4", 40), ("3x4", "4-4-3", 10), ("2x8", "4-4-4-3", 1)]
    {
        let goal = blank_first(size);
        let engine = TunedSearch::new(tables(&goal, partition)).unwrap();
        for _ in 0..boards {
            let start = engine.start(&random.board(&goal)).unwrap();
            let (mut fringe, mut passed) = (fringe::Fringe::new(&engine, &start).unwrap(), 0);
            let end = loop {
                let kept = fringe.search(&unlimited()).unwrap();
                if kept.end == End::Abandoned {
                    break kept.end;
                }
                let afresh = search(&engine, &start, &[], fringe.bound());
                if let End::Found(moves) = &kept.end {
                    assert_eq!(start.board.replay(moves).unwrap(), goal);
                    assert_eq!(moves.len() as u64, fringe.bound());
                    break kept.end;
                }
                assert_eq!(
                    (afresh.end, afresh.generated),
                    (End::Exhausted, kept.generated + passed)
                );
                fringe.raise();
                passed = afresh.expanded - 1;
            };
            ends.push(end);
        }
    }
    assert_eq!(ends.pop(), Some(End::Abandoned), "the 2x8 board outgrows the room");
    assert!(!ends.contains(&End::Abandoned));
}

#[test]
fn the_units_of_a_split_hold_exactly_the_nodes_of_the_whole() {
    let goal = blank_first("4x4");
    let engine = TunedSearch::new(tables(&goal, "4-4-4-3")).unwrap();
    let start = engine.start(&Random::new(4).board(&goal)).unwrap();
    let whole = search(&engine, &start, &[], start.estimate() + 6);
    assert!(whole.end == End::Exhausted && whole.generated > 5000, "{whole:?}");
    for units in [1, 2, 50, 400] {
        let split = engine.split(&start, start.estimate() + 6, units).unwrap();
        let below = (0..split.units())
            .map(|unit| search(&engine, &start, &split.prefix(unit), start.estimate() + 6));
        assert_eq!(
            split.generated + below.map(|unit| unit.generated).sum::<u64>(),
            whole.generated
        );
    }
}

#[test]
fn a_split_reports_a_solution_that_lies_above_the_cut() {
    let goal = blank_first("4x4");
    let engine = TunedSearch::new(tables(&goal, "4-4-4-3")).unwrap();
    let board = goal.replay(&[Move::Down, Move::Right, Move::Right]).unwrap();
    let split = engine.split(&engine.start(&board).unwrap(), 9, 10_000).unwrap();
    assert_eq!(board.replay(&split.solution.unwrap()), Ok(goal));
}

#[test]
fn a_cancelled_iteration_proves_nothing_on_any_number_of_threads() {
    let goal = blank_first("4x4");
    let engine = TunedSearch::new(tables(&goal, "4-4-4-3")).unwrap();
    let start = engine.start(&Random::new(5).board(&goal)).unwrap();
    let whole = deepen(&engine, &start, &unlimited(), 1);
    let [.., before, last_proof, _] = whole.stats.iterations[..] else { panic!("too easy") };
    assert!(before.generated > 40_000, "the last proof must be large enough to split");
    let proofs = &whole.stats.iterations[..whole.stats.iterations.len() - 1];
    let limit = proofs.iter().map(|proof| proof.generated).sum::<u64>() - last_proof.generated / 2;
    for threads in [1, 3] {
        let cut =
            deepen(&engine, &start, &Meter::start(&Budget::unlimited().nodes(limit)), threads);
        assert_eq!(
            (cut.lower_bound.get(), cut.stop, cut.moves),
            (last_proof.bound, Some(Stop::Nodes), None)
        );
        let shared = deepen(&engine, &start, &unlimited(), threads);
        assert_eq!(shared.stats.iterations[..proofs.len()], *proofs);
        assert_eq!(shared.moves.map(|moves| moves.len() as u64), Some(whole.lower_bound.get()));
    }

    let cancel = Cancel::new();
    cancel.cancel();
    let cancelled = deepen(&engine, &start, &Meter::start(&Budget::unlimited().cancel(cancel)), 1);
    assert_eq!(
        (cancelled.lower_bound.get(), cancelled.stop),
        (start.estimate(), Some(Stop::Cancelled))
    );
}

#[test]
fn samples_predict_the_size_of_an_iteration() {
    let goal = blank_first("4x4");
    let (engine, mut random) =
        (TunedSearch::new(tables(&goal, "4-4-4-3")).unwrap(), Random::new(6));
    let starts = (0..8).map(|_| engine.start(&random.board(&goal)).unwrap());
    let runs = starts.map(|start| (search(&engine, &start, &[], start.estimate() + 8), start));
    let proofs = Vec::from_iter(runs.filter(|(run, _)| run.end == End::Exhausted));
    assert!(proofs.len() >= 3);
    for (run, start) in proofs {
        let predict = |size| engine.predict(&start, start.estimate() + 8, size).unwrap();
        assert_eq!(predict(usize::MAX), run.generated as f64, "a sample of everything is exact");
        assert!((0.6..1.6).contains(&(predict(300) / run.generated as f64)));
    }
}

#[test]
fn a_trial_tells_what_share_of_the_nodes_a_view_with_loose_tiles_leaves() {
    let (goal, base, added) = (blank_first("4x4"), "1,2,3", "4,8,12,13/10,11,14,15");
    let folder = tempfile::tempdir().unwrap();
    let open = |views: &str| {
        let kind = TableKind { mirror: false, ..TableKind::default() };
        Store::open(&folder).tables_with(&goal, &views.parse().unwrap(), kind).unwrap()
    };
    let engines = [base, &format!("{base};{added}")].map(|it| TunedSearch::new(open(it)).unwrap());
    let (added, mut random, mut shares) = (open(added), Random::new(10), Vec::new());
    for board in (0..4).map(|_| random.board(&goal)) {
        let bound = engines[1].start(&board).unwrap().estimate() + 4;
        let [weak, strong] = engines.each_ref().map(|engine| {
            engine.sample(&engine.start(&board).unwrap(), bound, usize::MAX).unwrap()
        });
        let trial = Trial::new(&weak, 200);
        let surpluses = added.lookups().iter().map(|lookup| trial.surpluses(lookup).unwrap());
        let survivors = trial.survivors(added.view(0), &Vec::from_iter(surpluses));
        let kept: u32 = survivors.iter().map(|word| word.count_ones()).sum();
        let share = f64::from(kept) / (64 * survivors.len()) as f64;
        assert!((share - strong.generated() / weak.generated()).abs() < 0.02, "{board}: {share}");
        shares.push(share);
    }
    assert!(shares.iter().any(|share| (0.1..0.9).contains(share)), "{shares:?}");
}

#[test]
fn a_mirror_is_used_only_if_it_fixes_the_blanks_home() {
    let views =
        |size: &str, blank| tables(&blank_first(size).swapped(0, blank), "1,2").views().len();
    assert_eq!([views("4x4", 0), views("4x4", 5), views("3x3", 4), views("3x4", 4)], [2; 4]);
    assert_eq!([views("4x4", 1), views("3x4", 0), views("2x4", 5)], [1; 3]);
}

/// The most tiles that can stay in a line, by trying every subset.
fn conflicts_by_subsets(board: &Board, goal: &Board) -> u64 {
    let (shape, homes) = (board.shape(), board.homes(goal));
    let line = |cells: Vec<usize>| {
        let own = |&cell: &usize| {
            Some(homes[cell]).filter(|home| cell != board.blank() && cells.contains(home))
        };
        let own = Vec::from_iter(cells.iter().filter_map(own));
        let can_stay = |subset: &u32| {
            (0..own.len()).filter(|at| subset >> at & 1 == 1).map(|at| own[at]).is_sorted()
        };
        own.len() as u64
            - u64::from((0..1 << own.len()).filter(can_stay).map(u32::count_ones).max().unwrap())
    };
    let select = |wanted: &dyn Fn((usize, usize)) -> bool| {
        Vec::from_iter((0..shape.cells()).filter(|&cell| wanted(shape.locate(cell))))
    };
    let rows = (0..shape.rows()).map(|row| line(select(&|at| at.0 == row)));
    let columns = (0..shape.columns()).map(|column| line(select(&|at| at.1 == column)));
    board.manhattan(goal) + 2 * rows.chain(columns).sum::<u64>()
}

#[test]
fn every_form_of_linear_conflicts_agrees_with_trying_every_subset() {
    let mut random = Random::new(7);
    for size in ["2x2", "3x3", "4x4", "5x5", "2x12", "12x2", "3x8", "6x4", "3x5", "5x2"] {
        let goal = random.board(&blank_first(size));
        let conflicts = Conflicts::new(&goal);
        for _ in 0..200 {
            let board = random.board(&goal);
            let (tiles, expected) = (board.tiles(), conflicts_by_subsets(&board, &goal));
            assert_eq!(conflicts.estimate(tiles), expected);
            let leavers: usize = conflicts.lines(&board).iter().map(|(_, tiles)| tiles.len()).sum();
            assert_eq!(board.manhattan(&goal) + 2 * leavers as u64, expected);
            for (step, from) in goal.shape().neighbours(board.blank()) {
                let change = conflicts.estimate(board.replay(&[step]).unwrap().tiles()) as i32
                    - expected as i32;
                assert_eq!(conflicts.change(tiles, from, board.blank()), change);
            }
        }
    }
}

#[test]
fn lines_of_more_than_64_cells_count_their_conflicts() {
    let goal = Board::blank_last(Shape::new(2, 100).unwrap());
    // Of tiles 1 to 100 in the top row, 91 and 11 change places: 160 moves apart, and two must
    // leave.
    assert_eq!(Conflicts::new(&goal).estimate(goal.swapped(10, 90).tiles()), 160 + 2 * 2);
}

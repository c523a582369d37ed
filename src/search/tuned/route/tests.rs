use std::path::Path;

use super::*;
use crate::heuristic::tests::distances;
use crate::pdb::pattern::covers;
use crate::puzzle::random::Random;
use crate::{Board, Budget, Store};

/// An engine, and the store that it came from.
struct Bench {
    engine: TunedSearch,
    store: Store,
    meter: Meter,
}

impl Bench {
    fn new(folder: &Path, goal: &Board, partition: &str) -> Self {
        let store = Store::open(folder).threads(1);
        let engine =
            TunedSearch::new(store.tables(goal, &partition.parse().unwrap()).unwrap()).unwrap();
        // The limit keeps samples small.
        Self { engine, store, meter: Meter::start(&Budget::unlimited().nodes(20_000_000)) }
    }

    fn with<T>(&self, board: &Board, work: impl FnOnce(&Deepening) -> T) -> T {
        let Self { engine, store, meter } = self;
        let start = &engine.start(board).unwrap();
        work(&Deepening { engine, start, meter, pool: None, store: Some(store), snapshots: None })
    }

    /// The route from the goal, however small the search.
    fn reversed(&self, board: &Board) -> Route {
        self.with(board, |search| {
            let mut set = search.table_set();
            let wanted = set.lacking([(board, covers::connected(board, set.most_extra_tiles()))]);
            set.extend(&wanted, u64::MAX).unwrap();
            let lookups = set.lookups_for(board);
            let cells = Vec::from_iter(lookups.iter().map(|lookup| lookup.placement.cells()));
            let views = covers::heaviest(&cells, &vec![1; cells.len()], 6);
            let views = views.iter().map(|view| view.iter().map(|&pattern| cells[pattern]));
            let views = Partition::of_cells(board, views).to_string();
            Route::open(search, RoutePlan { is_reversed: true, views }).unwrap()
        })
    }

    /// The route for an iteration `rise` above the estimate.
    fn chosen(&self, board: &Board, rise: u64) -> (Route, u64) {
        self.with(board, |search| {
            let bound = search.start.estimate() + rise;
            (Route::choose_unless_cancelled(search, bound).unwrap().0, bound)
        })
    }

    /// The end of an iteration that is searched unit by unit, with its nodes and leads.
    fn iterate(&self, route: &Route, bound: u64, units: usize) -> (End, u64, Leads) {
        let (split, mut leads) = (route.split(bound, units).unwrap(), Leads::default());
        let (mut end, mut nodes) = (split.solution.clone().map_or(End::Exhausted, End::Found), 0);
        for prefix in (0..split.units()).map(|unit| split.prefix(unit)) {
            if end == End::Exhausted {
                let unit = route.search(&prefix, bound, &self.meter, &false.into(), &mut leads);
                let unit = unit.unwrap();
                (end, nodes) = (unit.end, nodes + unit.generated);
            }
        }
        (end, nodes, leads)
    }
}

fn files_in(folder: &Path) -> usize {
    std::fs::read_dir(folder).unwrap().count()
}

#[test]
fn a_search_from_the_goal_matches_plain_bfs_wherever_either_blank_is() {
    for (size, partition) in [("2x4", "3-4"), ("3x2", "2-3"), ("4x2", "1,2,3")] {
        let (folder, mut random) = (tempfile::tempdir().unwrap(), Random::new(1));
        let first = Board::blank_first(size.parse().unwrap());
        for goal in [first.swapped(0, 2), first] {
            let bench = Bench::new(folder.path(), &goal, partition);
            let distances = distances(&goal);
            for board in (0..24).map(|_| random.board(&goal)).filter(|board| *board != goal) {
                let (route, distance) = (bench.reversed(&board), distances[&board]);
                let beam = route.beam(distance, 100_000, &bench.meter, &false.into()).end;
                let searched = [1, 6, 5000].map(|units| bench.iterate(&route, distance, units).0);
                for end in searched.into_iter().chain([beam]) {
                    let End::Found(moves) = end else { panic!("{board} to {goal}: {end:?}") };
                    assert_eq!(board.replay(&moves).unwrap(), goal);
                    assert_eq!(moves.len() as u64, distance, "{board} to {goal}");
                }
                let below = distance.checked_sub(2).map(|bound| bench.iterate(&route, bound, 6).0);
                assert!(below.is_none_or(|end| end == End::Exhausted), "{board} to {goal}");
            }
        }
    }
}

#[test]
fn samples_choose_either_end_and_save_nodes_and_choose_alike_once_the_tables_are_built() {
    let (folder, goal) = (tempfile::tempdir().unwrap(), Board::blank_first("4x5".parse().unwrap()));
    let (bench, mut random) = (Bench::new(folder.path(), &goal, "4-4-4-4-3"), Random::new(2));
    let own = files_in(folder.path());
    let (mut ends, mut saving) = (Vec::new(), 1.0);
    for board in (0..6).map(|_| random.board(&goal)) {
        let (route, bound) = bench.chosen(&board, 16);
        assert_eq!(bench.chosen(&board, 16).0.plan, route.plan);
        let forward = bench.with(&board, |it| it.engine.predict(it.start, bound, 80).unwrap());
        saving *= forward / route.predict(bound, 80).unwrap();
        ends.push(route.plan.is_reversed);
    }
    assert!(ends.contains(&true) && ends.contains(&false), "{ends:?}");
    assert!(saving > 1.3_f64.powi(6), "{saving}");
    assert!(files_in(folder.path()) > own);
}

#[test]
fn no_table_is_built_for_a_short_search_or_past_the_memory_limit() {
    let (folder, goal) = (tempfile::tempdir().unwrap(), Board::blank_first("4x5".parse().unwrap()));
    let mut bench = Bench::new(folder.path(), &goal, "4-4-4-4-3");
    let (own, mut random) = (files_in(folder.path()), Random::new(3));
    let board = std::iter::repeat_with(|| random.board(&goal)).find(|it| it.blank() == 7).unwrap();
    let builds = |bench: &Bench, rise| {
        bench.chosen(&board, rise);
        files_in(folder.path()) > own
    };
    assert!(!builds(&bench, 4));
    let limit = bench.engine.tables.bytes();
    bench.store = bench.store.memory(Some(limit));
    assert!(!builds(&bench, 20));
    bench.store = bench.store.memory(None);
    assert!(builds(&bench, 20));
}

#[test]
fn the_leads_of_the_last_proof_often_give_a_shortest_solution() {
    let (folder, goal) = (tempfile::tempdir().unwrap(), Board::blank_first("4x4".parse().unwrap()));
    let (bench, mut random) = (Bench::new(folder.path(), &goal, "5-5-5"), Random::new(4));
    let mut found = 0;
    for board in (0..10).map(|_| random.scramble(&goal, 70).0) {
        let route = bench.reversed(&board);
        let (mut bound, mut last) = (route.start.estimate(), (0, Leads::default()));
        while let (End::Exhausted, nodes, leads) = bench.iterate(&route, bound, 16) {
            (bound, last) = (bound + 2, (nodes, leads));
        }
        let followed = last.1.follow(&route, bound, last.0 + 5000, &bench.meter).unwrap();
        if let End::Found(moves) = followed.end {
            assert_eq!((moves.len() as u64, board.replay(&moves).unwrap()), (bound, goal.clone()));
            found += 1;
        }
    }
    assert!(found >= 3, "{found} of 10");
}

//! Finding a pool of partitions, and searching with one.

use loyd::{Board, Budget, Solver, Store, Suite};

use crate::support::{run, solve_optimal};

#[test]
fn a_found_catalogue_fits_its_memory_keeps_lengths_and_saves_nodes_on_other_boards() {
    let folder = tempfile::tempdir().unwrap();
    let words = "catalogue --size 4x4 --goal blank-first --partition 4-4-4-3 --candidates 40 --boards 60 --memory 2MB --dir";
    let ran =
        run(solve_optimal(), &Vec::from_iter(words.split(' ').chain(folder.path().to_str())), "");
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    let found = ran.stdout.trim();
    assert!(found.split(';').count() > 32, "a pool, from which each board picks");

    // Korf's board 3 needs 59 moves, and enough nodes for a choice of views to pay.
    let suite = Suite::named("korf100").unwrap();
    let start: Board = suite.boards().nth(2).unwrap().1;
    let proof = |partition: &str| {
        let builder = Solver::builder(suite.goal().clone()).store(Store::open(&folder));
        let solver = builder.partition(partition.parse().unwrap()).build().unwrap();
        let outcome = solver.solve(&start, &Budget::unlimited()).unwrap();
        (outcome.length(), outcome.stats().generated())
    };
    let (pooled, pooled_nodes) = proof(found);
    let bytes: u64 =
        super::files_in(folder.path()).iter().map(|path| path.metadata().unwrap().len()).sum();
    assert!(bytes <= 2_000_000, "{bytes}");
    let (plain, plain_nodes) = proof("4-4-4-3");
    assert_eq!((pooled, plain), (Some(59), Some(59)));
    assert!(pooled_nodes < plain_nodes, "{pooled_nodes} against {plain_nodes}");
}

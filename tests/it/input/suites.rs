//! The built-in suites, against published figures.

use loyd::{Board, Suite};

use super::{read, tiles};
use crate::support::{run, solve_optimal};

#[test]
fn published_suites_have_their_published_totals() {
    for (name, count, total) in
        [("korf100", 100, 5305), ("antipodes17", 17, 17 * 80), ("korf-felner50", 50, 5039)]
    {
        let suite = Suite::named(name).unwrap();
        let ids: Vec<String> = (1..=count).map(|id: usize| id.to_string()).collect();
        assert_eq!(suite.boards().map(|(id, ..)| id).collect::<Vec<_>>(), ids);
        assert_eq!(suite.count(), count);
        assert_eq!(
            suite.boards().map(|(.., length)| length.unwrap()).sum::<u64>(),
            total,
            "{name}"
        );
        assert_eq!(*suite.goal(), Board::blank_first(suite.goal().shape()));
        assert_eq!(read(&["--suite", name], "").code, 0, "every board of {name} is solvable");
    }
}

#[test]
fn a_random_suite_is_what_generate_makes_from_its_seed() {
    let boards = |records: Vec<serde_json::Value>| {
        records.iter().map(|record| tiles(&record["board"])).collect::<Vec<_>>()
    };
    for (name, seed) in [("random-3x4-20", "1"), ("random-3x4-20-7", "7")] {
        let args = [
            "generate", "--size", "3x4", "-n", "20", "--seed", seed, "--goal", "spiral",
            "--format", "json",
        ];
        let generated = boards(run(solve_optimal(), &args, "").json());
        assert_eq!(boards(read(&["--suite", name, "--goal", "spiral"], "").json()), generated);
        assert_eq!(generated.len(), 20);
    }
}

#[test]
fn unknown_suites_and_contrary_flags_are_refused() {
    for name in ["korf", "random-4x4", "random-4x4-0", "random-0x4-1", "random-4x4-1-x"] {
        assert!(Suite::named(name).is_err(), "{name}");
    }
    assert_eq!(read(&["--suite", "korf100", "--goal", "blank-last"], "").code, 2);
    assert_eq!(read(&["--suite", "korf100", "--size", "3x3"], "").code, 2);
    assert_eq!(read(&["--suite", "korf100", "--goal", "blank-first", "--size", "4x4"], "").code, 0);
}

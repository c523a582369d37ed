//! The builder's kernel, whole builds, the search, and the memory limits that they run against.

use std::hint::black_box;
use std::path::Path;

use criterion::{BatchSize, Criterion, SamplingMode, Throughput};
use loyd::{Board, Budget, Solver, Store, bench};

fn goal(size: &str) -> Board {
    Board::blank_first(size.parse().unwrap())
}

/// Entries a second, with everything in the first-level cache.
fn kernel(criterion: &mut Criterion) {
    let (routines, entries) = bench::kernels();
    let mut group = criterion.benchmark_group("kernel");
    group.throughput(Throughput::Elements(entries));
    for (name, mut routine) in routines {
        group.bench_function(name, |bencher| bencher.iter(&mut routine));
    }
}

/// Builds on one thread, files written.
fn build(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("build");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for (size, name) in [("4x4", "6-6-3"), ("4x4", "7-8"), ("5x5", "6-6-6-6")] {
        let (goal, partition) = (goal(size), name.parse().unwrap());
        let folder = || tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let build = |folder: &mut _| {
            Store::open(&*folder as &tempfile::TempDir)
                .threads(1)
                .tables(&goal, &partition)
                .unwrap()
        };
        group.bench_function(name, |bencher| {
            bencher.iter_batched_ref(folder, build, BatchSize::PerIteration)
        });
    }
}

/// Generated nodes a second on one thread: whole 4x4 solves, and the start of 5x5 searches.
fn search(criterion: &mut Criterion) {
    let store = Store::open(Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables"));
    let mut group = criterion.benchmark_group("search");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for (size, name, count) in [("4x4", "7-8", 500), ("5x5", "6-6-6-6", 3)] {
        let boards = bench::random_boards(&goal(size), count, 1);
        let solver =
            Solver::builder(goal(size)).store(store.clone()).partition(name.parse().unwrap());
        let (solver, budget) = (solver.build().unwrap(), Budget::unlimited().nodes(3_000_000));
        let nodes = |board| solver.solve(board, &budget).unwrap().stats().generated();
        let solve_all = || boards.iter().map(nodes).sum::<u64>();
        group.throughput(Throughput::Elements(solve_all()));
        group.bench_function(name, |bencher| bencher.iter(solve_all));
    }
}

/// What the machine can do at best on memory the size of the 7-8 tables: stream through it as the
/// builder does, and read scattered bytes, 64 at a time, as the search does.
fn memory(criterion: &mut Criterion) {
    const BYTES: usize = 200 << 20;
    const READS: usize = 1 << 20;
    let mut table = bench::table_memory(BYTES).unwrap();
    table.fill(1);
    let mut group = criterion.benchmark_group("memory");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);

    group.throughput(Throughput::Bytes(BYTES as u64 / 2));
    group.bench_function("or-one-half-into-the-other", |bencher| {
        let (written, read) = table.split_at_mut(BYTES / 2);
        bencher.iter(|| {
            black_box(&mut *written).iter_mut().zip(&*read).for_each(|(to, from)| *to |= from)
        });
    });

    let mut state = 1_u64;
    let mut scattered = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        &table[(((state >> 32) * BYTES as u64) >> 32) as usize]
    };
    let mut batch = || {
        let bytes: [&u8; 64] = std::array::from_fn(|_| scattered());
        bytes.iter().for_each(|byte| bench::prefetch(byte));
        bytes.iter().map(|&&byte| usize::from(byte)).sum::<usize>()
    };
    group.throughput(Throughput::Elements(READS as u64));
    group.bench_function("scattered-reads", |bencher| {
        bencher.iter(|| (0..READS / 64).map(|_| batch()).sum::<usize>())
    });
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for group in [kernel, build, search, memory] {
        group(&mut criterion);
    }
    criterion.final_summary();
}

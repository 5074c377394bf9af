//! The solvers' speed on one thread. `cargo bench -- PATTERN` runs the benchmarks that match.
//!
//! `DLXS_PUZZLES` lists files, as `PATH` does folders, for `lone` and `batch` to use in place of
//! those in puzzles/.

use std::env;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, Throughput};
use dlxs::cover::{self, Problem};
use dlxs::formats::{ReadOptions, Reader};
use dlxs::{Engine, Grid, Job, Shape, Solver};

const BATCH_SIZES: [usize; 10] = [2, 4, 8, 16, 32, 64, 128, 256, 1024, 4096];

/// Batches are taken in turn from this many puzzles: the processor would learn a few by heart.
const POOL: usize = 8192;

fn read(file: impl AsRef<Path>) -> Vec<Grid> {
    let (mut reader, mut puzzles) = (Reader::open(file, &ReadOptions::new()).unwrap(), Vec::new());
    while let Some(record) = reader.next_record().unwrap() {
        puzzles.push(record.grid().unwrap().clone());
    }
    puzzles
}

fn solver(engine: Engine) -> Solver {
    Solver::new().engine(engine).threads(1)
}

/// Times a job on each puzzle alone, with a warm solver.
fn one_by_one(c: &mut Criterion, id: [&str; 2], engine: Engine, job: Job, puzzles: &[Grid]) {
    let (mut group, mut solver) = (c.benchmark_group(id[0]), solver(engine));
    group.throughput(Throughput::Elements(puzzles.len() as u64));
    group.bench_function(id[1], |b| {
        b.iter(|| puzzles.iter().for_each(|it| drop(black_box(solver.run(it, job).unwrap()))));
    });
}

fn dancing_links(c: &mut Criterion) {
    for name in ["easy", "hard", "16x16"] {
        let puzzles = read(format!("puzzles/{name}.txt"));
        one_by_one(c, ["dlx", name], Engine::Dlx, Job::Check, &puzzles);
    }
    // A new solver has to link the 324 columns in its arena first.
    let puzzle = &read("puzzles/easy.txt")[0];
    c.bench_function("dlx/with-set-up", |b| {
        b.iter(|| solver(Engine::Dlx).run(puzzle, Job::Check).unwrap());
    });
}

fn reference(c: &mut Criterion) {
    let puzzles = &read("puzzles/easy.txt")[..100];
    for engine in [Engine::Backtrack, Engine::Bitmask, Engine::Crosshatch, Engine::Propagate] {
        one_by_one(c, ["reference", engine.name()], engine, Job::Check, puzzles);
    }
}

fn lone_puzzles_and_batches(c: &mut Criterion) {
    let files: Vec<PathBuf> = match env::var_os("DLXS_PUZZLES") {
        Some(files) => env::split_paths(&files).collect(),
        None => vec!["puzzles/easy.txt".into(), "puzzles/hard.txt".into()],
    };
    for file in files {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        let pool = Vec::from_iter(read(&file).into_iter().cycle().take(POOL));
        one_by_one(c, ["lone", &name], Engine::Auto, Job::Check, &pool);

        let (mut group, mut solver) = (c.benchmark_group("batch"), solver(Engine::Auto));
        group.throughput(Throughput::Elements(POOL as u64));
        for size in BATCH_SIZES {
            let mut check = |batch| drop(black_box(solver.run_batch(batch, Job::Check)));
            group.bench_function(BenchmarkId::new(&*name, size), |b| {
                b.iter(|| pool.chunks(size).for_each(&mut check));
            });
        }
    }
}

fn counts(c: &mut Criterion) {
    for (name, puzzles) in [
        ("multiple", read("puzzles/multiple.txt")),
        ("empty-6x6", vec![Grid::empty(&Shape::with_size(6).unwrap())]),
        ("empty-9x9", vec![Grid::empty(&Shape::CLASSIC)]),
    ] {
        one_by_one(c, ["count", name], Engine::Auto, Job::Count, &puzzles);
    }
}

/// Langford's problem: each number up to `n` stands twice in a row, that many places apart.
fn langford(n: usize) -> Problem<String, String> {
    let mut problem = Problem::default();
    let (number, place) = (|k| format!("n{k}"), |at| format!("p{at}"));
    let items = (1..=n).map(number).chain((0..2 * n).map(place));
    items.for_each(|item| problem.add_primary(item).unwrap());
    for k in 1..=n {
        for at in 0..2 * n - k - 1 {
            problem.add_option([number(k), place(at), place(at + k + 1)]).unwrap();
        }
    }
    problem
}

fn exact_cover(c: &mut Criterion) {
    let queens = Problem::read(&include_bytes!("../examples/queens-8.dlx")[..], drop).unwrap();
    for (name, problem) in [("queens-8", queens), ("langford-11", langford(11))] {
        for engine in [cover::Engine::Auto, cover::Engine::Dlx] {
            let solver = cover::Solver::new().engine(engine).threads(1);
            let mut group = c.benchmark_group(format!("cover/{name}/{engine}"));
            group.bench_function("solve", |b| b.iter(|| solver.solve(&problem).unwrap()));
            group.bench_function("count", |b| b.iter(|| solver.count(&problem, None)));
        }
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    for group in [dancing_links, reference, lone_puzzles_and_batches, counts, exact_cover] {
        group(&mut criterion);
    }
    criterion.final_summary();
}

//! The time to check puzzles on one thread: each engine on each set, and small batches.
//!
//! The sets are the `.txt` files in `puzzles/`, or in the folder that `DLXS_BENCH_SETS` names.
//! To run some of them: `cargo bench --bench engines -- hard/lanes`.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use criterion::measurement::WallTime;
use criterion::{BatchSize, BenchmarkGroup, Criterion, SamplingMode, Throughput};
use dlxs::formats::{ReadOptions, Reader};
use dlxs::{Engine, Grid, Job, Shape, Solver};

/// How many puzzles an engine is given at once: the slower it is, the fewer.
fn batch_size(engine: Engine) -> usize {
    match engine {
        Engine::Auto | Engine::Lanes => 4096,
        Engine::Dlx => 256,
        _ => 16,
    }
}

/// Each set of classic puzzles, with its name.
fn sets() -> Vec<(String, Vec<Grid>)> {
    let own = || Path::new(env!("CARGO_MANIFEST_DIR")).join("puzzles");
    let folder = env::var_os("DLXS_BENCH_SETS").map_or_else(own, PathBuf::from);
    let entries = fs::read_dir(folder).expect("the folder of sets can be read");
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.sort();
    let name = |path: &Path| path.file_stem().unwrap().to_string_lossy().into_owned();
    let sets = paths.iter().map(|path| (name(path), classic_puzzles(path)));
    sets.filter(|(_, puzzles)| !puzzles.is_empty()).collect()
}

fn classic_puzzles(path: &Path) -> Vec<Grid> {
    let mut reader = Reader::open(path, &ReadOptions::new()).unwrap();
    let mut puzzles = Vec::new();
    while let Some(record) = reader.next_record().unwrap() {
        puzzles.extend(record.grid().ok().filter(|grid| *grid.shape() == Shape::CLASSIC).cloned());
    }
    puzzles
}

/// Times batches of `size`, taken in turn from the set: the processor would learn the branches
/// of one small batch by heart.
fn time_batches(
    group: &mut BenchmarkGroup<'_, WallTime>,
    name: &str,
    engine: Engine,
    set: &[Grid],
    size: usize,
) {
    let mut solver = Solver::new().engine(engine).threads(1);
    let mut puzzles = set.iter().cycle();
    group.throughput(Throughput::Elements(size as u64)).bench_function(name, |bencher| {
        let next_batch = || puzzles.by_ref().take(size).collect::<Vec<_>>();
        let check = |batch: Vec<&Grid>| solver.run_batch(batch, Job::Check);
        bencher.iter_batched(next_batch, check, BatchSize::PerIteration);
    });
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for (name, set) in sets() {
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat);
        for &engine in Engine::ALL {
            time_batches(&mut group, engine.name(), engine, &set, batch_size(engine));
        }
        // Here `auto` should match the faster of the other two.
        for size in [1, 16, 256] {
            for engine in [Engine::Auto, Engine::Dlx, Engine::Lanes] {
                time_batches(&mut group, &format!("batch-{size}/{engine}"), engine, &set, size);
            }
        }
        group.finish();
    }
    criterion.final_summary();
}

//! The time to prove a puzzle unique on a warm solver and one thread, by the size of the batch.
//!
//! `cargo bench --bench batch_sizes -- FILE...` prints a row of microseconds a puzzle for each file.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use dlxs::formats::{ReadOptions, Reader};
use dlxs::{Grid, Job, Solver};

const SIZES: [usize; 11] = [1, 2, 4, 8, 16, 32, 64, 128, 256, 1024, 4096];

/// Batches are taken in turn from this many puzzles: the processor would learn a few by heart.
const PUZZLES: usize = 8192;
const PASSES: usize = 5;

fn pass(solver: &mut Solver, puzzles: &[Grid], size: usize) -> Duration {
    let start = Instant::now();
    for batch in puzzles.chunks(size) {
        match batch {
            [puzzle] => drop(black_box(solver.run(puzzle, Job::Check))),
            _ => drop(black_box(solver.run_batch(batch, Job::Check))),
        }
    }
    start.elapsed()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut files: Vec<PathBuf> = std::env::args().skip(1).map(PathBuf::from).collect();
    files.retain(|file| file.as_os_str() != "--bench");
    if files.is_empty() {
        files = ["puzzles/easy.txt", "puzzles/hard.txt"].map(PathBuf::from).into();
    }
    println!("| batch of | {} |", SIZES.map(|size| size.to_string()).join(" | "));
    println!("|---|{}", "--:|".repeat(SIZES.len()));
    for file in files {
        let (mut reader, mut puzzles) = (Reader::open(&file, &ReadOptions::new())?, Vec::new());
        while let Some(record) = reader.next_record()? {
            puzzles.push(record.grid().map_err(ToString::to_string)?.clone());
        }
        let puzzles: Vec<Grid> = puzzles.iter().cycle().take(PUZZLES).cloned().collect();
        let (mut solver, mut best) = (Solver::new().threads(1), [Duration::MAX; SIZES.len()]);
        for _ in 0..PASSES {
            for (best, size) in best.iter_mut().zip(SIZES) {
                *best = pass(&mut solver, &puzzles, size).min(*best);
            }
        }
        let micros = best.map(|time| format!("{:.2}", time.as_secs_f64() * 1e6 / PUZZLES as f64));
        let name = file.file_stem().unwrap_or_default().display();
        println!("| {name} | {} |", micros.join(" | "));
    }
    Ok(())
}

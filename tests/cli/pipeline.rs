//! `dlxs::batch::Pipeline`, on numbers in place of puzzles.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Barrier;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use dlxs::batch::Pipeline;
use dlxs::{Engine, Job, Monitor, Solver, Stop};

use crate::cli::support::{ENDLESS, UNIQUE};

type Chunk = Vec<usize>;

fn pipeline(threads: usize, most_per_chunk: usize) -> Pipeline {
    Pipeline::new(&Solver::new().threads(threads)).chunk_sizes(1, most_per_chunk)
}

/// Reads `numbers`, and then gives `end`.
fn reading(
    mut numbers: impl Iterator<Item = usize>,
    end: Result<usize, &'static str>,
) -> impl FnMut(&mut Chunk, usize) -> Result<usize, &'static str> {
    move |chunk, wanted| {
        *chunk = numbers.by_ref().take(wanted).collect();
        if chunk.is_empty() { end } else { Ok(chunk.len()) }
    }
}

fn collecting(all: &mut Vec<usize>) -> impl FnMut(&mut Chunk) -> Result<(), &'static str> {
    |chunk| {
        all.append(chunk);
        Ok(())
    }
}

#[test]
fn everything_is_delivered_once_and_in_order() {
    for (threads, length) in [(1, 100), (2, 0), (2, 1), (3, 1000), (16, 5000)] {
        let double = |_: &mut Solver, chunk: &mut Chunk| {
            (0..chunk[0] % 3).for_each(|_| thread::yield_now());
            chunk.iter_mut().for_each(|number| *number *= 2);
        };
        let mut all = Vec::new();
        pipeline(threads, 37).run(reading(0..length, Ok(0)), double, collecting(&mut all)).unwrap();
        assert!(all.into_iter().eq((0..length).map(|number| 2 * number)));
    }
}

#[test]
fn one_thread_is_the_callers_and_several_work_at_once() {
    let caller = thread::current().id();
    let work = |_: &mut Solver, _: &mut Chunk| assert_eq!(thread::current().id(), caller);
    pipeline(1, 1).run(reading(0..9, Ok(0)), work, |_| Ok(())).unwrap();

    let (barrier, mut all) = (Barrier::new(4), Vec::new());
    let meet = |_: &mut Solver, _: &mut Chunk| _ = barrier.wait();
    pipeline(4, 1).run(reading(0..4, Ok(0)), meet, collecting(&mut all)).unwrap();
    assert_eq!(all, [0, 1, 2, 3]);
}

#[test]
fn reading_stays_within_a_window_of_delivery() {
    let (read, mut delivered) = (AtomicUsize::new(0), 0);
    let numbers = (0..300).inspect(|_| _ = read.fetch_add(1, SeqCst));
    let deliver = |_: &mut Chunk| {
        thread::yield_now();
        assert!(read.load(SeqCst) <= delivered + 2 * 3);
        delivered += 1;
        Ok(())
    };
    pipeline(3, 1).run(reading(numbers, Ok(0)), |_, _| {}, deliver).unwrap();
    assert_eq!(delivered, 300);
}

#[test]
fn a_failed_read_comes_after_all_that_was_read() {
    let mut all = Vec::new();
    let result = pipeline(4, 5).run(reading(0..99, Err("read")), |_, _| {}, collecting(&mut all));
    assert_eq!((result, all.len()), (Err("read"), 99));
}

#[test]
fn a_failed_delivery_is_the_last_and_ends_an_endless_stream() {
    let mut last = 0;
    let deliver = |chunk: &mut Chunk| {
        last = chunk[0];
        if last == 50 { Err("deliver") } else { Ok(()) }
    };
    let result = pipeline(4, 1).run(reading(0.., Ok(0)), |_, _| {}, deliver);
    assert_eq!((result, last), (Err("deliver"), 50));
}

#[test]
fn an_endless_count_does_not_hold_up_an_earlier_chunk() {
    let monitor = Monitor::new();
    let patience = Some(Duration::from_secs(60));
    let solver =
        Solver::new().engine(Engine::Lanes).threads(2).monitor(monitor.clone()).timeout(patience);
    let work = |solver: &mut Solver, chunk: &mut Chunk| {
        if chunk[0] == 0 {
            // The later chunk gets a head start in asking for all cores.
            thread::sleep(Duration::from_millis(200));
            assert!(solver.run(&UNIQUE.parse().unwrap(), Job::Count).unwrap().count().is_exact());
        } else {
            let outcome = solver.run(&ENDLESS.parse().unwrap(), Job::Count).unwrap();
            assert_eq!(outcome.count().stopped_by(), Some(Stop::Cancelled));
        }
    };
    let cancel = |_: &mut Chunk| {
        monitor.cancel();
        Ok(())
    };
    Pipeline::new(&solver).run(reading(0..2, Ok(0)), work, cancel).unwrap();
}

#[test]
fn a_panic_in_the_work_does_not_leave_the_others_waiting() {
    let mut all = Vec::new();
    let work = |_: &mut Solver, chunk: &mut Chunk| assert_ne!(chunk[0], 20);
    // Any other panic would end the delivery elsewhere.
    let run = || pipeline(4, 1).run(reading(0.., Ok(0)), work, collecting(&mut all));
    assert!(catch_unwind(AssertUnwindSafe(run)).is_err());
    assert_eq!(all, Vec::from_iter(0..20));
}

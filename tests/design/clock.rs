//! The standard clock and threads panic in a browser, so only `src/search` may reach them.

use std::fs;
use std::path::{Path, PathBuf};

/// Their one home, the command line, and the control of other processes.
const EXEMPT: [&str; 3] = ["search", "cli", "audit/crosscheck/process.rs"];

fn files(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

#[test]
fn only_search_names_a_clock_or_a_thread() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut inside, mut outside) = (0, Vec::new());
    let is_code =
        |it: &&PathBuf| it.extension() == Some("rs".as_ref()) && !it.ends_with("tests.rs");
    for file in files(source.clone()).iter().filter(is_code) {
        for line in fs::read_to_string(file).unwrap().lines() {
            let code = line.split("//").next().unwrap().trim();
            let has =
                |name| code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|it| it == name);
            let has_thread = code.contains("thread::") || code.contains("std::") && has("thread");
            if has("Instant") || has("SystemTime") || has("UNIX_EPOCH") || has_thread {
                match EXEMPT.iter().any(|it| file.starts_with(source.join(it))) {
                    true => inside += 1,
                    false => outside.push(format!("{}: {code}", file.display())),
                }
            }
        }
    }
    assert!(inside > 0, "the scan is blind");
    assert!(outside.is_empty(), "{outside:#?}");
}

/// Stands in for the C library's clock, and so sees every reading, by the dependencies too.
#[cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64", feature = "cli"))]
#[allow(unsafe_code)]
mod readings {
    use std::cell::Cell;
    use std::time::Duration;

    use dlxs::batch::Pipeline;
    use dlxs::formats::{ReadOptions, Reader};
    use dlxs::{Engine, Grid, Job, Solver, collection};

    thread_local!(static READINGS: Cell<u64> = const { Cell::new(0) });

    #[unsafe(no_mangle)]
    unsafe extern "C" fn clock_gettime(clock: libc::clockid_t, time: *mut libc::timespec) -> i32 {
        READINGS.set(READINGS.get() + 1);
        // SAFETY: the system call has the function's own contract.
        unsafe { libc::syscall(libc::SYS_clock_gettime, libc::c_long::from(clock), time) as i32 }
    }

    fn readings(work: impl FnOnce()) -> u64 {
        let before = READINGS.get();
        work();
        READINGS.get() - before
    }

    const SIX: &str =
        "92..8.65.6..2.43..3..5.9.72.7.953.......7.......6..5....142..3.....31..6.6.7..1..";
    /// On an empty grid, it makes domains run out of steps.
    const VARIANT: &str = "cage 6 A1 A2 A3";

    fn stream(pipeline: Pipeline) {
        let (mut puzzles, mut solved) = (std::iter::repeat_n(SIX.parse().unwrap(), 500), 0);
        let read = |chunk: &mut Vec<Grid>, wanted| {
            *chunk = puzzles.by_ref().take(wanted).collect();
            Ok::<_, ()>(chunk.len())
        };
        let work = |solver: &mut Solver, chunk: &mut Vec<Grid>| {
            assert!(solver.run_batch(&*chunk, Job::Solve).iter().all(Result::is_ok));
        };
        let deliver = |chunk: &mut Vec<Grid>| {
            solved += chunk.len();
            Ok(())
        };
        pipeline.run(read, work, deliver).unwrap();
        assert_eq!(solved, 500);
    }

    #[test]
    fn one_thread_with_no_timeout_reads_no_clock() {
        let mut solver = Solver::new().threads(1);
        let puzzle: Grid = SIX.parse().unwrap();
        let untimed = readings(|| {
            for &engine in Engine::ALL {
                let outcome = solver.clone().engine(engine).run(&puzzle, Job::Count).unwrap();
                assert_eq!(outcome.count().to_string(), "6");
            }
            let text = format!("{}\n{VARIANT}\n", ".".repeat(81));
            let mut reader = Reader::from_bytes(text, &ReadOptions::new());
            let record = reader.next_record().unwrap().unwrap();
            let variant = record.grid().unwrap();
            assert_eq!(variant.shape().constraints().len(), 1);
            let outcome = solver.run(variant, Job::CountUpTo(2000)).unwrap();
            assert_eq!(outcome.count().to_string(), "2000+");
            assert!(collection::candidates(&mut solver, [&puzzle]).iter().all(Result::is_ok));
            stream(Pipeline::new(&solver));
        });
        assert_eq!(untimed, 0);
        assert!(readings(|| stream(Pipeline::new(&solver).timed())) > 0);
        let mut timed = solver.timeout(Some(Duration::from_secs(600))).engine(Engine::Dlx);
        assert!(readings(|| drop(timed.run(&puzzle, Job::Count))) > 0);
    }
}

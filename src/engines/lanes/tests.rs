//! Every back end against the reference solver, in every mode.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::mask::{Mask, Rotation};
use super::request::{Mode, Report, Request, Tasks};
use super::runner::Lanes;
use crate::engines::searcher::{Searcher, Task};
use crate::engines::vector::{Backend, ForVector, Vector, dispatch};
use crate::engines::{Engine, Job, Solver};
use crate::search::{Budget, Stop};
use crate::sudoku::{Grid, Shape};

const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const WITH_2718: &str =
    "31...9......18........3...5.....4....21.....4..6..79...4.3.8..2.......7..9...6...";

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

fn run<'a>(lanes: &'a mut Lanes, tasks: &[Task], limit: u64, mode: Mode) -> &'a Report {
    let (budget, poll) = (&Budget::default(), &mut |_: &[_]| Ok(()));
    lanes.search(Request {
        tasks: Tasks::Grids(tasks),
        limit,
        wants_solutions: true,
        wants_union: false,
        mode,
        budget,
        poll,
    })
}

fn tasks(puzzles: &[Grid]) -> Vec<Task<'_>> {
    puzzles.iter().map(Task::from).collect()
}

fn reference_count(puzzle: &Grid) -> u64 {
    let outcome = Solver::new().engine(Engine::Backtrack).run(puzzle, Job::Count).unwrap();
    outcome.count().at_least_u64().unwrap()
}

fn solves(solution: &[u8; 81], puzzle: &Grid) -> bool {
    let allowed = |cell: usize| puzzle.candidates(cell) & (1 << solution[cell]) >> 1 != 0;
    (0..81).all(allowed) && Grid::classic(*solution).clash().is_none()
}

/// Puzzles with no, one and many solutions, clashes and pencilmarks, quick for the reference.
fn puzzle() -> impl Strategy<Value = Grid> {
    let cells = Just((0..81).collect::<Vec<usize>>()).prop_shuffle();
    let edits = prop::collection::vec(
        (0..81usize, prop_oneof![0..512u32, (0..9).prop_map(|it| 1u32 << it)]),
        0..2,
    );
    (cells, prop_oneof![0..40usize, 44..53usize], edits).prop_map(|(cells, blanks, edits)| {
        let solution = grid(SOLUTION);
        let mut masks: Vec<u32> = (0..81).map(|cell| solution.candidates(cell)).collect();
        cells[..blanks].iter().for_each(|&cell| masks[cell] = 511);
        edits.iter().for_each(|&(cell, mask)| masks[cell] = mask);
        Grid::with_candidates(&Shape::CLASSIC, &masks).unwrap()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4,
        max_shrink_iters: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn back_ends_agree_with_the_reference(puzzles in prop::collection::vec(puzzle(), 1..150)) {
        let counts: Vec<u64> = puzzles.iter().map(reference_count).collect();
        for mut lanes in Backend::available().map(Lanes::on) {
            for limit in [1, 2, 7, u64::MAX] {
                let report = run(&mut lanes, &tasks(&puzzles), limit, Mode::Exhaustive);
                for (task, finding) in report.findings.iter().enumerate() {
                    prop_assert!(!finding.unfinished);
                    prop_assert_eq!(finding.found.min(limit), counts[task].min(limit));
                    prop_assert!(finding.found == 0 || solves(&report.solutions[task], &puzzles[task]));
                }
            }
        }
    }

    #[test]
    fn a_repeatable_solution_depends_on_its_puzzle_alone(
        puzzles in prop::collection::vec(puzzle(), 20..40),
    ) {
        let first = |report: &Report, task: usize| (report.findings[task].found > 0).then(|| report.solutions[task]);
        let mut alone = Lanes::on(Backend::Portable);
        let expected: Vec<_> = (puzzles.iter())
            .map(|puzzle| first(run(&mut alone, &[puzzle.into()], 1, Mode::Repeatable), 0))
            .collect();
        let many: Vec<Task> = puzzles.iter().cycle().take(900).map(Task::from).collect();
        for mut lanes in Backend::available().map(Lanes::on) {
            let report = run(&mut lanes, &many, 1, Mode::Repeatable);
            for task in 0..many.len() {
                prop_assert_eq!(first(report, task), expected[task % puzzles.len()]);
            }
        }
    }

    #[test]
    fn excluding_a_digit_takes_away_just_its_solutions(puzzle in puzzle(), digit in 1..=9u8) {
        let without = |cell: usize| {
            let mut masks: Vec<u32> = (0..81).map(|cell| puzzle.candidates(cell)).collect();
            masks[cell] &= !(1 << (digit - 1));
            reference_count(&Grid::with_candidates(&Shape::CLASSIC, &masks).unwrap())
        };
        let expected: Vec<u64> = (0..81).map(without).collect();
        let tasks: Vec<Task> = (0..81).map(|cell| Task { puzzle: &puzzle, excluded: Some((cell, digit)) }).collect();
        for mut lanes in Backend::available().map(Lanes::on) {
            let report = run(&mut lanes, &tasks, u64::MAX, Mode::Exhaustive);
            prop_assert_eq!(&report.findings.iter().map(|it| it.found).collect::<Vec<_>>(), &expected);
        }
    }
}

#[test]
fn batches_of_every_size_around_the_lane_counts_keep_their_order() {
    // Blanking ever more cells gives 37 puzzles whose counts differ; 37 divides no lane count.
    let puzzle = |n: usize| {
        let mut digits = *grid(SOLUTION).as_classic().unwrap();
        (0..17 + n).for_each(|index| digits[index * 7 % 81] = 0);
        digits[80] = if n.is_multiple_of(5) { 1 } else { digits[80] };
        Grid::classic(digits)
    };
    let puzzles: Vec<Grid> = (0..37).map(puzzle).collect();
    let counts: Vec<u64> = puzzles.iter().map(|puzzle| reference_count(puzzle).min(3)).collect();
    assert!([0, 1, 3].iter().all(|count| counts.contains(count)));
    for mut lanes in Backend::available().map(Lanes::on) {
        for size in [1, 64, 128, 256, 512, 1024].into_iter().flat_map(|size| size - 1..=size + 2) {
            let batch: Vec<Task> = puzzles.iter().cycle().take(size).map(Task::from).collect();
            let found =
                run(&mut lanes, &batch, 3, Mode::Batch).findings.iter().map(|it| it.found.min(3));
            assert!(found.eq(counts.iter().copied().cycle().take(size)), "a batch of {size}");
        }
    }
}

#[test]
fn grids_that_fill_together_count_only_if_they_keep_the_rules() {
    // The sweep that fills this grid does not see that its last cells clash.
    let flawed =
        grid(".694.5..8.5..1.2.61..6..9..62.5.1..79.4..........243...8...3.9...62...5334.95...2");
    assert_eq!(reference_count(&flawed), 0);
    for mut lanes in Backend::available().map(Lanes::on) {
        let report = run(&mut lanes, &[Task::from(&flawed); 512], 2, Mode::Batch);
        assert!(report.findings.iter().all(|it| it.found == 0 && !it.unfinished));
    }
}

#[test]
fn a_run_that_is_stopped_says_which_tasks_are_unfinished_and_leaves_the_engine_usable() {
    let mut puzzles = vec![Grid::empty(&Shape::CLASSIC); 700];
    puzzles[0] = grid(SOLUTION);
    for mut lanes in Backend::available().map(Lanes::on) {
        let (tasks, poll) = (&tasks(&puzzles), &mut |_: &[_]| Err(Stop::Cancelled));
        let report = lanes.exhaustive(tasks, Job::Count, &Budget::default(), poll);
        assert_eq!(report.stop, Some(Stop::Cancelled));
        assert!(
            !report.findings[0].unfinished && report.findings[1..].iter().all(|it| it.unfinished)
        );
        let report = run(&mut lanes, &[Task::from(&grid(WITH_2718))], u64::MAX, Mode::Exhaustive);
        assert_eq!(report.findings[0].found, 2718);
    }
}

#[test]
fn a_batch_sets_an_endless_count_aside() {
    let puzzles = [Grid::empty(&Shape::CLASSIC), grid(HARD)];
    let mut lanes = Lanes::on(Backend::Portable);
    let findings = &run(&mut lanes, &tasks(&puzzles), u64::MAX, Mode::Batch).findings;
    assert!(findings[0].unfinished && findings[0].found > 0);
    assert!(!findings[1].unfinished && findings[1].found == 1);
}

#[test]
fn a_spread_count_is_the_same_on_any_number_of_threads() {
    // Without its 1s, 2s and 3s, the solution has three interchangeable digits.
    let unused = grid(&SOLUTION.replace(['1', '2', '3'], "."));
    for puzzle in [grid(WITH_2718), grid(HARD), grid(SOLUTION), unused, grid(&"1".repeat(81))] {
        let expected = Solver::new().engine(Engine::Propagate).run(&puzzle, Job::Count).unwrap();
        for threads in [1, 3] {
            let counted = Lanes::default().run(&puzzle, Job::Count, &Budget::default(), threads);
            assert_eq!(counted.count(), expected.count());
        }
    }
    for (limit, count) in [(2717, "2717+"), (2718, "2718+"), (2719, "2718")] {
        let counted =
            Lanes::default().run(&grid(WITH_2718), Job::CountUpTo(limit), &Budget::default(), 2);
        assert_eq!(counted.count().to_string(), count);
    }
}

#[test]
fn a_rotation_moves_each_lane_to_its_partner_and_back() {
    struct Test;
    impl ForVector for Test {
        type Output = ();
        fn build<V: Vector>(self) {
            for (rotation, lane) in
                (0..63).map(Rotation::nth).zip((0..V::LANES).cycle().step_by(29))
            {
                let one = V::ALL.filter(|other| other == lane);
                assert!(rotation.forward(one).lanes().eq([rotation.partner::<V>(lane)]));
                assert!(rotation.back(rotation.forward(one)).lanes().eq([lane]));
            }
        }
    }
    Backend::available().for_each(|backend| dispatch(backend, Test));
}

/// The bounds are a little above today's figures: a change that breaks one has lost speed.
#[test]
fn the_search_does_no_more_work_than_it_should() {
    let mut lanes = Lanes::on(Backend::Portable);
    let hard: Vec<Grid> = include_str!("../../../puzzles/hard.txt").lines().map(grid).collect();
    let report = run(&mut lanes, &tasks(&hard), 2, Mode::Batch);
    assert!(
        report.work.guesses <= 1550 && report.sweeps <= 170,
        "{} {}",
        report.work.guesses,
        report.sweeps
    );
}

#[test]
fn a_lone_count_fills_the_lanes_and_skips_twins() {
    let mut lanes = Lanes::on(Backend::Portable);
    let report = run(&mut lanes, &[Task::from(&grid(WITH_2718))], u64::MAX, Mode::Exhaustive);
    assert!(
        report.work.guesses <= 2600 && report.sweeps <= 240,
        "{} {}",
        report.work.guesses,
        report.sweeps
    );
}

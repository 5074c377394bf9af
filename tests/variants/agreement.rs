//! Every engine against the reference, on random rules.

use std::ops::ControlFlow;
use std::time::Duration;

use dlxs::audit::check_solution;
use dlxs::{
    Cell, Condition, Constraint, Engine, Grid, Job, Monitor, Part, Pattern, Shape, Solver, Status,
    Stop, cover,
};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::variants::{shape, solved};

struct Random(Xoshiro256PlusPlus);

impl Random {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    /// Any condition, with any numbers, on any cells.
    fn constraint(&mut self, shape: &Shape) -> Constraint {
        use Condition::*;
        let size = shape.size();
        let (small, sum) = (self.below(size) as u32, self.below(3 * size) as u32);
        let conditions = [
            Distinct,
            Cage(sum),
            Sum(sum),
            Arrow(1),
            Arrow(2),
            Sandwich(sum / 2),
            Thermometer,
            Difference(small),
            Ratio(small),
            Whispers(small),
            NotDifference(small),
            NotRatio(small),
            NotSum(sum),
            Odd,
            Even,
            Minimum,
            Maximum,
            Palindrome,
            Clone,
            Renban,
            Between,
            Quadruple(vec![small + 1, sum % 4 + 1]),
            RegionSum,
            Entropic,
            Modular(small + 1),
            Zipper,
            DoubleArrow,
            Nabner,
            SlowThermometer,
            Lockout(small),
            XSum(sum + small),
            Skyscraper(small / 2 + 1),
            Indexer(small + 1),
            Condition::pairs(size as u32, |_, _| self.below(3) > 0),
            Matches(self.automaton(size)),
            WeightedSum(sum as i32 - 4, (0..3).map(|_| self.below(7) as i32 - 3).collect()),
        ];
        let condition = conditions[self.below(conditions.len())].clone();
        let column = self.below(size);
        let unit = (0..size).map(|row| Cell::new(row, column));
        let cells: Vec<Cell> = match condition {
            WeightedSum(..) => (0..3).map(|_| shape.cell(self.below(shape.cells()))).collect(),
            Sandwich(_) => unit.collect(),
            XSum(_) | Skyscraper(_) if sum % 2 == 0 => unit.collect(),
            Indexer(_) if sum % 2 == 0 => [Cell::new(0, 0)].into_iter().chain(unit).collect(),
            _ => (0..=self.below(5)).map(|_| shape.cell(self.below(shape.cells()))).collect(),
        };
        Constraint::new(condition, cells)
    }

    /// One of four states, which is seldom deterministic.
    fn automaton(&mut self, size: usize) -> Pattern {
        let step = |_| [self.below(4), 1 + self.below(size), self.below(4)].map(|it| it as u32);
        Pattern::automaton((0..4 * size).map(step).collect(), vec![1, 2])
    }

    /// The digits, with about so many in a hundred made blank.
    fn thinned(&mut self, digits: &[u8], percent: usize) -> Vec<u8> {
        digits.iter().map(|&digit| if self.below(100) < percent { 0 } else { digit }).collect()
    }

    /// Cages of up to `longest` cells all over the solved grid, each with a sum that is true.
    fn cages(&mut self, longest: usize) -> Vec<(u32, Vec<Cell>)> {
        let (digits, mut is_caged, mut cages) = (solved(), [false; 81], Vec::new());
        while let Some(first) = is_caged.iter().position(|is_caged| !is_caged) {
            let mut cage = vec![first];
            for _ in 0..3 * longest {
                let next = (cage[self.below(cage.len())] + [1, 9, 80][self.below(3)]) % 81;
                if cage.len() < longest
                    && !is_caged[next]
                    && cage.iter().all(|&c| digits[c] != digits[next])
                {
                    cage.push(next);
                }
            }
            cage.iter().for_each(|&cell| is_caged[cell] = true);
            let sum = cage.iter().map(|&cell| u32::from(digits[cell])).sum();
            cages.push((sum, cage.into_iter().map(|cell| Shape::CLASSIC.cell(cell)).collect()));
        }
        cages
    }
}

/// The number of solutions, on which the reference, the checker and every engine must agree.
pub(crate) fn agreed_count(puzzle: &Grid) -> u64 {
    let context = format!("{puzzle}; {}", puzzle.shape().rules());
    let visit = |solution: Grid| {
        assert_eq!(check_solution(puzzle, solution.digits()), Ok(()), "{context}");
        ControlFlow::Continue(())
    };
    let expected =
        Solver::new().engine(Engine::Backtrack).for_each_solution(puzzle, visit).unwrap();
    for &engine in Engine::ALL.iter().filter(|&&engine| engine != Engine::Backtrack) {
        let mut solver = Solver::new().engine(engine).threads(1);
        let Ok(outcome) = solver.run(puzzle, Job::Count) else { continue };
        assert_eq!(*outcome.count(), expected, "{engine}: {context}");
        let found = solver.run(puzzle, Job::Solve).unwrap();
        let verdict = found.solution().map(|solution| check_solution(puzzle, solution.digits()));
        assert_eq!(
            verdict,
            (expected.at_least_u64() != Some(0)).then_some(Ok(())),
            "{engine}: {context}"
        );
    }
    expected.at_least_u64().unwrap()
}

fn some_grid(shape: &Shape) -> Vec<u8> {
    let outcome = Solver::new().run(&Grid::empty(shape), Job::First).unwrap();
    outcome.solution().unwrap().digits().to_vec()
}

#[test]
fn any_constraints_on_an_empty_4x4_leave_the_grids_that_the_checker_accepts() {
    let (plain, mut grids, mut random) = (shape(4, ""), Vec::new(), Random::new(1));
    let keep = |grid| {
        grids.push(grid);
        ControlFlow::Continue(())
    };
    Solver::new().for_each_solution(&Grid::empty(&plain), keep).unwrap();
    let mut solvable = 0;
    for _ in 0..700 {
        let constraints = [random.constraint(&plain), random.constraint(&plain)];
        let Ok(shape) = plain.clone().with_constraints(constraints) else { continue };
        let puzzle = Grid::empty(&shape);
        let accepted = grids.iter().filter(|grid| check_solution(&puzzle, grid.digits()).is_ok());
        let count = agreed_count(&puzzle);
        assert_eq!(count, accepted.count() as u64, "{}", shape.rules());
        solvable += u32::from(count > 0);

        let mut text = Vec::new();
        puzzle.write_dlx(&mut text).unwrap();
        let problem = cover::Problem::read(&text[..], |_| {}).unwrap();
        assert_eq!(cover::Solver::new().count(&problem, None).at_least_u64(), Some(count));
    }
    assert!(solvable > 50, "{solvable}");
}

#[test]
fn variants_and_constraints_combine() {
    let cases = [
        (6, "antiknight", 85),
        (6, "box 3 2; nonconsecutive", 90),
        (4, "regions AAABCABBCCDBCDDD", 90),
        (6, "regions AAAAAABBBBBBCCCCCCDDDDDDEEEEEEFFFFFF; x; disjoint", 70),
        (6, "latin", 55),
        (9, "", 62),
        (9, "x; windoku", 66),
        (9, "antiking; disjoint", 66),
        (9, "samurai", 25),
        (9, "samurai; x", 30),
    ];
    let (mut random, mut ambiguous) = (Random::new(2), 0);
    for (size, rules, blanks) in cases {
        let base = shape(size, rules);
        let digits = some_grid(&base);
        for round in 0..5 {
            // Rules that the grid keeps, so that there is a solution to lose.
            let mut shape = base.clone();
            while shape.constraints().len() < 2 * round {
                let more = shape.clone().with_constraints([random.constraint(&base)]);
                let fits = |more: &Shape| check_solution(&Grid::empty(more), &digits).is_ok();
                shape = more.ok().filter(fits).unwrap_or(shape);
            }
            let count = agreed_count(&Grid::new(&shape, &random.thinned(&digits, blanks)).unwrap());
            assert!(count > 0, "{}", shape.rules());
            ambiguous += u32::from(count > 1);
        }
    }
    assert!(ambiguous > 10, "{ambiguous}");
}

#[test]
fn any_constraints_on_a_9x9_agree_whether_or_not_the_grid_keeps_them() {
    let (mut random, mut verdicts, digits) = (Random::new(5), [0; 3], solved());
    for round in 0..80 {
        // Past 128 rules, the domains engine bundles them.
        let (wanted, mut constraints) = (if round == 0 { 200 } else { 4 }, Vec::new());
        while constraints.len() < wanted {
            let constraint = random.constraint(&Shape::CLASSIC);
            let may_fail = round % 2 == 1 && constraints.is_empty();
            let fits = |shape| may_fail || check_solution(&Grid::empty(&shape), &digits).is_ok();
            if Shape::CLASSIC.with_constraints([constraint.clone()]).is_ok_and(fits) {
                constraints.push(constraint);
            }
        }
        let shape = Shape::CLASSIC.with_constraints(constraints).unwrap();
        let count = agreed_count(&Grid::new(&shape, &random.thinned(&digits, 55)).unwrap());
        verdicts[count.min(2) as usize] += 1;
    }
    assert!(verdicts.iter().all(|&times| times > 3), "{verdicts:?}");
}

#[test]
fn automata_with_many_states_agree() {
    // With no unit to bound it, the first has over 64 states in a layer.
    let rules = ["xsum 31 A4 B1 C5 D2 E7 F3 G8 H6 I9", "xsum 30 B1 B2 B3 B4 B5 B6 B7 B8 B9"];
    let mut random = Random::new(6);
    for rule in rules {
        let puzzle = |_| Grid::new(&shape(9, rule), &random.thinned(&solved(), 60)).unwrap();
        let counts = Vec::from_iter((0..4).map(puzzle).map(|puzzle| agreed_count(&puzzle)));
        assert!(!counts.contains(&0), "{rule}");
    }
}

#[test]
fn cells_that_differ_bound_a_sum_without_a_guess() {
    // Three cells in each of three boxes add up to 18 at least, and 72 at most.
    for (total, is_possible) in [(17, false), (18, true), (72, true), (73, false)] {
        let rules = format!("sum {total} A1 B2 C3 D4 E5 F6 G7 H8 I9");
        let mut solver = Solver::new().engine(Engine::Domains);
        let outcome = solver.run(&Grid::empty(&shape(9, &rules)), Job::Check).unwrap();
        assert_eq!(outcome.status() == Status::Multiple, is_possible, "{total}");
        assert_eq!(outcome.guesses() != Some(0), is_possible, "{total}");
    }
}

#[test]
fn killers_agree_with_true_sums_and_with_false_ones() {
    let (mut random, mut verdicts) = (Random::new(3), [0; 3]);
    for round in 0..120 {
        let mut cages = random.cages(2 + round % 8);
        let (one, other) = (random.below(cages.len()), random.below(cages.len()));
        match round % 5 {
            0 => cages[one].0 += 1,
            1 => (cages[one].0, cages[other].0) = (cages[other].0, cages[one].0),
            2 => cages.extend(random.cages(4).into_iter().step_by(3)),
            _ => cages.retain(|_| random.below(round % 4 + 2) == 0),
        }
        let cages = cages.into_iter().enumerate().map(|(place, (sum, cells))| {
            Constraint::new(
                if place == round { Condition::Distinct } else { Condition::Cage(sum) },
                cells,
            )
        });
        let shape = Shape::CLASSIC.with_constraints(cages).unwrap();
        let count = agreed_count(&Grid::new(&shape, &random.thinned(&solved(), 65)).unwrap());
        verdicts[count.min(2) as usize] += 1;
    }
    assert!(verdicts.iter().all(|&times| times > 10), "{verdicts:?}");
}

#[test]
fn implied_sums_keep_the_work_on_killers_small() {
    let (mut random, mut guesses) = (Random::new(4), 0);
    for _ in 0..10 {
        let cages = random
            .cages(5)
            .into_iter()
            .map(|(sum, cells)| Constraint::new(Condition::Cage(sum), cells));
        let puzzle = Grid::empty(&Shape::CLASSIC.with_constraints(cages).unwrap());
        let outcome = Solver::new().run(&puzzle, Job::Check).unwrap();
        assert_ne!(outcome.status(), Status::None);
        guesses += outcome.guesses().unwrap();
    }
    assert!(guesses < 2500, "{guesses}");
}

#[test]
fn the_parts_of_a_count_under_sums_add_up() {
    let puzzle = Grid::empty(&shape(6, "x; sum 9 A2 B3 C4; cage 7 F2 F3; between C1 D1 E1"));
    let count = |job| Solver::new().run(&puzzle, job).unwrap().count().at_least_u64().unwrap();
    let parts =
        [1, 2, 3].map(|i| count(Job::CountPart { part: Part::new(i, 3).unwrap(), limit: None }));
    assert_eq!(parts.iter().sum::<u64>(), agreed_count(&puzzle));
    assert!(!parts.contains(&0), "{parts:?}");
}

#[test]
fn turns_give_one_solution_on_every_run_and_say_when_they_are_cut_short() {
    // The matrix's searches refute the first at once, and domains need many guesses for both.
    let cases = [
        ("antiknight; x; windoku", Status::None),
        ("nonconsecutive; x; disjoint", Status::Multiple),
    ];
    for (rules, status) in cases {
        let (puzzle, monitor) = (Grid::empty(&shape(9, rules)), Monitor::with_stats());
        let mut solver = Solver::new().monitor(monitor.clone());
        let first = solver.run(&puzzle, Job::Solve).unwrap();
        assert_eq!(first.status(), status);
        assert_eq!(monitor.stats().len() > 1, status == Status::None);
        assert!(first.solution().is_none_or(|it| check_solution(&puzzle, it.digits()).is_ok()));
        assert_eq!(solver.run(&puzzle, Job::Solve).unwrap().solution(), first.solution());
        let cut = Solver::new().timeout(Some(Duration::ZERO)).run(&puzzle, Job::Solve).unwrap();
        assert_eq!(cut.status(), Status::Unfinished(Stop::Timeout));
    }
}

#[test]
fn sandwiches_and_sums_that_compete_for_digits_agree() {
    let (mut random, digits, mut verdicts) = (Random::new(7), solved(), [0; 3]);
    for round in 0..30 {
        let mut constraints = Vec::new();
        for line in 0..6 {
            let error = u32::from(round % 3 == 0 && line == 0);
            let (condition, cells) = if round % 2 == 0 {
                // Only high digits, or only low ones, in sums that may overlap.
                let is_extreme = |&cell: &usize| (digits[cell] > 5) == (round % 4 == 0);
                let cells = (0..81).filter(is_extreme).filter(|_| random.below(8) == 0);
                let cells = Vec::from_iter(cells);
                let total: u32 = cells.iter().map(|&cell| u32::from(digits[cell])).sum();
                (Condition::Sum(total + error), cells)
            } else {
                let (line, is_row) = (random.below(9), random.below(2) == 0);
                let cell = |i| if is_row { 9 * line + i } else { 9 * i + line };
                let held = Vec::from_iter((0..9).map(|i| u32::from(digits[cell(i)])));
                let filling = held.split(|&it| it == 1 || it == 9).nth(1).unwrap();
                let total = filling.iter().sum::<u32>() + error;
                (Condition::Sandwich(total), (0..9).map(cell).collect())
            };
            let cells = Vec::from_iter(cells.into_iter().map(|cell| Shape::CLASSIC.cell(cell)));
            constraints.extend((cells.len() > 1).then(|| Constraint::new(condition, cells)));
        }
        let shape = Shape::CLASSIC.with_constraints(constraints).unwrap();
        let count = agreed_count(&Grid::new(&shape, &random.thinned(&digits, 60)).unwrap());
        assert!(count > 0 || round % 3 == 0, "{}", shape.rules());
        verdicts[count.min(2) as usize] += 1;
    }
    assert!(!verdicts.contains(&0), "{verdicts:?}");
}

#[test]
fn sums_that_are_too_high_together_fail_without_a_guess() {
    // Six cells in each of three boxes add up to 117 at most.
    let rules = "sum 60 A1 B2 C3 D4 E5 F6 G7 H8 I9; sum 58 A2 B3 C1 D5 E6 F4 G8 H9 I7";
    let mut solver = Solver::new().engine(Engine::Domains);
    let outcome = solver.run(&Grid::empty(&shape(9, rules)), Job::Check).unwrap();
    assert_eq!((outcome.status(), outcome.guesses()), (Status::None, Some(0)));
}

#[test]
fn a_naked_subset_takes_its_digits_from_the_rest_of_a_unit() {
    // Three cells of a row hold 1, 2 and 3, which leaves two others only the 4, or also the 5.
    for (last, is_possible) in [(0b0_1111, false), (0b1_1111, true)] {
        let mut masks = [0x1ff; 81];
        (masks[0], masks[3], masks[6], masks[1], masks[7]) = (0b111, 0b11, 0b110, 0b1111, last);
        let puzzle = Grid::with_candidates(&Shape::CLASSIC, &masks).unwrap();
        let outcome = Solver::new().engine(Engine::Domains).run(&puzzle, Job::Check).unwrap();
        assert_eq!(outcome.status() == Status::Multiple, is_possible);
        assert_eq!(outcome.guesses() != Some(0), is_possible);
    }
}

#[test]
fn a_long_implied_sum_counts_if_it_is_extreme() {
    // The cages leave 10 to six cells, three in each of the first two rows.
    let rules = "cage 27 A1 A2 B3 B4; cage 27 A4 A5 B6 B7; cage 26 A7 A8 B9 B1";
    let mut solver = Solver::new().engine(Engine::Domains);
    let outcome = solver.run(&Grid::empty(&shape(9, rules)), Job::Check).unwrap();
    assert_eq!((outcome.status(), outcome.guesses()), (Status::None, Some(0)));
}

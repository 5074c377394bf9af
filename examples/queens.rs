//! Places n queens on an n by n board: `cargo run --release --example queens -- 12`.

use std::error::Error;

use dlxs::cover::{Problem, ProblemError, Solver};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Line {
    Row(usize),
    Column(usize),
    Rising(usize),
    Falling(usize),
}

/// Option `row * n + column` is a queen on that square.
fn queens(n: usize) -> Result<Problem<Line>, ProblemError<Line>> {
    use Line::{Column, Falling, Rising, Row};
    let mut problem = Problem::new();
    for i in 0..n {
        problem.add_primary(Row(i))?;
        problem.add_primary(Column(i))?;
    }
    // A diagonal may stay empty.
    for i in 0..2 * n {
        problem.add_secondary(Rising(i))?;
        problem.add_secondary(Falling(i))?;
    }
    for r in 0..n {
        for c in 0..n {
            problem.add_option([Row(r), Column(c), Rising(r + c), Falling(n + r - c)])?;
        }
    }
    Ok(problem)
}

fn main() -> Result<(), Box<dyn Error>> {
    let n = std::env::args().nth(1).map_or(Ok(8), |n| n.parse())?;
    let (problem, solver) = (queens(n)?, Solver::new());
    for square in solver.solve(&problem)?.unwrap_or_default() {
        println!("{}Q{}", ". ".repeat(square % n), " .".repeat(n - 1 - square % n));
    }
    println!("{} solutions", solver.count(&problem, None));
    Ok(())
}

#[test]
fn the_counts_are_the_known_ones() {
    let count = |n| Solver::new().count(&queens(n).unwrap(), None).to_string();
    let counts: Vec<String> = (1..=10).map(count).collect();
    assert_eq!(counts, ["1", "0", "0", "2", "10", "4", "40", "92", "352", "724"]);
}

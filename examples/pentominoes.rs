//! Packs the twelve pentominoes into a rectangle: `cargo run --release --example pentominoes`.

use std::error::Error;

use dlxs::cover::Solver;
use dlxs::tile::{Puzzle, Rules};

fn main() -> Result<(), Box<dyn Error>> {
    let puzzle = Puzzle::new("6x10".parse()?, &"pentominoes".parse()?, Rules::default())?;
    let solver = Solver::new();
    // Solutions are found lazily, so taking three costs only those.
    for placements in solver.solutions(&puzzle.problem()).take(3) {
        println!("{}\n", puzzle.tiling(&placements?));
    }
    println!("{} distinct tilings", puzzle.distinct_tilings().count(&solver, None)?);
    Ok(())
}

#[test]
fn it_runs() {
    main().unwrap();
}

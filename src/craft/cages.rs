//! Random killer cages. Each cell starts as a cage of its own, and neighbours join while the
//! solution stays unique. Only verdicts steer this, so every engine gives the same cages.

use super::oracle::{Clue, Effort, Oracle};
use super::{Error, layout};
use crate::engines::Solver;
use crate::search::Random;
use crate::sudoku::{Condition, Constraint, Grid};

/// The most cells in a cage.
const LARGEST: usize = 5;

/// Cages stop growing once they have this many cells on average.
const MEAN_SIZE: f64 = 2.7;

/// A puzzle with this one solution, no givens, and every cell in a cage.
pub(super) fn killer(
    solution: &Grid,
    random: &mut Random,
    solver: &mut Solver,
) -> Result<Grid, Error> {
    let (shape, digits, budget) = (solution.shape(), solution.digits(), solver.budget());
    let mut oracle = Oracle::new(solver, Effort::Bounded);
    let mut edges = Vec::new();
    for (cell, sides) in layout::sides(shape).into_iter().enumerate() {
        edges.extend(sides.into_iter().filter(|&it| it > cell).map(|other| [cell, other]));
    }
    random.shuffle(&mut edges);

    // Each cell's cage goes by the number of its first cell.
    let mut cages = Vec::from_iter(0..shape.cells());
    let mut count = shape.cells();
    // A cage of one cell is a given in disguise, so those go first.
    for lone_cells in [2, 1, 0] {
        for edge in &edges {
            if lone_cells == 0 && count as f64 * MEAN_SIZE <= shape.cells() as f64 {
                break;
            }
            let pair = edge.map(|cell| cages[cell]);
            let [one, other] = pair.map(|cage| Vec::from_iter(members(&cages, cage)));
            let is_due = [&one, &other].iter().filter(|it| it.len() == 1).count() == lone_cells;
            let repeats = one.iter().any(|&a| other.iter().any(|&b| digits[a] == digits[b]));
            if !is_due || repeats || one.len() + other.len() > LARGEST {
                continue;
            }
            let mut joined = cages.clone();
            one.iter().chain(&other).for_each(|&cell| joined[cell] = pair[0].min(pair[1]));
            if oracle.ask_without(&caged(solution, &joined)?, &budget)? == Clue::Redundant {
                (cages, count) = (joined, count - 1);
            }
        }
    }
    caged(solution, &cages)
}

fn members(cages: &[usize], cage: usize) -> impl Iterator<Item = usize> {
    (cage..cages.len()).filter(move |&cell| cages[cell] == cage)
}

fn caged(solution: &Grid, cages: &[usize]) -> Result<Grid, Error> {
    let shape = solution.shape();
    let constraint = |cage| {
        let sum = members(cages, cage).map(|cell| u32::from(solution.digits()[cell])).sum();
        Constraint::new(Condition::Cage(sum), members(cages, cage).map(|cell| shape.cell(cell)))
    };
    let all = (0..cages.len()).filter(|&cell| cages[cell] == cell).map(constraint);
    let shape = shape.clone().with_constraints(all);
    Ok(Grid::empty(&shape.map_err(|cause| Error::Unattainable(cause.to_string()))?))
}

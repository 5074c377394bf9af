//! Finding the givens that leave a puzzle with no solution.

use super::Error;
use super::oracle::{Effort, Oracle};
use crate::engines::Solver;
use crate::sudoku::{Cell, Grid};

/// The givens that are to blame if a puzzle has no solution, and else `None`.
///
/// They are all those that repeat a digit in a unit. If none do, they are a set that has no solution
/// by itself, from which none can be left out; on a large grid, one stays if deciding would take too
/// much work. The set is empty if the rules and pencilmarks alone allow no grid.
pub(crate) fn clashes(solver: &mut Solver, puzzle: &Grid) -> Result<Option<Vec<Cell>>, Error> {
    let (shape, digits) = (puzzle.shape(), puzzle.digits());
    let mut is_blamed = vec![false; digits.len()];
    for unit in shape.units() {
        for &cell in unit.iter().filter(|&&cell| digits[cell] != 0) {
            is_blamed[cell] |= unit.iter().any(|&it| it != cell && digits[it] == digits[cell]);
        }
    }
    if !is_blamed.contains(&true) {
        let budget = solver.budget();
        if !Oracle::new(solver, Effort::Unbounded).is_unsolvable(puzzle, &budget)? {
            return Ok(None);
        }
        let (mut oracle, open) = (Oracle::new(solver, Effort::Bounded), Grid::empty(shape));
        let mut masks = Vec::from_iter((0..digits.len()).map(|cell| puzzle.candidates(cell)));
        for cell in (0..digits.len()).filter(|&cell| digits[cell] != 0) {
            let given = std::mem::replace(&mut masks[cell], open.candidates(cell));
            let rest = Grid::with_candidates(shape, &masks).expect("the masks fit the shape");
            if !oracle.is_unsolvable(&rest, &budget)? {
                (masks[cell], is_blamed[cell]) = (given, true);
            }
        }
    }
    Ok(Some((0..digits.len()).filter(|&cell| is_blamed[cell]).map(|it| shape.cell(it)).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn blamed(puzzle: &str) -> Option<String> {
        let cells = clashes(&mut Solver::new(), &puzzle.parse().unwrap()).unwrap()?;
        Some(Vec::from_iter(cells.iter().map(Cell::to_string)).join(" "))
    }

    #[test]
    fn blames_the_givens_that_leave_no_solution() {
        assert_eq!(blamed("1..4.41.2..3.3.."), None);
        assert_eq!(blamed("11.4......2...2.").unwrap(), "A1 A2 C3 D3");
        assert_eq!(blamed("12....3........4").unwrap(), "A1 A2 B3");
        assert_eq!(blamed("1..............2; cage 7 A1 A2").unwrap(), "A1");
        assert_eq!(blamed("1...............; cage 3 B1 B2; cage 7 B2 B3").unwrap(), "");
    }
}

//! JSudoku's killers: `3x3::k:`, or `3x3:d:k:` with diagonals, and then a number for each cell, which
//! is 256 times the sum of its cage plus the number of the cage. A sum of 0 is no sum.

use std::collections::BTreeMap;

use super::Error;
use crate::sudoku::{Cell, Condition, Constraint, Grid, Shape};

pub(super) fn is_killer(text: &str) -> bool {
    text.starts_with("3x3:")
}

pub(super) fn decode(text: &str) -> Result<Grid, Error> {
    let fields: Vec<&str> = text.trim_end_matches(':').split(':').map(str::trim).collect();
    let ["3x3", flags @ ("" | "d"), "k", ref numbers @ ..] = fields[..] else {
        return Err(Error::JSudoku("expected 3x3::k: or 3x3:d:k: at its start"));
    };
    let numbers: Option<Vec<u32>> = numbers.iter().map(|number| number.parse().ok()).collect();
    let numbers = numbers.filter(|numbers| numbers.len() == 81);
    // Per cage, its sum and its cells.
    let mut cages: BTreeMap<u32, (u32, Vec<Cell>)> = BTreeMap::new();
    for (cell, number) in numbers.ok_or(Error::JSudoku("expected 81 numbers"))?.iter().enumerate() {
        let (sum, cells) = cages.entry(number % 256).or_insert((number / 256, Vec::new()));
        if *sum != number / 256 {
            return Err(Error::JSudoku("the cells of one cage give it different sums"));
        }
        cells.push(Cell::at(cell, 9));
    }
    let cages = cages.into_values().filter_map(|(sum, cells)| match sum {
        // So many cells can't differ: they are those in no cage.
        0 if cells.len() > 9 => None,
        0 => Some(Constraint::new(Condition::Distinct, cells)),
        _ => Some(Constraint::new(Condition::Cage(sum), cells)),
    });
    let diagonals = [false, true].map(|rises| super::diagonal(9, rises));
    let diagonals = diagonals.into_iter().filter(|_| flags == "d");
    Ok(Grid::empty(&Shape::CLASSIC.with_constraints(cages.chain(diagonals))?))
}

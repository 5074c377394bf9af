//! Telling whether two puzzles are one puzzle in disguise.

use std::array;

use rustc_hash::FxHashSet;

use super::Error;
use crate::sudoku::symmetry::minlex;
use crate::sudoku::{Grid, Shape};

/// What all the equivalents of a grid have in common.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Canonical {
    form: Grid,
    automorphisms: u32,
}

impl Canonical {
    /// The minlex form: the equivalent grid that is least as a string, with a blank before `1`.
    pub fn form(&self) -> &Grid {
        &self.form
    }

    /// How many of the 3,359,232 rearrangements of cells give the grid back, up to relabelling.
    pub fn automorphisms(&self) -> u32 {
        self.automorphisms
    }

    /// The whole form in 36 bytes: each row as a decimal number.
    fn packed(&self) -> [u32; 9] {
        let rows = self.form.digits().as_chunks::<9>().0;
        array::from_fn(|row| rows[row].iter().fold(0, |sum, &digit| 10 * sum + u32::from(digit)))
    }
}

/// The canonical form of any classic 9x9 grid: full, sparse, ambiguous or clashing.
pub fn canonical(grid: &Grid) -> Result<Canonical, Error> {
    match grid.as_classic().map(minlex) {
        Some((form, automorphisms)) => Ok(Canonical { form: Grid::classic(form), automorphisms }),
        None if *grid.shape() == Shape::CLASSIC => Err(Error::Pencilmarks),
        None => Err(Error::NotClassic(grid.shape().clone())),
    }
}

/// A table that grows holds its old and new slots at once. With many tables, few do so at a time.
const TABLES: usize = 61;

/// A set of classes of equivalent grids. It compares whole forms, in 42 to 85 bytes for each.
#[derive(Clone, Debug)]
pub struct Classes(Vec<FxHashSet<[u32; 9]>>);

impl Default for Classes {
    fn default() -> Self {
        Self::new()
    }
}

impl Classes {
    /// An empty set.
    pub fn new() -> Self {
        Self(vec![FxHashSet::default(); TABLES])
    }

    /// Adds a class, and tells whether it is new.
    pub fn insert(&mut self, class: &Canonical) -> bool {
        let form = class.packed();
        self.0[table_of(form)].insert(form)
    }

    /// Whether the set has a class.
    pub fn contains(&self, class: &Canonical) -> bool {
        let form = class.packed();
        self.0[table_of(form)].contains(&form)
    }
}

fn table_of(form: [u32; 9]) -> usize {
    form.into_iter().fold(0, u32::wrapping_add) as usize % TABLES
}

//! Telling whether two puzzles are one puzzle in disguise.

use rustc_hash::FxHashSet;

use super::{Error, small};
use crate::sudoku::Grid;
use crate::sudoku::symmetry::minlex;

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

    /// How many rearrangements of cells give the grid back, up to relabelling. A 4x4 grid has 128
    /// rearrangements, a 6x6 has 3,456 and a 9x9 has 3,359,232.
    pub fn automorphisms(&self) -> u32 {
        self.automorphisms
    }

    /// The whole form in 36 bytes: each row as a decimal number. A small grid ends with its boxes,
    /// as a number that is too large for a row, so that no two shapes share a class.
    fn packed(&self) -> [u32; 9] {
        let (shape, mut packed) = (self.form.shape(), [0; 9]);
        let (height, width) = shape.boxes().expect("only grids with boxes have a form");
        packed[8] = u32::MAX - (10 * height + width) as u32;
        for (number, row) in packed.iter_mut().zip(self.form.digits().chunks(shape.size())) {
            *number = row.iter().fold(0, |sum, &digit| 10 * sum + u32::from(digit));
        }
        packed
    }
}

/// The canonical form of any classic 4x4, 6x6 or 9x9 grid: full, sparse, ambiguous or clashing.
pub fn canonical(grid: &Grid) -> Result<Canonical, Error> {
    if let Some((form, automorphisms)) = grid.as_classic().map(minlex) {
        return Ok(Canonical { form: Grid::classic(form), automorphisms });
    }
    let shape = grid.shape();
    let is_classic = shape.variants().next().is_none() && shape.constraints().is_empty();
    if !is_classic || ![4, 6, 9].contains(&shape.size()) {
        return Err(Error::NotClassic(shape.clone()));
    }
    if grid.pencilmarks().is_some() {
        return Err(Error::Pencilmarks);
    }
    let (form, automorphisms) = small::minlex(grid).expect("a classic 4x4 or 6x6 has small boxes");
    Ok(Canonical { form: Grid::from_valid(shape, &form), automorphisms })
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

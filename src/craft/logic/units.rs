//! A shape's units, named and indexed for reasoning about them, and their digits as masks.

use std::sync::{Arc, LazyLock};

use crate::craft::wording::UnitName;
use crate::search::ones;
use crate::sudoku::Shape;

/// Cells that must hold every digit once.
#[derive(Debug)]
pub(super) struct Unit {
    pub(super) name: UnitName,
    pub(super) cells: Vec<usize>,
}

/// Two units that share several cells.
#[derive(Debug)]
pub(super) struct Crossing {
    pub(super) names: [UnitName; 2],
    pub(super) shared: Vec<usize>,
    /// Each unit's other cells.
    pub(super) rests: [Vec<usize>; 2],
}

#[derive(Debug)]
pub(super) struct UnitTable {
    pub(super) shape: Shape,
    /// Boxes come first, because that is where people look first.
    pub(super) units: Vec<Unit>,
    pub(super) crossings: Vec<Crossing>,
    /// For each cell, the other cells of its units.
    pub(super) peers: Vec<Vec<usize>>,
}

impl UnitTable {
    pub(super) fn of(shape: &Shape) -> Arc<Self> {
        static CLASSIC: LazyLock<Arc<UnitTable>> =
            LazyLock::new(|| Arc::new(UnitTable::new(&Shape::CLASSIC)));
        if *shape == Shape::CLASSIC { CLASSIC.clone() } else { Arc::new(Self::new(shape)) }
    }

    fn new(shape: &Shape) -> Self {
        let mut units: Vec<Unit> = Vec::new();
        for (kind, family) in shape.families() {
            for cells in family {
                let index = units.iter().filter(|unit| unit.name.0 == kind).count();
                units.push(Unit { name: UnitName(kind, index), cells });
            }
        }
        units[..3 * shape.size()].rotate_right(shape.size());

        let mut crossings = Vec::new();
        for (index, unit) in units.iter().enumerate() {
            crossings.extend(units[index + 1..].iter().filter_map(|other| crossing(unit, other)));
        }
        Self { shape: shape.clone(), units, crossings, peers: shape.peers() }
    }

    /// The mask of every digit.
    pub(super) fn all_digits(&self) -> u32 {
        (1 << self.shape.size()) - 1
    }
}

fn crossing(one: &Unit, other: &Unit) -> Option<Crossing> {
    let is_shared = |cell: &usize| one.cells.contains(cell) && other.cells.contains(cell);
    let shared: Vec<usize> = one.cells.iter().copied().filter(is_shared).collect();
    let rest = |unit: &Unit| unit.cells.iter().copied().filter(|cell| !is_shared(cell)).collect();
    let names = [one.name, other.name];
    (shared.len() > 1).then(|| Crossing { names, shared, rests: [rest(one), rest(other)] })
}

/// The digits of a candidate mask, in which bit `d - 1` stands for the digit `d`.
pub(super) fn digits_of(mask: u32) -> impl Iterator<Item = u8> + Clone {
    ones(mask).map(|bit| bit as u8 + 1)
}

pub(super) fn mask_of(digit: u8) -> u32 {
    1 << (digit - 1)
}

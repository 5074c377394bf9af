//! Row, column and box indexers, as [`Condition::Indexer`]s on whole units.

use super::{Cell, Condition, Constraint, ConstraintError, Shape, Variant};

/// What an indexer's digit counts. With the digit V in row R and column C:
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Indexing {
    /// Row V has an R in column C.
    Row,
    /// Column V has a C in row R.
    Column,
    /// The Vth cell of the box holds the indexer's own place in the box.
    Box,
}

impl Indexing {
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let all = [("row", Self::Row), ("column", Self::Column), ("box", Self::Box)];
        all.into_iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, it)| it)
    }

    /// The constraint of an indexer in a cell.
    pub(crate) fn at(self, cell: Cell, shape: &Shape) -> Result<Constraint, ConstraintError> {
        let index = shape.index(cell).ok_or(ConstraintError::Outside("indexer", cell))?;
        let shares = |&other: &usize| match self {
            Self::Row => shape.cell(other).column() == cell.column(),
            Self::Column => shape.cell(other).row() == cell.row(),
            Self::Box => shape.region_of(other) == shape.region_of(index),
        };
        let unit = Vec::from_iter((0..shape.cells()).filter(shares));
        if unit.len() != shape.size() || self == Self::Box && shape.has(Variant::Latin) {
            return Err(ConstraintError::Malformed("indexer", "a row, column or box of one grid"));
        }
        let place = unit.partition_point(|&other| other <= index) as u32;
        let cells = [index].into_iter().chain(unit).map(|index| shape.cell(index));
        Ok(Constraint::new(Condition::Indexer(place), cells))
    }
}

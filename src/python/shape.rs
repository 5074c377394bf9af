//! A grid's size and rules.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use super::rows;
use super::values::{invalid, one_of};
use crate::{Shape, Variant};

#[pyclass(frozen, name = "Shape", module = "dlxs._native")]
pub(super) struct PyShape(pub(super) Shape);

#[derive(FromPyObject)]
enum FirstRow {
    Text(PyBackedStr),
    Length(usize),
}

#[pymethods]
impl PyShape {
    /// The first row matters only if neither boxes nor regions are given.
    #[new]
    fn new(
        first: FirstRow,
        boxes: Option<(usize, usize)>,
        regions: Option<Vec<usize>>,
        variants: Vec<String>,
        constraints: &str,
    ) -> PyResult<Self> {
        let mut shape = match (boxes, regions) {
            (Some(_), Some(_)) => return Err(invalid("a jigsaw has no box")),
            (Some((height, width)), None) => Shape::with_boxes(height, width).map_err(invalid)?,
            (None, Some(labels)) => Shape::jigsaw(&labels).map_err(invalid)?,
            (None, None) => shape_of_row(match first {
                FirstRow::Text(text) => rows::length(&text),
                FirstRow::Length(length) => length,
            }),
        };
        for name in variants {
            let variant = one_of(&name, Variant::ALL, Variant::name)?;
            shape = shape.and_variant(variant).map_err(invalid)?;
        }
        shape.with_rules(constraints).map(Self).map_err(invalid)
    }

    #[getter]
    fn cells(&self) -> usize {
        self.0.cells()
    }

    #[getter]
    fn size(&self) -> usize {
        self.0.size()
    }

    /// The row and column of the cell at a place in reading order.
    fn cell(&self, index: usize) -> (usize, usize) {
        let cell = self.0.cell(index);
        (cell.row(), cell.column())
    }
}

/// The usual shape with so many cells, or else so many pencilmarks. If there is none it is 9x9,
/// and the error comes from the row that doesn't fit it.
fn shape_of_row(length: usize) -> Shape {
    if length == Shape::CLASSIC.cells() {
        return Shape::CLASSIC;
    }
    let shapes = || (4..=25).flat_map(Shape::with_size).chain([Shape::SAMURAI]);
    (shapes().find(|shape| shape.cells() == length))
        .or_else(|| shapes().find(|shape| shape.cells() * shape.size() == length))
        .unwrap_or(Shape::CLASSIC)
}

//! A grid's size and rules.

use pyo3::prelude::*;

use super::values::invalid;
use crate::{Shape, Variant};

#[pyclass(frozen, name = "Shape", module = "dlxs._native")]
pub(super) struct PyShape(pub(super) Shape);

#[pymethods]
impl PyShape {
    /// The number of cells matters only if neither boxes nor regions are given. If no grid has
    /// that many, the shape is 9x9, and the error comes from the row that doesn't fit it.
    #[new]
    fn new(
        cells: usize,
        boxes: Option<(usize, usize)>,
        variant: &str,
        regions: Option<Vec<usize>>,
    ) -> PyResult<Self> {
        let variant = Variant::from_name(variant)
            .filter(|&variant| variant != Variant::Jigsaw)
            .ok_or_else(|| invalid(format!("expected classic, x or windoku, found {variant:?}")))?;
        let shape = match (boxes, regions) {
            (None, Some(labels)) if variant == Variant::Classic => Shape::jigsaw(&labels),
            (_, Some(_)) => return Err(invalid("a jigsaw has neither a box nor a variant")),
            (Some((height, width)), None) => {
                Shape::with_boxes(height, width).and_then(|shape| shape.with_variant(variant))
            }
            (None, None) => (Shape::with_size(cells.isqrt()).ok())
                .filter(|shape| shape.cells() == cells)
                .unwrap_or(Shape::CLASSIC)
                .with_variant(variant),
        };
        shape.map(Self).map_err(invalid)
    }

    #[getter]
    fn cells(&self) -> usize {
        self.0.cells()
    }
}

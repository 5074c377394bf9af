//! The classic methods, each kept plain enough to trust by reading.

mod backtrack;
mod bitmask;
mod crosshatch;
mod propagate;

use super::enumerator::Enumerator;
use crate::sudoku::Shape;

pub(super) const BACKTRACK: Enumerator =
    Enumerator { name: "backtrack", search: backtrack::search, takes: |_| true };
pub(super) const BITMASK: Enumerator =
    Enumerator { name: "bitmask", search: bitmask::search, takes: |it| *it == Shape::CLASSIC };
pub(super) const CROSSHATCH: Enumerator =
    Enumerator { name: "crosshatch", search: crosshatch::search, ..BITMASK };
pub(super) const PROPAGATE: Enumerator =
    Enumerator { name: "propagate", search: propagate::search, ..BITMASK };

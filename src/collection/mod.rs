//! Work on whole collections: canonical forms, duplicates, shuffles and true candidates.
//!
//! ```
//! use dlxs::Grid;
//! use dlxs::collection::{self, Classes};
//!
//! let puzzle: Grid =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let mut classes = Classes::new();
//! assert!(classes.insert(&collection::canonical(&puzzle)?));
//! for transform in collection::shuffles(puzzle.shape(), 7, 0)?.take(10) {
//!     assert!(classes.contains(&collection::canonical(&transform.apply(&puzzle))?));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod candidates;
mod canonical;
mod error;
mod small;

pub use candidates::{Candidates, candidates, fixes};
pub use canonical::{Canonical, Classes, canonical};
pub use error::Error;

use crate::search::Random;
use crate::sudoku::Shape;
pub use crate::sudoku::symmetry::Transform;

/// Random symmetries of a shape, without end, each drawn uniformly and independently.
///
/// A seed has many such sequences, so that each puzzle of a collection can take the one with its
/// own `index`. They are the same on every processor.
pub fn shuffles(
    shape: &Shape,
    seed: u64,
    index: u64,
) -> Result<impl Iterator<Item = Transform> + use<>, Error> {
    if !shape.constraints().is_empty() {
        return Err(Error::Constrained);
    }
    let (shape, mut random) = (shape.clone(), Random::new(seed, index));
    Ok(std::iter::repeat_with(move || Transform::random(&shape, &mut random)))
}

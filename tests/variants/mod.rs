//! Variant rules: their meaning, the engines' agreement on them, and setters' formats.

mod agreement;
#[cfg(feature = "cli")]
mod commands;
#[cfg(all(feature = "regex", feature = "write"))]
mod iss;
mod meanings;
#[cfg(feature = "regex")]
mod own;
#[cfg(feature = "write")]
mod setters;

use dlxs::{Grid, Shape};

const SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// The digits of [`SOLVED`].
fn solved() -> Vec<u8> {
    SOLVED.parse::<Grid>().unwrap().digits().to_vec()
}

fn shape(size: usize, rules: &str) -> Shape {
    Shape::with_size(size).unwrap().with_rules(rules).unwrap()
}

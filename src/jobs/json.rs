//! The types of options that JSON has none for.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::audit::Claims;
use crate::craft::se::Rating;
use crate::craft::{Difficulty, Scale, Symmetry};
use crate::formats::{InputFormat, Symbols};
use crate::search::Part;
use crate::sudoku::Variant;

/// Reads each type as the simpler one that it is written as.
macro_rules! deserialize {
    ($($type:ty),+: $written:ty => $convert:expr) => {$(
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
                $convert(<$written>::deserialize(json)?).map_err(D::Error::custom)
            }
        }
    )+};
}

deserialize!(Claims, Difficulty, InputFormat, Scale, Symbols, Symmetry, Variant: String => |it: String| it.parse::<Self>());
deserialize!(Rating: f64 => |rating: f64| rating.to_string().parse::<Self>());
deserialize!(Part: (u32, u32) => |(index, total)| {
    Self::new(index, total).ok_or(format!("there is no part {index} of {total}"))
});

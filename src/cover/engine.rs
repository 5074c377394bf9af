//! The engines by name.

use std::fmt;

use strum::{IntoStaticStr, VariantArray};

/// A way to search an exact-cover problem. All give the same counts, and list the same solutions
/// in the same order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// Every search in turns, with most of the time for the one that is getting there.
    #[default]
    Auto,
    /// Dancing Links, under each of its branching rules in turns.
    Dlx,
    /// Clause learning, for one solution, uniqueness and small counts. It leaves listings, and
    /// counts that prove large, to [`Dlx`](Self::Dlx).
    Learning,
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The engine's name on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The engine of that [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|engine| engine.name() == name)
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

//! Grades, and the hardest step that each allows.

use std::fmt;

use super::pencilmarks::Pencilmarks;
use super::{StepKind, techniques};
use crate::sudoku::Grid;

/// How hard a puzzle is for a person, with qqwing's meanings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Difficulty {
    /// It needs only naked singles.
    Simple,
    /// It needs hidden singles.
    Easy,
    /// It needs pairs or locked candidates.
    Intermediate,
    /// None of those finish it, so it needs a guess.
    Expert,
}

impl Difficulty {
    /// Every grade, easiest first.
    pub const ALL: &[Self] = &[Self::Simple, Self::Easy, Self::Intermediate, Self::Expert];

    /// The grade's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Simple => "simple",
            Self::Easy => "easy",
            Self::Intermediate => "intermediate",
            Self::Expert => "expert",
        }
    }

    /// The grade of that [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|difficulty| difficulty.name() == name)
    }

    fn of(kind: StepKind) -> Self {
        match kind {
            StepKind::NakedSingle => Self::Simple,
            StepKind::HiddenSingle => Self::Easy,
            StepKind::LockedCandidates | StepKind::NakedPair | StepKind::HiddenPair => {
                Self::Intermediate
            }
            StepKind::Guess | StepKind::Contradiction | StepKind::Backtrack => Self::Expert,
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The grade of a puzzle that is known to be unique.
pub(in crate::craft) fn grade(puzzle: &Grid) -> Difficulty {
    let mut marks = Pencilmarks::new(puzzle);
    let mut hardest = Difficulty::Simple;
    while !marks.is_full() {
        let Some(step) = techniques::deduce(&marks) else { return Difficulty::Expert };
        hardest = hardest.max(Difficulty::of(step.kind()));
        marks.apply(&step);
    }
    hardest
}

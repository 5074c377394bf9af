//! Grades, and the hardest step that each allows.

use super::moves::Reason;
use super::pencilmarks::Pencilmarks;
use super::techniques;
use crate::named::named;
use crate::sudoku::Grid;

named! {
    /// How hard a puzzle is for a person, with qqwing's meanings. The easiest is first.
    #[derive(PartialOrd, Ord)]
    #[non_exhaustive]
    pub enum Difficulty {
        /// It needs only naked singles.
        Simple = "simple",
        /// It needs hidden singles.
        Easy = "easy",
        /// It needs pairs or locked candidates.
        Intermediate = "intermediate",
        /// None of those finish it, so it needs a guess.
        Expert = "expert",
    }
}

/// The grade of a puzzle that is known to be unique.
pub(in crate::craft) fn grade(puzzle: &Grid) -> Difficulty {
    let mut marks = Pencilmarks::new(puzzle);
    let mut hardest = Difficulty::Simple;
    while !marks.is_full() {
        let Some(step) = techniques::deduce(&marks) else { return Difficulty::Expert };
        hardest = hardest.max(match step.reason {
            Reason::NakedSingle { .. } => Difficulty::Simple,
            Reason::HiddenSingle { .. } => Difficulty::Easy,
            _ => Difficulty::Intermediate,
        });
        marks.apply(&step);
    }
    hardest
}

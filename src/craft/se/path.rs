//! The solution path: always the first technique, in the scale's order, that gives a step.

use super::deduction::{Deduction, Finder, Findings};
use super::dynamic::{self, Level};
use super::position::Position;
use super::{chains, exclusion, subsets, uniqueness};
use crate::craft::scale::{Rating, Technique};
use crate::search::{Budget, Stop};

/// The searches in order, each with the easiest technique that it finds. The levels of dynamic
/// chains follow, without end, so that every puzzle has a path.
///
/// The scale's direct claiming (1.9) is left out: wherever it applies, so does an earlier step.
const LADDER: [(Technique, Finder); 26] = [
    (Technique::LastCell, subsets::last_cell),
    (Technique::HiddenSingle, subsets::hidden_single),
    (Technique::DirectPointing, subsets::pointing),
    (Technique::DirectHiddenPair, subsets::hidden::<2>),
    (Technique::NakedSingle, subsets::naked_single),
    (Technique::DirectHiddenTriple, subsets::hidden::<3>),
    (Technique::Pointing, subsets::pointing),
    (Technique::Claiming, subsets::claiming),
    (Technique::NakedPair, subsets::naked::<2>),
    (Technique::XWing, subsets::fish::<2>),
    (Technique::HiddenPair, subsets::hidden::<2>),
    (Technique::NakedTriple, subsets::naked::<3>),
    (Technique::Swordfish, subsets::fish::<3>),
    (Technique::HiddenTriple, subsets::hidden::<3>),
    (Technique::XyWing, exclusion::wing::<2>),
    (Technique::XyzWing, exclusion::wing::<3>),
    (Technique::UniqueRectangle, uniqueness::loops),
    (Technique::NakedQuad, subsets::naked::<4>),
    (Technique::Jellyfish, subsets::fish::<4>),
    (Technique::HiddenQuad, subsets::hidden::<4>),
    (Technique::BivalueUniversalGrave, uniqueness::grave),
    (Technique::AlignedPairExclusion, exclusion::aligned::<2>),
    (Technique::XCycle, chains::simple),
    (Technique::AlignedTripleExclusion, exclusion::aligned::<3>),
    (Technique::Nishio, dynamic::nishio),
    (Technique::CellForcingChains, chains::multiple),
];

/// A position of a puzzle with one solution, on its way there.
#[derive(Clone, Debug)]
pub(super) struct Path {
    position: Position,
    /// The rating and technique of the first of the hardest steps so far.
    hardest: Option<(Rating, Technique)>,
    /// For each level, what is left of the deductions that its last search found, easiest last.
    spare: Vec<Vec<Deduction>>,
}

impl Path {
    pub(super) fn new(position: Position) -> Self {
        Self { position, hardest: None, spare: Vec::new() }
    }

    pub(super) fn position(&self) -> &Position {
        &self.position
    }

    /// The puzzle's rating at the end of the path, and until then a lower bound on it.
    pub(super) fn hardest(&self) -> Option<(Rating, Technique)> {
        self.hardest
    }

    /// The next step, if any cell is empty. One above the ceiling is [`Stop::Limit`].
    pub(super) fn next(
        &mut self,
        ceiling: Rating,
        budget: &Budget,
    ) -> Result<Option<Deduction>, Stop> {
        if self.position.live().is_empty() {
            return Ok(None);
        }
        let step = self.easiest(ceiling, budget)?;
        self.raise(step.rank.rating, step.technique, ceiling)?;
        Ok(Some(step))
    }

    pub(super) fn apply(&mut self, step: &Deduction) {
        step.placed.into_iter().for_each(|placed| self.position.place(placed));
        step.removed.iter().for_each(|removed| self.position.remove(removed));
    }

    fn easiest(&mut self, ceiling: Rating, budget: &Budget) -> Result<Deduction, Stop> {
        for (technique, search) in LADDER {
            if technique.base() > ceiling {
                self.raise(technique.base(), technique, ceiling)?;
            }
            let mut found = Findings::new(None);
            search(&self.position, technique, &mut found);
            if !found.is_empty() {
                return Ok(found.finish().swap_remove(0));
            }
        }
        let mut level = Level(0);
        loop {
            self.raise(level.base(), level.technique(), ceiling)?;
            if let Some(step) = self.dynamic(level, budget)? {
                return Ok(step);
            }
            level.0 += 1;
        }
    }

    /// These searches are slow. So one also yields every other deduction that would not raise the
    /// rating, and is not run again until those are used up.
    fn dynamic(&mut self, level: Level, budget: &Budget) -> Result<Option<Deduction>, Stop> {
        self.spare.resize(self.spare.len().max(level.0 + 1), Vec::new());
        let (spare, live) = (&mut self.spare[level.0], self.position.live());
        spare.retain(|old| old.removed.iter().chain(old.placed).any(|open| live.contains(open)));
        if spare.is_empty() {
            let mut found = Findings::new(self.hardest.map(|(rating, _)| rating));
            level.search(&self.position, budget, &mut found)?;
            spare.extend(found.finish().into_iter().rev());
        }
        Ok(spare.pop())
    }

    /// Notes that the path needs a step of at least this rating.
    fn raise(&mut self, rating: Rating, technique: Technique, ceiling: Rating) -> Result<(), Stop> {
        if self.hardest.is_none_or(|(hardest, _)| rating > hardest) {
            self.hardest = Some((rating, technique));
        }
        if rating > ceiling { Err(Stop::Limit) } else { Ok(()) }
    }
}

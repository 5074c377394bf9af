//! What a generator is asked for, and whether any puzzle could be that.

use std::ops::RangeInclusive;

use super::se::Rating;
use super::{Difficulty, Error, Scale, Symmetry, layout};
use crate::sudoku::Shape;

/// No classic puzzle has fewer: McGuire, Tugemann and Civario, "There is no 16-clue Sudoku" (2012).
const FEWEST_CLASSIC_CLUES: usize = 17;

/// From the last blank of a unit to a little above the hardest puzzle known.
const RATINGS: RangeInclusive<Rating> = Rating::from_tenths(10)..=Rating::from_tenths(120);

/// The conditions on a new puzzle.
#[derive(Clone, Debug)]
pub(super) struct Target {
    pub(super) shape: Shape,
    pub(super) symmetry: Symmetry,
    pub(super) difficulty: Option<Difficulty>,
    pub(super) clues: Option<RangeInclusive<usize>>,
    pub(super) rating: Option<RangeInclusive<Rating>>,
    /// For each cell, whether it holds a clue.
    pub(super) pattern: Option<Vec<bool>>,
    /// Whether each puzzle has random cages in place of givens.
    pub(super) killer: bool,
    /// Whether each has random regions in place of the shape's boxes.
    pub(super) jigsaw: bool,
}

impl Target {
    pub(super) const ANY: Self = Self {
        shape: Shape::CLASSIC,
        symmetry: Symmetry::None,
        difficulty: None,
        clues: None,
        rating: None,
        pattern: None,
        killer: false,
        jigsaw: false,
    };

    /// Whether the puzzles have the classic rules and no others.
    pub(super) fn is_classic(&self) -> bool {
        self.shape == Shape::CLASSIC && !self.killer && !self.jigsaw
    }

    /// Whether such puzzles may be too rare to find among random ones.
    pub(super) fn needs_search(&self) -> bool {
        self.clues.is_some() || self.rating.is_some() || self.pattern.is_some()
    }

    /// The numbers of clues that will do.
    pub(super) fn clues(&self) -> RangeInclusive<usize> {
        let cells = self.shape.cells();
        self.clues.as_ref().map_or(0..=cells, |clues| *clues.start()..=cells.min(*clues.end()))
    }

    /// Refuses a target that plainly can't be met.
    pub(super) fn check(&self) -> Result<(), Error> {
        let is_about_givens = self.needs_search() || self.symmetry != Symmetry::None;
        if self.killer && (is_about_givens || self.difficulty.is_some()) {
            let reason = "a killer has no givens, so no symmetry, clues, pattern, grade or rating";
            return Err(Error::Unattainable(reason.into()));
        }
        if self.jigsaw {
            let shape = layout::unscrambled(&self.shape)?;
            return Self { shape, jigsaw: false, ..self.clone() }.check();
        }
        if self.rating.is_some() {
            Scale::Se.require(&self.shape)?;
        } else if self.difficulty.is_some() {
            Scale::Grades.require(&self.shape)?;
        }
        let obstacle = || {
            let pattern = self.pattern.as_ref().and_then(|it| self.pattern_obstacle(it));
            pattern.or_else(|| self.clues_obstacle()).or_else(|| self.rating_obstacle())
        };
        let obstacle = self.needs_search().then(obstacle).flatten();
        obstacle.map_or(Ok(()), |reason| Err(Error::Unattainable(reason)))
    }

    fn pattern_obstacle(&self, pattern: &[bool]) -> Option<String> {
        let (shape, size, cells) = (&self.shape, self.shape.size(), self.shape.cells());
        if pattern.len() != cells {
            return Some(format!("the pattern has {} cells, and the grid {cells}", pattern.len()));
        }
        if (0..cells).any(|cell| pattern[cell] != pattern[self.symmetry.image(cell, shape)]) {
            return Some(format!("the pattern does not have the symmetry {}", self.symmetry));
        }
        let is_plain = shape.variants().next().is_none() && shape.constraints().is_empty();
        let (height, width) = shape.boxes().filter(|_| is_plain)?;
        let sides = [("rows of a band", height, size, 1), ("columns of a stack", width, 1, size)];
        sides.into_iter().find_map(|(lines, group, across, along)| {
            let is_empty = |line: &usize| (0..size).all(|at| !pattern[line * across + at * along]);
            let empty: Vec<usize> = (0..size).filter(is_empty).collect();
            let has_pair = empty.windows(2).any(|pair| pair[0] / group == pair[1] / group);
            has_pair.then(|| format!("two {lines} have no clue, so they could trade places"))
        })
    }

    fn clues_obstacle(&self) -> Option<String> {
        let (shape, cells) = (&self.shape, self.shape.cells());
        let fewest = match shape.keeps_digit_symmetry() {
            _ if *shape == Shape::CLASSIC => FEWEST_CLASSIC_CLUES,
            // Two digits that no clue has could trade places.
            true => shape.size() - 1,
            false => 0,
        };
        let mut counts = self.clues();
        if let Some(pattern) = &self.pattern {
            let count = pattern.iter().filter(|&&is_clue| is_clue).count();
            if !counts.contains(&count) {
                return Some(format!("the pattern has {count} clues"));
            }
            counts = count..=count;
        }
        if counts.is_empty() || *counts.end() < fewest {
            return Some(format!("a {shape} puzzle has {fewest} to {cells} clues"));
        }
        // The cells of the smaller orbits must make up what the largest leave over.
        let orbit = |cell| self.symmetry.orbit(cell, shape).count();
        let fixed = (0..cells).filter(|&cell| orbit(cell) < orbit(0)).count();
        let is_possible = counts.any(|count| count >= fewest && count % orbit(0) <= fixed);
        (!is_possible)
            .then(|| format!("with {}, clues come in sets of {}", self.symmetry, orbit(0)))
    }

    fn rating_obstacle(&self) -> Option<String> {
        let (wanted, (least, most)) = (self.rating.as_ref()?, RATINGS.into_inner());
        let is_possible = least.max(*wanted.start()) <= most.min(*wanted.end());
        (!is_possible).then(|| format!("ratings run from {least} to {most}"))
    }
}

//! The scales, and Sudoku Explainer's numbers and the techniques that they stand for.

use std::fmt;
use std::str::FromStr;

use super::Error;
use crate::named::named;
use crate::search::Stop;
use crate::sudoku::Shape;

named! {
    /// A scale of difficulty, and so the techniques that steps use.
    #[derive(Default)]
    pub enum Scale {
        /// Simple, easy, intermediate and expert.
        #[default]
        Grades = "grades",
        /// Sudoku Explainer's ratings, from 1.0 to about 12.
        Se = "se",
    }
}

impl Scale {
    /// Refuses a shape that the scale's techniques don't cover.
    pub(super) fn require(self, shape: &Shape) -> Result<(), Error> {
        match self {
            Self::Grades if shape.has_extra_rules() => Err(Error::Unexplained(shape.clone())),
            Self::Se if *shape != Shape::CLASSIC => Err(Error::Ungraded(shape.clone())),
            _ => Ok(()),
        }
    }
}

/// A number on the scale, such as 7.2. It parses from and displays as that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rating(u8);

impl Rating {
    /// Above the rating of any puzzle.
    pub const MAX: Self = Self(u8::MAX);

    /// The rating of so many tenths: 72 for 7.2.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// The rating in tenths.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    pub(super) fn plus(self, tenths: usize) -> Self {
        u8::try_from(usize::from(self.0) + tenths).map_or(Self::MAX, Self)
    }

    /// Adds a tenth for each of 4, 6, 8, 12, 16, 24, ... that a chain's nodes, less two, exceed.
    pub(super) fn for_chain(self, nodes: usize) -> Self {
        // The thresholds are the numbers whose binary digits are 10 or 11 and then zeros.
        let passed = nodes.saturating_sub(3).max(3);
        let doublings = passed.ilog2() as usize;
        self.plus(2 * doublings + (passed >> (doublings - 1) & 1) - 3)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

/// Why a text is not a [`Rating`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a rating is a number up to {} with at most one decimal, such as 7.2", Rating::MAX)]
#[non_exhaustive]
pub struct ParseRatingError;

impl FromStr for Rating {
    type Err = ParseRatingError;

    fn from_str(text: &str) -> Result<Self, ParseRatingError> {
        let (whole, tenth) = text.split_once('.').unwrap_or((text, "0"));
        let is_number = whole.starts_with(|it: char| it.is_ascii_digit()) && tenth.len() == 1;
        let tenths = format!("{whole}{tenth}").parse().ok().filter(|_| is_number);
        tenths.map(Self).ok_or(ParseRatingError)
    }
}

/// A puzzle's rating, or a lower bound on it. It displays as `7.2`, or as `9.6+` if it is a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rated {
    pub(super) hardest: Option<(Rating, Technique)>,
    pub(super) stop: Option<Stop>,
}

impl Rated {
    /// The rating of the hardest step: 0.0 for a full grid.
    pub fn rating(self) -> Rating {
        self.hardest.map(|(rating, _)| rating).unwrap_or_default()
    }

    /// The technique of the hardest step, unless the grid is full.
    pub fn technique(self) -> Option<Technique> {
        self.hardest.map(|(_, technique)| technique)
    }

    /// Why the rating is only a lower bound, if it is.
    pub fn stop(self) -> Option<Stop> {
        self.stop
    }
}

impl fmt::Display for Rated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.rating(), if self.stop.is_some() { "+" } else { "" }))
    }
}

/// A kind of step. It displays as its [`name`](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// A unit has one empty cell.
    LastCell,
    /// A digit has one place in a unit.
    HiddenSingle,
    /// Pointing that leaves a hidden single in a box.
    DirectPointing,
    /// A hidden pair that leaves a hidden single in its unit.
    DirectHiddenPair,
    /// A cell has one candidate.
    NakedSingle,
    /// A hidden triple that leaves a hidden single in its unit.
    DirectHiddenTriple,
    /// A digit's places in a box lie in one line.
    Pointing,
    /// A digit's places in a line lie in one box.
    Claiming,
    /// Two cells of a unit have two digits between them.
    NakedPair,
    /// A digit's places in two lines lie in two crossing lines.
    XWing,
    /// Two digits have two places in a unit between them.
    HiddenPair,
    /// As a naked pair, with three.
    NakedTriple,
    /// As an X-wing, with three.
    Swordfish,
    /// As a hidden pair, with three.
    HiddenTriple,
    /// Each of a cell's two candidates forces the same digit into a cell that it sees.
    XyWing,
    /// As an XY-wing, but the cell may also hold that digit itself.
    XyzWing,
    /// Four cells must not be left with two digits that could be swapped.
    UniqueRectangle,
    /// As a unique rectangle, with six cells or more.
    UniqueLoop,
    /// As a naked pair, with four.
    NakedQuad,
    /// As an X-wing, with four.
    Jellyfish,
    /// As a hidden pair, with four.
    HiddenQuad,
    /// The grid must not be left with two candidates in each cell and two places for each digit.
    BivalueUniversalGrave,
    /// Each way to fill two cells with a candidate would empty a cell that sees both.
    AlignedPairExclusion,
    /// A cycle on one digit.
    XCycle,
    /// A cycle on cells with two candidates.
    YCycle,
    /// A forcing chain on one digit.
    XChain,
    /// A closed chain, in which one or the other half of the candidates is true.
    Cycle,
    /// A candidate refutes itself, each link following from the one before.
    ForcingChain,
    /// As an aligned pair exclusion, with three.
    AlignedTripleExclusion,
    /// An assumption leads to a contradiction on its own digit.
    Nishio,
    /// Chains from all candidates of a cell agree.
    CellForcingChains,
    /// Chains from all places of a digit in a unit agree.
    RegionForcingChains,
    /// Chains in which a link may follow from several earlier ones.
    DynamicChains,
    /// Dynamic chains that also use pointing, claiming, pairs and X-wings.
    DynamicChainsPlus,
    /// Dynamic chains that also use other chains.
    NestedChains,
}

impl Technique {
    /// The technique's name, such as `hidden pair` or `x-wing`.
    pub fn name(self) -> &'static str {
        self.name_and_tenths().0
    }

    /// The rating before anything is added for size.
    pub(super) fn base(self) -> Rating {
        Rating(self.name_and_tenths().1)
    }

    fn name_and_tenths(self) -> (&'static str, u8) {
        match self {
            Self::LastCell => ("last cell", 10),
            Self::HiddenSingle => ("hidden single", 12),
            Self::DirectPointing => ("direct pointing", 17),
            Self::DirectHiddenPair => ("direct hidden pair", 20),
            Self::NakedSingle => ("naked single", 23),
            Self::DirectHiddenTriple => ("direct hidden triple", 25),
            Self::Pointing => ("pointing", 26),
            Self::Claiming => ("claiming", 28),
            Self::NakedPair => ("naked pair", 30),
            Self::XWing => ("x-wing", 32),
            Self::HiddenPair => ("hidden pair", 34),
            Self::NakedTriple => ("naked triple", 36),
            Self::Swordfish => ("swordfish", 38),
            Self::HiddenTriple => ("hidden triple", 40),
            Self::XyWing => ("xy-wing", 42),
            Self::XyzWing => ("xyz-wing", 44),
            Self::UniqueRectangle => ("unique rectangle", 45),
            Self::UniqueLoop => ("unique loop", 45),
            Self::NakedQuad => ("naked quad", 50),
            Self::Jellyfish => ("jellyfish", 52),
            Self::HiddenQuad => ("hidden quad", 54),
            Self::BivalueUniversalGrave => ("bivalue universal grave", 56),
            Self::AlignedPairExclusion => ("aligned pair exclusion", 62),
            Self::XCycle => ("x-cycle", 65),
            Self::YCycle => ("y-cycle", 65),
            Self::XChain => ("x-chain", 66),
            Self::Cycle => ("cycle", 70),
            Self::ForcingChain => ("forcing chain", 70),
            Self::AlignedTripleExclusion => ("aligned triple exclusion", 75),
            Self::Nishio => ("nishio", 75),
            Self::CellForcingChains => ("cell forcing chains", 80),
            Self::RegionForcingChains => ("region forcing chains", 80),
            Self::DynamicChains => ("dynamic chains", 85),
            Self::DynamicChainsPlus => ("dynamic chains plus", 90),
            Self::NestedChains => ("nested chains", 95),
        }
    }

    /// Whether the step writes the single that its pattern leaves, and removes nothing else.
    pub(super) fn is_direct(self) -> bool {
        matches!(self, Self::DirectPointing | Self::DirectHiddenPair | Self::DirectHiddenTriple)
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

//! A puzzle or a solution.

use std::borrow::Cow;
use std::fmt;
use std::sync::LazyLock;

use super::{Cell, Shape};

/// The default alphabet: the blank, then the digits 1 to 25.
const SYMBOLS: &[u8; 26] = b".123456789ABCDEFGHIJKLMNOP";

static CLASSIC: Shape = Shape::CLASSIC;

/// Why a [`Grid`] can't be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The number of cells does not fit the shape.
    #[error("expected {expected} cells, found {found}")]
    Length {
        /// The shape's number of cells.
        expected: usize,
        /// The number given.
        found: usize,
    },
    /// A cell holds a digit or candidate above the grid's size.
    #[error("{0} holds a digit that is too large for the grid")]
    Digit(Cell),
    /// A text is not one puzzle, for this reason.
    #[error("{0}")]
    Text(String),
}

/// Two givens that break a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clash([Cell; 2]);

impl Clash {
    /// The two cells, in reading order.
    pub fn cells(self) -> [Cell; 2] {
        self.0
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the givens at {} and {} clash", self.0[0], self.0[1])
    }
}

/// A puzzle or a solution: a [`Shape`], and what each of its cells may hold.
///
/// A grid is well formed but need not be solvable: its givens may clash. It parses from any text
/// that holds one puzzle, rules included. It displays as its cells alone, on one line in the alphabet
/// `1-9A-P`, with `.` for a blank.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid(Repr);

/// Each grid has exactly one representation, so the derived equality is right.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    /// Classic 9x9 givens stay off the heap, because a batch makes millions of them.
    Classic([u8; 81]),
    General(Box<General>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct General {
    shape: Shape,
    digits: Vec<u8>,
    /// Present only if some cell is neither a given nor wholly open.
    pencilmarks: Option<Vec<u32>>,
}

impl Grid {
    /// A grid from its digits in reading order, with 0 for a blank.
    #[inline]
    pub fn new(shape: &Shape, digits: &[u8]) -> Result<Self, GridError> {
        // With a known length and no early exit, the compiler tests many cells at a time.
        if let Ok(digits) = <&[u8; 81]>::try_from(digits)
            && *shape == Shape::CLASSIC
            && digits.iter().fold(0, |most, &digit| digit.max(most)) <= 9
        {
            return Ok(Self::classic(*digits));
        }
        check_cells(shape, digits, |&digit| usize::from(digit) <= shape.size())?;
        Ok(Self::from_valid(shape, digits))
    }

    /// A grid with no givens.
    pub fn empty(shape: &Shape) -> Self {
        Self::from_valid(shape, &vec![0; shape.cells()])
    }

    /// A pencilmark puzzle: in each cell's mask, bit `d - 1` allows the digit `d`.
    pub fn with_candidates(shape: &Shape, masks: &[u32]) -> Result<Self, GridError> {
        let open = open_mask(shape.size());
        check_cells(shape, masks, |&mask| mask <= open)?;
        let given = |mask: &u32| if mask.is_power_of_two() { mask.ilog2() as u8 + 1 } else { 0 };
        let digits: Vec<u8> = masks.iter().map(given).collect();
        if masks.iter().all(|&mask| mask == open || mask.is_power_of_two()) {
            return Ok(Self::from_valid(shape, &digits));
        }
        let general = General { shape: shape.clone(), digits, pencilmarks: Some(masks.to_vec()) };
        Ok(Self(Repr::General(Box::new(general))))
    }

    /// The same givens and pencilmarks under other rules.
    pub fn reshaped(&self, shape: &Shape) -> Result<Self, GridError> {
        match self.pencilmarks() {
            Some(masks) => Self::with_candidates(shape, masks),
            None => Self::new(shape, self.digits()),
        }
    }

    /// [`Grid::new`] for digits that are known to fit the shape.
    pub(crate) fn from_valid(shape: &Shape, digits: &[u8]) -> Self {
        match digits.try_into() {
            Ok(digits) if *shape == CLASSIC => Self::classic(digits),
            _ => {
                let (shape, digits) = (shape.clone(), digits.to_vec());
                Self(Repr::General(Box::new(General { shape, digits, pencilmarks: None })))
            }
        }
    }

    /// A classic grid from digits that are known to be 0 to 9.
    #[inline]
    pub(crate) fn classic(digits: [u8; 81]) -> Self {
        Self(Repr::Classic(digits))
    }

    /// The digits of a classic 9x9 grid without pencilmarks: the fast paths' case.
    #[inline]
    pub(crate) fn as_classic(&self) -> Option<&[u8; 81]> {
        match &self.0 {
            Repr::Classic(digits) => Some(digits),
            Repr::General(_) => None,
        }
    }

    /// The grid's size and rules.
    #[inline]
    pub fn shape(&self) -> &Shape {
        match &self.0 {
            Repr::Classic(_) => &CLASSIC,
            Repr::General(general) => &general.shape,
        }
    }

    /// The givens in reading order, with 0 for any other cell.
    #[inline]
    pub fn digits(&self) -> &[u8] {
        match &self.0 {
            Repr::Classic(digits) => digits,
            Repr::General(general) => &general.digits,
        }
    }

    /// The number of givens.
    pub fn clues(&self) -> usize {
        self.digits().iter().filter(|&&digit| digit != 0).count()
    }

    /// Each cell's candidates, if the puzzle says more than its givens do.
    #[inline]
    pub fn pencilmarks(&self) -> Option<&[u32]> {
        match &self.0 {
            Repr::Classic(_) => None,
            Repr::General(general) => general.pencilmarks.as_deref(),
        }
    }

    /// The digits that the puzzle allows in a cell, before any rule is applied: bit `d - 1` is the digit `d`.
    #[inline]
    pub fn candidates(&self, cell: usize) -> u32 {
        match (self.pencilmarks(), self.digits()[cell]) {
            (Some(masks), _) => masks[cell],
            (None, 0) => open_mask(self.shape().size()),
            (None, digit) => 1 << (digit - 1),
        }
    }

    /// The first two givens that repeat a digit in a row, column, box or other unit, if any do.
    pub fn clash(&self) -> Option<Clash> {
        static CLASSIC_UNITS: LazyLock<Vec<Vec<usize>>> = LazyLock::new(|| CLASSIC.units());
        let units = match self.as_classic() {
            Some(_) => Cow::Borrowed(&*CLASSIC_UNITS),
            None => Cow::Owned(self.shape().units()),
        };
        let (digits, shape) = (self.digits(), self.shape());
        units.iter().find_map(|unit| {
            let mut holder = [None::<u16>; SYMBOLS.len()];
            unit.iter().filter(|&&cell| digits[cell] != 0).find_map(|&cell| {
                let earlier = holder[usize::from(digits[cell])].replace(cell as u16)?;
                Some(Clash([shape.cell(earlier.into()), shape.cell(cell)]))
            })
        })
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |&digit: &u8| char::from(SYMBOLS[usize::from(digit)]);
        f.pad(&self.digits().iter().map(symbol).collect::<String>())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({}, {self}", self.shape())?;
        self.pencilmarks().map_or(Ok(()), |masks| write!(f, ", {masks:?}"))?;
        f.write_str(")")
    }
}

fn open_mask(size: usize) -> u32 {
    (1 << size) - 1
}

fn check_cells<T>(shape: &Shape, cells: &[T], fits: impl Fn(&T) -> bool) -> Result<(), GridError> {
    if cells.len() != shape.cells() {
        return Err(GridError::Length { expected: shape.cells(), found: cells.len() });
    }
    match cells.iter().position(|cell| !fits(cell)) {
        Some(index) => Err(GridError::Digit(shape.cell(index))),
        None => Ok(()),
    }
}

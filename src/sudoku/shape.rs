//! A grid's size, and the groups of cells in which no digit may repeat.

use std::fmt;
use std::sync::Arc;

/// The rules of a Sudoku, beyond those on rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Boxes.
    Classic,
    /// Boxes, and the two long diagonals (Sudoku X).
    Diagonal,
    /// Boxes, and box-sized windows set one cell apart.
    Windoku,
    /// Irregular regions in place of boxes.
    Jigsaw,
}

impl Variant {
    /// Every variant.
    pub const ALL: &[Self] = &[Self::Classic, Self::Diagonal, Self::Windoku, Self::Jigsaw];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Diagonal => "x",
            Self::Windoku => "windoku",
            Self::Jigsaw => "jigsaw",
        }
    }

    /// The variant of that [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|variant| variant.name() == name)
    }
}

/// Why a [`Shape`] can't be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The side is outside 4 to 25.
    #[error("a grid has 4 to 25 rows, not {0}")]
    Size(usize),
    /// The side is prime, or a box would be a whole row or column.
    #[error("a {0}x{0} grid needs boxes of at least two rows and two columns, or regions")]
    Boxes(usize),
    /// Windows need square boxes.
    #[error("windoku needs square boxes")]
    Windows,
    /// A jigsaw has no meaning without its layout.
    #[error("a jigsaw needs its regions")]
    MissingRegions,
    /// A layout is not n regions of n cells.
    #[error("a jigsaw layout must split an n by n grid into n regions of n cells each")]
    Regions,
}

/// The size and rules of a grid, from 4x4 to 25x25. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    size: u8,
    variant: Variant,
    regions: Regions,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Regions {
    Boxes {
        height: u8,
    },
    /// Each cell's region, numbered in order of first appearance.
    Irregular(Arc<[u8]>),
}

impl Shape {
    /// The usual 9x9 grid.
    pub const CLASSIC: Self =
        Self { size: 9, variant: Variant::Classic, regions: Regions::Boxes { height: 3 } };

    /// A classic grid with boxes of `height` rows and `width` columns.
    pub fn with_boxes(height: usize, width: usize) -> Result<Self, ShapeError> {
        let size = checked_size(height.saturating_mul(width))?;
        if height < 2 || width < 2 {
            return Err(ShapeError::Boxes(size.into()));
        }
        let regions = Regions::Boxes { height: height as u8 };
        Ok(Self { size, variant: Variant::Classic, regions })
    }

    /// A classic grid of `size` rows with the usual boxes: as square as can be, and never taller
    /// than wide.
    pub fn with_size(size: usize) -> Result<Self, ShapeError> {
        checked_size(size)?;
        let height = (1..=size.isqrt()).rfind(|&height| size.is_multiple_of(height)).unwrap_or(1);
        Self::with_boxes(height, size / height)
    }

    /// A jigsaw, from one label per cell in reading order. Equal labels make a region.
    pub fn jigsaw<T: PartialEq>(labels: &[T]) -> Result<Self, ShapeError> {
        let size = labels.len().isqrt();
        if size * size != labels.len() {
            return Err(ShapeError::Regions);
        }
        let size_byte = checked_size(size)?;
        let mut seen: Vec<&T> = Vec::new();
        let mut regions = Vec::with_capacity(labels.len());
        for label in labels {
            if !seen.contains(&label) {
                if labels.iter().filter(|&other| other == label).count() != size {
                    return Err(ShapeError::Regions);
                }
                seen.push(label);
            }
            regions.push(seen.iter().take_while(|&&other| other != label).count() as u8);
        }
        let regions = Regions::Irregular(regions.into());
        Ok(Self { size: size_byte, variant: Variant::Jigsaw, regions })
    }

    /// The same boxes under other rules. For a jigsaw, use [`Shape::jigsaw`].
    pub fn with_variant(self, variant: Variant) -> Result<Self, ShapeError> {
        match (variant, self.boxes()) {
            (Variant::Jigsaw, None) => Ok(self),
            (Variant::Jigsaw, Some(_)) => Err(ShapeError::MissingRegions),
            (_, None) => Err(ShapeError::Boxes(self.size())),
            (Variant::Windoku, Some((height, width))) if height != width => {
                Err(ShapeError::Windows)
            }
            _ => Ok(Self { variant, ..self }),
        }
    }

    /// The number of rows, of columns and of digits.
    #[inline]
    pub fn size(&self) -> usize {
        self.size.into()
    }

    /// The number of cells.
    #[inline]
    pub fn cells(&self) -> usize {
        self.size() * self.size()
    }

    /// Which rules apply.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The height and width of a box, or `None` for a jigsaw.
    pub fn boxes(&self) -> Option<(usize, usize)> {
        match self.regions {
            Regions::Boxes { height } => Some((height.into(), (self.size / height).into())),
            Regions::Irregular(_) => None,
        }
    }

    /// The box or region of a cell, all counted from 0 in reading order.
    pub(crate) fn region_of(&self, cell: usize) -> usize {
        match &self.regions {
            Regions::Irregular(regions) => regions[cell].into(),
            Regions::Boxes { height } => {
                let (height, size) = (usize::from(*height), self.size());
                cell / size / height * height + cell % size / (size / height)
            }
        }
    }

    /// The groups of cells that must each hold every digit once: rows, columns, boxes or regions,
    /// then any diagonals or windows.
    pub(crate) fn units(&self) -> Vec<Vec<usize>> {
        let size = self.size();
        let mut units = vec![Vec::with_capacity(size); 3 * size];
        for cell in 0..self.cells() {
            units[cell / size].push(cell);
            units[size + cell % size].push(cell);
            units[2 * size + self.region_of(cell)].push(cell);
        }
        match self.variant {
            Variant::Classic | Variant::Jigsaw => {}
            Variant::Diagonal => {
                units.push((0..size).map(|row| row * size + row).collect());
                units.push((0..size).map(|row| row * size + size - 1 - row).collect());
            }
            Variant::Windoku => {
                let side = size.isqrt();
                let starts = (1..size - side).step_by(side + 1);
                for top in starts.clone() {
                    for left in starts.clone() {
                        let cell = |i: usize| (top + i / side) * size + left + i % side;
                        units.push((0..size).map(cell).collect());
                    }
                }
            }
        }
        units
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = match self.variant {
            Variant::Classic => "",
            Variant::Diagonal => " diagonal",
            Variant::Windoku => " windoku",
            Variant::Jigsaw => " jigsaw",
        };
        write!(f, "{0}x{0}{rules}", self.size)
    }
}

fn checked_size(size: usize) -> Result<u8, ShapeError> {
    if (4..=25).contains(&size) { Ok(size as u8) } else { Err(ShapeError::Size(size)) }
}

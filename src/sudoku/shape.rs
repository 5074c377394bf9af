//! A grid's size and rules.

use std::fmt;
use std::sync::{Arc, LazyLock};

use super::rules::{self, Constraint, ConstraintError};
use super::{Cell, Variant};

/// The top left corners of a samurai's five grids.
const SAMURAI_CORNERS: [(usize, usize); 5] = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)];

/// A samurai's cells, in reading order.
static SAMURAI_CELLS: LazyLock<Vec<Cell>> = LazyLock::new(|| {
    let grid = |(top, left)| (0..81).map(move |i| Cell::new(top + i / 9, left + i % 9));
    let mut cells: Vec<Cell> = SAMURAI_CORNERS.into_iter().flat_map(grid).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
});

/// What a person calls a kind of unit, and units of that kind that share no cell.
type Family = (&'static str, Vec<Vec<usize>>);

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
    /// Only the usual grid overlaps as a samurai.
    #[error("a samurai is made of 9x9 grids with 3x3 boxes")]
    Samurai,
    /// Regions were given for a grid that is to have none.
    #[error("a Latin square has no regions")]
    Latin,
    /// A constraint is malformed, or does not fit the grid.
    #[error(transparent)]
    Constraint(#[from] ConstraintError),
}

/// The size and rules of a grid, from 4x4 to 25x25. Cheap to clone.
///
/// Rules combine: any [`Variant`]s, which hold all over the grid, and any [`Constraint`]s on
/// chosen cells.
///
/// ```
/// use dlxs::{Cell, Condition, Constraint, Shape, Variant};
///
/// let cage = Constraint::new(Condition::Cage(4), [Cell::new(0, 0), Cell::new(0, 1)]);
/// let shape = Shape::CLASSIC.and_variant(Variant::AntiKnight)?.with_constraints([cage])?;
/// assert_eq!(shape, Shape::CLASSIC.with_rules("antiknight; cage 4 A1 A2")?);
/// # Ok::<(), dlxs::ShapeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    size: u8,
    /// A [`Variant::bit`] for each variant but the classic one.
    variants: u16,
    regions: Regions,
    /// Never an empty list, so that the derived equality is right.
    constraints: Option<Arc<[Constraint]>>,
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
        Self { size: 9, variants: 0, regions: Regions::Boxes { height: 3 }, constraints: None };

    /// Five 9x9 grids, of which the middle one shares a box with each of the others.
    pub const SAMURAI: Self = Self {
        size: 9,
        variants: Variant::Samurai.bit(),
        regions: Regions::Boxes { height: 3 },
        constraints: None,
    };

    /// A classic grid with boxes of `height` rows and `width` columns.
    pub fn with_boxes(height: usize, width: usize) -> Result<Self, ShapeError> {
        let size = checked_size(height.saturating_mul(width))?;
        if height < 2 || width < 2 {
            return Err(ShapeError::Boxes(size.into()));
        }
        let regions = Regions::Boxes { height: height as u8 };
        Ok(Self { size, variants: 0, regions, constraints: None })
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
        Ok(Self { size: size_byte, variants: Variant::Jigsaw.bit(), regions, constraints: None })
    }

    /// A Latin square of `size` rows, which may be prime.
    pub fn latin(size: usize) -> Result<Self, ShapeError> {
        let (size, variants) = (checked_size(size)?, Variant::Latin.bit());
        // With the rows as its regions, it has the same three families of units as any grid.
        let rows = (0..size).flat_map(|row| std::iter::repeat_n(row, size.into()));
        Ok(Self { size, variants, regions: Regions::Irregular(rows.collect()), constraints: None })
    }

    /// The same shape with one more variant. [`Variant::Latin`] takes its boxes away.
    pub fn and_variant(self, variant: Variant) -> Result<Self, ShapeError> {
        let (boxes, is_square) = (self.boxes(), |(height, width)| height == width);
        match variant {
            Variant::Classic => Ok(self),
            Variant::Latin if !self.has(variant) => {
                let latin = Self::latin(self.size())?;
                if boxes.is_none() && self.regions != latin.regions {
                    return Err(ShapeError::Latin);
                }
                self.with_layout_of(latin)?.with_constraints([])
            }
            Variant::Jigsaw if self.has(Variant::Latin) => Err(ShapeError::Latin),
            Variant::Jigsaw if boxes.is_some() => Err(ShapeError::MissingRegions),
            Variant::Windoku if !boxes.is_some_and(is_square) => Err(ShapeError::Windows),
            Variant::Samurai if boxes != Some((3, 3)) => Err(ShapeError::Samurai),
            _ => Ok(Self { variants: self.variants | variant.bit(), ..self }),
        }
    }

    /// The same shape with more constraints. One that no digits can meet, such as an impossible
    /// sum, is no error: it leaves the grid without a solution.
    pub fn with_constraints(
        self,
        constraints: impl IntoIterator<Item = Constraint>,
    ) -> Result<Self, ShapeError> {
        let all: Vec<Constraint> = self.constraints().iter().cloned().chain(constraints).collect();
        rules::validate(&all, &self)?;
        Ok(Self { constraints: (!all.is_empty()).then(|| all.into()), ..self })
    }

    pub(crate) fn without_constraints(&self) -> Self {
        Self { constraints: None, ..self.clone() }
    }

    /// The same rules on the boxes or regions of another shape.
    pub(super) fn with_layout_of(self, other: Self) -> Result<Self, ShapeError> {
        if other.size != self.size {
            return Err(ShapeError::Regions);
        }
        let layout = Self { constraints: self.constraints.clone(), ..other };
        self.variants().filter(|&v| v != Variant::Jigsaw).try_fold(layout, Self::and_variant)
    }

    /// The number of digits, and of the cells in a row, column or box.
    #[inline]
    pub fn size(&self) -> usize {
        self.size.into()
    }

    /// The number of rows, and of columns, in a picture of the puzzle. That is its
    /// [`size`](Self::size), but 21 for a samurai.
    #[inline]
    pub fn side(&self) -> usize {
        if self.has(Variant::Samurai) { 21 } else { self.size() }
    }

    /// The number of cells.
    #[inline]
    pub fn cells(&self) -> usize {
        if self.has(Variant::Samurai) { 369 } else { self.size() * self.size() }
    }

    /// The cell at `index` in reading order.
    ///
    /// # Panics
    ///
    /// If there are not that many [`cells`](Self::cells).
    pub fn cell(&self, index: usize) -> Cell {
        assert!(index < self.cells(), "a {self} grid has no cell {index}");
        if self.has(Variant::Samurai) { SAMURAI_CELLS[index] } else { Cell::at(index, self.size()) }
    }

    /// A cell's place in reading order, if the grid has that cell.
    pub fn index(&self, cell: Cell) -> Option<usize> {
        if self.has(Variant::Samurai) {
            return SAMURAI_CELLS.binary_search(&cell).ok();
        }
        let size = self.size();
        (cell.row() < size && cell.column() < size).then(|| cell.row() * size + cell.column())
    }

    /// The first of the [`variants`](Self::variants), or [`Variant::Classic`] if there is none.
    /// To test for the usual grid with no other rule, compare with [`Shape::CLASSIC`].
    pub fn variant(&self) -> Variant {
        match self.regions {
            Regions::Boxes { .. } => self.variants().next().unwrap_or(Variant::Classic),
            Regions::Irregular(_) if self.has(Variant::Latin) => Variant::Latin,
            Regions::Irregular(_) => Variant::Jigsaw,
        }
    }

    /// The variants that apply, other than [`Variant::Classic`].
    pub fn variants(&self) -> impl Iterator<Item = Variant> {
        Variant::ALL.iter().copied().filter(|&variant| self.has(variant))
    }

    #[inline]
    pub(crate) fn has(&self, variant: Variant) -> bool {
        self.variants & variant.bit() != 0
    }

    /// The constraints on chosen cells.
    pub fn constraints(&self) -> &[Constraint] {
        self.constraints.as_deref().unwrap_or_default()
    }

    /// The places in reading order of the cells of one of its constraints.
    pub(crate) fn indices(&self, constraint: &Constraint) -> Vec<usize> {
        constraint.cells().iter().filter_map(|&cell| self.index(cell)).collect()
    }

    /// Whether it is anything but a classic grid, a Sudoku X, a windoku or a jigsaw.
    #[inline]
    pub fn has_extra_rules(&self) -> bool {
        let plain = [0, Variant::Diagonal.bit(), Variant::Windoku.bit(), Variant::Jigsaw.bit()];
        self.constraints.is_some() || !plain.contains(&self.variants)
    }

    /// Whether the rules ask only which digits are equal, so that relabelling the digits of a full
    /// grid gives another.
    pub(crate) fn keeps_digit_symmetry(&self) -> bool {
        self.variants()
            .filter_map(Variant::nearby_rule)
            .all(|(_, rule)| rule.keeps_digit_symmetry())
            && self.constraints().iter().all(|rule| rule.condition().keeps_digit_symmetry())
    }

    /// The height and width of a box, or `None` for a jigsaw or a Latin square.
    pub fn boxes(&self) -> Option<(usize, usize)> {
        match self.regions {
            Regions::Boxes { height } => Some((height.into(), (self.size / height).into())),
            Regions::Irregular(_) => None,
        }
    }

    /// The box or region of a cell, all counted from 0 in reading order. A samurai's boxes are
    /// counted as if its picture had no gaps.
    pub(crate) fn region_of(&self, cell: usize) -> usize {
        match &self.regions {
            Regions::Irregular(regions) => regions[cell].into(),
            Regions::Boxes { height } => {
                let (height, cell) = (usize::from(*height), self.cell(cell));
                let width = self.size() / height;
                cell.row() / height * (self.side() / width) + cell.column() / width
            }
        }
    }

    /// The region that a cell is drawn in, if the grid has that cell. A Latin square is all one.
    #[cfg(feature = "write")]
    pub(crate) fn drawn_region(&self, cell: Cell) -> Option<usize> {
        self.index(cell).map(|it| if self.has(Variant::Latin) { 0 } else { self.region_of(it) })
    }

    /// The groups of cells that must each hold every digit once, in the order of their
    /// [`families`](Self::families).
    pub(crate) fn units(&self) -> Vec<Vec<usize>> {
        let mut units = Vec::new();
        for unit in self.families().into_iter().flat_map(|(_, family)| family) {
            // A samurai's grids share boxes.
            if !(self.has(Variant::Samurai) && units.contains(&unit)) {
                units.push(unit);
            }
        }
        units
    }

    /// Rows, columns, boxes or regions, then any diagonals, windows and disjoint groups. A samurai
    /// has those of each grid in turn.
    pub(crate) fn families(&self) -> Vec<Family> {
        if self.has(Variant::Samurai) {
            return self.samurai_families();
        }
        let size = self.size();
        let family = |name, units, cell: &dyn Fn(usize, usize) -> usize| -> Family {
            (name, (0..units).map(|unit| (0..size).map(|i| cell(unit, i)).collect()).collect())
        };
        let mut regions = Vec::from_iter((0..size).map(|_| Vec::with_capacity(size)));
        (0..self.cells()).for_each(|cell| regions[self.region_of(cell)].push(cell));
        let mut families = vec![
            family("row", size, &|row, i| row * size + i),
            family("column", size, &|column, i| i * size + column),
            (if self.boxes().is_some() { "box" } else { "region" }, regions),
        ];
        if self.has(Variant::Diagonal) {
            families.push(family("diagonal", 1, &|_, i| i * size + i));
            families.push(family("diagonal", 1, &|_, i| i * size + size - 1 - i));
        }
        if self.has(Variant::Windoku) {
            // Along each axis, a gap of one cell and a window take turns.
            let side = size.isqrt();
            let (across, start) = (side - 1, |window: usize| 1 + window * (side + 1));
            families.push(family("window", across * across, &|window, i| {
                (start(window / across) + i / side) * size + start(window % across) + i % side
            }));
        }
        if self.has(Variant::Disjoint) {
            families.push(family("disjoint group", size, &|place, i| families[2].1[i][place]));
        }
        families
    }

    /// For each cell, the others that share a unit with it.
    pub(crate) fn peers(&self) -> Vec<Vec<usize>> {
        let mut peers = vec![Vec::new(); self.cells()];
        for unit in self.units() {
            for &cell in &unit {
                peers[cell].extend(unit.iter().filter(|&&other| other != cell));
            }
        }
        for cells in &mut peers {
            cells.sort_unstable();
            cells.dedup();
        }
        peers
    }

    fn samurai_families(&self) -> Vec<Family> {
        let grid = Self { variants: self.variants & !Variant::Samurai.bit(), ..Self::CLASSIC };
        let moved = |(top, left)| {
            let places = (0..81).filter_map(|i| self.index(Cell::new(top + i / 9, left + i % 9)));
            let (places, mut families) = (Vec::from_iter(places), grid.families());
            let cells = families.iter_mut().flat_map(|(_, units)| units).flatten();
            cells.for_each(|cell| *cell = places[*cell]);
            families
        };
        SAMURAI_CORNERS.into_iter().flat_map(moved).collect()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.size)?;
        for variant in self.variants() {
            let name = if variant == Variant::Diagonal { "diagonal" } else { variant.name() };
            write!(f, " {name}")?;
        }
        if self.constraints.is_some() { f.write_str(" variant") } else { Ok(()) }
    }
}

fn checked_size(size: usize) -> Result<u8, ShapeError> {
    if (4..=25).contains(&size) { Ok(size as u8) } else { Err(ShapeError::Size(size)) }
}

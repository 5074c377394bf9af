//! One symmetry of a shape, to apply to its grids.

use crate::search::Random;
use crate::sudoku::{Cell, Grid, Shape, Variant};

/// A rearrangement of cells and a relabelling of digits that keep a shape's rules. It takes a
/// puzzle to an equivalent one, and the solutions of the one to those of the other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transform {
    shape: Shape,
    /// For each cell, the one that its contents come from.
    sources: Vec<u16>,
    /// What each digit becomes, the blank first.
    labels: Vec<u8>,
}

impl Transform {
    /// Draws uniformly from all the symmetries of a grid with boxes and no other rule. A variant
    /// is only turned and reflected, and a jigsaw or a grid with constraints not even that.
    pub(crate) fn random(shape: &Shape, random: &mut Random) -> Self {
        let relabelling = Self::relabelling(shape, random);
        let Some((height, width)) = movable_boxes(shape) else { return relabelling };
        let transposed = height == width && random.below(2) == 1;
        let [rows, columns] = [height, width].map(|group| {
            let mut lines: Vec<usize> = (0..shape.side()).collect();
            if shape.variants().next().is_none() {
                let mut groups: Vec<&mut [usize]> = lines.chunks_mut(group).collect();
                groups.iter_mut().for_each(|group| random.shuffle(group));
                random.shuffle(&mut groups);
                return groups.into_iter().flatten().map(|line| *line).collect();
            }
            if random.below(2) == 1 {
                lines.reverse();
            }
            lines
        });
        relabelling.moving(|row, column| match transposed {
            true => Cell::new(columns[column], rows[row]),
            false => Cell::new(rows[row], columns[column]),
        })
    }

    /// A random relabelling of the digits, among those that the rules allow.
    pub(crate) fn relabelling(shape: &Shape, random: &mut Random) -> Self {
        let mut transform = Self::identity(shape);
        let labels = &mut transform.labels[1..];
        if shape.keeps_digit_symmetry() {
            random.shuffle(labels);
        } else if shape.has(Variant::NonConsecutive)
            && shape.constraints().is_empty()
            && random.below(2) == 1
        {
            labels.reverse();
        }
        transform
    }

    /// The least clockwise turn that the rules allow: a quarter, a half, or none.
    pub(crate) fn turn(shape: &Shape) -> Self {
        let (identity, last) = (Self::identity(shape), shape.side() - 1);
        match movable_boxes(shape) {
            Some((height, width)) if height == width => {
                identity.moving(|row, column| Cell::new(last - column, row))
            }
            Some(_) => identity.moving(|row, column| Cell::new(last - row, last - column)),
            None => identity,
        }
    }

    /// The image of a puzzle or a solution, with any pencilmarks.
    ///
    /// # Panics
    ///
    /// If the grid is not of the shape that the transform was made for.
    pub fn apply(&self, grid: &Grid) -> Grid {
        assert_eq!(*grid.shape(), self.shape, "a transform suits only one shape");
        let sources = self.sources.iter().map(|&source| usize::from(source));
        let Some(marks) = grid.pencilmarks() else {
            let digit = |source: usize| self.labels[usize::from(grid.digits()[source])];
            return Grid::from_valid(&self.shape, &sources.map(digit).collect::<Vec<_>>());
        };
        let mask = |source: usize| {
            let labels = self.labels[1..].iter().enumerate();
            labels.map(|(bit, label)| (marks[source] >> bit & 1) << (label - 1)).sum()
        };
        let masks: Vec<u32> = sources.map(mask).collect();
        Grid::with_candidates(&self.shape, &masks).expect("the masks come from such a grid")
    }

    fn identity(shape: &Shape) -> Self {
        let sources = (0..shape.cells() as u16).collect();
        Self { shape: shape.clone(), sources, labels: (0..=shape.size() as u8).collect() }
    }

    /// Sets where the contents of each row and column come from.
    fn moving(mut self, source: impl Fn(usize, usize) -> Cell) -> Self {
        for (index, slot) in self.sources.iter_mut().enumerate() {
            let cell = self.shape.cell(index);
            let source = self.shape.index(source(cell.row(), cell.column()));
            *slot = source.expect("a symmetry takes cells to cells") as u16;
        }
        self
    }
}

/// The boxes of a shape whose cells can move without changing its rules.
fn movable_boxes(shape: &Shape) -> Option<(usize, usize)> {
    shape.boxes().filter(|_| shape.constraints().is_empty())
}

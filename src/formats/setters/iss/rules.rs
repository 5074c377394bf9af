//! The meaning of each ISS constraint.

use std::collections::{BTreeMap, HashSet};
use std::iter::successors;
use std::str::FromStr;

use super::keys;
use crate::formats::setters::{Error, diagonal, first_visits, unmarked};
use crate::sudoku::{
    Cell, Condition, Constraint, ConstraintError, Indexing, Pattern, Shape, ShapeError, Variant,
};

/// A 9x9 has room for no more rules of two cells, and their tables are not to be made in vain.
const MOST_PAIRS: usize = 52_000;

/// The puzzle so far.
pub(super) struct Rules {
    shape: Shape,
    masks: Vec<u32>,
    constraints: Vec<Constraint>,
    /// The neighbours, each two in reading order, with a dot between them; and with an X or a V.
    marked: [HashSet<Vec<Cell>>; 2],
    /// Whether all dots are given; and all Xs and Vs.
    is_strict: [bool; 2],
}

/// What an item lacks, or another reason to refuse it.
enum Fault {
    Needs(&'static str),
    Shape(ShapeError),
}

impl<E: Into<ShapeError>> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::Shape(error.into())
    }
}

const BAD_KEY: Fault = Fault::Needs("a whole key, made for this size of grid");

fn number<T: FromStr>(text: &str) -> Result<T, Fault> {
    text.parse().map_err(|_| Fault::Needs("a whole number"))
}

impl Rules {
    pub(super) fn new(shape: Shape) -> Self {
        let masks = vec![(1 << shape.size()) - 1; shape.cells()];
        let (constraints, marked, is_strict) = Default::default();
        Self { shape, masks, constraints, marked, is_strict }
    }

    /// The shape, and each cell's candidates.
    pub(super) fn finish(mut self) -> Result<(Shape, Vec<u32>), Error> {
        use Condition::*;
        let negatives = [[NotDifference(1), NotRatio(2)], [NotSum(5), NotSum(10)]];
        for (kind, both) in negatives.iter().enumerate().filter(|it| self.is_strict[it.0]) {
            let each = both.iter().flat_map(|it| unmarked(&self.shape, it, &self.marked[kind]));
            self.constraints.extend(each);
        }
        Ok((self.shape.with_constraints(self.constraints)?, self.masks))
    }

    /// Adds an item, and tells whether its name is known.
    pub(super) fn add(&mut self, name: &str, arguments: &[&str]) -> Result<bool, Error> {
        self.item(name, arguments).map_err(|fault| match fault {
            Fault::Needs(what) => super::needs(name, what),
            Fault::Shape(error) => error.into(),
        })
    }

    fn item(&mut self, name: &str, all: &[&str]) -> Result<bool, Fault> {
        use Condition::*;
        let (&first, rest) = all.split_first().unwrap_or((&"", &[]));
        let (size, second) = (self.shape.size(), rest.first().copied().unwrap_or_default());
        // Any more are the next item's, whose dot is lost.
        let most = match name {
            "NoBoxes" | "AntiKnight" | "AntiKing" | "AntiConsecutive" | "DisjointSets"
            | "Windoku" | "StrictKropki" | "StrictXV" => 0,
            "Diagonal" => 1,
            "LittleKiller" | "Sandwich" => 2,
            "Shape" | "XSum" | "Skyscraper" => 3,
            _ => usize::MAX,
        };
        if all.iter().skip(most).any(|argument| !argument.is_empty()) {
            return Err(Fault::Needs("fewer arguments"));
        }
        match name {
            "Shape" | "NoBoxes" => {}
            "Given" => all.iter().try_for_each(|given| self.given(given))?,
            "Jigsaw" => self.jigsaw(all.last().unwrap_or(&""))?,
            "AntiKnight" => self.variant(Variant::AntiKnight)?,
            "AntiKing" => self.variant(Variant::AntiKing)?,
            "AntiConsecutive" => self.variant(Variant::NonConsecutive)?,
            "DisjointSets" if self.shape.boxes().is_some() => self.variant(Variant::Disjoint)?,
            // These go by the usual boxes, even where the grid lacks them.
            "DisjointSets" => self.by_boxes(|line, side| Some(line % side)),
            "Windoku" => self.by_boxes(|line, side| {
                let window = line / (side + 1);
                (line % (side + 1) != 0 && (window + 1) * (side + 1) < size).then_some(window)
            }),
            "Diagonal" if !["1", "-1"].contains(&first) => return Err(Fault::Needs("1 or -1")),
            "Diagonal" => self.constraints.push(diagonal(size, first == "1")),
            "StrictKropki" => self.is_strict[0] = true,
            "StrictXV" => self.is_strict[1] = true,
            "AllDifferent" => self.push(Distinct, first_visits(self.cells(all)?)),
            "Cage" => {
                self.cage(if first.is_empty() { 0 } else { number(first)? }, self.cells(rest)?)
            }
            "Sum" => self.sum(first, rest)?,
            "Thermo" => self.on(Thermometer, all)?,
            "Renban" => self.on(Renban, all)?,
            "Palindrome" => self.on(Palindrome, all)?,
            "Between" => self.on(Between, all)?,
            "Zipper" => self.on(Zipper, all)?,
            "Entropic" => self.on(Entropic, all)?,
            "RegionSumLine" => self.on(RegionSum, all)?,
            "Arrow" => self.on(Arrow(1), all)?,
            "DoubleArrow" => self.on(DoubleArrow, all)?,
            "Whisper" if first.starts_with(['R', 'r']) => self.on(Whispers(5), all)?,
            "Whisper" => self.on(Whispers(number(first)?), rest)?,
            "Modular" => self.on(Modular(number(first)?), rest)?,
            "Lockout" => self.on(Lockout(number::<u32>(first)?.max(1)), rest)?,
            "PillArrow" => {
                let (length, mut cells) = (number::<u32>(first)?, self.cells(rest)?);
                cells.get_mut(..length as usize).unwrap_or_default().sort_unstable();
                self.push(Arrow(length), cells);
            }
            "WhiteDot" => self.neighbours(Difference(1), Some(0), all)?,
            "BlackDot" => self.neighbours(Ratio(2), Some(0), all)?,
            "X" => self.neighbours(Sum(10), Some(1), all)?,
            "V" => self.neighbours(Sum(5), Some(1), all)?,
            "GreaterThan" => self.neighbours(Maximum, None, all)?,
            "Quad" => {
                let corner = self.cell(first)?;
                let square = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|by| corner.moved(by));
                let digits = rest.iter().map(|digit| number(digit)).collect::<Result<_, _>>()?;
                self.push(Quadruple(digits), square.into_iter().flatten().collect());
            }
            "LittleKiller" => self.push(Sum(number(first)?), self.slant(self.cell(second)?)?),
            "Sandwich" => self.push(Sandwich(number(first)?), self.line(second)?),
            "XSum" => self.both_ends(XSum, first, rest)?,
            "Skyscraper" => self.both_ends(Skyscraper, first, rest)?,
            "Indexing" if !["R", "C"].contains(&first) => return Err(Fault::Needs("R or C")),
            "Indexing" => {
                let kind = if first == "R" { Indexing::Row } else { Indexing::Column };
                for cell in self.cells(rest)? {
                    self.constraints.push(kind.at(cell, &self.shape)?);
                }
            }
            "Pair" | "PairX" | "Binary" | "BinaryX" => self.pairs(name, first, rest)?,
            "Regex" => {
                let pattern = Pattern::regex(&keys::regex(first).ok_or(BAD_KEY)?)?;
                lines(rest).try_for_each(|line| self.on(Matches(pattern.clone()), line))?;
            }
            "NFA" => {
                let pattern = keys::automaton(first).ok_or(BAD_KEY)?;
                for line in lines(rest) {
                    let own = keys::across_breaks(&pattern, line, size as u32);
                    let cells =
                        Vec::from_iter(line.iter().copied().filter(|&it| it != keys::BREAK));
                    self.on(Matches(own.ok_or(ConstraintError::LargeAutomata)?), &cells)?;
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// A row's or a column's place from 0. Those past the ninth are letters.
    fn place(&self, name: &str) -> Option<usize> {
        let radix = if name.len() == 1 { 36 } else { 10 };
        usize::from_str_radix(name, radix).ok()?.checked_sub(1).filter(|&it| it < self.shape.size())
    }

    fn cell(&self, name: &str) -> Result<Cell, Fault> {
        let cell = match name.as_bytes() {
            [b'R' | b'r', _, b'C' | b'c', _] => self.place(&name[1..2]).zip(self.place(&name[3..])),
            _ => None,
        };
        let (row, column) = cell.ok_or(Fault::Needs("cells inside the grid, such as R1C1"))?;
        Ok(Cell::new(row, column))
    }

    fn cells(&self, names: &[&str]) -> Result<Vec<Cell>, Fault> {
        names.iter().map(|name| self.cell(name)).collect()
    }

    /// The row `R2` or the column `C2`.
    fn line(&self, name: &str) -> Result<Vec<Cell>, Fault> {
        let (all, needs) =
            (0..self.shape.size(), Fault::Needs("a row or column, such as R1 or C1"));
        match name.split_at_checked(1).and_then(|(kind, place)| Some((kind, self.place(place)?))) {
            Some(("R", row)) => Ok(all.map(|column| Cell::new(row, column)).collect()),
            Some(("C", column)) => Ok(all.map(|row| Cell::new(row, column)).collect()),
            _ => Err(needs),
        }
    }

    /// The diagonal that begins in a cell. Each side of the grid has one direction.
    fn slant(&self, start: Cell) -> Result<Vec<Cell>, Fault> {
        let (last, needs) = (self.shape.size() - 1, "the first cell of a diagonal");
        let by = match (start.row(), start.column()) {
            (row, 0) if row < last => (1, 1),
            (0, _) => (1, -1),
            (row, column) if row < last && column == last => (-1, -1),
            (row, column @ 1..) if row == last && column < last => (-1, 1),
            _ => return Err(Fault::Needs(needs)),
        };
        let next = |cell: &Cell| cell.moved(by).filter(|&it| self.shape.index(it).is_some());
        Ok(successors(Some(start), next).collect())
    }

    fn push(&mut self, condition: Condition, cells: Vec<Cell>) {
        self.constraints.push(Constraint::new(condition, cells));
    }

    fn on(&mut self, condition: Condition, cells: &[&str]) -> Result<(), Fault> {
        self.cells(cells).map(|cells| self.push(condition, cells))
    }

    fn variant(&mut self, variant: Variant) -> Result<(), Fault> {
        self.shape = self.shape.clone().and_variant(variant)?;
        Ok(())
    }

    /// `R1C2_4`, or with several digits a cell's candidates.
    fn given(&mut self, given: &str) -> Result<(), Fault> {
        let (size, needs) = (self.shape.size(), "digits of the grid, as in R1C1_4");
        let (cell, digits) = given.split_once('_').ok_or(Fault::Needs(needs))?;
        let bit = |digit: &str| digit.parse().ok().filter(|it| (1..=size).contains(it));
        let mask = digits.split('_').try_fold(0, |mask, it| Some(mask | 1 << (bit(it)? - 1)));
        let cell = self.cell(cell)?;
        self.masks[cell.row() * size + cell.column()] &= mask.ok_or(Fault::Needs(needs))?;
        Ok(())
    }

    /// The cells that have a label, in groups by it.
    fn groups<L: Ord>(&self, label: impl Fn(usize) -> Option<L>) -> Vec<Vec<Cell>> {
        let mut groups: BTreeMap<L, Vec<Cell>> = BTreeMap::new();
        for (cell, label) in (0..self.shape.cells()).filter_map(|it| Some((it, label(it)?))) {
            groups.entry(label).or_default().push(self.shape.cell(cell));
        }
        groups.into_values().collect()
    }

    /// One group of another size holds the cells that are in no piece.
    fn jigsaw(&mut self, labels: &str) -> Result<(), Fault> {
        let (groups, size) = (self.groups(|cell| labels.as_bytes().get(cell)), self.shape.size());
        let (pieces, others): (Vec<_>, Vec<_>) =
            groups.into_iter().partition(|it| it.len() == size);
        if labels.len() != self.shape.cells() || others.len() > 1 {
            return Err(Fault::Needs("a label for each cell, and pieces as large as a row"));
        }
        if Shape::jigsaw(labels.as_bytes()).ok().zip(self.regions()).is_none_or(|(a, b)| a != b) {
            pieces.into_iter().for_each(|piece| self.push(Condition::Distinct, piece));
        }
        Ok(())
    }

    /// The grid's own regions, as a jigsaw.
    fn regions(&self) -> Option<Shape> {
        Shape::jigsaw(&Vec::from_iter((0..self.shape.cells()).map(|it| self.shape.region_of(it))))
            .ok()
    }

    /// Cells differ if their rows have the same label and so do their columns. A line's label comes
    /// from its place and the boxes' extent across it.
    fn by_boxes(&mut self, label: impl Fn(usize, usize) -> Option<usize>) {
        let size = self.shape.size();
        let Some((height, width)) = Shape::with_size(size).ok().and_then(|it| it.boxes()) else {
            return;
        };
        for group in self.groups(|cell| label(cell / size, height).zip(label(cell % size, width))) {
            self.push(Condition::Distinct, group);
        }
    }

    /// A sum of 0 is no sum. A cell that is listed twice counts twice.
    fn cage(&mut self, sum: u32, cells: Vec<Cell>) {
        let once = first_visits(cells.clone());
        if sum != 0 && once.len() == cells.len() {
            return self.push(Condition::Cage(sum), cells);
        } else if sum != 0 {
            self.push(Condition::Sum(sum), cells);
        }
        self.push(Condition::Distinct, once);
    }

    /// `30`, or with a weight for each cell `30_=_2_-1`.
    fn sum(&mut self, clue: &str, cells: &[&str]) -> Result<(), Fault> {
        let condition = match clue.split_once("_=_") {
            Some((total, weights)) => {
                let weights = weights.split('_').map(number).collect::<Result<_, _>>()?;
                Condition::WeightedSum(number(total)?, weights)
            }
            None => Condition::Sum(number(clue)?),
        };
        self.on(condition, cells)
    }

    /// Puts a condition on each two of the cells that share an edge, the earlier one first.
    fn neighbours(
        &mut self,
        condition: Condition,
        mark: Option<usize>,
        cells: &[&str],
    ) -> Result<(), Fault> {
        let touch =
            |[a, b]: &[Cell; 2]| a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) == 1;
        let pairs = Vec::from_iter(each_two(&first_visits(self.cells(cells)?)).filter(touch));
        for &[a, b] in &pairs {
            self.push(condition.clone(), vec![a, b]);
            if let Some(kind) = mark {
                self.marked[kind].insert(vec![a.min(b), a.max(b)]);
            }
        }
        if pairs.is_empty() { Err(Fault::Needs("cells that share an edge")) } else { Ok(()) }
    }

    /// The clues at the start and at the end of a row or column. Either may be empty.
    fn both_ends(
        &mut self,
        condition: fn(u32) -> Condition,
        line: &str,
        clues: &[&str],
    ) -> Result<(), Fault> {
        let mut cells = self.line(line)?;
        for clue in clues.iter().take(2) {
            if !clue.is_empty() {
                self.push(condition(number(clue)?), cells.clone());
            }
            cells.reverse();
        }
        Ok(())
    }

    /// A table for each cell and the next, or with an X in the name for any two.
    fn pairs(&mut self, name: &str, key: &str, cells: &[&str]) -> Result<(), Fault> {
        // The older names have the last two of the 64 signs the other way round.
        let swap = |sign| match sign {
            '-' if name.starts_with("Binary") => '_',
            '_' if name.starts_with("Binary") => '-',
            _ => sign,
        };
        let size = self.shape.size() as u32;
        let table = keys::pairs(&String::from_iter(key.chars().map(swap)), size).ok_or(BAD_KEY)?;
        let is_nabner = table == Condition::pairs(size, |a, b| a.abs_diff(b) > 1);
        for line in lines(cells) {
            match self.cells(line)? {
                cells if cells.len() == 1 => {}
                cells if !name.ends_with('X') => self.push(table.clone(), cells),
                cells if is_nabner => self.push(Condition::Nabner, cells),
                cells if self.constraints.len() + cells.len().pow(2) / 2 > MOST_PAIRS => {
                    return Err(ConstraintError::TooLarge.into());
                }
                cells => each_two(&cells).for_each(|pair| self.push(table.clone(), pair.into())),
            }
        }
        Ok(())
    }
}

/// The lines of an item that has several. They are parted by an empty argument, or by `_` and a name.
fn lines<'a>(arguments: &'a [&'a str]) -> impl Iterator<Item = &'a [&'a str]> {
    arguments.split(|it| it.is_empty() || it.starts_with('_')).filter(|line| !line.is_empty())
}

fn each_two(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    (0..cells.len())
        .flat_map(move |at| cells[at + 1..].iter().map(move |&later| [cells[at], later]))
}

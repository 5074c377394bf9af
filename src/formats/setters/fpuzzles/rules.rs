//! The meaning of each f-puzzles rule.

use std::collections::HashSet;
use std::iter::successors;

use serde_json::Value;

use super::entry::Entry;
use crate::formats::setters::{Error, diagonal, first_visits, unmarked};
use crate::sudoku::{Cell, Condition, Constraint, Indexing, Shape, ShapeError, Variant};

/// Rules that are `true` or absent.
const FLAGS: [&str; 6] =
    ["diagonal+", "diagonal-", "antiknight", "antiking", "disjointgroups", "nonconsecutive"];

/// Turns an entry into constraints.
type Meaning = fn(&mut Rules, Entry) -> Result<(), Error>;

/// The meaning of a rule that is a list of entries.
fn meaning(name: &str) -> Option<Meaning> {
    Some(match name {
        "extraregion" => |rules, e| rules.add(Condition::Distinct, each_once(e.cells("cells")?)),
        "killercage" => |rules, e| {
            rules.add(
                e.sum()?.map_or(Condition::Distinct, Condition::Cage),
                each_once(e.cells("cells")?),
            )
        },
        "odd" => |rules, e| rules.add(Condition::Odd, vec![e.cell()?]),
        "even" => |rules, e| rules.add(Condition::Even, vec![e.cell()?]),
        "minimum" => |rules, e| rules.extreme(Condition::Minimum, e.cell()?),
        "maximum" => |rules, e| rules.extreme(Condition::Maximum, e.cell()?),
        "thermometer" => |rules, e| rules.along(Condition::Thermometer, e),
        "palindrome" => |rules, e| rules.along(Condition::Palindrome, e),
        "betweenline" => |rules, e| rules.along(Condition::Between, e),
        "whispers" => |rules, e| {
            let gap = e.value()?.unwrap_or(rules.shape.size().div_ceil(2) as u32);
            rules.along(Condition::Whispers(gap), e)
        },
        "renban" => |rules, e| rules.on_cells_of(Condition::Renban, e),
        "nabner" => |rules, e| rules.on_cells_of(Condition::Nabner, e),
        "regionsumline" => |rules, e| rules.along(Condition::RegionSum, e),
        "entropicline" => |rules, e| rules.along(Condition::Entropic, e),
        "modularline" => |rules, e| rules.along(Condition::Modular(e.value()?.unwrap_or(3)), e),
        "zipperline" => |rules, e| rules.along(Condition::Zipper, e),
        "doublearrow" => |rules, e| rules.along(Condition::DoubleArrow, e),
        "slowthermometer" => |rules, e| rules.along(Condition::SlowThermometer, e),
        "lockout" => |rules, e| {
            let gap = e.value()?.or((rules.shape.size() == 9).then_some(4));
            rules.along(Condition::Lockout(gap.ok_or_else(|| e.needs("a value, but on 9x9"))?), e)
        },
        "rowindexer" => |rules, e| rules.indexers(Indexing::Row, e),
        "columnindexer" => |rules, e| rules.indexers(Indexing::Column, e),
        "boxindexer" => |rules, e| rules.indexers(Indexing::Box, e),
        "difference" => |rules, e| rules.dot(Condition::Difference(e.value()?.unwrap_or(1)), e),
        "ratio" => |rules, e| rules.dot(Condition::Ratio(e.value()?.unwrap_or(2)), e),
        "xv" => |rules, e| match e.get("value").as_str().unwrap_or_default().trim() {
            "X" | "x" => rules.dot(Condition::Sum(10), e),
            "V" | "v" => rules.dot(Condition::Sum(5), e),
            _ if e.clue()?.is_none() => Ok(()),
            _ => Err(e.needs("X or V as its value")),
        },
        "quadruple" => |rules, e| rules.add(Condition::Quadruple(e.values()?), e.cells("cells")?),
        "clone" => |rules, e| match (e.cells("cells")?, e.cells("clonecells")?) {
            (one, other) if one.len() == other.len() => {
                rules.add(Condition::Clone, [one, other].concat())
            }
            _ => Err(e.needs("as many cloneCells as cells")),
        },
        "arrow" => |rules, e| rules.arrow(e),
        "littlekillersum" => |rules, e| rules.little_killer(e),
        "sandwichsum" => |rules, e| rules.outside(e.value()?.map(Condition::Sandwich), e),
        "xsum" => |rules, e| rules.outside(e.sum()?.map(Condition::XSum), e),
        "skyscraper" => |rules, e| rules.outside(e.sum()?.map(Condition::Skyscraper), e),
        _ => return None,
    })
}

pub(super) fn is_known(name: &str) -> bool {
    FLAGS.contains(&name) || name == "negative" || meaning(name).is_some()
}

/// The shape with the rules in these fields of a puzzle. Any that it can't have go to `unknown`.
pub(super) fn apply(
    puzzle: &Value,
    names: &[&str],
    shape: Shape,
    unknown: &mut Vec<String>,
) -> Result<Shape, Error> {
    let negative = puzzle["negative"].as_array().map_or(&[][..], Vec::as_slice).iter();
    let negative = Vec::from_iter(negative.map(|it| it.as_str().unwrap_or("?").to_lowercase()));
    let negative = Vec::from_iter(negative.iter().map(String::as_str));
    let is_known = |kind: &str| ["ratio", "xv", "difference", "foglight"].contains(&kind);
    unknown.extend(negative.iter().filter(|it| !is_known(it)).map(|it| format!("negative-{it}")));

    let mut rules = Rules { shape, constraints: Vec::new(), extremes: HashSet::new() };
    for (name, condition) in [("minimum", Condition::Minimum), ("maximum", Condition::Maximum)] {
        for entry in Entry::all(puzzle, name)? {
            rules.extremes.insert((condition.clone(), entry.cell()?));
        }
    }
    for &name in names {
        match meaning(name) {
            Some(add) => {
                Entry::all(puzzle, name)?.into_iter().try_for_each(|e| add(&mut rules, e))?
            }
            None if name == "negative" => _ = Entry::all(puzzle, name)?,
            None if super::flag(&puzzle[name]) == Some(true) => {}
            None => return Err(Error::Field(name.into(), "true or false")),
        }
    }
    let is_set = |flag: &str| names.contains(&flag);
    let is_nonconsecutive = is_set("nonconsecutive") || negative.contains(&"difference");
    let dots = marked(puzzle, &["difference", "ratio"])?;
    if is_nonconsecutive && !dots.is_empty() {
        rules.between_unmarked(Condition::NotDifference(1), &dots);
    }
    if negative.contains(&"ratio") {
        let ratios = Entry::all(puzzle, "ratio")?.into_iter().map(|e| Ok(e.value()?.unwrap_or(2)));
        let ratios: Vec<u32> = ratios.collect::<Result<_, Error>>()?;
        for ratio in (1..=25).filter(|r| ratios.contains(r) || ratios.is_empty() && *r == 2) {
            rules.between_unmarked(Condition::NotRatio(ratio), &dots);
        }
    }
    if negative.contains(&"xv") {
        let marks = marked(puzzle, &["xv"])?;
        rules.between_unmarked(Condition::NotSum(5), &marks);
        rules.between_unmarked(Condition::NotSum(10), &marks);
    }

    let Rules { shape, constraints, .. } = rules;
    let diagonals = [("diagonal-", false), ("diagonal+", true)].into_iter().filter(|d| is_set(d.0));
    let diagonals: Vec<Constraint> =
        diagonals.map(|(_, rises)| diagonal(shape.size(), rises)).collect();
    let variants = [
        (is_set("antiknight"), Variant::AntiKnight),
        (is_set("antiking"), Variant::AntiKing),
        (is_set("disjointgroups"), Variant::Disjoint),
        (is_nonconsecutive && dots.is_empty(), Variant::NonConsecutive),
    ];
    let mut variants =
        variants.into_iter().filter_map(|(is_set, variant)| is_set.then_some(variant));
    let shape = variants.try_fold(shape, Shape::and_variant)?;
    Ok(shape.with_constraints(diagonals.into_iter().chain(constraints))?)
}

/// The pairs of cells, each in reading order, that have an entry of these kinds between them.
fn marked(puzzle: &Value, names: &[&str]) -> Result<HashSet<Vec<Cell>>, Error> {
    let mut pairs = HashSet::new();
    for name in names {
        for entry in Entry::all(puzzle, name)? {
            pairs.insert(each_once(entry.cells("cells")?));
        }
    }
    Ok(pairs)
}

/// The cells in reading order, with no repeats.
fn each_once(mut cells: Vec<Cell>) -> Vec<Cell> {
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// The constraints so far.
struct Rules {
    shape: Shape,
    constraints: Vec<Constraint>,
    /// The cells that are marked as a minimum or a maximum.
    extremes: HashSet<(Condition, Cell)>,
}

impl Rules {
    fn add(&mut self, condition: Condition, cells: Vec<Cell>) -> Result<(), Error> {
        if !cells.is_empty() {
            self.constraints.push(Constraint::new(condition, cells));
        }
        Ok(())
    }

    fn along(&mut self, condition: Condition, entry: Entry) -> Result<(), Error> {
        entry.lines()?.into_iter().try_for_each(|line| self.add(condition.clone(), line))
    }

    /// For a condition that is about a line's cells, and not their order.
    fn on_cells_of(&mut self, condition: Condition, entry: Entry) -> Result<(), Error> {
        let mut lines = entry.lines()?.into_iter();
        lines.try_for_each(|line| self.add(condition.clone(), first_visits(line)))
    }

    fn indexers(&mut self, kind: Indexing, entry: Entry) -> Result<(), Error> {
        for cell in entry.cells("cells")? {
            self.constraints.push(kind.at(cell, &self.shape).map_err(ShapeError::from)?);
        }
        Ok(())
    }

    fn dot(&mut self, condition: Condition, entry: Entry) -> Result<(), Error> {
        let cells = entry.cells("cells")?;
        if cells.len() == 2 { self.add(condition, cells) } else { Err(entry.needs("two cells")) }
    }

    /// Neighbours with the same mark are not compared.
    fn extreme(&mut self, condition: Condition, cell: Cell) -> Result<(), Error> {
        let others =
            self.neighbours(cell).filter(|&c| !self.extremes.contains(&(condition.clone(), c)));
        let cells = [cell].into_iter().chain(others).collect();
        self.add(condition, cells)
    }

    /// Each line begins in the bulb, and adds up to it on its own.
    fn arrow(&mut self, entry: Entry) -> Result<(), Error> {
        let bulb = each_once(entry.cells("cells")?);
        for line in entry.lines()? {
            let starts_in_bulb = line.first().is_some_and(|first| bulb.contains(first));
            let shaft = &line[usize::from(starts_in_bulb)..];
            if !shaft.is_empty() {
                self.add(Condition::Arrow(bulb.len() as u32), [&bulb, shaft].concat())?;
            }
        }
        Ok(())
    }

    fn little_killer(&mut self, entry: Entry) -> Result<(), Error> {
        let Some(sum) = entry.sum()? else { return Ok(()) };
        if !super::is_unset(entry.get("cells")) {
            return self.add(Condition::Sum(sum), entry.cells("cells")?);
        }
        let direction = match entry.get("direction").as_str() {
            Some("UL") => (-1, -1),
            Some("UR") => (-1, 1),
            Some("DL") => (1, -1),
            Some("DR") => (1, 1),
            _ => return Err(entry.needs("cells, or a direction such as DR")),
        };
        self.add(Condition::Sum(sum), self.ray(entry, direction)?)
    }

    /// A clue beside a row or column, unless it is blank.
    fn outside(&mut self, condition: Option<Condition>, entry: Entry) -> Result<(), Error> {
        let Some(condition) = condition else { return Ok(()) };
        let direction = match entry.margin()? {
            (0, _) => (1, 0),
            (_, 0) => (0, 1),
            (row, _) if row > self.shape.size() => (-1, 0),
            _ => (0, -1),
        };
        self.add(condition, self.ray(entry, direction)?)
    }

    /// The cells that a clue in the margin sees in one direction.
    fn ray(&self, entry: Entry, direction: (i8, i8)) -> Result<Vec<Cell>, Error> {
        let ((row, column), size) = (entry.margin()?, self.shape.size());
        // Until the last step these count from 1, so that the margin has row and column 0.
        let inside = |cell: Cell| cell.moved((-1, -1)).filter(|&c| self.shape.index(c).is_some());
        let steps = successors(Some(Cell::new(row, column)), |cell| cell.moved(direction));
        let cells: Vec<Cell> = steps.skip(1).map_while(inside).collect();
        let is_in_margin = [row, column].iter().any(|&line| line == 0 || line == size + 1);
        if is_in_margin && !cells.is_empty() {
            Ok(cells)
        } else {
            Err(entry.needs("a cell beside the grid, such as R0C1"))
        }
    }

    /// Puts a condition on each two neighbours that have no mark between them.
    fn between_unmarked(&mut self, condition: Condition, marked: &HashSet<Vec<Cell>>) {
        self.constraints.extend(unmarked(&self.shape, &condition, marked));
    }

    fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let around =
            [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |by| cell.moved(by));
        around.filter(|&other| self.shape.index(other).is_some())
    }
}

//! A killer's cages as data sets list them: `[{"sum": 3, "cells": [[0, 0], [0, 1]]}, ...]`.

use super::fault::Cause;
use super::notation::value::{Node, Sort};
use super::source::Cursor;
use crate::sudoku::vocabulary::plain;
use crate::sudoku::{Cell, Condition, Constraint};

const MALFORMED: Cause = Cause::Cages("each needs a sum and a list of cells, and nothing else");

/// A cell as it is written. Only the whole list shows whether numbers count from 0 or from 1.
#[derive(Clone, Copy)]
enum Place {
    Named(Cell),
    Pair(usize, usize),
    Index(usize),
}

/// Each cage's sum and cells.
pub(super) struct Cages(Vec<(u32, Vec<Place>)>);

impl Cages {
    pub(super) fn parse(text: &str) -> Result<Self, Cause> {
        let list = Node::parse(&mut Cursor::over(text.trim_start().as_bytes()), 0, b"\0").ok();
        let cages = list.filter(|list| list.flaw.is_none()).ok_or(MALFORMED)?;
        cages.items.iter().map(cage).collect::<Option<_>>().map(Self).ok_or(MALFORMED)
    }

    /// The size of the grid that they fill, if they fill one.
    pub(super) fn size(&self) -> Option<usize> {
        let cells: usize = self.0.iter().map(|(_, cells)| cells.len()).sum();
        Some(cells.isqrt()).filter(|size| size * size == cells)
    }

    pub(super) fn constraints(&self, size: usize) -> Result<Vec<Constraint>, Cause> {
        let places = || self.0.iter().flat_map(|(_, cells)| cells);
        let fits = |&first: &usize| {
            places().all(|place| match *place {
                Place::Named(_) => true,
                Place::Pair(row, column) => {
                    [row, column].iter().all(|line| (first..size + first).contains(line))
                }
                Place::Index(index) => (first..size * size + first).contains(&index),
            })
        };
        let first = match Vec::from_iter((0..2).filter(fits))[..] {
            [first] => first,
            [] => return Err(Cause::Cages("a cell is outside the grid")),
            _ if places().all(|place| matches!(place, Place::Named(_))) => 0,
            _ => return Err(Cause::Cages("they may count from 0 or from 1; name cells as R1C1")),
        };
        let cell = |place: &Place| match *place {
            Place::Named(cell) => cell,
            Place::Pair(row, column) => Cell::new(row - first, column - first),
            Place::Index(index) => Cell::at(index - first, size),
        };
        let condition = |sum| if sum == 0 { Condition::Distinct } else { Condition::Cage(sum) };
        let cages = self.0.iter();
        Ok(cages.map(|(sum, all)| Constraint::new(condition(*sum), all.iter().map(cell))).collect())
    }
}

fn cage(cage: &Node) -> Option<(u32, Vec<Place>)> {
    let (mut sum, mut cells) = (None, None);
    for item in &cage.items {
        let is_twice = match (&*plain(&item.key), item.sort) {
            (
                "" | "cell" | "square" | "position" | "coord" | "coordinate" | "indice",
                Sort::List,
            ) => cells.replace(item.items.iter().map(place).collect::<Option<_>>()?).is_some(),
            ("" | "sum" | "total" | "target" | "value" | "targetsum" | "clue", _) => {
                let number = if item.raw == b"null" {
                    0
                } else {
                    item.text().trim_end_matches(".0").parse().ok()?
                };
                sum.replace(number).is_some()
            }
            ("id" | "index" | "color" | "colour" | "name" | "size", _) => false,
            _ => return None,
        };
        if is_twice {
            return None;
        }
    }
    sum.zip(cells)
}

fn place(cell: &Node) -> Option<Place> {
    let number = |value: &Node| value.text().trim_end_matches(".0").parse().ok();
    match &cell.items[..] {
        [] if cell.sort == Sort::Atom => number(cell).map(Place::Index),
        [] => Cell::from_name(&cell.text()).map(Place::Named),
        [a, b] => match (&*plain(&a.key), &*plain(&b.key)) {
            ("", "") | ("r" | "row" | "y", "c" | "col" | "column" | "x") => {
                Some(Place::Pair(number(a)?, number(b)?))
            }
            ("c" | "col" | "column" | "x", "r" | "row" | "y") => {
                Some(Place::Pair(number(b)?, number(a)?))
            }
            _ => None,
        },
        _ => None,
    }
}

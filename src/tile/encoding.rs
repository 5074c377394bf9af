//! Exact-cover problems whose solutions are tilings.

use std::collections::BTreeMap;
use std::hash::Hash;

use super::Puzzle;
use super::symmetry::Symmetry;
use crate::cover::{Problem, ProblemError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Item {
    Cell(u32),
    Kind(usize),
    /// Held by each option that lays this many pieces of a kind at once.
    Bundle(usize, u32),
    /// One of the times that such an item must be held.
    Slot(usize, u32, u32),
}

impl Puzzle {
    /// The problem whose options are the placements. Its items are the cells, as `ROW,COLUMN` or
    /// `LAYER,ROW,COLUMN` from 1, and the pieces by name, unless they are reused.
    pub fn problem(&self) -> Problem<String, String> {
        let name = |item| match item {
            Item::Cell(cell) => {
                let cell = self.board.cells[cell as usize].map(|it| (it + 1).to_string());
                cell[usize::from(self.board.size[0] == 1)..].join(",")
            }
            Item::Kind(kind) | Item::Bundle(kind, _) | Item::Slot(kind, ..) => {
                self.kinds[kind].name().to_owned()
            }
        };
        self.problem_of(&Vec::from_iter(0..self.placements.len()), name)
    }

    /// The problem whose options are some of the placements.
    pub(super) fn problem_of<I: Clone + Eq + Hash>(
        &self,
        placements: &[usize],
        label: impl Fn(Item) -> I,
    ) -> Problem<I, String> {
        let options = Vec::from_iter(placements.chunks(1));
        let problem = self.encode(&options, &Symmetry::identity(self), label);
        problem.ok().expect("a puzzle's limits are below a problem's")
    }

    /// The problem whose solutions are the tilings that a symmetry leaves unchanged.
    pub(super) fn symmetric_problem(
        &self,
        symmetry: &Symmetry,
    ) -> Result<Problem<Item, String>, ProblemError<Item>> {
        let cycles = symmetry.cycles(self);
        self.encode(&Vec::from_iter(cycles.iter().map(Vec::as_slice)), symmetry, |item| item)
    }

    /// Each option is a cycle of placements under the symmetry. It covers whole cycles of cells, so
    /// one cell of each is enough for an item.
    fn encode<I: Clone + Eq + Hash>(
        &self,
        options: &[&[usize]],
        symmetry: &Symmetry,
        label: impl Fn(Item) -> I,
    ) -> Result<Problem<I, String>, ProblemError<I>> {
        let mut problem = Problem::default();
        let cells = (0..self.board.cells.len() as u32).filter(|&cell| symmetry.leads(cell));
        cells.map(Item::Cell).try_for_each(|cell| problem.add_primary(label(cell)))?;

        // The area fixes the number of a lone kind, and counting its copies would slow the search.
        let is_implied = self.kinds.len() == 1 && self.obstacle().is_none();
        let copies = |kind| self.copies(kind).filter(|_| !is_implied);
        let bundles = |option: &[usize]| {
            let mut kinds = Vec::from_iter(option.iter().map(|&at| self.placements[at].kind));
            kinds.retain(|&kind| copies(kind).is_some());
            kinds.sort_unstable();
            Vec::from_iter(kinds.chunk_by(usize::eq).map(|same| (same[0], same.len() as u32)))
        };
        let options = options.iter().map(|&option| (option, bundles(option)));
        let options =
            options.filter(|(_, all)| all.iter().all(|&(kind, size)| Some(size) <= copies(kind)));

        let mut offers = vec![BTreeMap::new(); self.kinds.len()];
        for (kind, size) in options.clone().flat_map(|(_, bundles)| bundles) {
            *offers[kind].entry(size).or_insert(0) += 1;
        }
        let is_single = |kind: usize| offers[kind].keys().all(|&size| size == 1);
        for (kind, copies) in (0..self.kinds.len()).filter_map(|it| Some((it, copies(it)?))) {
            match is_single(kind) {
                true => problem.add_primary_times(label(Item::Kind(kind)), copies..=copies)?,
                false => add_sum(&mut problem, kind, copies, &offers[kind], &label)?,
            }
        }
        for (option, bundles) in options {
            let pieces = bundles.into_iter().map(|(kind, size)| match is_single(kind) {
                true => Item::Kind(kind),
                false => Item::Bundle(kind, size),
            });
            let cells = option.iter().flat_map(|&at| &self.placements[at].cells).copied();
            let cells = cells.filter(|&cell| symmetry.leads(cell)).map(Item::Cell);
            problem.add_option(pieces.chain(cells).map(&label))?;
        }
        Ok(problem)
    }
}

/// Makes the sizes of a kind's bundles add up to its `copies`, given how many options offer each.
///
/// An option can hold an item only once, so each size has its own item, with a slot for each time
/// that it is held. For each way to make the sum, an option reserves the first slots of each size
/// for real bundles, and fillers must take the rest. So each tiling is still one solution.
fn add_sum<I: Clone + Eq + Hash>(
    problem: &mut Problem<I, String>,
    kind: usize,
    copies: u32,
    offers: &BTreeMap<u32, u32>,
    label: &impl Fn(Item) -> I,
) -> Result<(), ProblemError<I>> {
    let sizes =
        Vec::from_iter(offers.iter().map(|(&size, &offers)| (size, offers.min(copies / size))));
    problem.add_primary(label(Item::Kind(kind)))?;
    for &(size, most) in &sizes {
        problem.add_primary_times(label(Item::Bundle(kind, size)), most..=most)?;
        for slot in (0..most).map(|slot| Item::Slot(kind, size, slot)) {
            problem.add_primary(label(slot))?;
            problem.add_option([Item::Bundle(kind, size), slot].map(label))?;
        }
    }
    let mut sums = vec![(Vec::new(), copies)];
    while let Some((times, left)) = sums.pop() {
        if let Some(&(size, most)) = sizes.get(times.len()) {
            let least = if times.len() + 1 == sizes.len() { left / size } else { 0 };
            let next = |n: u32| ([&times[..], &[n]].concat(), left - n * size);
            sums.extend((least..=most.min(left / size)).map(next));
        } else if left == 0 {
            let slots = (sizes.iter().zip(times))
                .flat_map(|(&(size, _), n)| (0..n).map(move |slot| Item::Slot(kind, size, slot)));
            problem.add_option(slots.chain([Item::Kind(kind)]).map(label))?;
        }
    }
    Ok(())
}

//! Which items are neighbours, and which parts of a matrix are independent.

use crate::cover::lists::Lists;
use crate::cover::matrix::Matrix;
use crate::cover::tuning;
use crate::search::{Budget, Random, Stop};

/// Two items are neighbours if an option holds both, and each is its own.
pub(super) struct Graph {
    pub(super) neighbours: Lists<u32>,
    /// Per item, whether a walk may have to branch on it.
    pub(super) branches: Vec<bool>,
}

impl Graph {
    /// The graph of a matrix, less its [hubs](Self::hubs).
    pub(super) fn of(matrix: &Matrix, lengths: &[u32], budget: &Budget) -> Result<Self, Stop> {
        let items = matrix.items();
        let mut branches: Vec<bool> = items.iter().map(|item| item.lower > 0).collect();
        for option in matrix.options() {
            if option.iter().all(|entry| items[entry.item as usize].lower == 0) {
                for item in option.iter().map(|entry| entry.item as usize) {
                    branches[item] = items[item].primary;
                }
            }
        }
        let mut graph = Self { neighbours: neighbours(matrix, lengths, budget)?, branches };
        let hubs = graph.hubs(matrix);
        graph.neighbours.retain(|item| !hubs[item as usize]);
        graph.branches.iter_mut().zip(hubs).for_each(|(branches, is_hub)| *branches &= !is_hub);
        Ok(graph)
    }

    pub(super) fn degree(&self, item: u32) -> usize {
        self.neighbours[item as usize].len()
    }

    /// The connected components that have any item to branch on, each breadth first.
    pub(super) fn components(&self) -> Lists<u32> {
        let (mut components, mut members) = (Lists::default(), Vec::new());
        let mut is_met = vec![false; self.branches.len()];
        let mut meet = |item: &u32| !std::mem::replace(&mut is_met[*item as usize], true);
        for first in self.branching() {
            members.extend(Some(first).filter(&mut meet));
            let mut next = 0;
            while let Some(&item) = members.get(next) {
                members.extend(self.neighbours[item as usize].iter().copied().filter(&mut meet));
                next += 1;
            }
            if next > 0 {
                components.push(members.drain(..));
            }
        }
        components
    }

    /// A component alone, with its items numbered as they are listed. That keeps neighbours near in
    /// memory. `places` is room for a number per item of the whole.
    pub(super) fn part(&self, component: &[u32], places: &mut [u32]) -> Self {
        (0..).zip(component).for_each(|(place, &item)| places[item as usize] = place);
        let mut neighbours = Lists::default();
        for &item in component {
            neighbours.push(self.neighbours[item as usize].iter().map(|&it| places[it as usize]));
        }
        Self {
            neighbours,
            branches: component.iter().map(|&it| self.branches[it as usize]).collect(),
        }
    }

    /// The items that branch.
    pub(super) fn branching(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.branches).filter_map(|(item, &branches)| branches.then_some(item))
    }

    /// Per item, whether it is a hub, like a piece that fits all over a board. A hub neighbours
    /// much of its component, and so would hide the board's shape. It needs no branch of its own,
    /// since each option that it shares has a more local item.
    fn hubs(&self, matrix: &Matrix) -> Vec<bool> {
        let mut hubs = vec![false; self.branches.len()];
        for component in self.components().iter() {
            for &item in component {
                hubs[item as usize] =
                    self.degree(item) * tuning::ITEMS_PER_HUB_NEIGHBOUR >= component.len();
            }
        }
        for option in matrix.options().filter(|option| option.len() > 1) {
            let items = || option.iter().map(|entry| entry.item);
            let degrees =
                items().filter(|&it| self.branches[it as usize]).map(|it| self.degree(it));
            let least = degrees.min().unwrap_or(usize::MAX) as f64 * tuning::HUB_DEGREE_RATIO;
            items().for_each(|item| hubs[item as usize] &= self.degree(item) as f64 >= least);
        }
        hubs
    }
}

/// All the pairs of a long option would take quadratic time, so only entries near each other count.
/// Of items with very many options, a sample of those shows nearly all the neighbours.
fn neighbours(matrix: &Matrix, lengths: &[u32], budget: &Budget) -> Result<Lists<u32>, Stop> {
    let (items, entries) = (matrix.items().len(), matrix.entries());
    let mut random = Random::new(0, 0);
    let is_sampled = |&option: &u32| {
        let lengths = matrix.option(option).iter().map(|entry| lengths[entry.item as usize]);
        random.below(lengths.min().unwrap_or(0) as usize) < tuning::OPTIONS_SAMPLED
    };
    let options: Vec<u32> = (0..matrix.option_count() as u32).filter(is_sampled).collect();
    let sampled: usize = options.iter().map(|&option| matrix.span(option).len()).sum();
    let reach = (tuning::PAIRS / sampled.max(1)).clamp(tuning::REACH.0, tuning::REACH.1);
    let windows = options.iter().flat_map(|&option| {
        let span = matrix.span(option);
        span.clone().map(move |at| {
            let window = [at.saturating_sub(reach).max(span.start), (at + reach + 1).min(span.end)];
            (entries[at].item as usize, window.map(|end| end as u32))
        })
    });
    let (mut neighbours, mut last_seen_by) = (Lists::default(), vec![u32::MAX; items]);
    for (item, windows) in (0..).zip(Lists::gather(items, windows).iter()) {
        if item % tuning::STEPS_PER_CHECK as u32 == 0 {
            budget.check()?;
        }
        let near = windows.iter().flat_map(|&[start, end]| &entries[start as usize..end as usize]);
        let is_new =
            |other: &u32| std::mem::replace(&mut last_seen_by[*other as usize], item) != item;
        neighbours.push(std::iter::once(item).chain(near.map(|entry| entry.item)).filter(is_new));
    }
    Ok(neighbours)
}

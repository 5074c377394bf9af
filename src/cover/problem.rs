//! An exact-cover problem under the caller's own labels.

use std::borrow::Borrow;
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::matrix::{Entry, Item, Matrix, NO_COLOUR};

pub(super) const MOST_ITEMS: usize = 10_000_000;

/// Also the most options.
const MOST_ENTRIES: usize = 50_000_000;

/// Whether a number is near enough to 0 for a cost, so that no sum of costs overflows.
pub(super) fn is_cost(number: i128) -> bool {
    number.unsigned_abs() <= u64::MAX.into()
}

/// Why an item or an option can't be added to a [`Problem`], which stays as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError<I> {
    /// The problem has this item already.
    #[error("the item {0:?} is declared twice")]
    DuplicateItem(I),
    /// The item's upper bound is 0, or below its lower bound.
    #[error("the item {0:?} needs an upper bound of at least 1, and at least its lower bound")]
    Bounds(I),
    /// An option holds an item that the problem does not have.
    #[error("the item {0:?} has not been declared")]
    UnknownItem(I),
    /// An option holds this item twice.
    #[error("the option holds the item {0:?} twice")]
    RepeatedItem(I),
    /// An option gives this primary item a colour.
    #[error("the item {0:?} is primary, so it can't have a colour")]
    ColouredPrimary(I),
    /// The problem would pass a limit of size.
    #[error("a problem may have {MOST_ITEMS} items, and {MOST_ENTRIES} options or entries in all")]
    TooLarge,
}

/// Items, labelled by `I`, and options, each of which holds some of the items.
///
/// A solution is a set of options that holds each primary item exactly once, or as often as its
/// bounds allow, and each secondary item at most once. Options that give a secondary item the same
/// colour, labelled by `C`, may share it.
///
/// A problem may have 10 million items, and 50 million entries in all its options together.
#[derive(Clone, Debug)]
pub struct Problem<I, C = ()> {
    matrix: Arc<Matrix>,
    items: Labels<I>,
    /// The matrix numbers these from 1, since 0 is no colour.
    colours: Labels<C>,
    /// Per option, as far as the last that was given a cost.
    costs: Vec<i128>,
    /// Per item, the last call that met it in an option: finds repeats in linear time.
    last_met: Vec<u64>,
    calls: u64,
    /// The option being added.
    entries: Vec<Entry>,
}

/// Labels, numbered from 0.
#[derive(Clone, Debug)]
struct Labels<T> {
    by_number: Vec<T>,
    numbers: FxHashMap<T, u32>,
}

impl<T> Labels<T> {
    fn new() -> Self {
        Self { by_number: Vec::new(), numbers: FxHashMap::default() }
    }
}

impl<T: Clone + Eq + Hash> Labels<T> {
    fn push(&mut self, label: T) -> u32 {
        let number = self.by_number.len() as u32;
        self.numbers.insert(label.clone(), number);
        self.by_number.push(label);
        number
    }
}

impl<I> Problem<I> {
    /// An empty problem without colours. For one with colours, use [`Problem::default`].
    pub fn new() -> Self {
        Self::default()
    }
}

/// A problem under the names in its file.
pub(super) type TextProblem = Problem<String, String>;

impl TextProblem {
    /// Fails if a problem can't have so many options or entries.
    pub(super) fn check_size(entries: usize) -> Result<(), ProblemError<String>> {
        if entries > MOST_ENTRIES { Err(ProblemError::TooLarge) } else { Ok(()) }
    }

    /// Fails if a problem can't have so many items.
    pub(super) fn check_items(items: u64) -> Result<(), ProblemError<String>> {
        if items > MOST_ITEMS as u64 { Err(ProblemError::TooLarge) } else { Ok(()) }
    }

    /// A problem whose primary items are named from 1.
    pub(super) fn numbered(items: u64) -> Result<Self, ProblemError<String>> {
        Self::check_items(items)?;
        let mut problem = Self::default();
        (1..=items).try_for_each(|item| problem.add_primary(item.to_string()))?;
        Ok(problem)
    }
}

impl<I, C> Default for Problem<I, C> {
    fn default() -> Self {
        Self {
            matrix: Arc::default(),
            items: Labels::new(),
            colours: Labels::new(),
            costs: Vec::new(),
            last_met: Vec::new(),
            calls: 0,
            entries: Vec::new(),
        }
    }
}

impl<I: Clone + Eq + Hash, C: Clone + Eq + Hash> Problem<I, C> {
    /// Adds an item that a solution holds exactly once.
    pub fn add_primary(&mut self, item: I) -> Result<(), ProblemError<I>> {
        self.add_item(item, Item::PRIMARY)
    }

    /// Adds a primary item with a multiplicity: a solution holds it any number of `times` in the
    /// range.
    pub fn add_primary_times(
        &mut self,
        item: I,
        times: RangeInclusive<u32>,
    ) -> Result<(), ProblemError<I>> {
        let (lower, upper) = times.into_inner();
        if upper == 0 || upper < lower {
            return Err(ProblemError::Bounds(item));
        }
        self.add_item(item, Item { lower, upper, primary: true })
    }

    /// Adds an item that a solution holds at most once, or in one colour.
    pub fn add_secondary(&mut self, item: I) -> Result<(), ProblemError<I>> {
        self.add_item(item, Item::SECONDARY)
    }

    /// Adds an option, and returns its number, from 0. A solution uses it at most once.
    ///
    /// An option with no primary item keeps its number but is dropped: no solution has it.
    pub fn add_option(
        &mut self,
        items: impl IntoIterator<Item = I>,
    ) -> Result<usize, ProblemError<I>> {
        self.add_coloured_option(items.into_iter().map(|item| (item, None)))
    }

    /// [`add_option`](Self::add_option), where secondary items may have colours.
    pub fn add_coloured_option(
        &mut self,
        items: impl IntoIterator<Item = (I, Option<C>)>,
    ) -> Result<usize, ProblemError<I>> {
        self.begin_option();
        for (item, colour) in items {
            self.push_entry(&item, colour.as_ref())?;
        }
        self.end_option()
    }

    fn add_item(&mut self, label: I, item: Item) -> Result<(), ProblemError<I>> {
        if self.items.numbers.contains_key(&label) {
            return Err(ProblemError::DuplicateItem(label));
        } else if self.item_count() == MOST_ITEMS {
            return Err(ProblemError::TooLarge);
        }
        self.items.push(label);
        self.last_met.push(0);
        Arc::make_mut(&mut self.matrix).push_item(item);
        Ok(())
    }

    pub(super) fn begin_option(&mut self) {
        self.entries.clear();
        self.calls += 1;
    }

    /// Takes borrowed labels, so that reading a file makes no string per entry.
    pub(super) fn push_entry<J, D>(
        &mut self,
        label: &J,
        colour: Option<&D>,
    ) -> Result<(), ProblemError<I>>
    where
        J: ToOwned<Owned = I> + Eq + Hash + ?Sized,
        D: ToOwned<Owned = C> + Eq + Hash + ?Sized,
        I: Borrow<J>,
        C: Borrow<D>,
    {
        let Some(&item) = self.items.numbers.get(label) else {
            return Err(ProblemError::UnknownItem(label.to_owned()));
        };
        if std::mem::replace(&mut self.last_met[item as usize], self.calls) == self.calls {
            return Err(ProblemError::RepeatedItem(label.to_owned()));
        }
        let colour = match colour {
            None => NO_COLOUR,
            Some(_) if self.matrix.items()[item as usize].primary => {
                return Err(ProblemError::ColouredPrimary(label.to_owned()));
            }
            Some(colour) => match self.colours.numbers.get(colour) {
                Some(number) => number + 1,
                None => self.colours.push(colour.to_owned()) + 1,
            },
        };
        self.entries.push(Entry { item, colour });
        Ok(())
    }

    pub(super) fn end_option(&mut self) -> Result<usize, ProblemError<I>> {
        let number = self.option_count();
        if number == MOST_ENTRIES || self.matrix.entries().len() + self.entries.len() > MOST_ENTRIES
        {
            return Err(ProblemError::TooLarge);
        }
        if !self.entries.iter().any(|entry| self.matrix.items()[entry.item as usize].primary) {
            self.entries.clear();
        }
        Arc::make_mut(&mut self.matrix).push_option(self.entries.iter().copied());
        Ok(number)
    }
}

impl<I, C> Problem<I, C> {
    /// The number of items, primary and secondary.
    pub fn item_count(&self) -> usize {
        self.matrix.items().len()
    }

    /// The number of options, dropped ones included.
    pub fn option_count(&self) -> usize {
        self.matrix.option_count()
    }

    /// The items of an option and their colours, as they were given. There are none if the option
    /// was dropped, or if no option has that number.
    pub fn option(&self, number: usize) -> impl ExactSizeIterator<Item = (&I, Option<&C>)> {
        let exists = number < self.option_count();
        let entries = if exists { self.matrix.option(number as u32) } else { &[] };
        entries.iter().map(|entry| {
            let colour = entry.colour.checked_sub(1).map(|c| &self.colours.by_number[c as usize]);
            (&self.items.by_number[entry.item as usize], colour)
        })
    }

    /// Gives an option its cost, which only [`Solver::cheapest`](super::Solver::cheapest) heeds.
    /// It may be negative: to maximise a profit, negate it.
    ///
    /// # Panics
    ///
    /// If no option has that number, or the cost is 2⁶⁴ or more from 0, as no `u64` or `i64` is.
    pub fn set_cost(&mut self, option: usize, cost: impl Into<i128>) {
        let cost = cost.into();
        assert!(is_cost(cost), "the cost {cost} is 2^64 or more from 0");
        assert!(option < self.option_count(), "there is no option {option}");
        self.costs.resize(self.costs.len().max(option + 1), 0);
        self.costs[option] = cost;
    }

    /// An option's cost. One that was given none costs 0, or 1 if no option was given any.
    pub fn cost(&self, option: usize) -> i128 {
        self.costs.get(option).copied().unwrap_or(self.costs.is_empty().into())
    }

    /// The first primary item that needs more options than hold it, which leaves no solution.
    pub fn uncoverable_item(&self) -> Option<&I> {
        let mut items = self.matrix.items().iter().zip(self.matrix.lengths());
        items.position(|(item, length)| length < item.lower).map(|item| &self.items.by_number[item])
    }

    pub(super) fn costs(&self) -> &[i128] {
        &self.costs
    }

    pub(super) fn matrix(&self) -> &Arc<Matrix> {
        &self.matrix
    }

    pub(super) fn item_labels(&self) -> &[I] {
        &self.items.by_number
    }

    pub(super) fn colour_labels(&self) -> &[C] {
        &self.colours.by_number
    }
}

//! An exact-cover problem by numbers alone: what the engines read.

use std::ops::Range;

/// The colour of an entry that shares its item with no other option.
pub(crate) const NO_COLOUR: u32 = 0;

/// How often the chosen options must hold an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Item {
    pub(crate) lower: u32,
    /// At least 1, and at least `lower`. Uses of one colour count as one.
    pub(crate) upper: u32,
    pub(crate) primary: bool,
}

impl Item {
    pub(crate) const PRIMARY: Self = Self { lower: 1, upper: 1, primary: true };
    pub(crate) const SECONDARY: Self = Self { lower: 0, upper: 1, primary: false };

    /// Whether it has bounds other than "exactly once" or, if secondary, "at most once".
    pub(crate) fn has_multiplicity(self) -> bool {
        self != Self::PRIMARY && self != Self::SECONDARY
    }

    /// Whether it is primary, and allows more options than it needs.
    pub(crate) fn is_elastic(self) -> bool {
        self.primary && self.lower < self.upper
    }
}

/// One item of one option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) item: u32,
    /// [`NO_COLOUR`] on a primary item.
    pub(crate) colour: u32,
}

impl Entry {
    pub(crate) fn plain(item: usize) -> Self {
        Self { item: item as u32, colour: NO_COLOUR }
    }
}

/// Items and options, each numbered from 0.
///
/// An option's items are distinct, and one of them is primary, unless the option is empty. An
/// empty option only holds its number: no solution has it.
#[derive(Clone, Debug)]
pub(crate) struct Matrix {
    items: Vec<Item>,
    entries: Vec<Entry>,
    /// Option `o` is `entries[starts[o]..starts[o + 1]]`.
    starts: Vec<u32>,
}

impl Default for Matrix {
    fn default() -> Self {
        Self { items: Vec::new(), entries: Vec::new(), starts: vec![0] }
    }
}

impl Matrix {
    /// Adds an item, and returns its number.
    pub(crate) fn push_item(&mut self, item: Item) -> usize {
        self.items.push(item);
        self.items.len() - 1
    }

    pub(crate) fn push_option(&mut self, entries: impl IntoIterator<Item = Entry>) {
        self.entries.extend(entries);
        self.starts.push(self.entries.len() as u32);
    }

    /// The same problem with its items in another order. The options keep their numbers.
    pub(super) fn with_items_in(&self, order: &[u32]) -> Self {
        let mut places = vec![0; self.items.len()];
        (0..).zip(order).for_each(|(place, &item)| places[item as usize] = place);
        let moved = |&entry: &Entry| Entry { item: places[entry.item as usize], ..entry };
        Self {
            items: order.iter().map(|&item| self.items[item as usize]).collect(),
            entries: self.entries.iter().map(moved).collect(),
            starts: self.starts.clone(),
        }
    }

    #[inline]
    pub(crate) fn items(&self) -> &[Item] {
        &self.items
    }

    /// The numbers of the items that pass a test.
    pub(crate) fn items_where(&self, test: impl Fn(Item) -> bool) -> Vec<u32> {
        (0..).zip(&self.items).filter_map(|(number, &item)| test(item).then_some(number)).collect()
    }

    /// Per item, the number of options that hold it.
    pub(crate) fn lengths(&self) -> Vec<u32> {
        let mut lengths = vec![0; self.items.len()];
        self.entries.iter().for_each(|entry| lengths[entry.item as usize] += 1);
        lengths
    }

    /// The entries of all options, end to end.
    #[inline]
    pub(crate) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub(crate) fn option_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where an option lies in [`entries`](Self::entries).
    #[inline]
    pub(crate) fn span(&self, option: u32) -> Range<usize> {
        self.starts[option as usize] as usize..self.starts[option as usize + 1] as usize
    }

    #[inline]
    pub(crate) fn option(&self, option: u32) -> &[Entry] {
        &self.entries[self.span(option)]
    }

    pub(crate) fn options(&self) -> impl Iterator<Item = &[Entry]> {
        (0..self.option_count() as u32).map(|option| self.option(option))
    }
}

//! A matrix that is written item by item.

use crate::cover::{Entry, Item, Matrix};

/// The number of an option.
pub(super) type Opt = u32;

/// Collects the items of a matrix, each as the options that hold it.
pub(super) struct Builder {
    /// The number of digits.
    pub(super) size: u32,
    matrix: Matrix,
    /// Per option, its items.
    options: Vec<Vec<Entry>>,
    /// Per option, its [`not`](Self::not), if it has one yet.
    negations: Vec<Option<Opt>>,
}

impl Builder {
    /// Starts with the placements, and the item of each cell.
    pub(super) fn new(cells: usize, size: u32) -> Self {
        let (options, negations) = (Vec::new(), Vec::new());
        let mut builder = Self { size, matrix: Matrix::default(), options, negations };
        for _ in 0..cells {
            let placements: Vec<Opt> = (0..size).map(|_| builder.option()).collect();
            builder.exactly_one(placements);
        }
        builder
    }

    /// The option that puts a digit, from 1, in a cell.
    pub(super) fn placement(&self, cell: usize, digit: u32) -> Opt {
        cell as u32 * self.size + digit - 1
    }

    /// The placements of a digit in each of some cells.
    pub(super) fn placements(&self, cells: &[usize], digit: u32) -> Vec<Opt> {
        cells.iter().map(|&cell| self.placement(cell, digit)).collect()
    }

    /// A new auxiliary option. It must be given a primary item.
    pub(super) fn option(&mut self) -> Opt {
        self.options.push(Vec::new());
        self.negations.push(None);
        self.options.len() as Opt - 1
    }

    /// An option that is taken just when `option` is not.
    pub(super) fn not(&mut self, option: Opt) -> Opt {
        if let Some(negation) = self.negations[option as usize] {
            return negation;
        }
        let negation = self.option();
        self.negations[option as usize] = Some(negation);
        self.negations[negation as usize] = Some(option);
        self.exactly_one([option, negation]);
        negation
    }

    /// Adds a primary item.
    pub(super) fn exactly_one(&mut self, options: impl IntoIterator<Item = Opt>) {
        self.item(Item::PRIMARY, options);
    }

    /// Adds a secondary item.
    pub(super) fn at_most_one(&mut self, options: impl IntoIterator<Item = Opt>) {
        self.item(Item::SECONDARY, options);
    }

    /// Leaves the matrix without an exact cover.
    pub(super) fn refute(&mut self) {
        self.exactly_one([]);
    }

    fn item(&mut self, item: Item, options: impl IntoIterator<Item = Opt>) {
        let entry = Entry::plain(self.matrix.push_item(item));
        options.into_iter().for_each(|option| self.options[option as usize].push(entry));
    }

    pub(super) fn finish(mut self) -> Matrix {
        self.options.into_iter().for_each(|entries| self.matrix.push_option(entries));
        self.matrix
    }
}

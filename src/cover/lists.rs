//! Many short lists in one allocation.

use std::ops::{Index, Range};

/// Lists, numbered from 0, that can shrink but not grow.
#[derive(Debug, Default)]
pub(super) struct Lists<T> {
    values: Vec<T>,
    spans: Vec<Range<u32>>,
}

impl<T: Copy + Default> Lists<T> {
    /// `count` lists, from pairs of a list's number and a value for it.
    pub(super) fn gather(count: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut spans = vec![0..0; count];
        pairs.clone().for_each(|(list, _)| spans[list].end += 1);
        let mut total = 0;
        for span in &mut spans {
            (*span, total) = (total..total, total + span.end);
        }
        let mut values = vec![T::default(); total as usize];
        pairs.for_each(|(list, value)| {
            values[spans[list].end as usize] = value;
            spans[list].end += 1;
        });
        Self { values, spans }
    }

    /// Adds a list, and returns its number.
    pub(super) fn push(&mut self, list: impl IntoIterator<Item = T>) -> u32 {
        let start = self.values.len() as u32;
        self.values.extend(list);
        self.spans.push(start..self.values.len() as u32);
        self.spans.len() as u32 - 1
    }

    pub(super) fn retain(&mut self, keep: impl Fn(T) -> bool) {
        for span in &mut self.spans {
            let old = std::mem::replace(span, span.start..span.start);
            for place in old {
                let value = self.values[place as usize];
                self.values[span.end as usize] = value;
                span.end += u32::from(keep(value));
            }
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[T]> {
        (0..self.spans.len()).map(|list| &self[list])
    }

    /// The length of all lists together, as they were made.
    pub(super) fn size(&self) -> usize {
        self.values.len()
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    fn index(&self, list: usize) -> &[T] {
        let span = &self.spans[list];
        &self.values[span.start as usize..span.end as usize]
    }
}

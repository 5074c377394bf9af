//! The counts of subproblems by their [`Form`], and deciding when to ask for one.
//!
//! A symmetry of the problem makes whole subtrees alike. Counting one of each kind divides the work
//! by up to the number of symmetries, with no need to be told them.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::cache::Known;
use super::form::Form;
use crate::cover::matrix::Matrix;
use crate::cover::tuning;
use crate::search::unpoisoned;

#[derive(Debug, Default)]
pub(super) struct Isomorphs(Mutex<(FxHashMap<Form, Known>, usize)>);

impl Isomorphs {
    pub(super) fn get(&self, form: &Form) -> Option<Known> {
        unpoisoned(self.0.lock()).0.get(form).cloned()
    }

    pub(super) fn insert(&self, form: Form, known: Known) {
        let (table, bytes) = &mut *unpoisoned(self.0.lock());
        if *bytes < tuning::MOST_FORM_BYTES {
            *bytes += form.bytes() + size_of::<(Form, Known)>();
            table.insert(form, known);
        }
    }
}

/// One search's time for forms.
#[derive(Debug)]
pub(super) struct Allowance {
    /// The search's ticks by which it will have paid for those so far.
    paid_at: u64,
}

impl Allowance {
    pub(super) const NEVER: Self = Self { paid_at: u64::MAX };

    pub(super) fn new(matrix: &Matrix) -> Self {
        let entries = matrix.entries().len();
        let first = entries as u64 * tuning::FIRST_TICKS_PER_ENTRY * tuning::TICKS_PER_TICK_EARNED;
        if entries <= tuning::MOST_ENTRIES_FORMED { Self { paid_at: first } } else { Self::NEVER }
    }

    #[cfg(test)]
    pub(super) const ALWAYS: Self = Self { paid_at: 0 };

    #[inline]
    pub(super) fn allows(&self, ticks: u64) -> bool {
        ticks >= self.paid_at
    }

    /// Books a form that was allowed. Credit does not pile up beyond what one hit can earn.
    pub(super) fn book(&mut self, ticks: u64, cost: u64, ticks_saved: f64) {
        let most = cost * tuning::MOST_FORMS_EARNED;
        let earned = (ticks_saved as u64).min(most);
        let paid_at = self.paid_at + cost * tuning::TICKS_PER_TICK_EARNED;
        let earliest = ticks.saturating_sub(most * tuning::TICKS_PER_TICK_EARNED);
        self.paid_at = paid_at.saturating_sub(earned * tuning::TICKS_PER_TICK_EARNED).max(earliest);
    }
}

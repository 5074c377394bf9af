//! Tables that spread a grid over a column for each cell, beside ids and other columns.
//!
//! Only the header can say where the cells are: an id looks just like one.

use std::collections::HashSet;
use std::ops::Range;

/// Fewer numbered columns than a 9x9 has cells are as likely a data set's features.
const LEAST_COLUMNS: usize = 81;

/// The runs of columns that each hold one grid.
#[derive(Clone, Debug)]
pub(crate) struct Spread {
    grids: Vec<Range<usize>>,
    /// The number of columns, up to the last that has a name.
    pub(super) width: usize,
}

impl Spread {
    /// Finds runs of names such as `0`, `V1`, `r1c1` or `A1`, in a header that has others too.
    pub(super) fn of(names: &[String]) -> Option<Self> {
        let are_alike = |a: &String, b: &String| is_numbered(b) && stem(a) == stem(b);
        let are_numbered = |_: &String, b: &String| is_numbered(b);
        let width = names.iter().rposition(|name| !name.is_empty())? + 1;
        let grids = runs(names, are_alike).or_else(|| runs(names, are_numbered))?;
        (grids[0].len() < width).then_some(Self { grids, width })
    }

    /// The header with one name for each grid: what its cells' names have in common.
    pub(super) fn names(&self, names: Vec<String>) -> Vec<String> {
        self.merge(names, |cells| stem(&cells[0]))
    }

    /// A row with each grid's cells joined into one field.
    pub(super) fn merge<T>(&self, mut fields: Vec<T>, join: impl Fn(&[T]) -> T) -> Vec<T> {
        for grid in self.grids.iter().rev() {
            let cells = grid.start..grid.end.min(fields.len());
            if !cells.is_empty() {
                let joined = join(&fields[cells.clone()]);
                fields.splice(cells, [joined]);
            }
        }
        fields
    }
}

/// The runs of distinct numbered names that are as long as one grid, or as a grid and its solution.
fn runs(
    names: &[String],
    continues: impl Fn(&String, &String) -> bool,
) -> Option<Vec<Range<usize>>> {
    let is_grid = |cells: usize| cells >= LEAST_COLUMNS && cells.isqrt().pow(2) == cells;
    let (mut grids, mut start) = (Vec::new(), 0);
    for run in names.chunk_by(|a, b| is_numbered(a) && continues(a, b)) {
        let (end, half) = (start + run.len(), run.len() / 2);
        let is_distinct = || run.iter().collect::<HashSet<_>>().len() == run.len();
        if is_grid(run.len()) && is_distinct() {
            grids.push(start..end);
        } else if run.len() == 2 * half && is_grid(half) && is_distinct() {
            grids.extend([start..start + half, start + half..end]);
        }
        start = end;
    }
    (!grids.is_empty()).then_some(grids)
}

fn is_numbered(name: &str) -> bool {
    name.contains(|symbol: char| symbol.is_ascii_digit())
}

fn stem(name: &str) -> String {
    name.chars().filter(|symbol| symbol.is_alphabetic()).collect()
}

//! The first rows of a minlex form, and the ways to add a row to them.

use std::hint::select_unpredictable;

/// A row of the form at four bits a cell, first cell highest, so that rows compare as strings do.
pub(super) type Row = u64;

/// Stands in a [`Row`] for a digit that no earlier row has, whose label will be above all theirs.
const NEW: u64 = 0xf;

/// A row or column of a grid. Each cell is four times its digit, which is the place of its label
/// in [`Prefix::labels`]. The padding spares bounds checks.
pub(super) type Line = [u8; 16];

/// The columns of each stack, from left to right.
pub(super) type Columns = [[u8; 3]; 3];

pub(super) const IN_PLACE: Columns = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];

/// The orders of three things that move only those that are tied. In the index, bit 0 ties the
/// first to the second, and bit 1 the second to the third.
const ORDERS: [&[[usize; 3]]; 4] = [
    &[[0, 1, 2]],
    &[[0, 1, 2], [1, 0, 2]],
    &[[0, 1, 2], [0, 2, 1]],
    &[[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 0, 1], [1, 2, 0], [2, 1, 0]],
];
pub(super) const ALL_TIED: usize = 3;

/// `array::map` for three things. That one is not inlined across codegen units, which makes the
/// whole search five times as slow.
pub(super) trait Triple<T> {
    fn each<U>(self, change: impl Fn(T) -> U) -> [U; 3];
}

impl<T> Triple<T> for [T; 3] {
    #[inline(always)]
    fn each<U>(self, change: impl Fn(T) -> U) -> [U; 3] {
        let [a, b, c] = self;
        [change(a), change(b), change(c)]
    }
}

/// A choice of the form's first rows, and of as much of the columns' order as they decide.
///
/// A grid's rows are its lines 0 to 8, and its columns are lines 9 to 17.
#[derive(Clone, Copy)]
pub(super) struct Prefix {
    /// Four bits for each digit: 0 for the blank, and [`NEW`] for one that is not yet met.
    labels: u64,
    /// The lines that may be the next row, and those of the bands that are not yet begun.
    next: u32,
    later: u32,
    columns: Columns,
    labelled: u8,
    /// How many columns at the left of each stack are blank so far, and so in no order yet.
    /// The last number is the same for whole stacks.
    blank: [u8; 4],
}

impl Prefix {
    /// The prefix of no rows, in a grid that is to be transposed or not.
    pub(super) fn empty(transposed: bool) -> Self {
        let lines = 0x1ff << (9 * u32::from(transposed));
        let (labels, columns) = (0xff_ffff_fff0, IN_PLACE);
        Self { labels, next: lines, later: lines, columns, labelled: 0, blank: [3; 4] }
    }

    /// The same with all its columns in this order for good.
    pub(super) fn ordered(self, columns: Columns) -> Self {
        Self { columns, blank: [0; 4], ..self }
    }

    /// How many orders of the columns it stands for.
    pub(super) fn orders(&self) -> u32 {
        self.blank.iter().map(|&count| [1, 1, 2, 6][usize::from(count)]).product()
    }

    /// Whether any of some lines may be the next row.
    #[inline(always)]
    pub(super) fn may_take(&self, lines: u32) -> bool {
        self.next & lines != 0
    }

    /// Whether no count of blanks is 2 or 3.
    #[inline(always)]
    fn is_ordered(&self) -> bool {
        u32::from_ne_bytes(self.blank) & 0x0202_0202 == 0
    }

    /// A bound on the blanks that the next row can begin with, and the lines that give the most.
    /// `filled` has for each column the lines with a digit in it, so all lines are tried at once.
    #[inline(always)]
    pub(super) fn emptiest_lines(&self, filled: &[u32; 16]) -> (u32, u32) {
        if self.next.is_power_of_two() {
            return (9, self.next);
        }
        let mut stacks = self.columns.each(|stack| stack.each(|it| filled[usize::from(it % 16)]));
        if !self.is_ordered() {
            let blanks_first = |x: u32, y: u32| (x & y, x | y);
            stacks = [0, 1, 2].each(|at| sort_first(self.blank[at], stacks[at], blanks_first));
            stacks = sort_first(self.blank[3], stacks, |x, y| {
                ([0, 1, 2].each(|at| x[at] & y[at]), [0, 1, 2].each(|at| x[at] | y[at]))
            });
        }
        let (mut blanks, mut lines, mut still_blank) = (0, self.next, self.next);
        for filled in stacks.as_flattened() {
            still_blank &= !filled;
            blanks += u32::from(still_blank != 0);
            lines = select_unpredictable(still_blank != 0, still_blank, lines);
        }
        (blanks, lines)
    }

    /// The least row that a line can make next if it repeats no digit, and the columns' order.
    #[inline(always)]
    pub(super) fn arrange(&self, line: &Line) -> (Row, Columns) {
        let label = |column: u8| self.labels >> line[usize::from(column % 16)] & 0xf;
        if self.is_ordered() {
            let columns = self.columns.as_flattened().iter();
            return (columns.fold(0, |row, &column| row << 4 | label(column)), self.columns);
        }
        // Each column's number rides through the sorting below its cell.
        let ascending = |x: u64, y: u64| (x.min(y), x.max(y));
        let stacks = [0, 1, 2].each(|stack| {
            let cells = self.columns[stack].each(|column| label(column) << 32 | u64::from(column));
            let [a, b, c] = sort_first(self.blank[stack], cells, ascending);
            a << 8 | b << 4 | c
        });
        let stacks = sort_first(self.blank[3], stacks, ascending);
        let row = stacks.iter().fold(0, |row, stack| row << 12 | stack >> 32);
        (row, stacks.each(|stack| [8, 4, 0].each(|shift| (stack >> shift & 0xf) as u8)))
    }

    /// Adds the prefixes that go on with a line as [`arrange`](Self::arrange) put it. There are
    /// several if its new digits are tied, since each order gives them other labels.
    #[inline(always)]
    pub(super) fn extend(
        mut self,
        line: &Line,
        (row, columns): (Row, Columns),
        prefixes: &mut Vec<Self>,
    ) {
        if !self.is_ordered() {
            let stacks = [24, 12, 0].each(|shift| row >> shift & 0xfff);
            let cells = stacks.each(|stack| [8, 4, 0].each(|shift| stack >> shift & 0xf));
            let stack_ties = ties(self.blank[3], stacks);
            let column_ties = [0, 1, 2].each(|stack| ties(self.blank[stack], cells[stack]));
            let triples = [cells[0], cells[1], cells[2], stacks];
            for (blank, [a, b, c]) in self.blank.iter_mut().zip(triples) {
                let leading = u8::from(a == 0) + u8::from(a | b == 0) + u8::from(a | b | c == 0);
                *blank = leading.min(*blank);
            }
            self.columns = columns;
            if stack_ties != 0 || column_ties != [0; 3] {
                return for_each_order(columns, stack_ties, column_ties, |columns| {
                    prefixes.push(Self { columns, ..self }.labelling(line, row));
                });
            }
        }
        prefixes.push(self.labelling(line, row));
    }

    /// Labels the digits of a line that are [`NEW`] in its row.
    #[inline(always)]
    fn labelling(mut self, line: &Line, row: Row) -> Self {
        for place in new_places(row) {
            let column = self.columns.as_flattened()[place];
            self.labelled += 1;
            self.labels ^= (NEW ^ u64::from(self.labelled)) << line[usize::from(column % 16)];
        }
        self
    }

    /// Labels all the new digits of a line, repeated or not, and returns the row that it makes.
    #[inline(always)]
    pub(super) fn label(&mut self, line: &Line) -> Row {
        self.columns.as_flattened().iter().fold(0, |row, &column| {
            let place = line[usize::from(column % 16)];
            if self.labels >> place & 0xf == NEW {
                self.labelled += 1;
                self.labels ^= (NEW ^ u64::from(self.labelled)) << place;
            }
            row << 4 | self.labels >> place & 0xf
        })
    }

    /// Marks a line as used.
    #[inline(always)]
    pub(super) fn taking(mut self, line: usize) -> Self {
        let band = 0b111 << (line / 3 * 3);
        let rest = self.next & band & !(1 << line);
        self.later &= !band;
        self.next = if rest == 0 { self.later } else { rest };
        self
    }
}

/// The places of the [`NEW`] cells of a row, from the left.
#[inline(always)]
pub(super) fn new_places(row: Row) -> impl Iterator<Item = usize> {
    // No label, being at most 9, has both of its high bits.
    let mut marks = (row & row << 1 & 0x8_8888_8888) << 28;
    std::iter::from_fn(move || {
        let zeros = marks.leading_zeros();
        marks ^= (1_u64 << 63).checked_shr(zeros)?;
        Some(zeros as usize / 4)
    })
}

/// Sorts the first `count` of three values with no branch, given the way to sort two.
#[inline(always)]
fn sort_first<T: Copy>(count: u8, [a, b, c]: [T; 3], sort: impl Fn(T, T) -> (T, T)) -> [T; 3] {
    let sort_if = |wanted, x, y| {
        let (low, high) = sort(x, y);
        (select_unpredictable(wanted, low, x), select_unpredictable(wanted, high, y))
    };
    let (a, b) = sort_if(count >= 2, a, b);
    let (b, c) = sort_if(count == 3, b, c);
    let (a, b) = sort_if(count == 3, a, b);
    [a, b, c]
}

/// The index into [`ORDERS`] for the first `count` of three sorted values. Blanks don't tie.
#[inline(always)]
fn ties(count: u8, [a, b, c]: [u64; 3]) -> usize {
    usize::from((count >= 2) & (a == b) & (a != 0))
        | usize::from((count == 3) & (b == c) & (b != 0)) << 1
}

/// Shows `visit` each order of the columns that moves only tied stacks and tied columns.
pub(super) fn for_each_order(
    columns: Columns,
    stack_ties: usize,
    column_ties: [usize; 3],
    mut visit: impl FnMut(Columns),
) {
    let orders = |stack: usize| {
        ORDERS[column_ties[stack]].iter().map(move |order| order.each(|at| columns[stack][at]))
    };
    for &[left, middle, right] in ORDERS[stack_ties] {
        for left in orders(left) {
            for middle in orders(middle) {
                for right in orders(right) {
                    visit([left, middle, right]);
                }
            }
        }
    }
}

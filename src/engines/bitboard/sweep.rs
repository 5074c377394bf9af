//! Propagation in one puzzle: the rules of the lanes, applied to all digits at once.
//!
//! A digit's 81 options fill one 16-byte *piece* of a vector: a 32-bit word for each band, and one
//! to spare. A word has ten bits for each row. The tenth is a *guard*, which keeps borrows in the
//! row, so that one subtraction works on all rows.
//!
//! ```text
//!  bit  29 28 ……… 20   19 18 ……… 10    9 8 7 6  5 4 3  2 1 0
//!        g  row 2       g  row 1       g box 2  box 1  box 0
//! ```

use crate::engines::vector::Vector;

/// A set of cells, laid out as a piece.
pub(super) type Cells = u128;

const fn in_each_band(word: u32) -> Cells {
    word as Cells * (1 | 1 << 32 | 1 << 64)
}

const fn in_each_row(bits: u32) -> Cells {
    in_each_band(bits | bits << 10 | bits << 20)
}

const ALL_CELLS: Cells = in_each_row(0o777);
const GUARDS: Cells = in_each_row(1 << 9);
const FIRST_COLUMN: Cells = in_each_row(1);
const LAST_ROW: Cells = in_each_band(0o777 << 20);

/// The bit of a cell, which is counted in reading order.
pub(super) const fn bit_of(cell: usize) -> usize {
    cell / 27 * 32 + cell / 9 % 3 * 10 + cell % 9
}

/// The options that are still alive, with the digits in order. Pieces past the ninth are empty.
#[derive(Clone, Copy)]
pub(super) struct Options<V>(pub(super) [V; 9]);

impl<V: Vector> Options<V> {
    const PIECES: usize = V::WORDS / 2;
    /// The vectors that are in use.
    pub(super) const LEN: usize = 9usize.div_ceil(Self::PIECES);

    /// The cells that a digit may take, from 0.
    #[inline(always)]
    pub(super) fn cells(&self, digit: usize) -> Cells {
        self.0[digit / Self::PIECES].piece(digit % Self::PIECES)
    }

    /// The word that holds one of a digit's bits.
    #[inline(always)]
    pub(super) fn word(&mut self, digit: usize, bit: usize) -> &mut u64 {
        &mut self.0[digit / Self::PIECES].words_mut()[2 * (digit % Self::PIECES) + bit / 64]
    }

    /// Copies only the vectors that are in use.
    #[inline(always)]
    pub(super) fn copy_from(&mut self, other: &Self) {
        for at in 0..Self::LEN {
            self.0[at] = other.0[at];
        }
    }

    #[inline(always)]
    pub(super) fn from_cells(cells: impl Fn(usize) -> Cells) -> Self {
        let mut options = Self([V::NONE; 9]);
        for at in 0..Self::LEN {
            let digit = |piece: usize| Self::PIECES * at + piece;
            options.0[at] =
                V::from_pieces(|it| if digit(it) < 9 { cells(digit(it)) } else { 0 }.to_le_bytes());
        }
        options
    }

    /// Sweeps until no more cells close. Returns the cells that are still open, or `None` at a
    /// contradiction. With none open, the last sweep began with a full grid and tested every rule.
    #[inline(always)]
    pub(super) fn propagate(&mut self) -> Option<Cells> {
        let every_row = Self::from_cells(|_| GUARDS);
        let [_, mut open] = self.at_least();
        loop {
            let (mut hidden, mut faults) = (*self, V::NONE);
            for at in 0..Self::LEN {
                let options = arrange_stacks(arrange_band(place(self.0[at], !open)));
                let lowered = lower(options);
                faults = faults | (every_row.0[at] & !lowered);
                hidden.0[at] = options & !whole_rows(lower(options & lowered) & splat(GUARDS));
                self.0[at] = options;
            }
            // A digit with one place in a row claims that cell. Two can't.
            let ([filled, several], [claimed, contested]) = (self.at_least(), hidden.at_least());
            if !(faults | contested | (splat::<V>(ALL_CELLS) & !filled)).is_empty() {
                return None;
            }
            for at in 0..Self::LEN {
                self.0[at] = self.0[at] & (hidden.0[at] | !claimed);
            }
            let was_open = std::mem::replace(&mut open, several & !claimed);
            if was_open.piece(0) == open.piece(0) {
                return Some(open.piece(0));
            }
        }
    }

    /// The cells with an option that the other cells of their two triads lack.
    #[inline(always)]
    pub(super) fn lone(&self) -> Cells {
        let mut lone = *self;
        for at in 0..Self::LEN {
            let right = rotate::<V, 1>(self.0[at], in_each_row(0o444));
            let below = rotate::<V, 10>(self.0[at], LAST_ROW);
            let in_row = right | rotate::<V, 1>(right, in_each_row(0o444));
            lone.0[at] = self.0[at] & !(in_row | below | rotate::<V, 10>(below, LAST_ROW));
        }
        let [any] = lone.at_least();
        any.piece(0)
    }

    /// The cells with at least one digit, at least two, and so on, in every piece.
    #[inline(always)]
    pub(super) fn at_least<const N: usize>(&self) -> [V; N] {
        let mut sum = [V::NONE; N];
        for at in 0..Self::LEN {
            let mut one = [V::NONE; N];
            one[0] = self.0[at];
            sum = add_unary(sum, one);
        }
        for stage in 0..Self::PIECES.ilog2() {
            let mut others = sum;
            for count in 0..N {
                others[count] = sum[count].swap_pieces(1 << stage);
            }
            sum = add_unary(sum, others);
        }
        sum
    }
}

#[inline(always)]
pub(super) fn splat<V: Vector>(cells: Cells) -> V {
    V::from_pieces(|_| cells.to_le_bytes())
}

#[inline(always)]
fn add_unary<V: Vector, const N: usize>(a: [V; N], b: [V; N]) -> [V; N] {
    let mut sum = a;
    for count in 0..N {
        sum[count] = a[count] | b[count];
        for from_a in 0..count {
            sum[count] = sum[count] | (a[from_a] & b[count - 1 - from_a]);
        }
    }
    sum
}

/// Subtracts one from each row. That clears its lowest option, and the guard is left set if there
/// was one.
#[inline(always)]
fn lower<V: Vector>(options: V) -> V {
    options.add(splat(GUARDS - FIRST_COLUMN))
}

/// The cells of the rows whose guards are set.
#[inline(always)]
fn whole_rows<V: Vector>(guards: V) -> V {
    guards.sub(guards.shift_down(9))
}

/// Where a digit has a `closed` cell, takes it out of the rest of that row. The arrangements see
/// to its box and column.
#[inline(always)]
fn place<V: Vector>(options: V, closed: V) -> V {
    let placed = options & closed;
    let lowered = lower(placed);
    (options & !whole_rows(lowered & splat(GUARDS))) | (placed & !lowered)
}

/// Gives each of three fields, `WIDTH` bits apart, the value of the next. `last` marks the third.
#[inline(always)]
fn rotate<V: Vector, const WIDTH: u32>(fields: V, last: Cells) -> V {
    splat::<V>(last).select(fields.shift_up(2 * WIDTH), fields.shift_down(WIDTH))
}

/// Keeps the triads that belong to one of the six arrangements of a band: those for which the two
/// other lines, `next` and `previous`, can take the two other boxes.
#[inline(always)]
fn arrangeable<V: Vector, const WIDTH: u32>(next: V, previous: V, last: Cells) -> V {
    let falling = next & rotate::<V, WIDTH>(previous, last);
    let rising = previous & rotate::<V, WIDTH>(next, last);
    rotate::<V, WIDTH>(falling | rising, last)
}

#[inline(always)]
fn arrange_band<V: Vector>(options: V) -> V {
    // Each triad is told by the bit of its first cell. The other bits hold rubbish.
    let triads = options | options.shift_down(1) | options.shift_down(2);
    let next = rotate::<V, 10>(triads, LAST_ROW);
    let kept = arrangeable::<V, 3>(next, rotate::<V, 10>(next, LAST_ROW), in_each_row(0o700));
    let kept = kept & splat(in_each_row(0o111));
    options & kept.shift_up(3).sub(kept)
}

#[inline(always)]
fn arrange_stacks<V: Vector>(options: V) -> V {
    // Each triad is told by the bit of its top cell.
    let triads = options | options.shift_down(10) | options.shift_down(20);
    let next = triads.rotate_thirds();
    let kept = arrangeable::<V, 1>(next, next.rotate_thirds(), in_each_band(0o444));
    let kept = kept & splat(in_each_band(0o777));
    // In steps that overlap, lest the compiler make a slow multiplication of them.
    let two_rows = kept | kept.shift_up(10);
    options & (two_rows | two_rows.shift_up(10))
}

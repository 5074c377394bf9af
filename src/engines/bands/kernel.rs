//! The innermost sum, for a vector of pairs at a time.
//!
//! A pair of an outer and a middle triple picks one row of fillings from each band: `u`, `v` and
//! `w`. Its solutions are the sum of `u[a] * v[b] * w[c]` over the inner triples `(a, b, c)`. The
//! rows of many pairs are transposed, so that each pair has a byte of every vector, its *lane*,
//! and one instruction multiplies for all.

// Indexed loops over fixed arrays are what unrolls reliably.
#![allow(clippy::needless_range_loop)]

use std::array;

use super::band::{PIECE, Row, WIDEST_ROW};
use super::chute::Triple;
use super::factors::Factors;
use crate::engines::vector::{self, Backend, ForVector, Vector, step};

const MOST_LANES: usize = 64;
const ZEROS: &Row = &[0; WIDEST_ROW];

/// The transposed rows of all three bands share one table of this many bytes, so that a `u16` offset
/// into it needs neither a shift nor a bounds check.
const TABLE_BYTES: usize = 1 << 16;

/// Gives the sum for one outer triple and some middle ones, best in their chute's order.
pub(super) type Sum<'a> = Box<dyn FnMut(&Triple, &[Triple]) -> u128 + Send + 'a>;

/// The sum for a puzzle, on a back end.
pub(super) fn sum(factors: &Factors, backend: Backend) -> Sum<'_> {
    struct Build<'a>(&'a Factors);
    impl<'a> ForVector for Build<'a> {
        type Output = Sum<'a>;
        fn build<V: Vector>(self) -> Sum<'a> {
            let mut kernel = Kernel::<V>::new(self.0);
            Box::new(move |outer, middle| kernel.sum(outer, middle))
        }
    }
    vector::dispatch(backend, Build(factors))
}

struct Kernel<'a, V> {
    factors: &'a Factors,
    /// The inner triples, as offsets into `table`: each `a`, with its `b`s and `c`s.
    inner: Vec<(u16, Vec<[u16; 2]>)>,
    table: Vec<V>,
    /// For each band, the row of each lane that is taken.
    rows: [[&'a Row; MOST_LANES]; 3],
    lanes: usize,
    total: u128,
}

impl<'a, V: Vector> Kernel<'a, V> {
    const LANES: usize = 8 * V::WORDS;

    fn new(factors: &'a Factors) -> Self {
        let offset = |triple: &Triple, band: usize| {
            (Self::LANES
                * (band * WIDEST_ROW + factors.bands[band].third.place(triple.partitions[band])))
                as u16
        };
        let group = |same: &[Triple]| {
            (offset(&same[0], 0), same.iter().map(|it| [offset(it, 1), offset(it, 2)]).collect())
        };
        let inner = factors.stacks[2].triples.chunk_by(has_same_top).map(group).collect();
        let table = vec![V::NONE; TABLE_BYTES / Self::LANES];
        Self { factors, inner, table, rows: [[ZEROS; MOST_LANES]; 3], lanes: 0, total: 0 }
    }

    fn sum(&mut self, outer: &Triple, middle: &[Triple]) -> u128 {
        let bands = &self.factors.bands;
        let slabs: [_; 3] = array::from_fn(|band| bands[band].slab(outer.partitions[band]));
        let layers =
            |triple: &Triple, band: usize| bands[band].row(slabs[band], triple.partitions[band]);
        for same_top in middle.chunk_by(has_same_top) {
            for u in layers(&same_top[0], 0) {
                for triple in same_top {
                    for v in layers(triple, 1) {
                        layers(triple, 2).for_each(|w| self.push(u, v, w));
                    }
                }
                if self.lanes % 2 == 1 {
                    self.push(ZEROS, ZEROS, ZEROS);
                }
            }
        }
        while self.lanes > 0 {
            self.push(ZEROS, ZEROS, ZEROS);
        }
        std::mem::take(&mut self.total)
    }

    /// Multiplying bytes adds up neighbouring lanes, so these share their `u`. It takes the low
    /// byte of their two.
    #[inline(always)]
    fn push(&mut self, u: &'a Row, v: &'a Row, w: &'a Row) {
        let lane = self.lanes % MOST_LANES;
        self.rows[0][lane] = if lane.is_multiple_of(2) { u } else { ZEROS };
        (self.rows[1][lane], self.rows[2][lane]) = (v, w);
        self.lanes += 1;
        if self.lanes == Self::LANES {
            (0..3).for_each(|band| step!(self.transpose(band)));
            self.total += u128::from(step!(self.multiply()));
            self.lanes = 0;
        }
    }

    /// Moves entry `i` of each lane's row to that lane of the band's vector `i`.
    #[inline(always)]
    fn transpose(&mut self, band: usize) {
        let (rows, pieces) = (&self.rows[band], self.factors.bands[band].width() / PIECE);
        let squares = self.table[band * WIDEST_ROW..][..WIDEST_ROW].as_chunks_mut::<PIECE>().0;
        for piece in 0..pieces.min(WIDEST_ROW / PIECE) {
            // Four perfect shuffles transpose 16 by 16 bytes. Two at a time stay in registers.
            let quarters = squares[piece].as_chunks_mut::<4>().0;
            for row in 0..4 {
                let mut four = [V::NONE; 4];
                for quarter in 0..4 {
                    let row = |group: usize| rows[PIECE * group + 4 * quarter + row];
                    four[quarter] = V::from_pieces(|group| row(group).as_chunks().0[piece]);
                }
                [quarters[0][row], quarters[1][row], quarters[2][row], quarters[3][row]] =
                    shuffle_twice(four);
            }
            for quarter in quarters {
                *quarter = shuffle_twice(*quarter);
            }
        }
    }

    #[inline(always)]
    fn multiply(&self) -> u64 {
        let table = &self.table[..TABLE_BYTES / Self::LANES];
        let at = |offset: u16| table[usize::from(offset) / Self::LANES];
        let mut total = V::NONE;
        for (a, rest) in &self.inner {
            // At most 336 terms of at most 4 * 127³ each: no 32-bit half carries into the other.
            let (u, mut halves) = (at(*a), V::NONE);
            for &[b, c] in rest {
                halves = halves.add(at(b).dot_u8(at(c)).dot_u16(u));
            }
            total = total.add(halves.shift_down(32)).add(halves & V::splat(u32::MAX.into()));
        }
        total.words().iter().sum()
    }
}

/// Interleaves the bytes of the rows that are two apart, and then of neighbours.
#[inline(always)]
fn shuffle_twice<V: Vector>([a, b, c, d]: [V; 4]) -> [V; 4] {
    let ([a, c], [b, d]) = (a.zip_bytes(c), b.zip_bytes(d));
    let ([a, b], [c, d]) = (a.zip_bytes(b), c.zip_bytes(d));
    [a, b, c, d]
}

fn has_same_top(a: &Triple, b: &Triple) -> bool {
    a.partitions[0] == b.partitions[0]
}

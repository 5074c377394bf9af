//! Arithmetic in every lane at once. A number is an array of planes, lowest bit first.
//!
//! The kernel uses plain loops over fixed arrays, here and elsewhere: they unroll fully, while an
//! iterator's closure may stay a call, and a call would lose the back end's instructions.

use crate::engines::vector::Vector;

/// The lanes set in any of the planes.
#[inline(always)]
pub(super) fn union<V: Vector, const N: usize>(planes: [V; N]) -> V {
    let mut any = V::NONE;
    for index in 0..N {
        any = any | planes[index];
    }
    any
}

/// The lanes set in at least two of the planes.
#[inline(always)]
pub(super) fn several<V: Vector>([a, b, c]: [V; 3]) -> V {
    V::majority(a, b, c)
}

/// The lanes set in an odd number of the planes.
#[inline(always)]
pub(super) fn parity<V: Vector>([a, b, c]: [V; 3]) -> V {
    a ^ b ^ c
}

/// How many of three planes are set.
#[inline(always)]
pub(super) fn count_three<V: Vector>(planes: [V; 3]) -> [V; 2] {
    [parity(planes), several(planes)]
}

/// The low `N` bits of a sum.
#[inline(always)]
pub(super) fn add<V: Vector, const A: usize, const B: usize, const N: usize>(
    a: [V; A],
    b: [V; B],
) -> [V; N] {
    let (mut sum, mut carry) = ([V::NONE; N], V::NONE);
    for bit in 0..N {
        let a = if bit < A { a[bit] } else { V::NONE };
        let b = if bit < B { b[bit] } else { V::NONE };
        [sum[bit], carry] = count_three([a, b, carry]);
    }
    sum
}

/// Replaces `best` by `rival` in those of the `lanes` where that is no less, and returns them.
#[inline(always)]
pub(super) fn raise<V: Vector, const N: usize>(best: &mut [V; N], rival: [V; N], lanes: V) -> V {
    let mut wins = V::ALL;
    for bit in 0..N {
        wins = V::majority(!best[bit], rival[bit], wins);
    }
    wins = wins & lanes;
    for bit in 0..N {
        best[bit] = wins.select(rival[bit], best[bit]);
    }
    wins
}

/// Column `index` of a 3x3 table.
#[inline(always)]
pub(super) fn column<V: Vector>(table: &[[V; 3]; 3], index: usize) -> [V; 3] {
    [table[0][index], table[1][index], table[2][index]]
}

/// The two of three that are not at `index`.
#[inline(always)]
pub(super) fn others<T: Copy>(three: [T; 3], index: usize) -> [T; 2] {
    [three[(index + 1) % 3], three[(index + 2) % 3]]
}

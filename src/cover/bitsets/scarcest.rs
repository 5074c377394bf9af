//! Counting the live options of all items at once, by adding up bitsets.

use super::bits::Bits;

/// Among some items, the fewest `live` options that hold any one, and the first bit with so few.
#[inline(always)]
pub(super) fn scarcest<const WORDS: usize>(
    holds: &[Bits<WORDS>],
    live: &[u32],
    among: Bits<WORDS>,
) -> Option<(u32, usize)> {
    // Primary items come first, so the words of the secondary ones need no counting.
    if among.fits_in::<1>() {
        scarcest_within::<1, WORDS>(holds, live, among.resized())
    } else if among.fits_in::<2>() {
        scarcest_within::<2, WORDS>(holds, live, among.resized())
    } else {
        scarcest_within(holds, live, among)
    }
}

#[inline(always)]
fn scarcest_within<const N: usize, const WORDS: usize>(
    holds: &[Bits<WORDS>],
    live: &[u32],
    among: Bits<N>,
) -> Option<(u32, usize)> {
    let sets = live.iter().map(|&option| holds[option as usize].resized::<N>());
    // Most nodes have an item with very few options, which a short count finds.
    for (count, more) in (0..).zip(in_unary(sets.clone())) {
        if let Some(bit) = (among & !more).first() {
            return Some((count, bit));
        }
    }
    match live.len() {
        0..64 => least(&in_binary::<N, 6>(sets), among),
        64..512 => least(&in_binary::<N, 9>(sets), among),
        _ => least(&in_binary::<N, 32>(sets), among),
    }
}

/// The bits that are in more than none of the sets, in more than one, and so on.
#[inline(never)]
fn in_unary<const N: usize>(sets: impl Iterator<Item = Bits<N>>) -> [Bits<N>; 4] {
    let [mut one, mut two, mut three, mut four] = [Bits::EMPTY; 4];
    for set in sets {
        (one, two, three, four) =
            (one | set, two | one & set, three | two & set, four | three & set);
    }
    [one, two, three, four]
}

/// How many of the sets each bit is in, as one bitset for each binary digit, the lowest first.
#[inline(never)]
fn in_binary<const N: usize, const DIGITS: usize>(
    sets: impl Iterator<Item = Bits<N>>,
) -> [Bits<N>; DIGITS] {
    let mut digits = [Bits::EMPTY; DIGITS];
    for mut carry in sets {
        for digit in &mut digits {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }
    digits
}

/// The least of some bits' counts, and the first bit that has it.
#[inline(always)]
fn least<const N: usize>(digits: &[Bits<N>], mut among: Bits<N>) -> Option<(u32, usize)> {
    let mut count = 0;
    for &digit in digits.iter().rev() {
        let with_zero = among & !digit;
        count = 2 * count + u32::from(with_zero.is_empty());
        among = if with_zero.is_empty() { among } else { with_zero };
    }
    among.first().map(|bit| (count, bit))
}

//! Counting the live options of all items at once, by adding up bitsets.

use super::bits::Bits;

/// The binary digits of any count: a matrix has fewer than 2^26 options.
pub(super) const ALL_DIGITS: usize = 27;

/// A number for each bit, as one bitset for each binary digit, the lowest first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Counts<const N: usize, const DIGITS: usize>([Bits<N>; DIGITS]);

impl<const N: usize, const DIGITS: usize> Counts<N, DIGITS> {
    pub(super) const ZERO: Self = Self([Bits::EMPTY; DIGITS]);

    /// The numbers of the bits in the first `M` words, which must fit in `FEWER` digits.
    #[inline(always)]
    pub(super) fn resized<const M: usize, const FEWER: usize>(&self) -> Counts<M, FEWER> {
        Counts(std::array::from_fn(|digit| self.0[digit].resized()))
    }

    pub(super) fn set(&mut self, bit: usize, count: u32) {
        let ones = self.0.iter_mut().enumerate().filter(|(digit, _)| count >> digit & 1 == 1);
        ones.for_each(|(_, digit)| digit.insert(bit));
    }

    #[inline(always)]
    pub(super) fn get(&self, bit: usize) -> u32 {
        self.0.iter().rev().fold(0, |count, digit| 2 * count + u32::from(digit.contains(bit)))
    }

    /// Adds one for each bit that each of the options holds. Eight at a time go through carry-save
    /// adders (Harley and Seal), so that only one carry in eight runs up the digits.
    #[inline(always)]
    pub(super) fn plus<const WORDS: usize>(
        mut self,
        holds: &[Bits<WORDS>],
        options: &[u32],
    ) -> Self {
        let set = |option: u32| holds[option as usize].resized::<N>();
        let (blocks, rest) = options.as_chunks::<8>();
        for &[a, b, c, d, e, f, g, h] in blocks {
            let fours = self.add_four([set(a), set(b), set(c), set(d)]);
            let more_fours = self.add_four([set(e), set(f), set(g), set(h)]);
            let eights = self.add_two(2, fours, more_fours);
            self.carry(3, eights);
        }
        rest.iter().for_each(|&option| self.carry(0, set(option)));
        self
    }

    /// Adds four sets to the lowest two digits, and returns the carry.
    #[inline(always)]
    fn add_four(&mut self, [a, b, c, d]: [Bits<N>; 4]) -> Bits<N> {
        let (twos, more_twos) = (self.add_two(0, a, b), self.add_two(0, c, d));
        self.add_two(1, twos, more_twos)
    }

    /// Adds two sets to one digit, and returns the carry.
    #[inline(always)]
    fn add_two(&mut self, digit: usize, a: Bits<N>, b: Bits<N>) -> Bits<N> {
        let old = self.0[digit];
        self.0[digit] = old ^ (a ^ b);
        a & b | old & (a ^ b)
    }

    #[inline(always)]
    fn carry(&mut self, from: usize, mut carry: Bits<N>) {
        for digit in &mut self.0[from..] {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }

    /// The least of some bits' numbers, and the first bit that has it.
    #[inline(always)]
    pub(super) fn least(&self, mut among: Bits<N>) -> Option<(u32, usize)> {
        let mut count = 0;
        for &digit in self.0.iter().rev() {
            let with_zero = among & !digit;
            count = 2 * count + u32::from(with_zero.is_empty());
            among = if with_zero.is_empty() { among } else { with_zero };
        }
        among.first().map(|bit| (count, bit))
    }
}

/// Among some items, the fewest `live` options that hold any one, and the first bit with so few,
/// if that is under four. It counts in unary, which is quicker for a short list.
#[inline(always)]
pub(super) fn very_scarce<const N: usize, const WORDS: usize>(
    holds: &[Bits<WORDS>],
    live: &[u32],
    among: Bits<N>,
) -> Option<(u32, usize)> {
    // The bits that are in more than none of the sets, in more than one, and so on.
    let [mut one, mut two, mut three, mut four] = [Bits::EMPTY; 4];
    for set in live.iter().map(|&option| holds[option as usize].resized::<N>()) {
        (one, two, three, four) =
            (one | set, two | one & set, three | two & set, four | three & set);
    }
    for (count, more) in (0..).zip([one, two, three, four]) {
        if let Some(bit) = (among & !more).first() {
            return Some((count, bit));
        }
    }
    None
}

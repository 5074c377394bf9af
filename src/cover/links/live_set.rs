//! The live options of Dancing Links as a bitset, for the keys of the cache.

/// Follows the trail of hidden options only when asked, so that a search without a cache does not
/// pay for it.
#[derive(Debug)]
pub(super) struct LiveSet {
    bits: Vec<u64>,
    /// The options whose bits are clear, in the trail's order.
    cleared: Vec<u32>,
    /// How many of `cleared`, from the first, are still on the trail.
    current: usize,
}

impl LiveSet {
    pub(super) fn new(options: usize) -> Self {
        Self { bits: vec![u64::MAX; options.div_ceil(64)], cleared: Vec::new(), current: 0 }
    }

    #[inline]
    pub(super) fn trail_shrank_to(&mut self, length: usize) {
        self.current = self.current.min(length);
    }

    /// The bits of all options but those on the trail.
    pub(super) fn catch_up(&mut self, trail: &[u32], option_of: impl Fn(u32) -> u32) -> &[u64] {
        let mut flip = |option: u32| self.bits[option as usize / 64] ^= 1 << (option % 64);
        self.cleared.drain(self.current..).for_each(&mut flip);
        self.cleared.extend(trail[self.current..].iter().map(|&node| option_of(node)));
        self.cleared[self.current..].iter().copied().for_each(flip);
        self.current = trail.len();
        &self.bits
    }
}

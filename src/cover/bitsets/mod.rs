//! A board for dense matrices with few items: each option is a bitset of its items.
//!
//! A step filters the list of live options into a new one, so there is nothing to undo. Choosing
//! adds up the live options' bitsets, which counts the ways of all items at once.

mod bits;
mod counts;
mod numbering;

use std::sync::Arc;

use super::board::{Board, Choice, Move, Multiplicities, Pick, Starved, heaviest};
use super::matrix::{Entry, Item, Matrix};
use super::tuning;
use bits::Bits;
use counts::{ALL_DIGITS, Counts, very_scarce};
use numbering::{MOST_OPTIONS_WITH_MULTIPLICITIES, Numbering};

/// A bitset board, if the matrix fits one and is likely to be searched faster on it.
pub(super) fn board_if_faster(matrix: &Arc<Matrix>) -> Option<Box<dyn Board>> {
    let numbering = Numbering::new(matrix).filter(|numbering| numbering.beats_links(matrix))?;
    Some(board(matrix.clone(), numbering))
}

#[cfg(test)]
pub(super) fn board_if_it_fits(matrix: &Arc<Matrix>) -> Option<Box<dyn Board>> {
    Some(board(matrix.clone(), Numbering::new(matrix)?))
}

fn board(matrix: Arc<Matrix>, numbering: Numbering) -> Box<dyn Board> {
    match numbering.words() {
        0 | 1 => Box::new(Bitsets::<1>::new(matrix, numbering)),
        2 => Box::new(Bitsets::<2>::new(matrix, numbering)),
        3 | 4 => Box::new(Bitsets::<4>::new(matrix, numbering)),
        _ => Box::new(Bitsets::<8>::new(matrix, numbering)),
    }
}

/// A state of the search.
#[derive(Clone, Copy, Debug)]
struct Level<const WORDS: usize> {
    /// The live options are `lists[start..end]`, in order.
    start: usize,
    end: usize,
    /// The items that need more options.
    needy: Bits<WORDS>,
    /// The length of the trail of options taken.
    taken: usize,
}

#[derive(Debug)]
struct Bitsets<const WORDS: usize> {
    matrix: Arc<Matrix>,
    numbering: Numbering,
    /// Per option, the bits that it holds.
    holds: Vec<Bits<WORDS>>,
    /// Per option, the bits that no option beside it may hold.
    forbids: Vec<Bits<WORDS>>,
    /// The item of each primary bit.
    primaries: Vec<u32>,
    multiplicities: Multiplicities,
    /// The most options that any item needs, and per item, how many fewer it needs. Counts start
    /// from the latter, so that the item with the lowest count has the fewest ways.
    most_needed: u32,
    fewer_needed: Counts<WORDS, ALL_DIGITS>,
    /// The items that allow more options than they need.
    elastic: Bits<WORDS>,
    /// Per item, its uses. This and `taken` are kept only where there are multiplicities.
    used: Vec<u32>,
    taken: Vec<u32>,
    /// The lists of live options of all levels, end to end, and then spare room.
    lists: Vec<u32>,
    root: Level<WORDS>,
    level: Level<WORDS>,
    saved: Vec<Level<WORDS>>,
    /// The words of live options that have been read, and the ticks of all other work.
    words_read: u64,
    ticks: u64,
}

impl<const WORDS: usize> Bitsets<WORDS> {
    fn new(matrix: Arc<Matrix>, numbering: Numbering) -> Self {
        let bits_where = |test: fn(Item) -> bool| -> Bits<WORDS> {
            matrix.items_where(test).into_iter().map(|item| numbering.bit(item)).collect()
        };
        let holds = |option: &[Entry]| option.iter().flat_map(|&e| numbering.held(e)).collect();
        let shareable = bits_where(Item::has_multiplicity);
        let forbids = |option: &[Entry]| {
            option.iter().flat_map(|&e| numbering.clashing(e)).collect::<Bits<WORDS>>() & !shareable
        };
        let options = 0..matrix.option_count() as u32;
        let lists: Vec<u32> = options.filter(|&o| !matrix.option(o).is_empty()).collect();
        let needy = bits_where(|item| item.lower > 0);
        // To need more options than there are is as hopeless as to need one more.
        let needs = |item: &Item| item.lower.min(lists.len() as u32 + 1);
        let most_needed = matrix.items().iter().map(needs).fold(1, u32::max);
        let mut fewer_needed = Counts::ZERO;
        for (item, bounds) in (0..).zip(matrix.items()).filter(|(_, bounds)| bounds.lower > 0) {
            fewer_needed.set(numbering.bit(item), most_needed - needs(bounds));
        }
        let root = Level { start: 0, end: lists.len(), needy, taken: 0 };
        Self {
            holds: matrix.options().map(holds).collect(),
            forbids: matrix.options().map(forbids).collect(),
            primaries: matrix.items_where(|item| item.primary),
            multiplicities: Multiplicities::of(&matrix),
            most_needed,
            fewer_needed,
            elastic: bits_where(Item::is_elastic),
            used: vec![0; matrix.items().len()],
            taken: Vec::new(),
            lists,
            root,
            level: root,
            saved: Vec::new(),
            words_read: 0,
            ticks: 0,
            matrix,
            numbering,
        }
    }

    #[inline(always)]
    fn live(&self) -> &[u32] {
        &self.lists[self.level.start..self.level.end]
    }

    /// The live options that hold a bit.
    #[inline(always)]
    fn holders(&self, bit: usize) -> impl Iterator<Item = u32> {
        self.live().iter().copied().filter(move |&option| self.holds[option as usize].contains(bit))
    }

    /// Makes a new list of the live options that pass a test.
    #[inline(always)]
    fn retain(&mut self, keep: impl Fn(u32, Bits<WORDS>) -> bool) {
        let Level { start, end, .. } = self.level;
        if self.lists.len() < end + (end - start) {
            self.lists.resize(2 * end, 0);
        }
        let ((old, new), holds) = (self.lists.split_at_mut(end), &self.holds[..]);
        let mut kept = 0;
        // An option is written always and kept sometimes: a jump would be unpredictable. Testing
        // a block before writing it spares the loads a wait for the addresses of those writes.
        let (blocks, rest) = old[start..].as_chunks::<8>();
        for block in blocks {
            let mut keeps = [false; 8];
            for (keeps, &option) in keeps.iter_mut().zip(block) {
                *keeps = keep(option, holds[option as usize]);
            }
            let (room, mut filled) = (&mut new[kept..kept + 8], 0);
            for (option, keeps) in block.iter().copied().zip(keeps) {
                room[filled % 8] = option;
                filled += usize::from(keeps);
            }
            kept += filled;
        }
        for &option in rest {
            new[kept] = option;
            kept += usize::from(keep(option, holds[option as usize]));
        }
        (self.level.start, self.level.end) = (end, end + kept);
        self.words_read += ((end - start) * (WORDS + tuning::WORDS_READ_TO_COPY)) as u64;
    }

    /// Drops one option, in place: a `Skip` is a branch's last alternative, and a new list for each
    /// would take quadratic memory. Only the root's list is copied, since a reset needs it.
    fn skip(&mut self, option: u32) {
        let Level { start, end, .. } = self.level;
        if start == 0 {
            self.retain(|other, _| other != option);
        } else if let Ok(place) = self.live().binary_search(&option) {
            self.lists.copy_within(start + place + 1..end, start + place);
            self.level.end -= 1;
            self.words_read += (end - start) as u64;
        }
    }

    fn take_with_multiplicities(&mut self, option: u32) {
        let mut forbidden = self.forbids[option as usize];
        self.taken.push(option);
        self.level.taken += 1;
        // Most items need one option. Putting back the others makes for a predictable jump.
        self.level.needy = self.level.needy & !self.holds[option as usize];
        for &Entry { item, .. } in self.matrix.option(option) {
            let bounds = self.matrix.items()[item as usize];
            self.used[item as usize] += 1;
            let used = self.used[item as usize];
            if used < bounds.lower {
                self.level.needy.insert(self.numbering.bit(item));
            }
            if used == bounds.upper && bounds.primary {
                forbidden.insert(self.numbering.bit(item));
            }
        }
        self.retain(|other, holds| (other != option) & (holds & forbidden).is_empty());
    }

    #[inline(always)]
    fn return_to(&mut self, level: Level<WORDS>) {
        self.level = level;
        while self.taken.len() > level.taken
            && let Some(option) = self.taken.pop()
        {
            self.matrix.option(option).iter().for_each(|e| self.used[e.item as usize] -= 1);
        }
    }

    /// The ways and the bit of the needy item to go on with: one that is starved or forces a move,
    /// or else the one to pick.
    #[inline(always)]
    fn pick(&mut self, pick: Pick<'_>) -> Option<(u32, usize)> {
        // Primary items come first, so the words of the secondary ones need no counting.
        if const { WORDS > 1 } && self.level.needy.fits_in::<1>() {
            self.pick_within::<1>(pick)
        } else if const { WORDS > 2 } && self.level.needy.fits_in::<2>() {
            self.pick_within::<2>(pick)
        } else {
            self.pick_within::<WORDS>(pick)
        }
    }

    #[inline(always)]
    fn pick_within<const N: usize>(&mut self, pick: Pick<'_>) -> Option<(u32, usize)> {
        self.words_read += (self.live().len() * N * tuning::WORDS_READ_TO_COUNT) as u64;
        if self.most_needed == 1
            && self.live().len() <= tuning::MOST_IN_UNARY
            && let Some((ways, bit)) =
                very_scarce::<N, WORDS>(&self.holds, self.live(), self.level.needy.resized())
            && (ways <= 1 || matches!(pick, Pick::Fewest))
        {
            return Some((ways, bit));
        }
        match self.live().len() + self.taken.len() + self.most_needed as usize {
            0..64 => self.pick_by_counts::<N, 6>(pick),
            64..1024 => self.pick_by_counts::<N, 10>(pick),
            _ => self.pick_by_counts::<N, ALL_DIGITS>(pick),
        }
    }

    #[inline(never)]
    fn pick_by_counts<const N: usize, const DIGITS: usize>(
        &mut self,
        pick: Pick<'_>,
    ) -> Option<(u32, usize)> {
        let (holds, needy) = (&self.holds, self.level.needy.resized::<N>());
        let mut counts = self.fewer_needed.resized::<N, DIGITS>().plus(holds, self.live());
        self.ticks += tuning::TICKS_PER_STEP;
        if self.most_needed > 1 {
            counts = counts.plus(holds, &self.taken);
        }
        let ways = |count: u32| (count + 1).saturating_sub(self.most_needed);
        let (least, scarcest) = counts.least(needy)?;
        let bit = match pick {
            _ if ways(least) <= 1 => scarcest,
            Pick::Fewest => scarcest,
            Pick::First => needy.first()?,
            Pick::Heaviest(weights) => {
                let bits = needy.iter().inspect(|_| self.ticks += tuning::TICKS_PER_COUNT);
                let items = bits.map(|bit| (self.primaries[bit], ways(counts.get(bit))));
                self.numbering.bit(heaviest(items, weights)?.0)
            }
        };
        Some((ways(counts.get(bit)), bit))
    }

    /// With no item in need, any live option may join the solution or not.
    fn branch_on_spare(&self, alternatives: &mut Vec<Move>) -> Choice {
        let held = self.live().iter().fold(Bits::EMPTY, |all, &o| all | self.holds[o as usize]);
        match (held & self.elastic).first().and_then(|bit| Some((bit, self.holders(bit).next()?))) {
            Some((bit, option)) => {
                alternatives.extend([Move::Take(option), Move::Skip(option)]);
                Choice::Branch { item: self.primaries[bit], ways: 2 }
            }
            None => Choice::Solved,
        }
    }
}

impl<const WORDS: usize> Board for Bitsets<WORDS> {
    fn name(&self) -> &'static str {
        "bitsets"
    }

    fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    fn reset(&mut self) -> Result<(), Starved> {
        self.return_to(self.root);
        Ok(())
    }

    fn apply(&mut self, step: Move) -> Result<(), Starved> {
        self.ticks += tuning::TICKS_PER_STEP;
        match step {
            Move::Take(option) if self.multiplicities.is_empty() => {
                let forbidden = self.forbids[option as usize];
                self.level.needy = self.level.needy & !forbidden;
                self.retain(|_, holds| (holds & forbidden).is_empty());
            }
            Move::Take(option) => self.take_with_multiplicities(option),
            Move::Skip(option) => self.skip(option),
        }
        Ok(())
    }

    fn choose(&mut self, pick: Pick<'_>, alternatives: &mut Vec<Move>) -> Choice {
        let picked = if self.level.needy.is_empty() { None } else { self.pick(pick) };
        let Some((ways, bit)) = picked else { return self.branch_on_spare(alternatives) };
        let (item, mut options) = (self.primaries[bit], self.holders(bit));
        if ways == 0 {
            return Choice::Starved(item);
        } else if ways == 1 {
            return options.next().map_or(Choice::Starved(item), Choice::Forced);
        } else if self.used[item as usize] + 1 == self.matrix.items()[item as usize].upper {
            // As in `retain`, an option is written always and kept sometimes.
            let mut end = alternatives.len();
            alternatives.resize(end + ways as usize + 1, Move::Take(0));
            for &option in self.live() {
                alternatives[end] = Move::Take(option);
                end += usize::from(self.holds[option as usize].contains(bit));
            }
            alternatives.truncate(end);
        } else if let Some(option) = options.next() {
            alternatives.extend([Move::Take(option), Move::Skip(option)]);
        }
        Choice::Branch { item, ways }
    }

    fn save(&mut self, depth: usize) {
        self.saved.truncate(depth);
        self.saved.push(self.level);
    }

    fn try_alternative(&mut self, depth: usize, step: Move) -> Result<(), Starved> {
        self.return_to(self.saved[depth]);
        self.apply(step)
    }

    fn append_key(&mut self, key: &mut Vec<u64>) {
        let start = key.len();
        key.resize(start + self.holds.len().div_ceil(64), 0);
        for &option in self.live() {
            key[start + option as usize / 64] |= 1 << (option % 64);
        }
        self.ticks += self.live().len() as u64;
        if !self.multiplicities.is_empty() {
            const DIGITS: usize = MOST_OPTIONS_WITH_MULTIPLICITIES.ilog2() as usize + 1;
            let live = Counts::<WORDS, DIGITS>::ZERO.plus(&self.holds, self.live());
            let state = |item: u32| (self.used[item as usize], live.get(self.numbering.bit(item)));
            self.multiplicities.append(key, state);
            self.ticks += 2 * self.multiplicities.len() as u64 * tuning::TICKS_PER_COUNT;
        }
    }

    fn ticks(&self) -> u64 {
        self.ticks + (self.words_read as f64 * tuning::TICKS_PER_WORD) as u64
    }
}

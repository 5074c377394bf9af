//! A board for dense matrices with few items: each option is a bitset of its items.
//!
//! A step filters the list of live options into a new one, so there is nothing to undo. Choosing
//! adds up the live options' bitsets, which counts the ways of all items at once.

mod bits;
mod layout;
mod scarcest;

use std::sync::Arc;

use super::board::{Board, Choice, DeadEnd, Step, append_uses};
use super::matrix::{Entry, Item, Matrix};
use bits::Bits;
use layout::Layout;
use scarcest::scarcest;

/// A bitset board, if the matrix fits one and is likely to be searched faster on it.
pub(super) fn board_if_faster(matrix: &Arc<Matrix>) -> Option<Box<dyn Board + Send>> {
    let layout = Layout::new(matrix).filter(|layout| layout.beats_links(matrix))?;
    Some(board(matrix.clone(), layout))
}

#[cfg(test)]
pub(super) fn board_if_it_fits(matrix: &Arc<Matrix>) -> Option<Box<dyn Board + Send>> {
    Some(board(matrix.clone(), Layout::new(matrix)?))
}

fn board(matrix: Arc<Matrix>, layout: Layout) -> Box<dyn Board + Send> {
    match layout.words() {
        0 | 1 => Box::new(Bitsets::<1>::new(matrix, layout)),
        2 => Box::new(Bitsets::<2>::new(matrix, layout)),
        3 | 4 => Box::new(Bitsets::<4>::new(matrix, layout)),
        _ => Box::new(Bitsets::<8>::new(matrix, layout)),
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
    layout: Layout,
    /// Per option, the bits that it holds.
    holds: Vec<Bits<WORDS>>,
    /// Per option, the bits that no option beside it may hold.
    forbids: Vec<Bits<WORDS>>,
    /// The item of each primary bit.
    primaries: Vec<u32>,
    /// The items with multiplicities.
    counted: Vec<u32>,
    /// The items that need two options or more.
    greedy: Vec<u32>,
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
}

impl<const WORDS: usize> Bitsets<WORDS> {
    fn new(matrix: Arc<Matrix>, layout: Layout) -> Self {
        let bits_where = |test: fn(Item) -> bool| -> Bits<WORDS> {
            matrix.items_where(test).into_iter().map(|item| layout.bit(item)).collect()
        };
        let holds = |option: &[Entry]| option.iter().flat_map(|&e| layout.held(e)).collect();
        let shareable = bits_where(Item::has_multiplicity);
        let forbids = |option: &[Entry]| {
            option.iter().flat_map(|&e| layout.clashing(e)).collect::<Bits<WORDS>>() & !shareable
        };
        let options = 0..matrix.option_count() as u32;
        let lists: Vec<u32> = options.filter(|&o| !matrix.option(o).is_empty()).collect();
        let needy = bits_where(|item| item.lower > 0);
        let root = Level { start: 0, end: lists.len(), needy, taken: 0 };
        Self {
            holds: matrix.options().map(holds).collect(),
            forbids: matrix.options().map(forbids).collect(),
            primaries: matrix.items_where(|item| item.primary),
            counted: matrix.items_where(Item::has_multiplicity),
            greedy: matrix.items_where(|item| item.lower > 1),
            elastic: bits_where(Item::is_elastic),
            used: vec![0; matrix.items().len()],
            taken: Vec::new(),
            lists,
            root,
            level: root,
            saved: Vec::new(),
            matrix,
            layout,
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
    }

    fn take_with_multiplicities(&mut self, option: u32) {
        let mut forbidden = self.forbids[option as usize];
        self.taken.push(option);
        self.level.taken += 1;
        for &Entry { item, .. } in self.matrix.option(option) {
            let bounds = self.matrix.items()[item as usize];
            self.used[item as usize] += 1;
            let used = self.used[item as usize];
            if used == bounds.lower {
                self.level.needy.remove(self.layout.bit(item));
            }
            if used == bounds.upper && bounds.primary {
                forbidden.insert(self.layout.bit(item));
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

    /// The fewest ways of any needy item, and the first bit with so few.
    #[inline(always)]
    fn fewest_ways(&self) -> Option<(u32, usize)> {
        let (mut need_one, mut best) = (self.level.needy, None::<(u32, usize)>);
        for &item in &self.greedy {
            let (bit, item) = (self.layout.bit(item), item as usize);
            let need = self.matrix.items()[item].lower.saturating_sub(self.used[item]);
            if need > 1 {
                need_one.remove(bit);
                let ways = (self.holders(bit).count() as u32 + 1).saturating_sub(need);
                best = Some(best.map_or((ways, bit), |best| best.min((ways, bit))));
            }
        }
        match (best, scarcest(&self.holds, self.live(), need_one)) {
            (Some(greedy), Some(other)) => Some(greedy.min(other)),
            (greedy, other) => greedy.or(other),
        }
    }

    /// With no item in need, any live option may join the solution or not.
    fn branch_on_spare(&self, alternatives: &mut Vec<Step>) -> Choice {
        let held = self.live().iter().fold(Bits::EMPTY, |all, &o| all | self.holds[o as usize]);
        match (held & self.elastic).first().and_then(|bit| self.holders(bit).next()) {
            Some(option) => {
                alternatives.extend([Step::Take(option), Step::Skip(option)]);
                Choice::Branch { ways: 2 }
            }
            None => Choice::Solved,
        }
    }
}

impl<const WORDS: usize> Board for Bitsets<WORDS> {
    fn reset(&mut self) -> Result<(), DeadEnd> {
        self.return_to(self.root);
        Ok(())
    }

    fn apply(&mut self, step: Step) -> Result<(), DeadEnd> {
        match step {
            Step::Take(option) if self.counted.is_empty() => {
                let forbidden = self.forbids[option as usize];
                self.level.needy = self.level.needy & !forbidden;
                self.retain(|_, holds| (holds & forbidden).is_empty());
            }
            Step::Take(option) => self.take_with_multiplicities(option),
            Step::Skip(option) => self.retain(|other, _| other != option),
        }
        Ok(())
    }

    fn choose(&mut self, alternatives: &mut Vec<Step>) -> Choice {
        if self.level.needy.is_empty() {
            return self.branch_on_spare(alternatives);
        }
        let Some((ways @ 1.., bit)) = self.fewest_ways() else { return Choice::DeadEnd };
        let mut options = self.holders(bit);
        if ways == 1 {
            return options.next().map_or(Choice::DeadEnd, Choice::Forced);
        }
        let item = self.primaries[bit] as usize;
        if self.used[item] + 1 == self.matrix.items()[item].upper {
            alternatives.extend(options.map(Step::Take));
        } else if let Some(option) = options.next() {
            alternatives.extend([Step::Take(option), Step::Skip(option)]);
        }
        Choice::Branch { ways }
    }

    fn save(&mut self, depth: usize) {
        self.saved.truncate(depth);
        self.saved.push(self.level);
    }

    fn restore(&mut self, depth: usize) {
        self.return_to(self.saved[depth]);
    }

    fn write_key(&mut self, key: &mut Vec<u64>) {
        key.clear();
        key.resize(self.holds.len().div_ceil(64), 0);
        for &option in self.live() {
            key[option as usize / 64] |= 1 << (option % 64);
        }
        append_uses(key, &self.counted, |item| self.used[item]);
    }
}

//! Dancing Links as a [`Board`]: choosing a branch, and coming back to it.

use super::{Links, Saved, WHOLE};
use crate::cover::board::{Board, Choice, Move, Pick, Starved, heaviest};
use crate::cover::matrix::Matrix;
use crate::cover::tuning;

impl Links {
    /// Goes back to the branch at `depth`, to choose afresh.
    pub(super) fn restore(&mut self, depth: usize) {
        self.undo(self.saved[depth].mark);
    }

    /// The options in the list of an item that has not been covered.
    #[inline]
    fn live_options(&self, item: u32) -> impl Iterator<Item = u32> {
        let (nodes, mut node) = (self.nodes.get(), item);
        std::iter::from_fn(move || {
            node = nodes[node as usize].down;
            (node != item).then(|| self.option_of[node as usize - self.demands.ways.len()])
        })
    }

    /// The first of the needy items with the fewest ways, when none has fewer than two.
    #[inline]
    fn scarcest(&mut self) -> Option<u32> {
        if let Some(tournament) = &mut self.tournament {
            let ways = &self.demands.ways;
            let option_of = |node: u32| self.option_of[(node & !WHOLE) as usize - ways.len()];
            return tournament.winner(&self.hidden, option_of, &self.matrix, ways);
        }
        let (mut best, mut fewest, mut seen) = (None, u32::MAX, 0);
        for (item, ways) in self.demands.needy() {
            seen += 1;
            if ways < fewest {
                (best, fewest) = (Some(item), ways);
                if ways == 2 {
                    break;
                }
            }
        }
        self.ticks += seen * tuning::TICKS_PER_ITEM;
        best
    }

    #[inline]
    fn branch_on(&mut self, item: u32, alternatives: &mut Vec<Move>) -> Choice {
        let (demand, ways) = (self.demands.of(item), self.demands.ways[item as usize] as u32);
        if demand.used + 1 == demand.upper {
            alternatives.extend(self.live_options(item).map(Move::Take));
            self.long_item = (ways >= tuning::LEAST_WAYS_COVERED_ONCE).then_some(item);
        } else if let Some(option) = self.live_options(item).next() {
            alternatives.extend([Move::Take(option), Move::Skip(option)]);
        }
        Choice::Branch { item, ways }
    }

    /// With no item in need, any live option may join the solution or not.
    fn branch_on_spare(&mut self, alternatives: &mut Vec<Move>) -> Choice {
        while let Some(&item) = self.elastic.get(self.spent) {
            if let Some(option) = self.live_options(item).next()
                && !self.demands.of(item).is_full()
            {
                alternatives.extend([Move::Take(option), Move::Skip(option)]);
                return Choice::Branch { item, ways: 2 };
            }
            self.spent += 1;
        }
        Choice::Solved
    }

    /// Takes one of the many options of a branch's item, which is covered for the first of them
    /// and stays so. Otherwise `n` options would take `n * n` steps.
    fn take_from_long(&mut self, depth: usize, item: u32, option: u32) -> Result<(), Starved> {
        let Saved { mark, covered, .. } = self.saved[depth];
        self.undo(covered.unwrap_or(mark));
        if covered.is_none() {
            // An item that starves now may be one that the option holds.
            self.hide_from::<false>(item, |_, _| true)?;
            self.saved[depth].covered = Some(self.mark());
        }
        self.agenda.serve_from(mark.agenda as usize);
        self.take(option, Some(item))
    }
}

impl Board for Links {
    fn name(&self) -> &'static str {
        "dlx"
    }

    fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    fn reset(&mut self) -> Result<(), Starved> {
        self.undo_all();
        self.agenda.reset(&self.tight);
        self.agenda.check(&self.demands.ways)
    }

    #[inline]
    fn apply(&mut self, step: Move) -> Result<(), Starved> {
        match step {
            Move::Take(option) => self.take(option, None),
            Move::Skip(option) => self.hide(option),
        }
    }

    #[inline]
    fn choose(&mut self, pick: Pick<'_>, alternatives: &mut Vec<Move>) -> Choice {
        if let Some(item) = self.agenda.forcing(&self.demands.ways)
            && let Some(option) = self.live_options(item).next()
        {
            return Choice::Forced(option);
        }
        let item = match pick {
            Pick::Fewest => self.scarcest(),
            Pick::First => self.demands.needy().next().map(|(item, _)| item),
            Pick::Heaviest(weights) => {
                let needy = self.demands.needy().inspect(|_| self.ticks += tuning::TICKS_PER_ITEM);
                heaviest(needy, weights).map(|(item, _)| item)
            }
        };
        let choice = match item {
            Some(item) => self.branch_on(item, alternatives),
            None => self.branch_on_spare(alternatives),
        };
        if let Pick::Heaviest(_) = pick {
            // Such a rule may try only one of the options.
            self.long_item = None;
        }
        choice
    }

    #[inline]
    fn save(&mut self, depth: usize) {
        let saved = Saved { mark: self.mark(), long_item: self.long_item.take(), covered: None };
        self.saved.truncate(depth);
        self.saved.push(saved);
    }

    #[inline]
    fn try_alternative(&mut self, depth: usize, step: Move) -> Result<(), Starved> {
        if let (Some(item), Move::Take(option)) = (self.saved[depth].long_item, step) {
            return self.take_from_long(depth, item, option);
        }
        self.restore(depth);
        self.apply(step)
    }

    fn append_key(&mut self, key: &mut Vec<u64>) {
        let option = |node: u32| self.option_of[(node & !WHOLE) as usize - self.demands.ways.len()];
        key.extend_from_slice(self.live.bits(&self.hidden, option));
        self.multiplicities.append(key, |item| self.demands.used_and_live(item));
        self.ticks += 2 * self.multiplicities.len() as u64 * tuning::TICKS_PER_ITEM;
    }

    #[inline]
    fn ticks(&self) -> u64 {
        self.ticks + (self.unhidden + self.hidden.len() as u64) * self.ticks_per_option
    }
}

//! Narrowing the cells' candidates until no rule has more to say.

use std::hint::select_unpredictable;

use wide::u16x16;

use super::model::{Cage, Demand, Model};
use super::sandwich::Fillings;
use super::sets::{ALL_DIGITS, DigitVector, Digits, Set};
use super::sums::{GroupedSum, Reach};
use crate::search::ones;
use crate::sudoku::kinds::{Automaton, Edge};

/// Some states in one layer of an automaton. Few rules have more than 64 there.
type States = u64;

/// What each cell may still hold.
#[derive(Clone, Copy)]
pub(super) struct Domains {
    pub(super) candidates: [Digits; 81],
    /// Per digit, the cells that have it, and some that have lost it: this only saves work.
    places: [Set; 9],
}

impl Domains {
    pub(super) const OPEN: Self = Self { candidates: [ALL_DIGITS; 81], places: [(1 << 81) - 1; 9] };
}

/// A rule can't be met. It has that number, unless two cells simply have the same digit.
pub(super) struct DeadEnd(pub(super) Option<usize>);

/// Memory that rules use while they are applied.
#[derive(Default)]
pub(super) struct Scratch {
    reaches: Vec<Reach>,
    reached: Vec<States>,
}

/// One round of propagation. In its private methods, `None` is a dead end.
pub(super) struct Propagation<'a> {
    model: &'a Model,
    scratch: &'a mut Scratch,
    board: &'a mut Domains,
    /// The cells that are down to one digit, which their peers have yet to lose.
    singles: Set,
    /// The bundles with a cell that has changed since they were last applied.
    stale: Set,
}

impl<'a> Propagation<'a> {
    /// Narrows some cells to some digits, and draws all conclusions, also those of `stale` bundles.
    pub(super) fn run(
        model: &'a Model,
        scratch: &'a mut Scratch,
        board: &'a mut Domains,
        narrowed: impl IntoIterator<Item = (usize, Digits)>,
        stale: Set,
    ) -> Result<(), DeadEnd> {
        let mut this = Self { model, scratch, board, singles: 0, stale };
        for (cell, digits) in narrowed {
            this.keep(cell, digits).ok_or(DeadEnd(None))?;
        }
        // Taking the rules in turn lets changes gather before each is applied again.
        let mut turn: Set = 0;
        loop {
            while let Some(cell) = pop(&mut this.singles) {
                let digit = this.board.candidates[cell].trailing_zeros() as usize;
                this.eliminate(digit, model.peers[cell]).ok_or(DeadEnd(None))?;
            }
            let mut due = if this.stale & turn != 0 { this.stale & turn } else { this.stale };
            let Some(bundle) = pop(&mut due) else { return Ok(()) };
            turn = !1 << bundle;
            this.stale ^= 1 << bundle;
            let mut number = bundle;
            while let Some(rule) = model.rules.get(number) {
                let applied = match &rule.demand {
                    Demand::Unit => this.unit(&rule.cells),
                    Demand::Cage(cage) => this.cage(&rule.cells, cage),
                    Demand::Relation(partners) => this.relation(&rule.cells, partners),
                    Demand::Sum(sum) => this.sum(&rule.cells, sum),
                    Demand::Word(automaton) => this.word(&rule.cells, automaton),
                    Demand::Sandwich(fillings) => this.sandwich(&rule.cells, fillings),
                };
                applied.ok_or(DeadEnd(Some(number)))?;
                number += Set::BITS as usize;
            }
        }
    }

    #[inline(always)]
    fn digits(&self, cell: u8) -> Digits {
        self.board.candidates[usize::from(cell)]
    }

    /// Takes all other digits from a cell.
    #[inline(always)]
    fn keep(&mut self, cell: usize, digits: Digits) -> Option<()> {
        let (before, after) = (self.board.candidates[cell], self.board.candidates[cell] & digits);
        self.board.candidates[cell] = after;
        self.stale |= select_unpredictable(after != before, self.model.bundles_on[cell], 0);
        self.singles |= Set::from((after != before) & (after & after.wrapping_sub(1) == 0)) << cell;
        (after != 0).then_some(())
    }

    /// Takes a digit, from 0, from some cells.
    #[inline(always)]
    fn eliminate(&mut self, digit: usize, cells: Set) -> Option<()> {
        let mut holders = self.board.places[digit] & cells;
        self.board.places[digit] ^= holders;
        while let Some(cell) = pop(&mut holders) {
            self.keep(cell, !(1 << digit))?;
        }
        Some(())
    }

    /// The digits that some of the cells may hold, that several may, and that one must.
    #[inline(always)]
    fn survey(&self, cells: &[u8]) -> [Digits; 3] {
        cells.iter().map(|&cell| self.digits(cell)).fold(
            [0; 3],
            |[some, several, fixed], digits| {
                let single = select_unpredictable(digits & (digits - 1) == 0, digits, 0);
                [some | digits, several | some & digits, fixed | single]
            },
        )
    }

    /// Keeps the cells to the `allowed` digits, and gives each `hidden` single to its one cell.
    #[inline(always)]
    fn place(&mut self, cells: &[u8], allowed: Digits, hidden: Digits) -> Option<()> {
        cells.iter().try_for_each(|&cell| match self.digits(cell) & hidden {
            own if own & own.wrapping_sub(1) != 0 => None,
            own => self.keep(cell.into(), select_unpredictable(own == 0, allowed, own)),
        })
    }

    fn unit(&mut self, cells: &[u8]) -> Option<()> {
        let [some, several, fixed] = self.survey(&cells[..9]);
        match some & !several & !fixed {
            _ if some != ALL_DIGITS => None,
            0 if fixed == ALL_DIGITS || self.model.is_killer => Some(()),
            0 => self.naked_subset(&cells[..9]),
            hidden => self.place(cells, ALL_DIGITS, hidden),
        }
    }

    /// Tests each cell's candidates at once, one set to a lane. If as many cells are within it as it
    /// has digits, the others lose those.
    #[inline(never)]
    fn naked_subset(&mut self, cells: &[u8]) -> Option<()> {
        let own = std::array::from_fn(|lane| cells.get(lane).map_or(0, |&cell| self.digits(cell)));
        let (sets, zero) = (u16x16::from_array(own), u16x16::splat(0));
        let (mut spare, mut outside) = (zero, zero);
        // A lane that passes a test holds -1. The places serve as digits too.
        for (place, &digits) in own[..9].iter().enumerate() {
            let (digits, digit) = (u16x16::splat(digits), u16x16::splat(1 << place));
            let is_within = (digits & !sets).simd_eq(zero);
            spare = spare + is_within - (sets & digit).simd_eq(digit);
            outside |= digits & !is_within;
        }
        let cuts = spare.simd_eq(zero) & !(outside & sets).simd_eq(zero);
        // Any other is found when the unit is applied again.
        let Some(lane) = ones(cuts.to_bitmask()).next() else { return Some(()) };
        let mut others = cells.iter().zip(own).filter(|(_, digits)| digits & !own[lane] != 0);
        others.try_for_each(|(&cell, _)| self.keep(cell.into(), !own[lane]))
    }

    /// Tests all combinations at once, one to a lane. One is out if a cell can hold none of it, if
    /// two cells can hold only the same digit of it, or if no cell can hold some digit of it.
    fn cage(&mut self, cells: &[u8], cage: &Cage) -> Option<()> {
        let [some, several, fixed] = self.survey(cells);
        let (sets, zero) = (u16x16::from_array(cage.combinations), u16x16::splat(0));
        let (mut flaws, mut taken) = (sets & u16x16::splat(!some), zero);
        // Here a lane is a digit, and holds the subset of the cells that have it.
        let (each_digit, mut holders) =
            (u16x16::from_array(std::array::from_fn(|lane| 1 << lane)), zero);
        for &cell in cells.iter().rev() {
            let digits = u16x16::splat(self.digits(cell));
            let held = sets & digits;
            let single = held & (held & (held - u16x16::splat(1))).simd_eq(zero);
            flaws |= held.simd_eq(zero) | (taken & single);
            taken |= single;
            holders = holders + holders - (digits & each_digit).simd_eq(each_digit);
        }
        let is_alive = flaws.simd_eq(zero);
        let allowed = (sets & is_alive).to_array().into_iter().fold(0, |any, set| any | set);
        let needed = (sets | !is_alive).to_array().into_iter().fold(!0, |all, set| all & set);
        if allowed == 0 {
            return None;
        }
        let hidden = needed & !several & !fixed;
        if some & !allowed | hidden != 0 {
            self.place(cells, allowed, hidden)?;
        }
        // A digit that the cage needs is lost to each cell that sees all of its places there.
        let holders = holders.to_array();
        ones(needed & several & !fixed).try_for_each(|digit| {
            self.eliminate(digit, cage.common_peers[usize::from(holders[digit])])
        })
    }

    /// Tests each cell's digits at once, one to a lane, for a partner in the other cell.
    fn relation(&mut self, cells: &[u8], partners: &[DigitVector; 2]) -> Option<()> {
        (0..2).try_for_each(|side| {
            let met =
                u16x16::from_array(partners[side]) & u16x16::splat(self.digits(cells[1 - side]));
            let lonely = met.simd_eq(u16x16::splat(0)).to_bitmask();
            self.keep(cells[side].into(), !lonely as Digits)
        })
    }

    fn sum(&mut self, cells: &[u8], sum: &GroupedSum) -> Option<()> {
        let mut domains = [0; 81];
        cells.iter().zip(&mut domains).for_each(|(&cell, digits)| *digits = self.digits(cell));
        if !sum.narrow(&mut domains[..cells.len()], &mut self.scratch.reaches)? {
            return Some(());
        }
        cells.iter().zip(&domains).try_for_each(|(&cell, &digits)| self.keep(cell.into(), digits))
    }

    fn sandwich(&mut self, cells: &[u8], fillings: &Fillings) -> Option<()> {
        let kept = fillings.narrow(std::array::from_fn(|place| self.digits(cells[place])));
        cells.iter().zip(kept).try_for_each(|(&cell, digits)| self.keep(cell.into(), digits))
    }

    /// Finds the states that can be reached, and then walks back over the edges that lead on.
    fn word(&mut self, cells: &[u8], automaton: &Automaton) -> Option<()> {
        if automaton.width > States::BITS as usize {
            let mut all = Vec::from_iter(cells.iter().map(|&cell| self.digits(cell).into()));
            automaton.narrow(&mut all);
            return cells
                .iter()
                .zip(all)
                .try_for_each(|(&c, it)| self.keep(c.into(), it as Digits));
        }
        let is_open = |edge: &Edge, states: States, digits: Digits| {
            (states >> edge.from) as Digits & digits >> (edge.digit - 1) & 1
        };
        let mut states: States = 1;
        self.scratch.reached.clear();
        for (&cell, edges) in cells.iter().zip(&automaton.layers) {
            let digits = self.digits(cell);
            self.scratch.reached.push(states);
            let step = |edge: &Edge| States::from(is_open(edge, states, digits)) << edge.to;
            states = edges.iter().fold(0, |next, edge| next | step(edge));
        }
        for (&cell, edges) in cells.iter().zip(&automaton.layers).rev() {
            let (reached, digits) = (self.scratch.reached.pop()?, self.digits(cell));
            let (mut leading, mut used) = (0, 0);
            for edge in edges {
                let is_used = is_open(edge, reached, digits) & (states >> edge.to) as Digits;
                leading |= States::from(is_used) << edge.from;
                used |= is_used << (edge.digit - 1);
            }
            self.keep(cell.into(), used)?;
            states = leading;
        }
        Some(())
    }
}

/// Removes the first member of a set.
#[inline(always)]
fn pop(set: &mut Set) -> Option<usize> {
    let first = (*set != 0).then(|| set.trailing_zeros() as usize);
    *set &= set.wrapping_sub(1);
    first
}

//! Narrowing the cells' candidates until no rule has more to say.

use std::hint::select_unpredictable;

use wide::u16x16;

use super::model::{ALL_DIGITS, Cage, Demand, Digits, MOST_TERMS, Model, Set};

/// What each cell may still hold.
#[derive(Clone, Copy)]
pub(super) struct Board {
    pub(super) candidates: [Digits; 81],
    /// Per digit, the cells that have it, and some that have lost it: this only saves work.
    places: [Set; 9],
}

impl Board {
    pub(super) const OPEN: Self = Self { candidates: [ALL_DIGITS; 81], places: [(1 << 81) - 1; 9] };
}

/// A rule can't be met. It has that number, unless two cells simply have the same digit.
pub(super) struct DeadEnd(pub(super) Option<usize>);

/// One round of propagation. In its private methods, `None` is a dead end.
pub(super) struct Propagation<'a> {
    model: &'a Model,
    board: &'a mut Board,
    /// The cells that are down to one digit, which their peers have yet to lose.
    singles: Set,
    /// The rules with a cell that has changed since they were last applied.
    stale: Set,
}

impl<'a> Propagation<'a> {
    /// Narrows some cells to some digits, and draws all conclusions, also those of `stale` rules.
    pub(super) fn run(
        model: &'a Model,
        board: &'a mut Board,
        narrowed: impl IntoIterator<Item = (usize, Digits)>,
        stale: Set,
    ) -> Result<(), DeadEnd> {
        let mut this = Self { model, board, singles: 0, stale };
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
            let Some(number) = pop(&mut due) else { return Ok(()) };
            turn = !1 << number;
            this.stale ^= 1 << number;
            let rule = &model.rules[number];
            let applied = match rule.demand {
                Demand::Unit => this.unit(&rule.cells),
                Demand::Cage(ref cage) => this.cage(&rule.cells, cage),
                Demand::Sum { negative, total } => this.sum(&rule.cells, negative, total),
            };
            applied.ok_or(DeadEnd(Some(number)))?;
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
        self.stale |= select_unpredictable(after != before, self.model.rules_on[cell], 0);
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
            0 => Some(()),
            hidden => self.place(cells, ALL_DIGITS, hidden),
        }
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
        members(needed & several & !fixed).try_for_each(|digit| {
            self.eliminate(digit, cage.common_peers[usize::from(holders[digit])])
        })
    }

    /// Narrows a sum's terms by their bounds, or value by value once only three are open.
    fn sum(&mut self, cells: &[u8], negative: u8, total: i64) -> Option<()> {
        let is_negative = |place: usize| negative >> place & 1 == 1;
        let (mut least, mut most, mut widest) = (0, 0, 0);
        let (mut open, mut count) = ([(0, Term::ZERO); MOST_TERMS], 0);
        for (place, &cell) in cells.iter().enumerate() {
            let term = Term::of(self.digits(cell), is_negative(place));
            (least, most) = (least + i64::from(term.least), most + i64::from(term.most));
            widest = widest.max(term.most - term.least);
            open[count] = (place, term);
            count += usize::from(term.least < term.most);
        }
        // How far the terms must rise above their least, and fall below their most.
        let (rise, fall) = (u8::try_from(total - least).ok()?, u8::try_from(most - total).ok()?);
        let mut keep = |(place, _): (usize, Term), values| {
            self.keep(cells[place].into(), Term::of(values, is_negative(place)).values)
        };
        if (2..=3).contains(&count) {
            // With two open, the third is a fixed term, which rises by nothing.
            let rises = std::array::from_fn(|i| open[i].1.values >> open[i].1.least);
            let mut rises = open[..count].iter().zip(add_up_to(rises, rise));
            rises.try_for_each(|(&term, rises)| keep(term, rises << term.1.least))
        } else if widest > rise.min(fall) {
            open[..count].iter().try_for_each(|&(place, term)| {
                let (low, high) = (term.most.saturating_sub(fall), (term.least + rise).min(8));
                keep((place, term), (2 << high) - (1 << low))
            })
        } else {
            Some(())
        }
    }
}

/// Of three sets of the numbers 0 to 8, those members that are part of a way to make `total`.
#[inline(always)]
fn add_up_to([a, b, c]: [Digits; 3], total: u8) -> [Digits; 3] {
    // A set of sums of the first two, each `total` less a member of the third.
    let wanted = u64::from(Term::of(c, true).values) << total >> 8;
    let (mut firsts, mut seconds, mut sums) = (0, 0, 0);
    for first in members(a) {
        let hits = u64::from(b) << first & wanted;
        firsts |= Digits::from(hits != 0) << first;
        seconds |= hits >> first;
        sums |= hits;
    }
    [firsts, seconds as Digits, Term::of((sums << 8 >> total) as Digits, true).values]
}

/// The values, from 0 to 8, that a term of a sum can have.
#[derive(Clone, Copy)]
struct Term {
    values: Digits,
    least: u8,
    most: u8,
}

impl Term {
    const ZERO: Self = Self { values: 1, least: 0, most: 0 };

    /// The term of a cell with these candidates. A negative one has them in reverse, so the same
    /// call also turns its values back into digits.
    #[inline(always)]
    fn of(digits: Digits, is_negative: bool) -> Self {
        static TERMS: [Term; 1024] = {
            let (mut terms, mut index) = ([Term::ZERO; 1024], 0_u16);
            while index < 1024 {
                let values = if index < 512 { index } else { index.reverse_bits() >> 7 };
                let (least, most) = (values.trailing_zeros() as u8, (values | 1).ilog2() as u8);
                terms[index as usize] = Term { values, least, most };
                index += 1;
            }
            terms
        };
        TERMS[usize::from(is_negative) << 9 | usize::from(digits & ALL_DIGITS)]
    }
}

/// Removes the first member of a set.
#[inline(always)]
fn pop(set: &mut Set) -> Option<usize> {
    let first = (*set != 0).then(|| set.trailing_zeros() as usize);
    *set &= set.wrapping_sub(1);
    first
}

/// The digits of a set, from 0.
#[inline(always)]
fn members(mut digits: Digits) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (digits != 0).then(|| digits.trailing_zeros() as usize);
        digits &= digits.wrapping_sub(1);
        first
    })
}

//! The passes over the tree: under which ceilings, and with which kind of prices.
//!
//! Solutions are held until they are proved the cheapest. Where more are wanted than fit in memory,
//! that is done in batches. Any number may tie with the dearest of a batch, so those are listed by a
//! pass of their own, which holds none.

use super::BranchAndBound;
use crate::cover::portfolio::Portfolio;
use crate::cover::tuning;
use crate::search::Stop;

impl BranchAndBound<'_> {
    /// Shows the solutions in order of cost, in batches of so many bytes.
    pub(crate) fn run(&mut self, portfolio: Portfolio, bytes: usize) -> Result<(), Stop> {
        self.room = bytes as isize;
        if !self.find_any(portfolio)? {
            return Ok(());
        }
        loop {
            let end = self.fill_batch();
            let tie = (end.is_ok() && self.limit < self.wanted).then(|| self.dearest());
            for (cost, options) in std::mem::take(&mut self.best) {
                if Some(cost) != tie {
                    let shown = self.show(cost, options, end.is_ok());
                    shown.inspect_err(|_| self.proven = self.proven.min(cost))?;
                }
            }
            let Some(tie) = tie else { return end };
            (self.floor, self.proven, self.is_listing) = (tie, tie, true);
            match self.pass(tie + 1, |_| false) {
                _ if self.wanted == 0 => return Ok(()),
                end => end?,
            };
            (self.floor, self.is_listing) = (tie + 1, false);
            (self.limit, self.room) = (self.wanted, bytes as isize);
        }
    }

    /// Finds a first solution, if there is any. The portfolio is far better at that where prices
    /// say little, and far worse where they say much, so the two take turns.
    fn find_any(&mut self, mut portfolio: Portfolio) -> Result<bool, Stop> {
        let mut ticks = tuning::FIRST_TURN;
        while self.best.is_empty() {
            let count = portfolio.count(&[], Some(1), 1, &self.budget.with_steps(ticks)).count;
            if let None | Some(Stop::Limit) = count.stopped_by() {
                let Some(mut options) = portfolio.solution().map(<[_]>::to_vec) else { break };
                options.sort_unstable();
                self.hold(options.iter().map(|&it| self.costs[it as usize]).sum(), options);
                break;
            }
            self.budget.check()?;
            match self.dive(ticks / 2) {
                // Otherwise the stop is met again, when what was found can be shown.
                Err(stop) if self.best.is_empty() => return Err(stop),
                Ok(true) => break,
                _ => ticks = ticks.saturating_mul(4),
            }
        }
        Ok(!self.best.is_empty())
    }

    /// Finds the cheapest solutions from the floor up.
    ///
    /// A low ceiling drops most options, so ceilings are guessed, each further above the bound than
    /// the last. A guess that is too low at least raises the bound.
    fn fill_batch(&mut self) -> Result<(), Stop> {
        let end = |search: &Self| search.cutoff().unwrap_or(search.above_all);
        self.dive(tuning::DIVE_PATIENCE)?;
        let mut rise = ((self.dearest() - self.proven) >> tuning::FIRST_GUESS_HALVINGS).max(1);
        let (mut last, mut race_at, mut cut_at) = (0, tuning::FIRST_RACE, tuning::CUT_EFFORT);
        let mut patience = tuning::GUESS_PATIENCE;
        while self.proven < end(self) {
            // A guess just short of the end would have the hardest pass made twice.
            let is_near = self.proven + rise + rise / 2 >= end(self);
            let guess = if is_near { end(self) } else { self.proven + rise };
            let is_deep = self.best.first().is_some_and(|it| it.1.len() > tuning::MOST_SHALLOW);
            let is_unraced = self.is_linear && !is_deep && race_at == tuning::FIRST_RACE;
            // Once there are enough solutions under the guess, this pass is the last.
            let gives_up = |search: &Self| match search.is_linear {
                true => is_unraced && search.effort() > tuning::UNRACED_PATIENCE,
                false => !is_near && search.ceiling == guess && search.effort() > patience,
            };
            if !self.pass(guess, gives_up)? {
                if !std::mem::take(&mut self.is_linear) {
                    // With weak bounds, the solutions that a plain search meets are the best ceilings.
                    self.dive(patience.saturating_mul(tuning::PLAIN_PATIENCE))?;
                    patience = patience.saturating_mul(tuning::PLAIN_PATIENCE.pow(2));
                }
                continue;
            } else if self.proven >= end(self) {
                break;
            }
            let mut effort = self.effort();
            if effort > race_at && self.suits_simplex() && !(self.is_linear && is_deep) {
                race_at = effort.saturating_mul(tuning::RACE_SPACING);
                effort = self.race(guess, effort)?;
            }
            if self.is_linear && effort > cut_at {
                cut_at = u64::MAX;
                self.cut()?;
            }
            if effort > tuning::GUESS_PATIENCE {
                // A search that is cut short should have good solutions to show.
                self.dive(effort / 4)?;
            }
            let floor = tuning::DIVE_PATIENCE as f64;
            let growth = ((effort as f64 + floor) / (last as f64 + floor)).max(1.01);
            let factor = if self.is_linear { tuning::PASS_GROWTH.log(growth) } else { 2.0 };
            (rise, last) = (((rise as f64 * factor.clamp(0.5, 2.0)) as i128).max(1), effort);
        }
        Ok(())
    }

    /// Repeats a pass with the other kind of prices, keeps the quicker kind, and returns its effort.
    fn race(&mut self, ceiling: i128, effort: u64) -> Result<u64, Stop> {
        self.is_linear ^= true;
        if !self.pass(ceiling, |search| search.effort() > effort)? {
            self.is_linear ^= true;
        }
        Ok(effort.min(self.effort()))
    }

    /// Looks for solutions with no guessed ceiling, and returns whether it got to the end.
    fn dive(&mut self, effort: u64) -> Result<bool, Stop> {
        self.is_diving = true;
        let end = self.pass(self.above_all, |search| search.effort() > effort);
        self.is_diving = false;
        end
    }
}

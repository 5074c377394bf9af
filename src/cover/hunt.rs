//! Finding a few solutions, or proving that there are no more, without heavy tails.
//!
//! One early wrong guess can strand a plain search in a huge barren subtree. So a hunt that has
//! gone a while without a solution starts again, with more patience each time. From then on it
//! branches on the items that have caused dead ends, and tries first the options that it held
//! last. Its random choices are seeded: the result depends on the problem alone.

use std::ops::ControlFlow;

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::board::{Board, Choice, DeadEnd, Step};
use super::links::Links;
use super::walk::{Event, Walk, Work};
use crate::search::{Budget, Count, Stop};

/// Dead ends in a row that the plain search may meet. The hardest 9x9 Sudokus stay within it.
const PLAIN_PATIENCE: u64 = 2000;

/// Dead ends in a row before the second restart. Each later one waits a little longer.
const FIRST_PATIENCE: u64 = 100;

/// A search for few solutions. It keeps its memory from one to the next.
#[derive(Debug)]
pub(crate) struct Hunt {
    walk: Walk,
    lessons: Lessons,
    solution: Vec<u32>,
    /// For the plain round, and for the one after it.
    patience: [u64; 2],
}

impl Default for Hunt {
    fn default() -> Self {
        let (walk, lessons, solution) = Default::default();
        Self { walk, lessons, solution, patience: [PLAIN_PATIENCE, FIRST_PATIENCE] }
    }
}

/// What earlier rounds have taught.
#[derive(Debug, Default)]
struct Lessons {
    /// Per item, how much it has been to blame for dead ends.
    blame: Vec<f32>,
    /// Per item, the last option taken that holds it.
    last_taken: Vec<u32>,
}

/// When a hunt ends, short of the whole tree.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quota {
    pub(crate) solutions: Option<u64>,
    /// It gives up after this many.
    pub(crate) steps: u64,
}

impl Quota {
    /// Why a hunt with `u64::MAX` steps never gives up.
    pub(crate) const ENDLESS: &str = "no search takes 2^64 steps";
}

/// Takes the options of a solution.
type Visitor<'a> = &'a mut dyn FnMut(&[u32]) -> ControlFlow<()>;

/// How a round ended.
enum End {
    Done(Option<Stop>),
    Impatient,
    GaveUp,
}

impl Hunt {
    /// A hunt that restarts even on the smallest problems.
    #[cfg(test)]
    pub(super) fn restless() -> Self {
        Self { patience: [0, 0], ..Self::default() }
    }

    /// Counts the solutions that agree with `premises`, or gives up.
    pub(crate) fn run(
        &mut self,
        links: &mut Links,
        premises: &[Step],
        quota: Quota,
        budget: &Budget,
    ) -> Option<Count> {
        self.search(links, premises, quota, budget, None)
    }

    /// Shows `visit` each solution once, until it breaks. Only the first is hunted with restarts.
    pub(crate) fn for_each(
        &mut self,
        links: &mut Links,
        premises: &[Step],
        budget: &Budget,
        visit: Visitor<'_>,
    ) -> Count {
        let quota = Quota { solutions: None, steps: u64::MAX };
        self.search(links, premises, quota, budget, Some(visit)).expect(Quota::ENDLESS)
    }

    fn search(
        &mut self,
        links: &mut Links,
        premises: &[Step],
        quota: Quota,
        budget: &Budget,
        visit: Option<Visitor<'_>>,
    ) -> Option<Count> {
        let Self { walk, lessons, solution, .. } = self;
        let [plain_patience, mut patience] = self.patience;
        walk.start(links, premises);
        let mut round = Round { walk, solution, quota, budget, visit, most_found: 0 };
        let mut end = round.run(links, plain_patience);
        if let End::Impatient = end {
            let mut learner = Learner::new(links, lessons);
            while let End::Impatient = end {
                round.walk.restart(&mut learner);
                end = round.run(&mut learner, patience);
                patience += patience / 4 + 1;
                learner.forget_a_little();
            }
        }
        let End::Done(stop) = end else { return None };
        Some(Count::new(round.most_found, stop))
    }

    /// The options of the first solution, if the last hunt found any.
    pub(crate) fn solution(&self) -> &[u32] {
        &self.solution
    }

    pub(crate) fn work(&self) -> Work {
        self.walk.work()
    }
}

struct Round<'a, 'v> {
    walk: &'a mut Walk,
    solution: &'a mut Vec<u32>,
    quota: Quota,
    budget: &'a Budget,
    visit: Option<Visitor<'v>>,
    /// Rounds meet the same solutions again, so their counts don't add up.
    most_found: u64,
}

impl Round<'_, '_> {
    fn run(&mut self, board: &mut impl Board, mut patience: u64) -> End {
        let (mut found, mut dead_ends) = (0, 0);
        while Some(found) != self.quota.solutions {
            if self.walk.check_is_due()
                && let Err(stop) = self.budget.check()
            {
                return End::Done(Some(stop));
            }
            match self.walk.advance(board) {
                Event::Solution => {
                    if self.most_found == 0 || self.visit.is_some() {
                        self.solution.clear();
                        self.solution.extend(self.walk.taken());
                    }
                    (found, dead_ends) = (found + 1, 0);
                    self.most_found = self.most_found.max(found);
                    if let Some(visit) = &mut self.visit {
                        patience = u64::MAX;
                        if visit(self.solution).is_break() {
                            break;
                        }
                    }
                }
                Event::Entered if self.walk.work().steps > self.quota.steps => return End::GaveUp,
                Event::Entered if dead_ends >= patience => return End::Impatient,
                Event::DeadEnd => dead_ends += 1,
                Event::Entered | Event::Left => {}
                Event::Finished => return End::Done(None),
            }
        }
        End::Done(Some(Stop::Limit))
    }
}

/// Dancing Links with a branching rule that learns from dead ends.
struct Learner<'a> {
    links: &'a mut Links,
    lessons: &'a mut Lessons,
    random: Xoshiro256PlusPlus,
}

impl<'a> Learner<'a> {
    fn new(links: &'a mut Links, lessons: &'a mut Lessons) -> Self {
        let items = links.matrix().items().len();
        lessons.blame.clear();
        lessons.blame.resize(items, 1.0);
        lessons.last_taken.clear();
        lessons.last_taken.resize(items, u32::MAX);
        Self { links, lessons, random: Xoshiro256PlusPlus::seed_from_u64(0) }
    }

    fn forget_a_little(&mut self) {
        for blame in &mut self.lessons.blame {
            *blame = 1.0 + (*blame - 1.0) * 0.9;
        }
    }
}

impl Board for Learner<'_> {
    fn reset(&mut self) -> Result<(), DeadEnd> {
        self.links.reset()
    }

    fn apply(&mut self, step: Step) -> Result<(), DeadEnd> {
        let result = self.links.apply(step);
        if result.is_err() {
            if let Some(item) = self.links.starved() {
                self.lessons.blame[item as usize] += 1.0;
            }
        } else if let Step::Take(option) = step {
            for entry in self.links.matrix().option(option) {
                self.lessons.last_taken[entry.item as usize] = option;
            }
        }
        result
    }

    fn choose(&mut self, alternatives: &mut Vec<Step>) -> Choice {
        if let Some(forced) = self.links.forced_move() {
            return forced;
        }
        let (mut best, mut highest) = (None, 0.0);
        for (item, ways) in self.links.needy() {
            let urgency = self.lessons.blame[item as usize] / (ways - 1) as f32;
            if urgency > highest {
                (best, highest) = (Some(item), urgency);
            }
        }
        let Some(item) = best else { return self.links.branch_on_spare(alternatives) };
        let first = alternatives.len();
        let choice = self.links.branch_on(item, alternatives);
        let ours = &mut alternatives[first..];
        let last_taken = Step::Take(self.lessons.last_taken[item as usize]);
        let favourite = ours.iter().position(|&step| step == last_taken);
        ours.swap(0, favourite.unwrap_or_else(|| self.random.next_u32() as usize % ours.len()));
        choice
    }

    fn save(&mut self, depth: usize) {
        self.links.save(depth);
    }

    fn restore(&mut self, depth: usize) {
        self.links.restore(depth);
    }

    fn write_key(&mut self, key: &mut Vec<u64>) {
        self.links.write_key(key);
    }
}

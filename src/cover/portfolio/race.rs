//! Handing out turns to the searches, on any number of threads.
//!
//! A free thread takes a turn of the search that is furthest behind its share of the time. If that
//! is a walk and other threads have it, the next of them to end a turn gives away the untried
//! alternatives nearest its root, which are the largest. So spare threads go first to the searches
//! that can't be split, and then all to the leading walk.

use std::sync::{Arc, Condvar, Mutex};

use num_bigint::BigUint;

use super::searches::new_search;
use crate::cover::branching::Rule;
use crate::cover::count::Memory;
use crate::cover::matrix::Matrix;
use crate::cover::policy::{self, Engine, Method};
use crate::cover::standing::Standing;
use crate::cover::tuning;
use crate::cover::turn::{Resumable, Turn};
use crate::cover::walk::Cube;
use crate::search::{Budget, Count, Stop, fork_join, rank_of, sort_by_rank, unpoisoned};

/// What came of a count.
#[derive(Debug)]
pub(crate) struct RaceResult {
    pub(crate) count: Count,
    /// Of all the searches together.
    pub(crate) guesses: u64,
    /// Per thread.
    pub(in crate::cover) ticks: u64,
    /// The search that finished, or else the one that had got furthest, and how far.
    pub(in crate::cover) leader: Method,
    pub(in crate::cover) standing: Standing,
}

impl RaceResult {
    /// The result of races on several factors. Only the walk in order keeps those apart.
    pub(in crate::cover) fn of_product(count: Count) -> Self {
        let (leader, standing) = (Method::Walk(Rule::InOrder), Standing::default());
        Self { count, guesses: 0, ticks: 0, leader, standing }
    }

    /// Whether the solution is the first that [`Method::Restarts`] meets.
    pub(crate) fn is_by_restarts(&self) -> bool {
        self.leader == Method::Restarts
    }

    /// The result if each solution stands for so many, under a limit on those.
    pub(crate) fn times(mut self, each: &BigUint, limit: Option<u64>) -> Self {
        self.count = Count::up_to(self.count.at_least() * each, limit, self.count.stopped_by());
        self.standing.found = (self.standing.found.to_big() * each).into();
        self
    }
}

pub(super) struct Race<'a> {
    matrix: &'a Arc<Matrix>,
    engine: Engine,
    memory: Arc<Memory>,
    limit: Option<u64>,
    budget: &'a Budget,
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    members: Vec<Member>,
    /// Per member.
    standings: Vec<(Method, Standing)>,
    /// The member that has answered, or what cut all short.
    end: Option<Result<usize, Stop>>,
    /// A solution, from the member that answered if it has met one.
    solution: Option<Vec<u32>>,
    guesses: u64,
}

impl State {
    fn ticks(&self) -> u64 {
        self.standings.iter().map(|(_, standing)| standing.ticks).sum()
    }
}

/// One method's work on the question.
#[derive(Default)]
struct Member {
    /// The cubes that it has yet to begin, the next one last.
    cubes: Vec<Cube>,
    /// Its searches that wait for a turn, and those that have finished their cubes.
    paused: Vec<Task>,
    spare: Vec<Box<dyn Resumable>>,
    running: u64,
    /// Whether a thread would have taken a turn of it, if there had been one to take.
    is_wanted: bool,
}

/// A search that is part-way through a cube.
struct Task {
    search: Box<dyn Resumable>,
    /// As shares of the whole: the cube, what of it has been searched, and what given away.
    share: f64,
    done: f64,
    given: f64,
}

impl Task {
    fn new(search: Box<dyn Resumable>, share: f64) -> Self {
        Self { search, share, done: 0.0, given: 0.0 }
    }
}

impl Member {
    fn has_turn(&self) -> bool {
        !self.paused.is_empty() || !self.cubes.is_empty()
    }
}

impl<'a> Race<'a> {
    pub(super) fn new(
        matrix: &'a Arc<Matrix>,
        engine: Engine,
        cubes: &[Cube],
        limit: Option<u64>,
        budget: &'a Budget,
    ) -> Self {
        let methods = policy::methods(engine);
        let member =
            |_| Member { cubes: cubes.iter().rev().cloned().collect(), ..Member::default() };
        let state = Mutex::new(State {
            members: methods.iter().map(member).collect(),
            standings: methods.iter().map(|&method| (method, Standing::default())).collect(),
            end: (cubes.is_empty() || limit == Some(0)).then_some(Ok(0)),
            solution: None,
            guesses: 0,
        });
        let (memory, changed) = (Memory::new(), Condvar::new());
        Self { matrix, engine, memory, limit, budget, state, changed }
    }

    /// Takes over a search that has had a turn at the only cube.
    pub(super) fn join(&mut self, method: Method, search: Box<dyn Resumable>, turn: Turn) {
        let mut state = unpoisoned(self.state.lock());
        if let Some(index) = state.standings.iter().position(|&(it, _)| it == method) {
            state.members[index] = Member { running: 1, ..Member::default() };
            self.end_turn(&mut state, index, Task::new(search, 1.0), turn);
        }
    }

    /// Runs the race to its end, and returns with the result the options of a solution.
    pub(super) fn run(self, threads: usize, patience: u64) -> (RaceResult, Option<Vec<u32>>) {
        fork_join(0..threads, 0..threads, |_, _| self.take_turns(threads as u64, patience));
        let mut state = unpoisoned(self.state.lock());
        for member in std::mem::take(&mut state.members) {
            member.paused.iter().for_each(|task| self.retire(&mut state, &*task.search));
        }
        self.budget.monitor().report(0, None);

        let end = state.end.unwrap_or(Ok(0));
        let index = end.unwrap_or_else(|_| policy::leader(&state.standings).0);
        let (leader, standing) = state.standings[index].clone();
        let found = state.standings.iter().map(|(_, standing)| standing.found.to_big()).max();
        let count = Count::up_to(found.unwrap_or_default(), self.limit, end.err());
        let ticks = state.ticks() / threads as u64;
        (
            RaceResult { count, guesses: state.guesses, ticks, leader, standing },
            state.solution.take(),
        )
    }

    /// The part of one of so many threads. A budget of steps is in ticks per thread.
    fn take_turns(&self, threads: u64, patience: u64) {
        let mut state = unpoisoned(self.state.lock());
        while state.end.is_none() {
            let ticks = state.ticks() / threads;
            let gives_up = (ticks > patience).then_some(Stop::Timeout);
            if let Some(stop) = self.budget.check_after(ticks).err().or(gives_up) {
                state.end = Some(Err(stop));
                break;
            }
            let Some((index, ticks)) = self.next_turn(&mut state) else {
                state = unpoisoned(self.changed.wait(state));
                continue;
            };
            let (method, standing) = &state.standings[index];
            let enough = self.limit.map_or(u64::MAX, |limit| limit - standing.found.saturated());
            let (method, member) = (*method, &mut state.members[index]);
            member.running += 1;
            let paused = member.paused.pop();
            let paused = paused.ok_or_else(|| (member.cubes.pop(), member.spare.pop()));
            drop(state);

            let mut task = paused.unwrap_or_else(|(cube, spare)| {
                let cube = cube.expect("it had a turn to take");
                let new = || new_search(method, self.engine, self.matrix, &self.memory);
                let mut search = spare.unwrap_or_else(new);
                search.start(&cube.assumptions);
                Task::new(search, cube.share)
            });
            let turn = task.search.resume(ticks, enough);
            state = unpoisoned(self.state.lock());
            self.end_turn(&mut state, index, task, turn);
            self.changed.notify_all();
        }
        self.changed.notify_all();
    }

    /// The member to go next, and for how many ticks.
    fn next_turn(&self, state: &mut State) -> Option<(usize, u64)> {
        let (so_far, State { members, standings, .. }) = (state.ticks(), state);
        let (shortest, longest) = tuning::TURN;
        let ticks = (so_far / tuning::TURNS_IN_WORK_SO_FAR).clamp(shortest, longest);
        let shares = policy::shares(self.engine, standings);
        let set_up = policy::set_up_ticks(self.matrix);
        let lateness = |&index: &usize| {
            let spent = set_up + standings[index].1.ticks + members[index].running * ticks;
            spent as f64 / shares[index]
        };
        let mut queue: Vec<usize> = (0..members.len()).filter(|&it| shares[it] > 0.0).collect();
        sort_by_rank(&mut queue, |index| rank_of(lateness(index)));

        let place = queue.iter().position(|&index| members[index].has_turn());
        let passed_over = &queue[..place.unwrap_or(queue.len())];
        if let Some(&index) = passed_over.iter().find(|&&it| standings[it].0.can_split()) {
            members[index].is_wanted = true;
        }
        let is_hurried = members.iter().any(|member| member.is_wanted);
        Some((queue[place?], if is_hurried { shortest } else { ticks }))
    }

    fn end_turn(&self, state: &mut State, index: usize, mut task: Task, turn: Turn) {
        let done =
            if turn.is_finished { task.share - task.given } else { task.share * turn.share_done };
        let standing = &mut state.standings[index].1;
        standing.add(&turn, done - std::mem::replace(&mut task.done, done));
        let has_enough = self.limit.is_some_and(|limit| standing.found.saturated() >= limit);

        let member = &mut state.members[index];
        member.running -= 1;
        if std::mem::take(&mut member.is_wanted)
            && let Some(mut cube) = task.search.give_away()
        {
            cube.share *= task.share;
            task.given += cube.share;
            member.cubes.push(cube);
        }
        let is_over = turn.is_finished && member.running == 0 && !member.has_turn();
        let answers = (has_enough || is_over) && state.end.is_none();
        if answers {
            state.end = Some(Ok(index));
        }
        if let Some(solution) =
            task.search.solution().filter(|_| answers || state.solution.is_none())
        {
            state.solution = Some(solution.to_vec());
        }
        if turn.is_finished {
            self.retire(state, &*task.search);
            state.members[index].spare.push(task.search);
        } else {
            state.members[index].paused.push(task);
        }

        let found = state.standings.iter().map(|(_, standing)| standing.found.saturated()).max();
        let (_, growth) = policy::leader(&state.standings);
        self.budget.monitor().report(found.unwrap_or(0), Some((-growth.0).exp()));
    }

    /// Adds up the work of a search that goes no further with its cube.
    fn retire(&self, state: &mut State, search: &dyn Resumable) {
        state.guesses += search.work().guesses;
        self.budget.monitor().record(search.name(), search.work());
    }
}

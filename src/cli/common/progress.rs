//! The line that shows a long run's progress on a terminal.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use crate::Monitor;
use crate::search::spawn_detached;
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A run that is shorter than this shows nothing.
const PATIENCE: Duration = Duration::from_secs(1);
const REDRAW_EVERY: Duration = Duration::from_millis(200);

#[derive(Clone, Default)]
pub(super) struct Progress(Arc<State>);

#[derive(Default)]
struct State {
    bar: OnceLock<ProgressBar>,
    done: AtomicU64,
    awaiting_input: AtomicBool,
}

impl Progress {
    /// Starts the thread that draws the line, if standard error is a terminal.
    pub(super) fn show(&self, monitor: &Monitor, unit: &'static str, total: Option<u64>) {
        if !io::stderr().is_terminal() || self.0.bar.get().is_some() {
            return;
        }
        let style = ProgressStyle::with_template("{msg}").expect("the template is valid");
        let bar = self.0.bar.get_or_init(|| ProgressBar::hidden().with_style(style)).clone();
        let (state, monitor) = (Arc::clone(&self.0), monitor.clone());
        let draw = move || {
            thread::sleep(PATIENCE);
            bar.set_draw_target(ProgressDrawTarget::stderr());
            while !bar.is_finished() {
                bar.set_message(state.describe(bar.elapsed(), &monitor, unit, total));
                thread::sleep(REDRAW_EVERY);
            }
        };
        spawn_detached(draw).ok();
    }

    pub(super) fn advance(&self, items: u64) {
        self.0.done.fetch_add(items, Relaxed);
    }

    /// Keeps the line out of the way of someone who is typing a puzzle.
    pub(super) fn set_awaiting_input(&self, awaiting: bool) {
        self.0.awaiting_input.store(awaiting, Relaxed);
    }

    /// Takes the line off the terminal while `write` runs.
    pub(super) fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match self.0.bar.get() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub(super) fn end(&self) {
        if let Some(bar) = self.0.bar.get() {
            bar.finish_and_clear();
        }
    }
}

impl State {
    /// The line's text. An empty text draws nothing.
    fn describe(&self, time: Duration, search: &Monitor, unit: &str, total: Option<u64>) -> String {
        let (found, share) = (search.found(), search.share_done());
        if self.awaiting_input.load(Relaxed) && found == 0 && share.is_none() {
            return String::new();
        }
        let mut parts = vec![format!("{} s", time.as_secs())];
        match (HumanCount(self.done.load(Relaxed)), total) {
            (done, Some(total)) => parts.push(format!("{done} of {} {unit}", HumanCount(total))),
            (HumanCount(0), None) => {}
            (done, None) => parts.push(format!("{unit} done: {done}")),
        }
        if found > 0 {
            parts.push(format!("{} solutions so far", HumanCount(found)));
        }
        if let Some(share) = share {
            parts.push(format!("about {:.1}% of this search", 100.0 * share));
        }
        format!("dlxs: {}", parts.join(", "))
    }
}

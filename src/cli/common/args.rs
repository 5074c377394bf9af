//! Groups of options that several commands share.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use dlxs::formats::write::Format;
use dlxs::{Engine, Part, Solver};

use super::Console;

/// More threads than any machine has cores, and few enough to keep a solver for each.
const MOST_THREADS: u64 = 4096;

/// `--threads` and `--timeout`.
#[derive(clap::Args, Debug)]
pub(crate) struct EffortArgs {
    /// Busy threads in all [default: all cores]
    #[arg(short = 'j', long, value_name = "N", help_heading = "Search")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(..=MOST_THREADS))]
    threads: Option<usize>,

    /// Give up on a puzzle or problem after this long, from the start of its own search
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, help_heading = "Search")]
    pub(crate) timeout: Option<Duration>,
}

impl EffortArgs {
    /// The number of threads, with 0 for one per core.
    pub(crate) fn threads(&self) -> usize {
        self.threads.unwrap_or(0)
    }

    /// A solver with these settings, which Ctrl-C cancels.
    pub(crate) fn solver(&self, console: &Console) -> Solver {
        let monitor = console.monitor().clone();
        Solver::new().threads(self.threads()).timeout(self.timeout).monitor(monitor)
    }
}

/// `--engine`, `--threads` and `--timeout`.
#[derive(clap::Args, Debug)]
pub(crate) struct SearchArgs {
    /// The way to search
    #[arg(long, value_name = "NAME", default_value = "auto", help_heading = "Search")]
    #[arg(value_parser = one_of(Engine::ALL, Engine::name))]
    pub(crate) engine: Engine,

    #[command(flatten)]
    pub(crate) effort: EffortArgs,
}

impl SearchArgs {
    /// A solver with these settings, which Ctrl-C cancels.
    pub(crate) fn solver(&self, console: &Console) -> Solver {
        self.effort.solver(console).engine(self.engine)
    }
}

/// `--format`.
#[derive(clap::Args, Debug)]
pub(crate) struct FormatArgs {
    /// How to write results
    #[arg(long, value_name = "NAME", default_value = "line", help_heading = "Output")]
    #[arg(value_parser = one_of(Format::ALL, Format::name))]
    pub(crate) format: Format,
}

/// A parser for one of `all` by its name, which lists the names in help and completions.
pub(crate) fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(move |given| {
        all.iter().copied().find(|&value| name(value) == given).ok_or("no such name")
    })
}

/// Parses the `N` of `--limit N`.
pub(crate) fn parse_limit(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&limit| limit > 0).ok_or("expected a whole number, 1 or more")
}

/// Parses the `I/N` of `--part I/N`.
pub(crate) fn parse_part(text: &str) -> Result<Part, &'static str> {
    let part = |(index, total): (&str, &str)| Part::new(index.parse().ok()?, total.parse().ok()?);
    text.split_once('/').and_then(part).ok_or("expected I/N with I from 1 to N, such as 3/8")
}

/// Parses a positive number of seconds.
pub(crate) fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let duration =
        seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    duration.ok_or("expected a number of seconds above 0, such as 2.5")
}

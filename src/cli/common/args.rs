//! Groups of options that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU64;
use std::time::Duration;

use crate::formats::write::Format;
use crate::search::MOST_THREADS;
use crate::{Engine, Part, Solver, cover};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};

use super::{Console, InputArgs, OutputArgs, stats_flag};

/// The options of a command that answers puzzles one by one. One that makes no search takes
/// `BatchArgs<ThreadArgs>`.
#[derive(clap::Args, Debug)]
pub(crate) struct BatchArgs<S: SolverArgs = SearchArgs> {
    #[command(flatten)]
    pub(crate) search: S,

    #[command(flatten)]
    pub(crate) results: ResultArgs,

    #[command(flatten)]
    pub(crate) input: InputArgs,
}

/// `--format`, `--keep-columns` and `--output`.
#[derive(clap::Args, Debug)]
pub(crate) struct ResultArgs {
    #[command(flatten)]
    pub(crate) format: FormatArgs,

    /// Carry the input's other columns through to csv or jsonl
    #[arg(long, help_heading = "Output")]
    pub(crate) keep_columns: bool,

    #[command(flatten)]
    pub(crate) output: OutputArgs,
}

/// Options that set up a solver.
pub(crate) trait SolverArgs: clap::Args {
    /// A solver with these settings, which Ctrl-C cancels.
    fn solver(&self, console: &Console) -> Solver;

    fn engine(&self) -> Engine {
        Engine::Auto
    }

    fn timeout(&self) -> Option<Duration> {
        None
    }
}

/// `--threads`.
#[derive(clap::Args, Debug)]
pub(crate) struct ThreadArgs {
    /// Busy threads in all [default: all cores]
    #[arg(short = 'j', long, value_name = "N", help_heading = "Search")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(..=MOST_THREADS as u64))]
    threads: Option<usize>,
}

impl SolverArgs for ThreadArgs {
    fn solver(&self, console: &Console) -> Solver {
        Solver::new().threads(self.threads.unwrap_or(0)).monitor(console.monitor().clone())
    }
}

/// `--threads`, `--timeout` and `--stats`.
#[derive(clap::Args, Debug)]
#[command(arg = stats_flag())]
pub(crate) struct EffortArgs {
    #[command(flatten)]
    threads: ThreadArgs,

    /// Give up on a puzzle or problem after this long, from the start of its own search
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, help_heading = "Search")]
    timeout: Option<Duration>,
}

impl EffortArgs {
    /// An exact-cover solver with these settings, which Ctrl-C cancels.
    pub(crate) fn cover_solver(&self, console: &Console) -> cover::Solver {
        let solver = cover::Solver::new().threads(self.threads.threads.unwrap_or(0));
        solver.timeout(self.timeout).monitor(console.monitor().clone())
    }
}

/// `--engine`, `--threads`, `--timeout` and `--stats`.
#[derive(clap::Args, Debug)]
pub(crate) struct SearchArgs {
    /// The way to search
    #[arg(long, value_name = "NAME", default_value = "auto", help_heading = "Search")]
    #[arg(value_parser = one_of(Engine::ALL, Engine::name))]
    engine: Engine,

    #[command(flatten)]
    effort: EffortArgs,
}

impl SolverArgs for SearchArgs {
    fn solver(&self, console: &Console) -> Solver {
        self.effort.threads.solver(console).timeout(self.effort.timeout).engine(self.engine)
    }

    fn engine(&self) -> Engine {
        self.engine
    }

    fn timeout(&self) -> Option<Duration> {
        self.effort.timeout
    }
}

/// `--seed`.
#[derive(clap::Args, Debug)]
pub(crate) struct SeedArgs {
    /// Fixes the random choices [default: a random seed, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl SeedArgs {
    /// The seed that was given, or else a random one, which is reported as making `what` again.
    pub(crate) fn or_draw(&self, what: &str, console: &Console) -> u64 {
        self.seed.unwrap_or_else(|| {
            // The standard library keys its hashers with the system's randomness.
            let seed = RandomState::new().hash_one(());
            console.say(format_args!("--seed {seed} makes {what} again"));
            seed
        })
    }
}

/// How far to count.
#[derive(clap::Args, Debug)]
#[command(mut_arg("seed", |seed| seed.requires("estimate").conflicts_with_all(["limit", "part"])))]
pub(crate) struct CountArgs {
    /// Stop counting at N solutions
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    pub(crate) limit: Option<NonZeroU64>,

    /// Count only part I of N of the search; the N counts add up to the whole
    #[arg(long, value_name = "I/N", value_parser = parse_part)]
    pub(crate) part: Option<Part>,

    /// Unless the count ends by --timeout (default 1), print an estimate and its 95% interval
    #[arg(long, conflicts_with_all = ["limit", "part"])]
    estimate: bool,

    #[command(flatten)]
    seed: SeedArgs,
}

impl CountArgs {
    /// The seed of the probes, if an estimate is wanted.
    pub(crate) fn estimate(&self, console: &Console) -> Option<u64> {
        self.estimate.then(|| self.seed.or_draw("these probes", console))
    }
}

const TEXT_FORMATS: &[Format] = &[Format::Line, Format::Grid, Format::Csv, Format::Jsonl];

/// `--format`.
#[derive(clap::Args, Debug)]
pub(crate) struct FormatArgs {
    /// How to write results
    #[arg(long, value_name = "NAME", default_value = "line", help_heading = "Output")]
    #[arg(value_parser = one_of(TEXT_FORMATS, Format::name))]
    pub(crate) format: Format,
}

/// Lets `--format` take `svg`, for a command whose answers are grids: `mut_arg("format", with_svg)`.
pub(crate) fn with_svg(format: clap::Arg) -> clap::Arg {
    format.value_parser(one_of(Format::ALL, Format::name))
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
pub(crate) fn parse_limit(text: &str) -> Result<NonZeroU64, &'static str> {
    text.parse().map_err(|error: std::num::ParseIntError| match error.kind() {
        std::num::IntErrorKind::PosOverflow => "a limit may be 18446744073709551615 at most",
        _ => "expected a whole number, 1 or more",
    })
}

/// Parses the `I/N` of `--part I/N`.
fn parse_part(text: &str) -> Result<Part, &'static str> {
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

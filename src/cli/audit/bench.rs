//! `bench`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use crate::audit::Timings;
use crate::search::MOST_THREADS;
use crate::{Engine, Grid, Job, Shape, Solver, Stop};
use anyhow::ensure;

use super::origins::Origins;
use super::plot::plot;
use super::text::{percent, table, time};
use crate::cli::common::{
    Console, Exit, InputArgs, Output, OutputArgs, one_of, parse_seconds, stats_flag,
};

/// Time engines on each puzzle of a file
///
/// Each engine solves every puzzle and proves it unique, on one thread, with reading and writing
/// left out. `lanes` and `auto` take the puzzles as a batch, so they show only a throughput.
#[derive(clap::Args, Debug)]
#[command(arg = stats_flag(), after_help = "\
Examples:
  dlxs bench puzzles.txt
  dlxs bench --engines backtrack,bitmask,crosshatch --timeout 1 puzzles.txt
  dlxs bench --plot times.svg puzzles.txt")]
pub(crate) struct Args {
    /// The engines to time [default: lanes,dlx,propagate; for other sizes and variants, dlx]
    #[arg(long, alias = "engine", value_name = "A,B", value_delimiter = ',')]
    #[arg(value_parser = one_of(Engine::ALL, Engine::name))]
    engines: Vec<Engine>,

    /// Stop at the first solution
    #[arg(long)]
    first: bool,

    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,

    /// Busy threads in all
    #[arg(short = 'j', long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(..=MOST_THREADS as i64))]
    threads: u16,

    /// How many of each engine's slowest puzzles to name
    #[arg(long, value_name = "N", default_value_t = 3, help_heading = "Output")]
    slowest: usize,

    /// Draw the time of each puzzle, on a log scale
    #[arg(long, value_name = "FILE.svg", help_heading = "Output")]
    plot: Option<PathBuf>,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    input: InputArgs,
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        let mut origins = Origins::new(self.input.open(console)?, console);
        let mut output = self.output.open_as("text", console)?;
        let picture = self.plot.as_deref().map(|path| Output::create(Some(path), console));
        let picture = picture.transpose()?;
        ensure!(
            !picture.as_ref().is_some_and(Output::replaces_input),
            "--plot names an input, which the picture would replace"
        );
        ensure!(
            self.plot.is_none() || self.plot != self.output.output,
            "--plot and --output name the same file"
        );
        let puzzles: Vec<Grid> = origins.by_ref().collect();
        if puzzles.is_empty() {
            return Ok(Exit::Incomplete);
        }
        let engines = match &self.engines[..] {
            [] if puzzles.iter().any(|puzzle| *puzzle.shape() != Shape::CLASSIC) => &[Engine::Dlx],
            [] => &[Engine::Lanes, Engine::Dlx, Engine::Propagate][..],
            named => named,
        };
        console.show_progress("engines", Some(engines.len() as u64));
        let time = |&engine| Ok((engine, self.time(engine, &puzzles, console)?));
        let results = engines.iter().map(time).collect::<anyhow::Result<Vec<_>>>()?;

        write!(output, "{}", summary(&results, puzzles.len()))?;
        write!(output, "{}", slowest(&results, self.slowest, &origins))?;
        let timed_out = results.iter().any(|(_, timings)| timings.unfinished() > 0);
        let exit = output.finish(if timed_out { Exit::Incomplete } else { origins.exit() })?;
        if timed_out {
            console.say("some puzzles timed out, so their engines' times are lower bounds");
        }
        let Some(mut picture) = picture else { return Ok(exit) };
        picture.write_all(plot(&results, puzzles.len())?.as_bytes())?;
        picture.finish(exit)
    }

    fn time(&self, engine: Engine, puzzles: &[Grid], console: &Console) -> anyhow::Result<Timings> {
        let solver = Solver::new().engine(engine).threads(self.threads.into());
        let mut solver = solver.timeout(self.timeout).monitor(console.monitor().clone());
        let job = if self.first { Job::First } else { Job::Solve };
        let timings = match engine {
            Engine::Lanes | Engine::Auto => Timings::batch(&mut solver, puzzles, job)?,
            _ => Timings::each(&mut solver, puzzles, job)?,
        };
        ensure!(!console.monitor().is_cancelled(), Stop::Cancelled);
        console.advance(1);
        Ok(timings)
    }
}

fn summary(results: &[(Engine, Timings)], puzzles: usize) -> String {
    let row = |(engine, timings): &(Engine, Timings)| {
        let within = |percent| timings.percentile(percent).map_or("-".into(), time);
        [
            engine.to_string(),
            puzzles.to_string(),
            time(timings.total()),
            format!("{:.0}", puzzles as f64 / timings.total().as_secs_f64()),
            time(timings.total().div_f64(puzzles as f64)),
            within(50),
            within(99),
            timings.guesses().map_or("-".into(), |guesses| guesses.to_string()),
            timings.unfinished().to_string(),
        ]
    };
    let header =
        ["engine", "puzzles", "total", "puzzles/s", "mean", "median", "p99", "guesses", "timeouts"];
    table(header, results.iter().map(row).collect())
}

fn slowest(results: &[(Engine, Timings)], most: usize, origins: &Origins) -> String {
    let mut rows = Vec::new();
    for (engine, timings) in results {
        for &index in timings.slowest().iter().take(most) {
            let took = timings.times()[index];
            let share = percent(took.as_nanos() as u64, timings.total().as_nanos() as u64);
            rows.push([origins.origin(index), engine.to_string(), time(took), share]);
        }
    }
    match rows.is_empty() {
        true => String::new(),
        false => format!("\n{}", table(["slowest", "engine", "time", "of total"], rows)),
    }
}

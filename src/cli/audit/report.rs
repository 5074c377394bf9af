//! The report of `crosscheck`, as text or JSON.

use std::ffi::OsString;

use crate::Grid;
use crate::audit::{Failure, Program, Report, Score};
use crate::formats::Symbols;
use crate::formats::write::{Format, Value, Writer};
use serde_json::json;

use super::origins::Origins;
use super::text::{table, time};

/// How many failures the text names, besides those that it shows shrunk.
const FAILURES_NAMED: usize = 10;

/// The options that decide how a puzzle is put to the solver, and how it is judged.
const CONDITIONS: &[&str] = &[
    "--solver",
    "--engine",
    "--claims",
    "--limit",
    "--blank",
    "--timeout",
    "--box",
    "--symbols",
    "--variant",
    "--regions",
];

pub(super) struct Findings<'a> {
    pub(super) report: &'a Report,
    /// `None` for the suite.
    pub(super) origins: Option<&'a Origins>,
    pub(super) program: Option<&'a Program>,
    pub(super) symbols: Symbols,
    pub(super) seed: u64,
    pub(super) command_line: &'a [OsString],
}

impl Findings<'_> {
    pub(super) fn text(&self) -> String {
        let row = |score: &Score| {
            let [passed, failed, skipped] =
                [score.passed(), score.failed(), score.skipped()].map(|count| count.to_string());
            [score.kind().to_string(), passed, failed, skipped]
        };
        let rows = self.report.scores().iter().map(row).collect();
        let mut parts = vec![table(["kind", "passed", "failed", "skipped"], rows)];

        let (shrunk, others): (Vec<_>, Vec<_>) =
            self.report.failures().iter().partition(|failure| failure.shrunk().is_some());
        parts.extend(shrunk.iter().map(|failure| self.describe(failure)));
        let failed = self.total(Score::failed);
        if !others.is_empty() {
            let name = |failure: &&Failure| {
                format!(
                    "{}: {}\n  {}\n",
                    self.origin(failure),
                    failure.fault(),
                    self.line(failure.puzzle())
                )
            };
            // The suite's failures come by the dozen, and its shrunk ones stand for them.
            let named =
                if self.origins.is_none() && !shrunk.is_empty() { 0 } else { FAILURES_NAMED };
            let mut list: String = others.iter().take(named).map(name).collect();
            match failed - (shrunk.len() + others.len().min(named)) as u64 {
                0 => {}
                more => list += &format!("and {more} more; --format json lists them\n"),
            }
            parts.push(list);
        }

        let mut close = String::new();
        if let Some((theirs, ours)) = self.report.time_per_puzzle() {
            let start = if self.program.is_some() { " with its start-up" } else { "" };
            close +=
                &format!("speed: {} a puzzle{start}; dlxs takes {}\n", time(theirs), time(ours));
        }
        let (passed, skipped) = (self.total(Score::passed), self.total(Score::skipped));
        close += &match (failed, skipped) {
            _ if self.report.is_interrupted() => {
                format!("interrupted: {failed} failed of the {} puzzles judged\n", passed + failed)
            }
            (0, 0) => format!("passed: all {passed} puzzles\n"),
            (_, 0) => format!("FAILED: {failed} of {} puzzles\n", passed + failed),
            _ => format!(
                "FAILED: {failed} of {} puzzles; {skipped} more skipped, as the solver kept \
                 hanging or breaking down\n",
                passed + failed
            ),
        };
        parts.push(close);
        parts.join("\n")
    }

    pub(super) fn json(&self) -> String {
        let score = |score: &Score| {
            json!({
                "kind": score.kind().name(),
                "passed": score.passed(),
                "failed": score.failed(),
                "skipped": score.skipped(),
            })
        };
        let failure = |failure: &Failure| {
            json!({
                "kind": failure.kind().name(),
                "source": self.origin(failure),
                "puzzle": self.line(failure.puzzle()),
                "fault": failure.fault().name(),
                "reason": failure.fault().to_string(),
                "shrunk": failure.shrunk().map(|(input, fault)| json!({
                    "puzzles": input.iter().map(|puzzle| self.line(puzzle)).collect::<Vec<_>>(),
                    "reason": fault.to_string(),
                    "reproduce": self.reproduce(input),
                    "run": self.program.map(|program| program.shell_command(input)),
                })),
            })
        };
        let times = self.report.time_per_puzzle();
        let report = json!({
            "passed": self.report.passed(),
            "interrupted": self.report.is_interrupted(),
            "seed": self.origins.is_none().then(|| self.seed.to_string()),
            "kinds": self.report.scores().iter().map(score).collect::<Vec<_>>(),
            "failures": self.report.failures().iter().map(failure).collect::<Vec<_>>(),
            "seconds_per_puzzle": times.map(|(theirs, ours)| json!({
                "solver": theirs.as_secs_f64(),
                "dlxs": ours.as_secs_f64(),
            })),
        });
        format!("{report}\n")
    }

    fn describe(&self, failure: &Failure) -> String {
        let mut lines = vec![("puzzle:", self.line(failure.puzzle()))];
        if let Some((input, fault)) = failure.shrunk() {
            let labels = std::iter::once("shrunk:").chain(std::iter::repeat("then:"));
            lines.extend(labels.zip(input.iter().map(|puzzle| self.line(puzzle))));
            let company = if input.len() > 1 { ", but only with these in one run" } else { "" };
            lines.push(("fault:", format!("{fault}{company}")));
            lines.extend(self.program.map(|program| ("run:", program.shell_command(input))));
            lines.push(("reproduce:", self.reproduce(input)));
        }
        let details = lines.into_iter().map(|(label, text)| format!("  {label:<10} {text}\n"));
        format!("{}: {}\n{}", self.origin(failure), failure.fault(), details.collect::<String>())
    }

    /// This run's command line, with these puzzles in place of its own.
    fn reproduce(&self, input: &[Grid]) -> String {
        let mut given = self.command_line.iter().map(|word| word.to_string_lossy().into_owned());
        let mut words: Vec<String> =
            given.next().into_iter().chain(["crosscheck".into()]).collect();
        while let Some(word) = given.next() {
            let (name, value) = word.split_once('=').unzip();
            if CONDITIONS.contains(&name.unwrap_or(&word)) {
                let value = if value.is_none() { given.next() } else { None };
                words.extend(std::iter::once(word).chain(value));
            } else if word == "--one-per-run" {
                words.push(word);
            }
        }
        words.extend(input.iter().map(|puzzle| self.line(puzzle)));
        shell_words::join(words)
    }

    fn origin(&self, failure: &Failure) -> String {
        match self.origins {
            Some(origins) => origins.origin(failure.index() as usize),
            None => format!("{} #{}", failure.kind(), failure.index() + 1),
        }
    }

    fn line(&self, puzzle: &Grid) -> String {
        let has_own_rules = !puzzle.shape().constraints().is_empty();
        let value = if has_own_rules { Value::Puzzle(puzzle) } else { Value::Grid(puzzle) };
        let mut line = Vec::new();
        Writer::new(Format::Line, &self.symbols, &mut line).record(value, []);
        String::from_utf8_lossy(line.trim_ascii_end()).into_owned()
    }

    fn total(&self, count: fn(&Score) -> u64) -> u64 {
        self.report.scores().iter().map(count).sum()
    }
}

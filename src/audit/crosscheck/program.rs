//! Talking to a solver that is another program.

use std::fmt;
use std::io::{self, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::str::FromStr;
use std::time::Duration;

use super::Error;
use super::process::{self, Ending, Finished};
use super::question::{Question, Submission};
use crate::audit::{Answer, Answers, Claims, Fault};
use crate::formats::write::{Format, Value, Writer};
use crate::formats::{Reader, Symbols};
use crate::search::Monitor;
use crate::sudoku::Grid;

/// In an argument, the path of a file of puzzles.
const FILE: &str = "{}";
/// In an argument, the puzzle itself.
const PUZZLE: &str = "{puzzle}";

/// The output allowed for a run, and for each of its puzzles: ample for a log of every step.
const OUTPUT_PER_RUN: usize = 1 << 20;
const OUTPUT_PER_PUZZLE: usize = 16 << 10;

/// A command to test, which parses as a shell would split it, though no shell runs it.
///
/// It gets one puzzle a line on standard input, or in a file whose path replaces `{}` in its
/// arguments. Where they have `{puzzle}`, it is run once for each puzzle, which replaces that.
/// A puzzle with constraints of its own, such as cages, has its rules after a `;`.
#[derive(Clone, Debug)]
pub struct Program {
    /// Never empty.
    words: Vec<String>,
    one_per_run: bool,
    blank: char,
    symbols: Symbols,
}

impl FromStr for Program {
    type Err = Error;

    fn from_str(command: &str) -> Result<Self, Error> {
        let words = shell_words::split(command).ok().filter(|words| !words.is_empty());
        let words = words.ok_or(Error::Command)?;
        Ok(Self { words, one_per_run: false, blank: '.', symbols: Symbols::default() })
    }
}

/// The command, quoted as for a shell.
impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&shell_words::join(&self.words))
    }
}

impl Program {
    /// Sets whether to start the program anew for each puzzle.
    #[must_use]
    pub fn one_per_run(self, one_per_run: bool) -> Self {
        Self { one_per_run, ..self }
    }

    /// Sets the character for a blank cell, `.` by default.
    #[must_use]
    pub fn blank(self, blank: char) -> Self {
        Self { blank, ..self }
    }

    /// Sets the alphabet of the puzzles and answers.
    #[must_use]
    pub fn symbols(self, symbols: Symbols) -> Self {
        Self { symbols, ..self }
    }

    /// A line for a POSIX shell that runs the program on these puzzles as a crosscheck does.
    pub fn shell_command(&self, puzzles: &[Grid]) -> String {
        let lines: Vec<String> = puzzles.iter().map(|puzzle| self.line(puzzle)).collect();
        let first = lines.first().map_or("", String::as_str);
        let command = shell_words::join(self.arguments("/dev/stdin", first));
        match self.has(PUZZLE) && !self.has(FILE) {
            true => command,
            false => format!("printf '%s\\n' {} | {command}", shell_words::join(&lines)),
        }
    }

    pub(super) fn is_one_per_run(&self) -> bool {
        self.one_per_run || self.has(PUZZLE)
    }

    /// Runs the program once, on one or more puzzles of one size.
    pub(super) fn run(
        &self,
        puzzles: &[Grid],
        question: Question,
        time_limit: Duration,
        monitor: &Monitor,
    ) -> Result<Submission, Error> {
        let failed = |cause| Error::Run { program: self.words[0].clone(), cause };
        let Finished { ending, output, error_tail, elapsed } =
            self.execute(puzzles, time_limit, monitor).map_err(failed)?;
        let mut answers = match ending {
            Ending::Flooded => Vec::new(),
            _ => self.read(&output, puzzles, question.claims),
        };
        if answers.is_empty() && self.is_one_per_run() {
            // To many such programs, a puzzle with no solution is an error.
            answers = self.read(&error_tail, puzzles, question.claims);
            answers.retain(Answer::says_none);
        }
        let answered = answers.iter().filter(|answer| answer.defect.is_none()).count();
        let breakdown = match ending {
            Ending::Stopped => Some(Fault::Hang(time_limit)),
            Ending::Flooded => Some(Fault::Flood),
            Ending::Exited(status) => crash(status, answered >= puzzles.len(), &error_tail),
        };
        Ok(Submission { answers, breakdown, elapsed })
    }

    fn execute(
        &self,
        puzzles: &[Grid],
        time_limit: Duration,
        monitor: &Monitor,
    ) -> io::Result<Finished> {
        // Standard input is a file too: unlike a pipe, it never makes us wait for a reader.
        let text: String = puzzles.iter().map(|puzzle| self.line(puzzle) + "\n").collect();
        let mut file = tempfile::Builder::new().prefix("dlxs-").suffix(".txt").tempfile()?;
        file.write_all(text.as_bytes())?;
        let words = self.arguments(&file.path().to_string_lossy(), text.trim_end_matches('\n'));
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        command.stdin(if self.has(FILE) { Stdio::null() } else { file.reopen()?.into() });
        let output_limit = OUTPUT_PER_RUN + OUTPUT_PER_PUZZLE * puzzles.len();
        process::run(command, time_limit, output_limit, monitor)
    }

    /// The answers in a run's output. While there are more than puzzles, it sets aside what
    /// honest solvers print besides: the puzzle itself, messages, and what was not asked for.
    fn read(&self, output: &[u8], puzzles: &[Grid], claims: Claims) -> Vec<Answer> {
        let is_asked = |answer: &Answer| match claims {
            Claims::Solution => answer.solution.is_some() || answer.says_none(),
            Claims::Count => answer.count.is_some(),
        };
        let may_stand_in = |answer: &Answer| match claims {
            Claims::Solution => answer.says_multiple(),
            Claims::Count => answer.solution.is_some(),
        };
        let sift = |mut answers: Vec<Answer>, sieve: &dyn Fn(&Answer) -> bool| {
            if answers.iter().filter(|answer| sieve(answer)).count() >= puzzles.len() {
                answers.retain(sieve);
            }
            answers
        };
        let answers = self.read_all(&without_colour(output), puzzles);
        let answers = sift(answers, &|answer| answer.defect.is_none());
        let answers = sift(answers, &|answer| is_asked(answer) || may_stand_in(answer));
        without_echoes(sift(without_echoes(answers, puzzles), &is_asked), puzzles)
    }

    fn read_all(&self, output: &[u8], puzzles: &[Grid]) -> Vec<Answer> {
        let Some(shape) = puzzles.first().map(Grid::shape) else { return Vec::new() };
        let mut answers = Vec::new();
        let open = |options: &_| Ok(Reader::from_bytes(output, options));
        let read = Answers::open(shape, self.symbols, None, open).and_then(|mut reader| {
            while let Some((_, answer)) = reader.next_for(None)? {
                answers.push(answer);
            }
            Ok(())
        });
        answers.extend(read.err().map(|error| Answer::malformed(error.to_string())));
        answers
    }

    fn line(&self, puzzle: &Grid) -> String {
        let has_own_rules = !puzzle.shape().constraints().is_empty();
        let value = if has_own_rules { Value::Puzzle(puzzle) } else { Value::Grid(puzzle) };
        let mut line = Vec::new();
        Writer::new(Format::Line, &self.symbols, &mut line).record(value, []);
        String::from_utf8_lossy(line.trim_ascii_end())
            .replace('.', self.blank.encode_utf8(&mut [0; 4]))
    }

    fn has(&self, placeholder: &str) -> bool {
        self.words.iter().any(|word| word.contains(placeholder))
    }

    fn arguments(&self, path: &str, puzzle: &str) -> Vec<String> {
        self.words.iter().map(|word| word.replace(PUZZLE, puzzle).replace(FILE, path)).collect()
    }
}

/// Drops a terminal's control sequences, which few solvers leave out for a pipe.
fn without_colour(mut output: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(output.len());
    while let Some(start) = memchr::memmem::find(output, b"\x1b[") {
        plain.extend(&output[..start]);
        let sequence = &output[start + 2..];
        let parameters = sequence.iter().take_while(|byte| matches!(byte, b' '..=b'?')).count();
        output = sequence.get(parameters + 1..).unwrap_or_default();
    }
    plain.extend(output);
    plain
}

/// Drops the copy of each puzzle that comes before its answer, if every puzzle has one.
fn without_echoes(answers: Vec<Answer>, puzzles: &[Grid]) -> Vec<Answer> {
    let is_echo = |(answer, puzzle): (&Answer, &Grid)| answer.repeats(puzzle);
    if answers.len() == 2 * puzzles.len() && answers.iter().step_by(2).zip(puzzles).all(is_echo) {
        answers.into_iter().skip(1).step_by(2).collect()
    } else {
        answers
    }
}

/// Honest solvers exit with a small code when a puzzle has no solution, so such a code is a crash
/// only if answers are lacking. Shells report a signal as a code above 128.
fn crash(status: ExitStatus, answered_all: bool, error_tail: &[u8]) -> Option<Fault> {
    if status.success() || answered_all && matches!(status.code(), Some(1..=128)) {
        return None;
    }
    let errors = String::from_utf8_lossy(error_tail);
    let is_telling = |line: &&str| !line.is_empty() && !line.starts_with("note:");
    Some(Fault::Crash(match errors.lines().map(str::trim).rfind(is_telling) {
        Some(line) => format!("{status}, after {:?}", line.chars().take(200).collect::<String>()),
        None => status.to_string(),
    }))
}

//! A binary that is still running: answers on a pipe, a closed pipe, and signals.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use crate::cli::support::*;

/// A run whose standard input stays open until it has ended.
struct Running {
    child: Child,
    input: ChildStdin,
    output: Option<BufReader<ChildStdout>>,
}

impl Running {
    fn start(folder: &Folder, args: &str) -> Self {
        Self::of(folder.command(args))
    }

    fn of(mut command: Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (input, output) =
            (child.stdin.take().unwrap(), child.stdout.take().map(BufReader::new));
        Self { child, input, output }
    }

    fn send(&mut self, line: &str) {
        self.input.write_all(lines(&[line]).as_bytes()).unwrap();
    }

    fn receive(&mut self) -> String {
        self.output.as_mut().unwrap().lines().next().unwrap().unwrap()
    }

    /// Waits until it has used a fifth of a second of processor time, and so is searching.
    fn wait_until_busy(&self) {
        let user_ticks = || {
            let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.child.id())).unwrap();
            let fields: Vec<_> = stat.split(' ').collect();
            assert_ne!(fields[2], "Z", "the run has ended");
            fields[13].parse::<u64>().unwrap()
        };
        while user_ticks() < 20 {
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    fn press_ctrl_c(&self) {
        self.signal("INT");
    }

    fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    fn end(self) -> Run {
        let mut out = String::new();
        if let Some(mut output) = self.output {
            output.read_to_string(&mut out).unwrap();
        }
        Run { out, ..self.child.wait_with_output().unwrap().into() }
    }
}

#[test]
fn each_puzzle_on_a_pipe_is_answered_at_once_and_ctrl_c_ends_the_wait() {
    let folder = Folder::new();
    for args in ["solve -j1", "solve -j3"] {
        let mut run = Running::start(&folder, args);
        for (puzzle, answer) in [(UNIQUE, SOLUTION), (CLASH, "none"), (SHORT, "invalid")] {
            run.send(puzzle);
            assert_eq!(run.receive(), answer);
        }
        run.press_ctrl_c();
        run.end().gives(130, &[]).says("interrupted");
    }
}

#[test]
fn a_signal_reports_the_bound_of_a_count() {
    let folder = Folder::new().with("in", &[SIX, ENDLESS, TWO]);
    for (signal, code) in [("INT", 130), ("TERM", 143), ("HUP", 129)] {
        let running = Running::start(&folder, "count --engine lanes in");
        running.wait_until_busy();
        running.signal(signal);
        let run = running.end();
        let bound = run.out.strip_prefix("6\n").and_then(|rest| rest.strip_suffix("+\n"));
        let message = format!("in:2: at least {} solutions", bound.expect(&run.out));
        assert_eq!(run.says(&message).code, code);
    }
}

#[test]
fn the_first_ctrl_c_ends_a_run_that_is_stuck_on_a_full_pipe_after_a_whole_line() {
    // These lines are longer than a pipe takes at once.
    let names = Vec::from_iter((0..14).map(|item| format!("{}{item:02}", "n".repeat(700))));
    let items = names.join(" ");
    let options = names.iter().flat_map(|name| [&**name; 2]);
    let folder = Folder::new()
        .with("in", &[ENDLESS])
        .with("long", &Vec::from_iter([&*items].into_iter().chain(options)));
    for args in ["solve --all in", "generate 99999999", "cover solve --all --format jsonl long"] {
        let mut running = Running::start(&folder, args);
        running.receive();
        let threads = format!("/proc/{}/task", running.child.id());
        let is_asleep = |thread: std::io::Result<std::fs::DirEntry>| {
            let stat = std::fs::read_to_string(thread.unwrap().path().join("stat"));
            stat.is_ok_and(|stat| stat.contains(") S "))
        };
        while !std::fs::read_dir(&threads).unwrap().all(is_asleep) {
            std::thread::sleep(Duration::from_millis(10));
        }
        running.press_ctrl_c();
        assert_eq!(running.child.wait().unwrap().code(), Some(130), "{args}");
        assert!(running.end().out.ends_with('\n'), "{args}");
    }
}

#[test]
fn ctrl_c_ends_a_wait_for_a_problem_and_a_flood_of_empty_lines() {
    let folder = Folder::new();
    for (args, filler) in [("cover count", "|\n"), ("solve", "\n")] {
        let mut running = Running::start(&folder, args);
        // More than a pipe holds, so that it is being read.
        running.send(&filler.repeat(100_000));
        running.press_ctrl_c();
        while args == "solve" && running.input.write_all(&[b'\n'; 4096]).is_ok() {}
        assert_eq!(running.child.wait().unwrap().code(), Some(130), "{args}");
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let mut shell = Command::new("sh");
    shell.args(["-c", "trap '' INT HUP; exec \"$0\" solve", BINARY]);
    let mut running = Running::of(shell);
    for signal in ["INT", "HUP", "CONT"] {
        running.send(UNIQUE);
        assert_eq!(running.receive(), SOLUTION);
        running.signal(signal);
    }
    running.signal("TERM");
    running.end().gives(143, &[]);
}

#[test]
fn ctrl_c_keeps_lines_whole() {
    let folder = Folder::new();
    let mut running = Running::start(&folder, "solve --all");
    running.send(ENDLESS);
    running.receive();
    running.press_ctrl_c();
    let run = running.end();
    assert!(run.out.split_inclusive('\n').all(|line| line.len() == 82));
    assert_eq!(run.code, 130);
}

#[test]
fn an_interrupted_or_killed_run_leaves_the_old_file() {
    let folder = Folder::new().with("in", &[SIX, ENDLESS]).with("out", &["old"]);
    let interrupted = Running::start(&folder, "count --engine lanes in -o out");
    interrupted.wait_until_busy();
    interrupted.press_ctrl_c();
    interrupted.end().gives(130, &[]);
    assert_eq!(folder.names(), ["in", "out"]);

    let mut killed = Running::start(&folder, "count --engine lanes in -o out");
    killed.wait_until_busy();
    killed.child.kill().unwrap();
    killed.child.wait().unwrap();
    assert_eq!(folder.read("out"), "old\n");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::new();
    // An endless listing, a wait for more input, and an endless count behind the failed write.
    let cases = [
        ("solve --all", vec![ENDLESS]),
        ("check -j2", vec![TWO]),
        ("count --engine lanes -j2", vec![TWO, ENDLESS]),
    ];
    for (args, puzzles) in cases {
        let mut run = Running::start(&folder, args);
        run.output = None;
        run.send(&puzzles.join("\n"));
        run.end().gives(0, &[]).says_nothing();
    }
}

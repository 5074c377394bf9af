//! What only a terminal gets: progress, and `explain --watch`.

use std::fs::File;
use std::io::Read;
use std::os::fd::{FromRawFd, OwnedFd};
use std::process::{Child, Stdio};
use std::ptr;

use crate::cli::support::*;

/// A run whose standard error, and perhaps its output, is a pseudo-terminal.
struct OnTerminal {
    child: Child,
    screen: File,
    shown: Vec<u8>,
}

/// The two ends of a new pseudo-terminal: what it shows, and what a program writes to.
#[allow(unsafe_code)]
fn pseudo_terminal() -> (File, OwnedFd) {
    let (mut master, mut slave) = (0, 0);
    let size = libc::winsize { ws_row: 50, ws_col: 120, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: the pointers are valid or null, and on success both descriptors are new and ours.
    let (master, slave) = unsafe {
        assert_eq!(libc::openpty(&mut master, &mut slave, ptr::null_mut(), ptr::null(), &size), 0);
        (File::from_raw_fd(master), OwnedFd::from_raw_fd(slave))
    };
    // Unlike the originals, copies are not inherited by the processes of other tests.
    (master.try_clone().unwrap(), slave.try_clone().unwrap())
}

impl OnTerminal {
    fn start(folder: &Folder, args: &str, output_too: bool) -> Self {
        let (screen, terminal) = pseudo_terminal();
        let output = if output_too { terminal.try_clone().unwrap().into() } else { Stdio::piped() };
        let mut command = folder.command(args);
        let child = command.env("TERM", "xterm").stdout(output).stderr(terminal).spawn().unwrap();
        Self { child, screen, shown: Vec::new() }
    }

    /// All that has been shown, once that holds `text`. The run must not end before.
    #[track_caller]
    fn wait_for(&mut self, text: &str) -> String {
        loop {
            let shown = String::from_utf8_lossy(&self.shown).into_owned();
            if shown.contains(text) {
                return shown;
            }
            let mut block = [0; 4096];
            let length = self.screen.read(&mut block).unwrap_or(0);
            assert!(length > 0, "{text:?} is not in {shown:?}");
            self.shown.extend(&block[..length]);
        }
    }
}

#[test]
fn a_long_run_shows_its_progress_and_clears_it() {
    let folder = Folder::new().with("in", &[SIX, ENDLESS]);
    let mut run = OnTerminal::start(&folder, "count -j1 --engine lanes --timeout 60 in", false);
    assert!(run.wait_for("solutions so far").contains("puzzles done: 1"));
    folder.shell(&format!("kill -INT {}", run.child.id())).gives(0, &[]);

    let shown = run.wait_for("dlxs: interrupted");
    let (_, after_last_progress) = shown.rsplit_once("puzzles done").unwrap();
    assert!(after_last_progress.contains("\x1b[2K"), "the line is not erased: {shown:?}");
    let output = Run::from(run.child.wait_with_output().unwrap());
    assert!(output.code == 130 && output.out.starts_with("6\n") && !output.out.contains('\x1b'));
}

#[test]
fn watch_draws_each_step_over_the_last_and_needs_a_terminal() {
    let folder = Folder::new().with("in", &["1..4.41.2..3.3.."]);
    let steps = folder.run("explain in").out;
    let steps: Vec<&str> = steps.lines().map(str::trim).filter(|it| it.contains(". ")).collect();
    let verdict = steps.last().unwrap();
    assert!(steps.len() > 5 && verdict.starts_with("Solved"), "{steps:?}");

    let mut run = OnTerminal::start(&folder, "explain --watch --delay 0.001 in", true);
    let shown = run.wait_for(verdict);
    let frames: Vec<&str> = shown.split("\x1b[H").skip(2).collect();
    assert_eq!(frames.len(), steps.len());
    assert!(frames.iter().zip(&steps).all(|(frame, step)| frame.contains(step)), "{frames:?}");
    assert!(run.child.wait().unwrap().success());

    folder.run("explain --watch in").gives(2, &[]).says("needs a terminal");
}

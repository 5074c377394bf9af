//! Puzzles, and a folder in which to run the binary.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_dlxs");

pub(crate) const UNIQUE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// The solution of [`UNIQUE`].
pub(crate) const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
/// No puzzle has fewer clues than these 17.
pub(crate) const MINIMAL: &str =
    "4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......";
pub(crate) const TWO: &str =
    "349618572782359...651742389273895...195476238864231957527164893918523764436987125";
pub(crate) const SIX: &str =
    "92..8.65.6..2.43..3..5.9.72.7.953.......7.......6..5....142..3.....31..6.6.7..1..";
pub(crate) const CLASH: &str =
    ".99..5.1.85.4....2432......1...69.83.9.....6.62.71...9......1945....4.37.4.3..6..";
/// [`UNIQUE`] with its last cell missing.
pub(crate) const SHORT: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..7";
/// Far too many solutions to list, or for the lanes to count.
pub(crate) const ENDLESS: &str =
    "1...........2...........3...4...........5...........6...7...........8...........9";

pub(crate) fn lines(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// What a run printed, and its exit code.
#[derive(Debug, PartialEq)]
pub(crate) struct Run {
    pub(crate) out: String,
    pub(crate) err: String,
    pub(crate) code: i32,
}

impl Run {
    #[track_caller]
    pub(crate) fn gives(self, code: i32, expected: &[&str]) -> Self {
        assert_eq!((self.code, &self.out), (code, &lines(expected)), "{}", self.err);
        self
    }

    #[track_caller]
    pub(crate) fn says(self, message: &str) -> Self {
        assert!(self.err.contains(message), "{message:?} is not in {:?}", self.err);
        self
    }

    #[track_caller]
    pub(crate) fn says_nothing(self) {
        assert_eq!(self.err, "");
    }
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let code = output.status.code().expect("no signal ends the binary");
        Self { out: text(output.stdout), err: text(output.stderr), code }
    }
}

/// Runs `dlxs` with the words of `args`, and `input` on a pipe.
pub(crate) fn dlxs(args: &str, input: &[&str]) -> Run {
    Folder::new().pipe(args, &lines(input))
}

/// A temporary working directory.
pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        // A script's background job ignores Ctrl-C, and so would the binary, unless it is caught here.
        #[cfg(unix)]
        signal_hook::flag::register_conditional_default(
            libc::SIGINT,
            std::sync::Arc::new(true.into()),
        )
        .unwrap();
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn with(self, name: &str, content: &[&str]) -> Self {
        fs::write(self.join(name), lines(content)).unwrap();
        self
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn join(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.join(name)).unwrap()
    }

    /// The names of its files, hidden ones too, in order.
    pub(crate) fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub(crate) fn command(&self, args: &str) -> std::process::Command {
        let mut command = std::process::Command::new(BINARY);
        command.args(args.split_whitespace()).current_dir(self.path());
        command
    }

    pub(crate) fn run(&self, args: &str) -> Run {
        self.pipe(args, "")
    }

    pub(crate) fn pipe(&self, args: &str, input: &str) -> Run {
        assert_cmd::Command::from_std(self.command(args))
            .write_stdin(input)
            .output()
            .unwrap()
            .into()
    }

    /// Runs a shell script, in which `dlxs` is the binary under test.
    #[cfg(unix)]
    pub(crate) fn shell(&self, script: &str) -> Run {
        let bin = Path::new(BINARY).parent().unwrap().display();
        let path = format!("{bin}:{}", std::env::var("PATH").unwrap());
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", script]).env("PATH", path).current_dir(self.path());
        shell.output().unwrap().into()
    }
}

//! Puzzles with known answers, and a way to run the binary.

pub(crate) const TEXTBOOK: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub(crate) const SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
pub(crate) const SIX_WAYS: &str =
    "92..8.65.6..2.43..3..5.9.72.7.953.......7.......6..5....142..3.....31..6.6.7..1..";

#[cfg(feature = "cli")]
pub(crate) use binary::*;

#[cfg(feature = "cli")]
mod binary {
    use std::process::Command;

    pub(crate) const DLXS: &str = env!("CARGO_BIN_EXE_dlxs");
    pub(crate) const TWO_WAYS: &str =
        "349618572782359...651742389273895...195476238864231957527164893918523764436987125";
    pub(crate) const CLASHING: &str =
        ".99..5.1.85.4....2432......1...69.83.9.....6.62.71...9......1945....4.37.4.3..6..";

    #[derive(Debug)]
    pub(crate) struct Ran {
        pub(crate) code: i32,
        pub(crate) out: String,
        pub(crate) err: String,
        pub(crate) folder: tempfile::TempDir,
    }

    /// Runs the binary in a new folder that holds these files. Children find it as `$DLXS`.
    pub(crate) fn dlxs(args: &[&str], files: &[(&str, &str)]) -> Ran {
        run(DLXS, args, files)
    }

    pub(crate) fn run(program: &str, args: &[&str], files: &[(&str, &str)]) -> Ran {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        let mut command = Command::new(program);
        let output = command.args(args).env("DLXS", DLXS).current_dir(&folder).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Ran { code: output.status.code().unwrap(), out, err, folder }
    }

    pub(crate) fn lines(lines: &[&str]) -> String {
        lines.iter().flat_map(|line| [line, "\n"]).collect()
    }
}

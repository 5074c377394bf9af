//! `completions` and `man`: the files that an installation wants, made from the definitions.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;

use crate::cli::common::{Console, Exit, Output};

#[derive(clap::Subcommand, Debug)]
pub(crate) enum Command {
    /// Print a shell's completion script
    #[command(after_help = "\
Examples:
  source <(dlxs completions bash)
  dlxs completions fish > ~/.config/fish/completions/dlxs.fish")]
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },

    /// Print the man page, or write a page for every command
    #[command(after_help = "\
Examples:
  dlxs man | man -l -
  dlxs man --dir ~/.local/share/man/man1")]
    Man {
        /// Write dlxs.1, dlxs-solve.1 and so on into DIR
        #[arg(long, value_name = "DIR")]
        dir: Option<PathBuf>,
    },
}

impl Command {
    pub(crate) fn run(self, mut cli: clap::Command, console: &Console) -> anyhow::Result<Exit> {
        // The generators panic on a failed write, so they write to memory.
        let mut text = Vec::new();
        match self {
            Self::Completions { shell } => {
                clap_complete::generate(shell, &mut cli, "dlxs", &mut text);
            }
            Self::Man { dir: None } => {
                clap_mangen::Man::new(for_man_pages(cli)).render(&mut text)?
            }
            Self::Man { dir: Some(dir) } => std::fs::create_dir_all(&dir)
                .and_then(|()| clap_mangen::generate_to(for_man_pages(cli), &dir))
                .with_context(|| format!("can't write to {}", dir.display()))?,
        }
        let mut output = Output::create(None, console)?;
        output.write_all(&text)?;
        output.finish(Exit::Success)
    }
}

/// A page may be read on another processor, so its version names no back end.
fn for_man_pages(cli: clap::Command) -> clap::Command {
    cli.version(env!("CARGO_PKG_VERSION")).disable_help_subcommand(true)
}

//! The `dlxs` command.

fn main() -> std::process::ExitCode {
    dlxs::cli::run(std::env::args_os()).into()
}

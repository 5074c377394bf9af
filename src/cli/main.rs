//! The `dlxs` command.

fn main() {}

//! The `yomi` command.

fn main() {}

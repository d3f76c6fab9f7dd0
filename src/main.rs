//! The `yomi` command.

fn main() -> std::process::ExitCode {
    yomi_sim::internal::main()
}

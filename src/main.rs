//! The `rbc` command.

fn main() -> std::process::ExitCode {
    rbc::command_line()
}

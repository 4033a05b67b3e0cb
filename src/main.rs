//! The `wordhall` command.

fn main() -> std::process::ExitCode {
    wordhall::run()
}

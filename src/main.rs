use std::process::ExitCode;

fn main() -> ExitCode {
    spvreg::cli::run(
        std::env::args_os().collect(),
        &mut anstream::stdout(),
        &mut anstream::stderr(),
    )
}

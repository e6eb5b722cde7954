use std::process::ExitCode;

// A run is mostly small allocations in fresh memory, where the system allocator is slow.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    spvreg::cli::run(std::env::args_os().collect(), &mut anstream::stdout(), &mut anstream::stderr())
}

//! The `spvreg` command. It writes only to the streams that it is given.

mod add;
mod adopt;
mod args;
mod check;
mod console;
mod diff;
mod editing;
mod explain;
mod gaps;
mod generate;
mod import;
mod lock;
mod needs;
mod outcome;
mod pin;
mod rename;
mod reserve;
mod review;
mod show;
mod stale;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use args::builtin_release;
use console::{Console, Format};
use outcome::{Failure, Outcome, faulty_if};

/// Validates the SPIR-V grammar registry and renders headers, Rust tables and build files from it.
#[derive(Parser)]
#[command(
    name = "spvreg",
    version,
    after_help = "\
Examples:
  spvreg generate              check the registry, then regenerate every file
  spvreg review origin/main    fail on a mistake, a stale file or a break

Exit codes: 0 fine, 1 the input has errors, is stale or breaks, 2 could not run."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Report every mistake in the registry
    #[command(
        after_help = "Examples:\n  spvreg check --fix\n  spvreg check --deny warnings --format github"
    )]
    Check(check::Check),
    /// Check the registry, then write headers, bindings, the Rust crate and build files
    #[command(
        after_help = "Examples:\n  spvreg generate\n  spvreg generate --check\n  spvreg generate --registry builtin --out spirv-headers --target c --target cmake"
    )]
    Generate(generate::Generate),
    /// Judge the working tree as a pull request: mistakes, stale outputs, breaks and conventions
    #[command(
        after_help = "Examples:\n  spvreg review origin/main\n  spvreg review origin/main --format markdown\n  spvreg review origin/main --accept unreleased"
    )]
    Review(review::Review),
    /// List used and free numbers, by reserved block
    #[command(
        after_help = "Examples:\n  spvreg gaps --kind opcode --vendor Khronos\n  spvreg gaps --format svg"
    )]
    Gaps(gaps::Gaps),
    /// Compare the meaning of two registries, and fail on a break
    #[command(
        after_help = "Examples:\n  spvreg diff git:HEAD\n  spvreg diff builtin --deny none --format markdown"
    )]
    Diff(diff::Diff),
    /// Find the oldest tag that has every name that a project uses
    #[command(
        after_help = "Examples:\n  spvreg needs src --registry SPIRV-Headers\n  spvreg needs src --registry SPIRV-Headers --format json"
    )]
    Needs(needs::Needs),
    /// Look up a name, or decode a word, a mask or a line of assembly
    #[command(
        after_help = "Examples:\n  spvreg show OpImageRead\n  spvreg show 13 --set GLSL.std.450\n  spvreg show 0x0004003b\n  spvreg show ImageOperands.0xa\n  spvreg show 1.6"
    )]
    Show(show::Show),
    /// Explain a rule, or list them all
    #[command(after_help = "Examples:\n  spvreg explain\n  spvreg explain duplicate-opcode")]
    Explain {
        /// The name in a finding's brackets
        rule: Option<String>,
    },
    /// Insert an extension from its specification
    #[command(
        after_help = "Examples:\n  spvreg add SPV_ACME_widgets.asciidoc --dry-run\n  spvreg add SPV_ACME_widgets.asciidoc --into drafts"
    )]
    Add(add::Add),
    /// Give an entry a new name, and keep the old one as an alias
    #[command(
        after_help = "Examples:\n  spvreg rename Capability.RawAccessChainsNV RawAccessChainsKHR --dry-run"
    )]
    Rename(rename::Rename),
    /// Take the next free block, mask bit or generator id for a vendor
    #[command(
        after_help = "Examples:\n  spvreg reserve --vendor Acme\n  spvreg reserve --vendor NV --kind MemoryAccess --count 2\n  spvreg reserve --vendor Acme --kind generator --tool acmec"
    )]
    Reserve(reserve::Reserve),
    /// Turn a Khronos tree of any release into a registry
    #[command(
        after_help = "Examples:\n  spvreg import SPIRV-Headers --release 1.4.999.0 --no-prose"
    )]
    Import(import::Import),
    /// Record the registry's meaning in a lock file, or compare it with one
    #[command(after_help = "Examples:\n  spvreg lock\n  spvreg lock --check")]
    Lock(lock::Lock),
    /// Take over from the header scripts in a Khronos checkout
    #[command(after_help = "Examples:\n  spvreg adopt --registry SPIRV-Headers")]
    Adopt(adopt::Adopt),
    /// Print a completion script
    #[command(after_help = "Examples:\n  spvreg completions bash")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

const FAULTY: u8 = 1;
const COULD_NOT_RUN: u8 = 2;

pub fn run(arguments: Vec<OsString>, out: &mut dyn Write, err: &mut dyn Write) -> ExitCode {
    let mut console = Console::new(out, err);
    let outcome = match Cli::try_parse_from(&arguments) {
        Ok(cli) => dispatch(cli.command, &arguments, &mut console),
        Err(usage) if usage.use_stderr() => {
            console.say_styled(&usage.render().ansi().to_string());
            return COULD_NOT_RUN.into();
        }
        Err(request) if request.kind() == ErrorKind::DisplayVersion => {
            let version = env!("CARGO_PKG_VERSION");
            console.print(&format!(
                "spvreg {version} (registry {})\n",
                builtin_release()
            ));
            Ok(())
        }
        Err(help) => {
            console.print(&help.render().ansi().to_string());
            Ok(())
        }
    };
    match (outcome, console.take_failure()) {
        (Ok(()), None) => return ExitCode::SUCCESS,
        (Err(Failure::Faulty), None) => return FAULTY.into(),
        (Err(Failure::CouldNotRun(error)), _) => console.say(format_args!("error: {error}")),
        (_, Some(failure)) => {
            console.say(format_args!("error: cannot write the result: {failure}"))
        }
    }
    COULD_NOT_RUN.into()
}

fn dispatch(chosen: Command, arguments: &[OsString], console: &mut Console) -> Outcome {
    match chosen {
        Command::Check(args) => check::run(args, console),
        Command::Generate(args) => generate::run(args, arguments, console),
        Command::Review(args) => review::run(args, console),
        Command::Gaps(args) => gaps::run(args, console),
        Command::Diff(args) => diff::run(args, console),
        Command::Needs(args) => needs::run(args, console),
        Command::Show(args) => show::run(args, console),
        Command::Explain { rule } => explain::run(rule.as_deref(), console),
        Command::Add(args) => add::run(args, console),
        Command::Rename(args) => rename::run(args, console),
        Command::Reserve(args) => reserve::run(args, console),
        Command::Import(args) => import::run(args, console),
        Command::Lock(args) => lock::run(args, console),
        Command::Adopt(args) => adopt::run(args, console),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "spvreg", &mut script);
            console.print(&String::from_utf8_lossy(&script));
            Ok(())
        }
    }
}

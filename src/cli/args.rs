//! The command line's grammar. The doc comments here are the `--help` text.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::diagnostic::Level;
use crate::model::manifest::words::{CrateName, CrateVersion, Word};

/// Validates the SPIR-V grammar registry and renders headers, Rust tables and build files from it.
#[derive(Parser)]
#[command(
    name = "spvreg",
    after_help = "\
Examples:
  spvreg generate              check the registry, then regenerate every file
  spvreg generate --check      fail if a generated file is stale
  spvreg diff git:HEAD         fail if an edit breaks what is committed

Exit codes: 0 fine, 1 the input has errors, is stale or breaks, 2 could not run."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Report every mistake in the registry
    #[command(
        after_help = "Examples:\n  spvreg check --fix\n  spvreg check --deny warnings --format github"
    )]
    Check(Check),
    /// Check the registry, then write headers, bindings, the Rust crate and build files
    #[command(
        after_help = "Examples:\n  spvreg generate\n  spvreg generate --check\n  spvreg generate --registry builtin --out spirv-headers --target c --target cmake"
    )]
    Generate(Generate),
    /// List used and free numbers, by reserved block
    #[command(
        after_help = "Examples:\n  spvreg gaps --kind opcode --vendor Khronos\n  spvreg gaps --format svg"
    )]
    Gaps(Gaps),
    /// Compare the meaning of two registries, and fail on a break
    #[command(
        after_help = "Examples:\n  spvreg diff git:HEAD\n  spvreg diff builtin --deny none --format markdown"
    )]
    Diff(Diff),
    /// Print an instruction, enumerant or kind
    #[command(
        after_help = "Examples:\n  spvreg show OpImageRead\n  spvreg show 13 --set GLSL.std.450"
    )]
    Show(Show),
    /// Explain a rule, or list them all
    #[command(after_help = "Examples:\n  spvreg explain\n  spvreg explain duplicate-opcode")]
    Explain {
        /// The name in a finding's brackets
        rule: Option<String>,
    },
    /// Turn a Khronos tree of any release into a registry
    #[command(
        after_help = "Examples:\n  spvreg import SPIRV-Headers --release 1.4.350.0 --no-prose"
    )]
    Import(Import),
    /// Record the registry's meaning in a lock file, or compare it with one
    #[command(after_help = "Examples:\n  spvreg lock\n  spvreg lock --check")]
    Lock(Lock),
    /// Print a completion script
    #[command(after_help = "Examples:\n  spvreg completions bash")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Input {
    /// A registry, a Khronos tree or `builtin` [default: the nearest registry/ or include/spirv/]
    #[arg(long, value_name = "DIR")]
    pub registry: Option<PathBuf>,
    /// Private grammar fragments to lay over the registry (repeatable)
    #[arg(long = "overlay", value_name = "DIR")]
    pub overlays: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Check {
    /// Mend what has one right answer, in place
    #[arg(long)]
    pub fix: bool,
    /// Fail on warnings too
    #[arg(long, value_name = "WHAT", value_parser = ["warnings"])]
    pub deny: Option<String>,
    /// How to print the findings
    #[arg(long, default_value = "human", value_parser = formats(&["human", "json", "github"]))]
    pub format: Format,
    #[command(flatten)]
    pub input: Input,
}

#[derive(Args)]
pub struct Generate {
    /// The output folder [default: generated/ beside the registry]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Write only this target (repeatable): c, cpp, cpp11, grammar, rust, bazel, gn, cmake, android,
    /// json, python, lua, csharp, beef, d, java, html [default: all but html]
    #[arg(long = "target", value_name = "NAME")]
    pub targets: Vec<String>,
    /// Write nothing; fail if a file is stale, missing or left over
    #[arg(long)]
    pub check: bool,
    /// Replace files that spvreg did not write
    #[arg(long)]
    pub force: bool,
    /// A folder of targets that add to or override the built-in ones
    #[arg(long, value_name = "DIR")]
    pub templates: Option<PathBuf>,
    /// The Rust crate's name [default: spvreg-tables]
    #[arg(long, value_name = "NAME")]
    pub crate_name: Option<CrateName>,
    /// The Rust crate's version [default: the grammar's major.minor.revision]
    #[arg(long, value_name = "VERSION")]
    pub crate_version: Option<CrateVersion>,
    #[command(flatten)]
    pub input: Input,
}

#[derive(Args)]
pub struct Gaps {
    /// One number space: opcode, enumerant, an operand kind or a set
    #[arg(long)]
    pub kind: Option<String>,
    /// Only this vendor's blocks, with its next free number
    #[arg(long, value_name = "NAME")]
    pub vendor: Option<String>,
    /// How to print the result
    #[arg(long, default_value = "human", value_parser = formats(&["human", "json", "svg"]))]
    pub format: Format,
    #[command(flatten)]
    pub input: Input,
}

#[derive(Args)]
pub struct Diff {
    /// A registry, a Khronos tree, `builtin` or `git:REF`
    pub old: PathBuf,
    /// The same [default: the current registry]; --overlay applies to this side
    pub new: Option<PathBuf>,
    /// Fail on changes of this level or worse
    #[arg(long, value_name = "LEVEL", default_value = "source", value_parser = levels())]
    pub deny: Deny,
    /// How to print the changes
    #[arg(long, default_value = "human", value_parser = formats(&["human", "json", "github", "markdown"]))]
    pub format: Format,
    #[command(flatten)]
    pub input: Input,
}

#[derive(Args)]
pub struct Show {
    /// A name, an alias, Kind.Name, or a decimal or hex number
    #[arg(value_name = "NAME|NUMBER")]
    pub query: String,
    /// Look only in this set, by name or import string, or in `core`
    #[arg(long)]
    pub set: Option<String>,
    /// How to print the result
    #[arg(long, default_value = "human", value_parser = formats(&["human", "json"]))]
    pub format: Format,
    #[command(flatten)]
    pub input: Input,
}

#[derive(Args)]
pub struct Import {
    /// A checkout, an install prefix, include/spirv or unified1
    pub source: PathBuf,
    /// The registry to write [default: the nearest registry/, or a new one here]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// The release's name, for the manifest
    #[arg(long, value_name = "NAME")]
    pub release: Option<Word>,
    /// Drop `doc` sentences, XML commentary and contact details
    #[arg(long)]
    pub no_prose: bool,
    /// Go on although entries are lost, or the source has errors that can be mended afterwards
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Lock {
    /// Write nothing; fail if the registry differs from the lock file
    #[arg(long)]
    pub check: bool,
    /// The lock file
    #[arg(long, default_value = "spvreg.lock")]
    pub file: PathBuf,
    #[command(flatten)]
    pub input: Input,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Human,
    Json,
    Github,
    Markdown,
    Svg,
}

/// The least bad level that fails, if any does.
#[derive(Clone, Copy)]
pub struct Deny(pub Option<Level>);

fn formats(names: &'static [&'static str]) -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(names).try_map(|name| Format::from_str(&name, false))
}

fn levels() -> impl TypedValueParser<Value = Deny> {
    let levels = Level::value_variants()
        .iter()
        .filter_map(Level::to_possible_value);
    let none = clap::builder::PossibleValue::new("none").help("Never fail");
    PossibleValuesParser::new(levels.chain([none]))
        .map(|name| Deny(Level::from_str(&name, false).ok()))
}

//! `spvreg gaps`.

use std::path::PathBuf;

use clap::Args;

use super::args::{Input, formats};
use super::{Console, Format, Outcome};
use crate::model::registry::Registry;
use crate::model::registry::usage::Published;
use crate::query::gaps;
use crate::specs;

#[derive(Args)]
pub struct Gaps {
    /// One number space: opcode, enumerant, an operand kind or a set
    #[arg(long)]
    pub kind: Option<String>,
    /// Only this vendor's blocks, with its next free number
    #[arg(long, value_name = "NAME")]
    pub vendor: Option<String>,
    /// Count the numbers in these specifications as taken [default: the manifest's]
    #[arg(long, value_name = "PATH")]
    pub specs: Option<PathBuf>,
    /// How to print the result
    #[arg(long, default_value = "human", value_parser = formats(&["human", "json", "svg"]))]
    pub format: Format,
    #[command(flatten)]
    pub input: Input,
}

pub fn run(args: Gaps, console: &mut Console) -> Outcome {
    let registry = &args.input.load_for_query(args.format, console)?;
    let published = published(args.specs.as_ref(), registry, args.format, console)?;
    let (kind, vendor) = (args.kind.as_deref(), args.vendor.as_deref());
    let gaps = gaps::survey(registry, &published, kind, vendor)?;
    match args.format {
        Format::Json => console.print_json(&gaps),
        Format::Svg => console.print(&gaps::svg(&gaps)),
        _ => console.print(&gaps::text(&gaps)),
    }
    Ok(())
}

/// The numbers in the specifications at `path`, or else in those that the manifest names.
pub fn published(
    path: Option<&PathBuf>,
    registry: &Registry,
    format: Format,
    console: &mut Console,
) -> Outcome<Published> {
    let Some(path) = path.or(registry.input.defaults.specs.as_ref()) else {
        return Ok(Published::default());
    };
    let mut sources = registry.sources.clone();
    let specifications = specs::load(path, &mut sources)?;
    console.refuse_unreadable(&sources, &specifications, format)?;
    let (published, summary) = specs::published(registry, &specifications);
    console.say(summary);
    Ok(published)
}

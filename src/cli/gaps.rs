//! `spvreg gaps`.

use clap::Args;

use super::args::{Format, Input, formats};
use super::{Console, Outcome};
use crate::analysis::gaps;
use crate::base::error::Result;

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

pub fn run(args: Gaps, console: &mut Console) -> Result<Outcome> {
    let Some(registry) = &args.input.load_for_query(args.format, console)? else {
        return Ok(Outcome::Faulty);
    };
    let gaps = gaps::survey(registry, args.kind.as_deref(), args.vendor.as_deref())?;
    match args.format {
        Format::Json => console.print_json(&gaps),
        Format::Svg => console.print(&gaps::svg(&gaps)),
        _ => console.print(&gaps::text(&gaps)),
    }
    Ok(Outcome::Fine)
}

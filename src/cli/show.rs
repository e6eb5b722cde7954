//! `spvreg show`.

use clap::Args;

use super::args::{Input, formats};
use super::{Console, Format, Outcome, faulty_if};
use crate::query::show;

#[derive(Args)]
pub struct Show {
    /// A name, Kind.Name, a number, a mask such as ImageOperands.0xa, a version such as 1.6, a line
    /// of a disassembly, or words from a hex dump such as 0x0004003b or 3b00 0400
    #[arg(required = true, allow_negative_numbers = true)]
    pub query: Vec<String>,
    /// Look only in this set, by name or import string, or in `core`
    #[arg(long)]
    pub set: Option<String>,
    /// How to print the result
    #[arg(long, default_value = "human", value_parser = formats(&["human", "json"]))]
    pub format: Format,
    #[command(flatten)]
    pub input: Input,
}

pub fn run(args: Show, console: &mut Console) -> Outcome {
    let registry = &args.input.load_for_query(args.format, console)?;
    let query = args.query.join(" ");
    let answer = show::look_up(registry, &query, args.set.as_deref())?;
    match args.format {
        Format::Json => console.print_json(&answer),
        _ => console.print(&answer.text),
    }
    if let Some(advice) = &answer.advice {
        console.say(advice);
    }
    faulty_if(!answer.is_answered)
}

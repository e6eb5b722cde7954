//! `spvreg show`.

use clap::Args;

use super::args::{Input, formats};
use super::{Console, Format, Outcome};
use crate::base::error::Result;
use crate::base::text::join;
use crate::query::show;

#[derive(Args)]
pub struct Show {
    /// A name, an alias, Kind.Name, an extension, or a decimal or hex number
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

pub fn run(args: Show, console: &mut Console) -> Result<Outcome> {
    let Some(registry) = &args.input.load_for_query(args.format, console)? else {
        return Ok(Outcome::Faulty);
    };
    let answer = show::look_up(registry, &args.query, args.set.as_deref())?;
    match args.format {
        Format::Json => console.print_json(&answer),
        _ => console.print(&join(answer.matches.iter().map(show::Match::text), "\n")),
    }
    if !answer.suggestions.is_empty() {
        console.say(format_args!(
            "nothing is called `{}`; did you mean {}?",
            args.query,
            answer.suggestions.join(", ")
        ));
    } else if !answer.blocks.is_empty() {
        console.say(format_args!(
            "nothing has the number {}; it lies in {}",
            args.query,
            join(answer.blocks.iter().map(|block| block.describe()), " and ")
        ));
    } else if answer.matches.is_empty() {
        console.say(format_args!("nothing matches `{}`", args.query));
    }
    Ok(Outcome::faulty_if(answer.matches.is_empty()))
}

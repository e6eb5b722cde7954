//! `spvreg reserve`.

use clap::Args;

use super::editing::Editing;
use super::{Console, Format, Outcome, gaps};
use crate::author::reserve::{Request, reserve};
use crate::base::error::Result;

#[derive(Args)]
pub struct Reserve {
    /// The vendor's name, or its suffix
    #[arg(long, value_name = "NAME")]
    pub vendor: String,
    /// opcode, enumerant, generator or a mask (repeatable) [default: opcode and enumerant]
    #[arg(long = "kind", value_name = "KIND")]
    pub kinds: Vec<String>,
    /// How many numbers, bits or ids; opcodes and enumerants are rounded up to a multiple of 64
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    pub count: u32,
    /// The tool that a generator id is for
    #[arg(long, value_name = "NAME")]
    pub tool: Option<String>,
    /// Whom to ask about the numbers, such as a name and an e-mail address
    #[arg(long, value_name = "TEXT")]
    pub contact: Option<String>,
    #[command(flatten)]
    pub editing: Editing,
}

pub fn run(args: Reserve, console: &mut Console) -> Result<Outcome> {
    let request = Request {
        vendor: &args.vendor,
        kinds: &args.kinds,
        count: args.count,
        tool: args.tool.as_deref(),
        contact: args.contact.as_deref(),
    };
    args.editing.run(None, console, |draft, console| {
        let Some(published) = gaps::published(None, draft.registry(), Format::Human, console)?
        else {
            return Ok(Outcome::Faulty);
        };
        reserve(draft, &request, &published)?;
        Ok(Outcome::Fine)
    })
}

//! `spvreg rename`.

use clap::Args;

use super::editing::Editing;
use super::{Console, Outcome};
use crate::author::rename::rename;

#[derive(Args)]
pub struct Rename {
    /// The entry: OpName, Name, Kind.Name or set/Name
    pub old: String,
    /// Its new name, which may be one of its aliases
    pub new: String,
    #[command(flatten)]
    pub editing: Editing,
}

pub fn run(args: Rename, console: &mut Console) -> Outcome {
    let location = args.editing.input.locate(console)?;
    args.editing.run(&location, None, console, |draft, _| {
        Ok(rename(draft, &args.old, &args.new)?)
    })
}

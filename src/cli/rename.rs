//! `spvreg rename`.

use clap::Args;

use super::editing::Editing;
use super::{Console, Outcome};
use crate::author::rename::rename;
use crate::base::error::Result;

#[derive(Args)]
pub struct Rename {
    /// The entry: OpName, Name, Kind.Name or set/Name
    pub old: String,
    /// Its new name, which may be one of its aliases
    pub new: String,
    #[command(flatten)]
    pub editing: Editing,
}

pub fn run(args: Rename, console: &mut Console) -> Result<Outcome> {
    args.editing.run(None, console, |draft, _| {
        rename(draft, &args.old, &args.new)?;
        Ok(Outcome::Fine)
    })
}

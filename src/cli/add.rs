//! `spvreg add`.

use std::path::PathBuf;

use clap::Args;

use super::editing::Editing;
use super::{Console, Format, Outcome};
use crate::author::add;
use crate::base::error::{Result, bail};
use crate::disk;
use crate::specs;

#[derive(Args)]
pub struct Add {
    /// The extension's AsciiDoc file
    pub spec: PathBuf,
    /// Write to this overlay folder, and leave the registry alone
    #[arg(long, value_name = "OVERLAY")]
    pub into: Option<PathBuf>,
    #[command(flatten)]
    pub editing: Editing,
}

pub fn run(args: Add, console: &mut Console) -> Result<Outcome> {
    if disk::is_folder(&args.spec) {
        bail!(
            "{} is a folder; name one specification",
            args.spec.display()
        );
    }
    let into = args.into.as_deref();
    args.editing
        .run(into.map(add::overlay_folder), console, |draft, console| {
            let specifications = specs::load(&args.spec, &mut draft.sources)?;
            let unreadable = specs::unreadable(&specifications);
            if !unreadable.is_empty() {
                console.findings(&draft.sources, &unreadable, Format::Human);
                return Ok(Outcome::Faulty);
            }
            for specification in &specifications {
                add::add(draft, specification, into)?;
            }
            Ok(Outcome::Fine)
        })
}

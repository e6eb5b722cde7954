//! `spvreg reserve`.

use clap::Args;

use super::editing::Editing;
use super::{Console, Format, Outcome, gaps};
use crate::author::reserve::{Request, reserve};

#[derive(Args)]
pub struct Reserve {
    #[command(flatten)]
    pub request: Request,
    #[command(flatten)]
    pub editing: Editing,
}

pub fn run(args: Reserve, console: &mut Console) -> Outcome {
    let location = args.editing.input.locate(console)?;
    args.editing
        .run(&location, None, console, |draft, console| {
            let published = gaps::published(None, draft.registry(), Format::Human, console)?;
            Ok(reserve(draft, &args.request, &published)?)
        })
}

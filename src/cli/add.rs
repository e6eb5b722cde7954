//! `spvreg add`.

use std::path::PathBuf;

use clap::Args;

use super::editing::Editing;
use super::{Console, Format, Outcome};
use crate::author::Draft;
use crate::author::add::{Overlay, Request, add};
use crate::base::error::bail;
use crate::base::paths::Slashed;
use crate::base::text::count;
use crate::diagnostic::catalogue::{
    SPEC_CAPABILITIES, SPEC_NAME, SPEC_NUMBER, SPEC_OPERANDS, SPEC_VERSION,
};
use crate::diagnostic::{Finding, Severity};
use crate::disk;
use crate::specs;
use crate::specs::definitions::Specification;

#[derive(Args)]
pub struct Add {
    /// The AsciiDoc file of each extension or set
    #[arg(required = true, value_name = "SPEC")]
    pub specs: Vec<PathBuf>,
    #[command(flatten)]
    pub request: Request,
    /// Write to this overlay folder, and leave the registry alone
    #[arg(long, value_name = "OVERLAY")]
    pub into: Option<PathBuf>,
    #[command(flatten)]
    pub editing: Editing,
}

pub fn run(args: Add, console: &mut Console) -> Outcome {
    if let Some(folder) = args.specs.iter().find(|path| disk::is_folder(path)) {
        bail!("{} is a folder; name each specification", folder.slashed());
    }
    let location = args.editing.input.locate(console)?;
    let request = Request {
        overlay: args
            .into
            .map(|path| Overlay::at(&path, &location))
            .transpose()?,
        manifest_folder: location.manifest_folder.clone(),
        ..args.request
    };
    let into = request
        .overlay
        .as_ref()
        .map(|overlay| overlay.folder.clone());
    args.editing
        .run(&location, into, console, |draft, console| {
            let mut specifications = Vec::new();
            for path in &args.specs {
                specifications.extend(specs::load(path, &mut draft.sources)?);
            }
            console.refuse_unreadable(&draft.sources, &specifications, Format::Human)?;
            add(draft, &specifications, &request)?;
            list_differences(draft, &specifications, request.update);
            Ok(())
        })
}

/// Where the entries that the registry had still say something else.
fn list_differences(draft: &mut Draft, specifications: &[Specification], is_updated: bool) {
    let rules = [
        &SPEC_NUMBER,
        &SPEC_NAME,
        &SPEC_OPERANDS,
        &SPEC_CAPABILITIES,
        &SPEC_VERSION,
    ];
    let is_difference =
        |finding: &Finding| rules.contains(&finding.rule) && finding.severity != Severity::Note;
    draft.advice = specs::compare(&draft.verdict(), specifications, &draft.sources).findings;
    draft.advice.retain(is_difference);
    if !draft.advice.is_empty() {
        let advice = if is_updated {
            ""
        } else {
            "; where the specification is right, run again with `--update`"
        };
        let differences = count(draft.advice.len(), "difference");
        draft
            .remarks
            .push(format!("{differences} from the specification{advice}"));
    }
}

//! What `add`, `rename` and `reserve` share: nothing is written unless the result is sound.

use std::path::PathBuf;

use clap::Args;

use super::args::Input;
use super::{Console, Failure, Format, Outcome, faulty_if};
use crate::author::{Changed, Draft};
use crate::base::error::{Result, bail};
use crate::base::paths::Slashed;
use crate::base::source::Sources;
use crate::base::text::join;
use crate::check;
use crate::diagnostic::has_errors;
use crate::diagnostic::report::{self, human};
use crate::disk::{self, Location, Transaction};
use crate::model::input::Origin;

#[derive(Args)]
pub struct Editing {
    /// Print the patch, and write nothing
    #[arg(long)]
    pub dry_run: bool,
    #[command(flatten)]
    pub input: Input,
}

impl Editing {
    /// `into` is an overlay that the edit may have to create. `edit` reports its own faults.
    pub fn run(
        &self,
        location: &Location,
        into: Option<PathBuf>,
        console: &mut Console,
        edit: impl FnOnce(&mut Draft, &mut Console) -> Outcome,
    ) -> Outcome {
        let mut overlays = self.input.overlays.clone();
        overlays.extend(into.clone().filter(|folder| disk::is_folder(folder)));
        let lock_folder = lock_folder(location, into.as_ref().or(overlays.first()))?;
        let transaction = if self.dry_run {
            None
        } else {
            Some(Transaction::begin(lock_folder, true)?)
        };
        let mut sources = Sources::default();
        let verdict = check::load(location, &overlays, &mut sources)?;
        console.refuse_unread(&sources, &verdict.unread(), Format::Human)?;
        let mut draft = Draft::new(&verdict);
        edit(&mut draft, console)?;
        conclude(&draft, transaction, console)
    }
}

/// The folder in which runs that edit this registry wait for each other.
pub fn lock_folder<'a>(
    location: &'a Location,
    overlay: Option<&'a PathBuf>,
) -> Result<&'a PathBuf> {
    match (location.origin, overlay) {
        (Origin::Builtin, None) => bail!("this cannot change the built-in registry"),
        (Origin::Builtin, Some(overlay)) => Ok(overlay),
        _ => Ok(&location.root),
    }
}

fn conclude(draft: &Draft, transaction: Option<Transaction>, console: &mut Console) -> Outcome {
    let (findings, changes) = (draft.new_findings(), draft.changes());
    // They go with the progress, so that the patch is all that a dry run prints.
    for finding in report::within_limit(findings.iter().chain(&draft.advice)) {
        console.say_styled(&human::render(&draft.sources, finding));
    }
    draft.caveats.iter().for_each(|caveat| console.say(caveat));
    if has_errors(&findings) {
        console.say("error: the result would have these new errors, so nothing is changed");
        return Err(Failure::Faulty);
    }
    let is_dry_run = transaction.is_none();
    match transaction {
        Some(transaction) => save(transaction, &changes)?,
        None => changes
            .iter()
            .for_each(|change| console.print(&patch(change))),
    }
    draft.remarks.iter().for_each(|remark| console.say(remark));
    console.say(match (changes.is_empty(), is_dry_run) {
        (true, _) if draft.is_incomplete || !draft.advice.is_empty() => {
            "nothing is written".to_owned()
        }
        (true, _) => "nothing to change".to_owned(),
        (false, true) => "this was a dry run; nothing is written".to_owned(),
        (false, false) => format!(
            "wrote {}",
            join(changes.iter().map(|change| &change.source.name), ", ")
        ),
    });
    if draft.is_incomplete {
        console.say("error: what is `left out` above must be done by hand");
    }
    faulty_if(draft.is_incomplete)
}

/// Writes all the files or none, and none if one was saved again since it was read.
pub fn save(mut transaction: Transaction, changes: &[Changed]) -> Result<()> {
    let files = || {
        changes
            .iter()
            .filter_map(|change| Some((change, change.source.path.as_ref()?)))
    };
    // A later sweep of one folder under another spelling would delete the files staged so far.
    files().for_each(|(_, path)| transaction.sweep_beside(path));
    for (change, path) in files() {
        transaction.stage(path, &change.source.saved_form())?;
    }
    for (change, path) in files() {
        if !change
            .original
            .map_or(!disk::exists(path), |original| disk::holds(path, original))
        {
            bail!(
                "{} was saved again while it was being edited; nothing is changed",
                path.slashed()
            );
        }
    }
    transaction.commit()
}

fn patch(change: &Changed) -> String {
    let (name, new) = (&change.source.name, change.source.saved_form());
    let old_name = if change.original.is_some() {
        format!("a/{name}")
    } else {
        "/dev/null".to_owned()
    };
    let diff = similar::TextDiff::from_lines(change.original.unwrap_or_default(), &new);
    diff.unified_diff()
        .header(&old_name, &format!("b/{name}"))
        .to_string()
}

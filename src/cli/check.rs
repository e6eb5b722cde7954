//! `spvreg check`.

use super::args::Check;
use super::{Console, Outcome};
use crate::base::error::{Result, bail};
use crate::base::source::Sources;
use crate::check::{self, fix};
use crate::diagnostic::{Finding, Severity, has_errors, report};
use crate::disk::{self, Location, Transaction};
use crate::model::input::Origin;

pub fn run(args: Check, console: &mut Console) -> Result<Outcome> {
    let location = args.input.locate()?;
    let mut sources = Sources::default();
    let mut findings = if args.fix {
        fix_in_place(&args, &location, &mut sources, console)?
    } else {
        let input = disk::load(&location, &args.input.overlays, &mut sources)?;
        let (registry, findings) = check::check(&sources, &input);
        // The process ends soon, and freeing the entries one by one takes a tenth of its time.
        std::mem::forget(registry);
        findings
    };
    if args.deny.is_some() {
        findings
            .iter_mut()
            .for_each(|finding| finding.severity = Severity::Error);
    }
    console.findings(&sources, &findings, args.format);
    let can_fix = !args.fix
        && findings
            .iter()
            .any(|finding| !finding.detail.fix.is_empty());
    console.say(
        report::summary(&findings)
            + if can_fix {
                "; `spvreg check --fix` mends some"
            } else {
                ""
            },
    );
    Ok(Outcome::faulty_if(has_errors(&findings)))
}

/// Returns what is still wrong.
fn fix_in_place(
    args: &Check,
    location: &Location,
    sources: &mut Sources,
    console: &mut Console,
) -> Result<Vec<Finding>> {
    let lock_folder = match (location.origin, args.input.overlays.first()) {
        (Origin::Builtin, None) => bail!("--fix cannot change the built-in registry"),
        (Origin::Builtin, Some(overlay)) => overlay,
        _ => &location.root,
    };
    let mut transaction = Transaction::begin(lock_folder, true)?;
    let input = disk::load(location, &args.input.overlays, sources)?;
    sources
        .paths()
        .for_each(|path| transaction.sweep_beside(&disk::real_path(path)));
    let fixed = fix::fix(sources, &input);
    let changed = || {
        fixed.originals.iter().filter_map(|(file, original)| {
            Some((&sources[*file], sources[*file].path.as_ref()?, original))
        })
    };
    for (source, path, _) in changed() {
        transaction.stage(&[(path, source.saved_form().as_bytes())])?;
    }
    for (_, path, original) in changed() {
        if !disk::holds(path, original.as_bytes()) {
            bail!(
                "{} was saved again while it was being fixed; nothing is changed",
                path.display()
            );
        }
    }
    transaction.commit()?;
    changed().for_each(|(source, _, _)| console.say(format_args!("fixed {}", source.name)));
    Ok(fixed.findings)
}

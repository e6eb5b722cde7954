//! `spvreg check`.

use clap::Args;

use super::args::{Format, Input, formats};
use super::{Console, Outcome};
use crate::base::error::{Result, bail};
use crate::base::source::Sources;
use crate::check::fix;
use crate::diagnostic::{Finding, Severity, has_errors, report};
use crate::disk::{self, Location, Transaction};
use crate::model::input::Origin;

#[derive(Args)]
pub struct Check {
    /// Mend what has one right answer, in place
    #[arg(long)]
    pub fix: bool,
    /// Fail on warnings too
    #[arg(long, value_name = "WHAT", value_parser = ["warnings"])]
    pub deny: Option<String>,
    /// How to print the findings
    #[arg(long, default_value = "human", value_parser = formats(&["human", "json", "github"]))]
    pub format: Format,
    #[command(flatten)]
    pub input: Input,
}

pub fn run(args: Check, console: &mut Console) -> Result<Outcome> {
    let location = args.input.locate()?;
    let mut sources = Sources::default();
    let mut findings = if args.fix {
        fix_in_place(&args, &location, &mut sources, console)?
    } else {
        args.input
            .load(&location, &mut sources)?
            .findings()
            .to_vec()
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
    let verdict = args.input.load(location, sources)?;
    sources
        .paths()
        .for_each(|path| transaction.sweep_beside(&disk::real_path(path)));
    let fixed = fix::fix(sources, verdict);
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

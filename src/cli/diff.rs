//! `spvreg diff`.

use std::path::Path;

use super::args::{Diff, Format};
use super::{Console, Outcome, report_unreadable};
use crate::analysis::diff::{self, markdown};
use crate::base::error::Result;
use crate::base::source::Sources;
use crate::check;
use crate::diagnostic::{Finding, has_errors, report};
use crate::disk::{self, Location};

pub fn run(args: Diff, console: &mut Console) -> Result<Outcome> {
    let side = |name: &Path| match name.to_str().and_then(|name| name.strip_prefix("git:")) {
        Some(revision) => args.input.locate()?.at_revision(revision),
        None => Location::named(name),
    };
    let (old, new) = (
        side(&args.old)?,
        args.new
            .as_deref()
            .map_or_else(|| args.input.locate(), side)?,
    );
    let mut sources = Sources::default();
    let old_input = disk::load(&old, &[], &mut sources)?;
    let new_input = disk::load(&new, &args.input.overlays, &mut sources)?;
    let (old, old_findings) = check::check(&sources, &old_input);
    let (new, new_findings) = check::check(&sources, &new_input);
    if has_errors(&new_findings) {
        console.say("note: the new side has errors of its own; `spvreg check` shows them");
    }
    let mut findings = [old_findings, new_findings].concat();
    // Reservations only add notes, so a side can do without them.
    findings.retain(|finding| {
        ![old_input.base.reservations, new_input.base.reservations]
            .contains(&Some(finding.span.file))
    });
    if report_unreadable(console, &sources, &findings, args.format) {
        return Ok(Outcome::Faulty);
    }

    let mut changes = diff::compare(&old.editions, &new);
    diff::grade(&mut changes, args.deny.0);
    let reason = |change: &Finding| {
        new.manifest
            .waivers
            .iter()
            .find(|waiver| waiver.covers(change, &sources))
            .map(|waiver| waiver.reason.as_str())
    };
    if args.format == Format::Markdown {
        console.print(&markdown::release_notes(
            &changes
                .iter()
                .map(|change| (change, reason(change)))
                .collect::<Vec<_>>(),
        ));
    }
    let total = changes.len();
    changes.retain(|change| reason(change).is_none());
    if args.format != Format::Markdown {
        console.findings(&sources, &changes, args.format);
    }
    match total - changes.len() {
        0 if total == 0 => console.say("no changes"),
        0 => console.say(report::summary(&changes)),
        waived => console.say(format_args!(
            "{}; {waived} waived",
            report::summary(&changes)
        )),
    }
    Ok(Outcome::faulty_if(has_errors(&changes)))
}

//! Compares an overlay's fragment with what upstream has published since.

use foldhash::HashMap;

use super::{List, Unit};
use crate::base::text::{clip, nearest};
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{
    MISSING_KEY, OVERLAY_CLASH, OVERLAY_PUBLISHED, OVERLAY_RENAMED,
};
use crate::model::grammar::keys::{self, NAME};
use crate::model::grammar::{Entry, ExtraAliases, Grammar, Table};

/// Takes out of `fragment` what upstream has too, and says what to do about each.
pub fn reconcile(unit: &Unit, fragment: &mut Grammar) -> Vec<Finding> {
    let mut findings = Vec::new();
    let upstream = &unit.files[0];
    if upstream.unreadable {
        return findings;
    }
    reconcile_table(
        List {
            unit,
            kind: None,
            table: &upstream.instructions,
        },
        &mut fragment.instructions,
        &mut findings,
    );
    for kind in &mut fragment.kinds {
        let Some(known) = unit.files.iter().find_map(|file| file.kind(&kind.name)) else {
            if kind.category.is_none() && !kind.has_faulty_category {
                let message = format!(
                    "{} lacks `category`, and upstream has no such kind",
                    clip(&kind.name)
                );
                let help = match nearest(
                    &kind.name,
                    upstream.kinds.iter().map(|kind| kind.name.as_str()),
                ) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => "a new kind needs a `category`".to_owned(),
                };
                findings.push(MISSING_KEY.at(kind.name.span, message).help(help));
            }
            continue;
        };
        if kind.category.is_some() && kind.category != known.category
            || !known.is_enum() && !kind.enumerants.entries.is_empty()
        {
            let message = format!(
                "{} is a {} upstream, but not in the overlay",
                clip(&kind.name),
                known.category_name()
            );
            findings.push(
                OVERLAY_CLASH
                    .at(kind.name.span, message)
                    .related(known.name.span, "published here")
                    .help("rename your kind"),
            );
            kind.enumerants = Table::default();
        }
        kind.category = known.category;
        if let Some(published) = upstream.kind(&kind.name) {
            reconcile_table(
                List {
                    unit,
                    kind: Some(published),
                    table: &published.enumerants,
                },
                &mut kind.enumerants,
                &mut findings,
            );
        }
    }
    findings
}

fn reconcile_table(upstream: List, ours: &mut Table, findings: &mut Vec<Finding>) {
    let published = || upstream.table.entries.iter().rev();
    let by_number: HashMap<u32, &Entry> = published()
        .map(|entry| (entry.number.value, entry))
        .collect();
    let by_name: HashMap<&str, &Entry> = published()
        .flat_map(|entry| entry.names().map(move |name| (name.as_str(), entry)))
        .collect();
    let advise = |finding: Finding, name: &str, theirs: &Entry| {
        finding
            .entry(upstream.path(name))
            .related(theirs.name.span, "published here")
    };
    for entry in std::mem::take(ours.entries_mut()) {
        let shown = upstream.show(&entry.name);
        let number = upstream.number(&entry);
        let (finding, theirs) = match (
            by_name.get(entry.name.as_str()),
            by_number.get(&entry.number.value),
        ) {
            (None, None) => {
                ours.entries_mut().push(entry);
                continue;
            }
            (Some(&theirs), _) if theirs.number.value != entry.number.value => {
                let message = format!(
                    "{shown} has {number} in the overlay, but upstream gives that name {}",
                    upstream.number(theirs)
                );
                (
                    OVERLAY_CLASH
                        .at(entry.number.span, message)
                        .help("delete yours and rebuild the modules that use it, or rename it"),
                    theirs,
                )
            }
            (Some(&theirs), _)
                if !entry.aliases.is_empty()
                    && (entry.operands.is_empty() || entry.same_operands(theirs)) =>
            {
                ours.extra_aliases.push(ExtraAliases {
                    name: entry.name,
                    aliases: entry.aliases,
                });
                continue;
            }
            (Some(&theirs), _) if entry.same_operands(theirs) || entry.has_faulty_operands => {
                let message = format!(
                    "{shown} is now published upstream, identical in name, number and operands"
                );
                (
                    OVERLAY_PUBLISHED
                        .at(entry.name.span, message)
                        .help("delete yours from the overlay"),
                    theirs,
                )
            }
            (None, Some(&theirs)) if entry.same_operands(theirs) => {
                let message = format!(
                    "{shown} is now published upstream, renamed to {}: both have {number} and the same operands",
                    clip(&theirs.name)
                );
                let help = format!(
                    "keep your name as an alias, by replacing the entry with {{ \"{}\" : \"{}\", \"aliases\" : [ \"{}\" ] }}; if the two mean different things, renumber yours",
                    keys::of_entry(upstream.kind.is_some())[NAME].0,
                    clip(&theirs.name),
                    clip(&entry.name)
                );
                (
                    OVERLAY_RENAMED.at(entry.name.span, message).help(help),
                    theirs,
                )
            }
            (Some(&theirs), _) | (None, Some(&theirs)) => {
                let message = format!(
                    "{shown} clashes with upstream's {}: both have {number}, but yours takes {} and theirs {}",
                    clip(&theirs.name),
                    entry.signature(),
                    theirs.signature()
                );
                (
                    OVERLAY_CLASH.at(entry.number.span, message).help(
                        "move yours to a free number in your own block (`spvreg gaps --vendor NAME`), or delete it",
                    ),
                    theirs,
                )
            }
        };
        findings.push(advise(finding, &entry.name, theirs));
        ours.unnumbered.extend(
            entry
                .names()
                .filter(|name| !by_name.contains_key(name.as_str()))
                .cloned(),
        );
    }
    for extra in &mut ours.extra_aliases {
        let Some(target) = by_name.get(extra.name.as_str()) else {
            continue;
        };
        extra.aliases.retain(|alias| {
            let published = by_name
                .get(alias.as_str())
                .filter(|theirs| theirs.number.value == target.number.value);
            findings.extend(published.map(|theirs| {
                let message = format!(
                    "the alias {} is now published upstream",
                    upstream.show(alias)
                );
                advise(
                    OVERLAY_PUBLISHED
                        .at(alias.span, message)
                        .help("delete yours from the overlay"),
                    alias,
                    theirs,
                )
            }));
            published.is_none()
        });
    }
}

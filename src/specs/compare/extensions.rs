//! A specification as a whole: whether the registry has it, which entries name it, and its version.

use foldhash::HashSet;

use super::coverage::Members;
use super::findings::{Findings, about_entry, whole};
use crate::base::text::{clip, count, join};
use crate::diagnostic::catalogue::{
    SPEC_ABSENT, SPEC_EXTENSION, SPEC_UNLISTED, SPEC_UNREAD, SPEC_VERSION,
};
use crate::model::grammar::Entry;
use crate::model::manifest::ExtensionFacts;
use crate::model::registry::List;
use crate::specs::definitions::Specification;
use crate::specs::link::{Linked, Linking, Pair, Statement};

/// Returns whether the registry has the extension or set, so that what it lacks of it is worth listing.
pub fn compare<'a>(
    linking: &Linking<'a>,
    linked: &Linked<'a>,
    members: &Members<'a>,
    findings: &mut Findings,
) -> bool {
    let (specification, registry) = (linked.specification, linking.registry);
    let name = clip(&specification.name);
    let members = members.of_specification(linked);
    let facts = registry.manifest.extensions.get(&*specification.name);
    let shown_by = facts.and_then(|facts| facts.shown_by.as_ref());
    let is_in_grammar = !members.is_empty()
        || shown_by.is_some_and(|path| registry.current().entry_at(path).is_some());
    let unread = |span, message: &str| SPEC_UNREAD.at(span, message).entry(whole(specification));
    if is_in_grammar && shows_none(linked, &members) && specification.not_text.is_none() {
        let message = format!(
            "the grammar has {name}, but none of its entries was found in its specification, so nothing of it was compared"
        );
        let mut finding = unread(specification.name.span, &message);
        for cause in &linked.unread {
            finding = finding.related(cause.span, &cause.value);
        }
        let help = "its tables may be indented, in a listing, or behind a conditional";
        findings.add(finding.help(help));
    } else {
        for fault in &linked.unread {
            let help = "nothing here was compared; review it by eye";
            findings.add(unread(fault.span, &fault.value).help(help));
        }
        if linked.unread.is_empty() && specification.not_text.is_none() {
            unlisted(linking, linked, &members, findings);
        }
    }
    version(specification, facts, findings);

    let new = linked
        .statements
        .iter()
        .filter(|statement| statement.entry.is_none())
        .count();
    let is_absent =
        !is_in_grammar && new > 0 && Pair::all_of(linked).all(|pair| pair.statement.is_restated);
    if is_absent {
        let message = format!(
            "the registry does not have {name}, with its {}",
            count(new, "number")
        );
        let finding = SPEC_ABSENT
            .at(specification.name.span, message)
            .entry(whole(specification));
        findings.add(finding.help("`spvreg add` inserts it from its specification"));
    }
    !is_absent
}

/// Whether no table was read; or only those of others' entries, while the text speaks of its own.
fn shows_none(linked: &Linked, members: &[(List, &Entry)]) -> bool {
    let own: HashSet<_> = members.iter().map(|(_, entry)| entry.span).collect();
    let is_foreign = |statement: &Statement| {
        statement.is_restated
            && statement
                .entry
                .is_some_and(|entry| !own.contains(&entry.span))
    };
    let is_mentioned = |(_, entry): &(List, &Entry)| linked.specification.mentions(&entry.name);
    linked.statements.is_empty()
        || (linked.statements.iter().all(is_foreign) && members.iter().any(is_mentioned))
}

fn version(specification: &Specification, facts: Option<&ExtensionFacts>, findings: &mut Findings) {
    if let (Some(facts), Some(stated)) = (facts, specification.front.requires)
        && let Some(known) = facts.version.as_ref().map(|version| version.get())
        && known != stated.value
    {
        let name = clip(&specification.name);
        let message =
            format!("{name} needs SPIR-V {known} by the facts, but {stated} by its specification");
        // The built-in facts have no place that the user could edit.
        let finding = match facts.span {
            Some(span) => SPEC_VERSION
                .at(span, message)
                .related(stated.span, "in the specification"),
            None => SPEC_VERSION.at(stated.span, message),
        };
        findings.add(finding.entry(whole(specification)));
    }
}

/// Entries that name an extension whose specification does not know them.
fn unlisted<'a>(
    linking: &Linking<'a>,
    linked: &Linked,
    members: &[(List<'a>, &'a Entry)],
    findings: &mut Findings,
) {
    let specification = linked.specification;
    let paired: HashSet<_> = Pair::all_of(linked).map(|pair| pair.entry.span).collect();
    for (list, entry) in members {
        let Some(claim) = entry.mention_of(&specification.name) else {
            continue;
        };
        // An entry of another extension may also name that of a capability which it needs.
        let only_needs_it = entry.extensions.len() > 1
            && linking
                .core
                .capabilities
                .listed_by(entry)
                .any(|capability| paired.contains(&capability.span));
        if !paired.contains(&entry.span)
            && !only_needs_it
            && !entry.names().any(|name| specification.mentions(name))
        {
            let what = format!("names {}, which does not mention it", clip(claim));
            let finding = SPEC_UNLISTED.at(claim.span, what).about(*list, &entry.name);
            let finding = finding.related(specification.name.span, "the specification");
            findings.add_caused(finding, specification, "");
        }
    }
}

/// A capability names each extension that defines it, and so does an entry that only extensions enable.
pub fn lacks_extension(linking: &Linking, pair: Pair) -> bool {
    let (statement, entry) = (pair.statement, pair.entry);
    let extension = &statement.specification.name;
    let names = |entry: &Entry, name: &str| entry.mention_of(name).is_some();
    let names_an_enablers = || {
        let mut enablers = linking.core.capabilities.listed_by(entry);
        enablers.any(|capability| entry.extensions.iter().any(|own| names(capability, own)))
    };
    statement.specification.is_extension()
        && !statement.is_restated
        && !names(entry, extension)
        && (statement.is_capability() || (!entry.extensions.is_empty() && !names_an_enablers()))
}

pub fn compare_entry(linking: &Linking, pair: Pair, findings: &mut Findings) {
    if !lacks_extension(linking, pair) {
        return;
    }
    let (statement, entry) = (pair.statement, pair.entry);
    let (span, listed) = match entry.extensions.first() {
        Some(first) => (
            first.span,
            join(entry.extensions.iter().map(|name| clip(name)), ", "),
        ),
        None => (entry.name.span, "no extension".to_owned()),
    };
    let message = format!("names {listed}, but {} defines it", statement.source());
    let finding = about_entry(pair, &SPEC_EXTENSION, span, &message);
    findings.add_caused(
        finding.related(statement.span(), "defined here"),
        statement.specification,
        listed,
    );
}

//! Holds the facts against what a specification says that a module must also have.

use super::findings::{Findings, whole};
use crate::base::source::Spanned;
use crate::base::text::clip;
use crate::diagnostic::catalogue::{SPEC_REQUIREMENT, SPEC_UNREAD};
use crate::model::manifest::{Manifest, Requirement, VERSION_MARK};
use crate::specs::definitions::Specification;

/// The requirements that the specification states, and that are not among the known ones.
pub fn missing<'s>(
    known: &[Requirement],
    specification: &'s Specification,
) -> impl Iterator<Item = &'s Spanned<Requirement>> {
    let stated = specification.front.requirements.stated.iter();
    stated.filter(|it| !known.contains(&it.value))
}

/// For a set: each extension that it requires and whose `for_imports` does not cover it, with the
/// start of the set's import string.
pub fn missing_for_import<'s>(
    manifest: &Manifest,
    specification: &'s Specification,
) -> Vec<(Spanned<&'s str>, &'s str)> {
    let front = &specification.front;
    let Some(import) = front
        .imports
        .first()
        .filter(|_| !specification.is_extension())
    else {
        return Vec::new();
    };
    let import = import.trim_end_matches(VERSION_MARK);
    let mut missing = Vec::new();
    for stated in &front.requirements.stated {
        let covers = |extension: &str| {
            let facts = manifest.extensions.get(extension);
            let mut starts = facts.iter().flat_map(|it| it.for_imports.iter().flatten());
            starts.any(|start| import.starts_with(start))
        };
        if !stated.value.one_of.iter().any(|it| covers(it)) {
            missing.push((stated.span.holds(&*stated.value.one_of[0]), import));
        }
    }
    missing
}

pub fn compare(manifest: &Manifest, specification: &Specification, findings: &mut Findings) {
    let (name, read) = (clip(&specification.name), &specification.front.requirements);
    let mut disagreements = Vec::new();
    let lacks = |what| format!("{name} requires {what}, but the facts do not say so");
    for (extension, _) in missing_for_import(manifest, specification) {
        disagreements.push((extension.span, lacks(clip(extension.value))));
    }
    if specification.is_extension() {
        let facts = manifest.extensions.get(specification.name.as_str());
        let known = facts
            .and_then(|it| it.requires.as_deref())
            .unwrap_or_default();
        for stated in missing(known, specification) {
            disagreements.push((stated.span, lacks(clip(&stated.value.to_string()))));
        }
        // A sentence that was not read may be the source of a fact.
        let is_stated = |known: &Requirement| read.stated.iter().any(|it| it.value == *known);
        for known in known
            .iter()
            .filter(|it| read.unread.is_empty() && !is_stated(it))
        {
            let known = clip(&known.to_string());
            let message =
                format!("{name} requires {known} by the facts, but not by its specification");
            disagreements.push((specification.name.span, message));
        }
    }
    for (span, message) in disagreements {
        let finding = SPEC_REQUIREMENT
            .at(span, message)
            .entry(whole(specification));
        findings.add(finding.help("`spvreg add --update` records what the specification states"));
    }
    for sentence in &read.unread {
        let finding = SPEC_UNREAD
            .at(sentence.span, &sentence.value)
            .entry(whole(specification));
        findings.add(finding.help("compare it by eye with `requires` in the extension's facts"));
    }
}

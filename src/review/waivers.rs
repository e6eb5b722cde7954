//! Edits to the waivers, and to the faults that an adopted tree records.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::edit::edit;
use super::manifests::lone_manifest;
use crate::base::source::Span;
use crate::base::text::clip;
use crate::check::PrimaryNames;
use crate::diagnostic::catalogue::{self, STALE_WAIVER, WAIVER_ADDED};
use crate::diagnostic::{Finding, Scope, Severity};
use crate::model::manifest::Waiver;
use crate::model::registry::Registry;

/// `used` has the places of the waivers that accept a part of this change. A reason is prose, and
/// may change freely.
pub fn edits(sides: [&Registry; 2], used: &HashSet<Span>, names: &PrimaryNames) -> Vec<Finding> {
    let [old, new] = sides.map(|side| {
        let recorded = side.manifest.faults_at_adoption.iter().flatten();
        let waivers = side.manifest.waivers.iter().map(|it| ("waiver", it));
        let all = waivers.chain(recorded.map(|it| ("known fault", it)));
        let all = all.filter(|(_, it)| Some(it.span.file) != lone_manifest(sides));
        let mut copies: HashMap<String, usize> = HashMap::default();
        BTreeMap::from_iter(all.map(|(noun, waiver)| {
            let copy = copies.entry(identity(waiver)).or_default();
            *copy += 1;
            ((noun, names.respell(&identity(waiver)), *copy), waiver)
        }))
    });
    let mut findings = Vec::new();
    for (key @ (noun, ..), waiver) in &new {
        if old.contains_key(key) || used.contains(&waiver.span) {
            continue;
        }
        let is_narrow = waiver.is_for_a_change()
            || catalogue::named(&waiver.rule).is_some_and(catalogue::is_about_specifications);
        findings.push(match waiver.fingerprint.is_some() && is_narrow {
            true => unused_acceptance(waiver),
            false => added(waiver, noun),
        });
    }
    // To delete the waiver of a fault only makes the checks stricter.
    for (key, waiver) in old.iter().filter(|(_, it)| it.is_for_a_change()) {
        if !new.contains_key(key) {
            let what = "the reason that release notes give for ".to_owned() + &identity(waiver);
            let entry = Scope::default().other(&waiver.entry);
            let values = [Some(waiver.reason.clone()), None];
            findings.push(edit(sides[1].manifest_head(), entry, &what, values));
        }
    }
    findings
}

fn identity(waiver: &Waiver) -> String {
    let narrowings = waiver.text.iter().chain(&waiver.fingerprint);
    let narrowings = String::from_iter(narrowings.map(|it| format!(" ({it})")));
    format!("`{}` on {}{narrowings}", waiver.rule, waiver.entry)
}

pub fn added(waiver: &Waiver, noun: &str) -> Finding {
    let (subject, reason) = (identity(waiver), clip(&waiver.reason));
    let shown = clip(&subject);
    let message = format!("the {noun} {shown} is new, with the reason: {reason}");
    let finding = WAIVER_ADDED.at(waiver.span, message);
    let finding = finding.values([noun.to_owned(), subject]);
    finding.entry(Scope::default().other(&waiver.entry))
}

/// Only a note: the waiver can excuse no other change than the one with its fingerprint.
fn unused_acceptance(waiver: &Waiver) -> Finding {
    let subject = clip(&identity(waiver));
    let message = format!("the new waiver {subject} matches nothing in this change");
    let help = "delete it, unless it comes from another branch";
    let finding = STALE_WAIVER.at(waiver.span, message).help(help);
    finding.severity(Severity::Note)
}

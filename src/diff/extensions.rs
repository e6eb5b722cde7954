//! Changes to the extensions that a tree offers, and to what is known of them.

use foldhash::HashSet;

use super::Change;
use super::change::Topic;
use crate::base::text::clip;
use crate::diagnostic::catalogue::{AVAILABILITY_NARROWED, FACT_CHANGED, NAME_LOST};
use crate::diagnostic::{Rule, Scope};
use crate::model::manifest::{ExtensionFacts, Manifest};
use crate::model::registry::extensions::{Extension, offered};
use crate::model::registry::{Edition, Registry};

/// Each extension in `reported` has a finding for an entry that it lost. If such an extension is no
/// longer offered, that finding is enough.
pub fn compare<'a>(
    old: &Edition,
    old_manifest: &Manifest,
    new: &Registry,
    reported: &HashSet<&str>,
) -> Vec<Change<'a>> {
    let (before, after) = (offered(old, old_manifest), new.offered_extensions());
    let head = new.current().core().merged.head();
    let mut changes = Vec::new();
    let mut note = |rule: &'static Rule, name: &str, what: &str| {
        let stated = new.manifest.extensions.get(name).and_then(|it| it.span);
        let span = stated.or(after.get(name).and_then(|it| it.mention));
        let message = format!("the extension {} {what}", clip(name));
        let [old_name, new_name] = [&before, &after].map(|side| side.get(name).map(|_| name));
        let finding = rule.at(span.unwrap_or(head), message);
        let finding = finding.entry(Scope::default().other(name));
        changes.push(Topic::Manifest.change(finding.names(old_name, new_name)));
    };
    for name in before.keys() {
        if !after.contains_key(name) && !reported.contains(name) {
            note(&NAME_LOST, name, "is no longer offered");
        }
    }
    for (name, &now) in &after {
        let Some(&then) = before.get(name) else {
            // An extension that a grammar names is reported with the entry that names it.
            if now.mention.is_none() {
                note(&FACT_CHANGED, name, "is now offered");
            }
            continue;
        };
        let versions = [then.version(), now.version()];
        let rule = match versions {
            [Some(old), Some(new)] if new > old => &AVAILABILITY_NARROWED,
            _ => &FACT_CHANGED,
        };
        if let Some(what) = changed("least version", versions) {
            note(rule, name, &what);
        }
        if role(then) != role(now) {
            let what = "has another `shown_by`, `for_imports` or `core_since`";
            note(&FACT_CHANGED, name, what);
        }
        if let Some(what) = changed("address", [then.specification(), now.specification()]) {
            note(&FACT_CHANGED, name, &what);
        }
    }
    changes
}

fn changed(noun: &str, values: [Option<impl ToString>; 2]) -> Option<String> {
    let [old, new] = values.map(|it| it.map_or("unknown".into(), |it| it.to_string()));
    (old != new).then(|| format!("has its {noun} changed from {old} to {new}"))
}

fn role(extension: Extension) -> impl PartialEq {
    let ExtensionFacts {
        shown_by,
        for_imports,
        core_since,
        // These have a finding of their own.
        version: _,
        specification: _,
        adds_no_token: _,
        // Only `show` and the reference page use these.
        requires: _,
        renamed_to: _,
        span: _,
    } = extension.facts.cloned().unwrap_or_default();
    (shown_by, for_imports, core_since)
}

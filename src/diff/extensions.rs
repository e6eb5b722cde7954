//! Changes to the extensions that a tree offers, and to what is known of them.

use foldhash::HashSet;

use crate::base::source::Span;
use crate::base::text::clip;
use crate::diagnostic::catalogue::{AVAILABILITY_NARROWED, FACT_CHANGED, NAME_LOST};
use crate::diagnostic::{Finding, Rule, Scope};
use crate::model::grammar::Version;
use crate::model::manifest::{ExtensionFacts, Manifest};
use crate::model::registry::extensions::{Extension, offered};
use crate::model::registry::{Edition, Registry};

pub struct ExtensionChange<'a> {
    name: &'a str,
    span: Span,
    difference: Difference<'a>,
}

enum Difference<'a> {
    /// By its facts. One that a grammar names is told of with that entry.
    Offered,
    Withdrawn,
    Version([Option<Version>; 2]),
    Specification([Option<&'a str>; 2]),
    /// The entry that shows it, or the sets that need it.
    Role,
}

/// If one of `told` goes, the break of one of its entries tells of that.
pub fn compare<'a>(
    old: &'a Edition,
    old_manifest: &'a Manifest,
    new: &'a Registry,
    told: &HashSet<&str>,
) -> Vec<ExtensionChange<'a>> {
    let (before, after) = (offered(old, old_manifest), new.offered_extensions());
    let head = new.current().core().merged.head();
    let mut changes = Vec::new();
    let mut note = |name: &'a str, difference| {
        let stated = new.manifest.extensions.get(name).and_then(|it| it.span);
        let mention = after.get(name).and_then(|it| it.mention);
        changes.push(ExtensionChange {
            name,
            span: stated.or(mention).unwrap_or(head),
            difference,
        });
    };
    for name in before
        .keys()
        .filter(|name| !after.contains_key(*name) && !told.contains(*name))
    {
        note(name, Difference::Withdrawn);
    }
    for (name, &now) in &after {
        let Some(&then) = before.get(name) else {
            if now.mention.is_none() {
                note(name, Difference::Offered);
            }
            continue;
        };
        if then.version() != now.version() {
            note(name, Difference::Version([then.version(), now.version()]));
        }
        if role(then) != role(now) {
            note(name, Difference::Role);
        }
        let addresses = [then.specification(), now.specification()];
        if addresses[0] != addresses[1] {
            note(name, Difference::Specification(addresses));
        }
    }
    changes
}

fn role(extension: Extension) -> impl PartialEq {
    let ExtensionFacts {
        shown_by,
        for_imports,
        core_since,
        // These have a difference of their own.
        version: _,
        specification: _,
        adds_no_token: _,
        span: _,
    } = extension.facts.cloned().unwrap_or_default();
    (shown_by, for_imports, core_since)
}

impl ExtensionChange<'_> {
    pub fn rule(&self) -> &'static Rule {
        match self.difference {
            Difference::Withdrawn => &NAME_LOST,
            Difference::Version([Some(old), Some(new)]) if new > old => &AVAILABILITY_NARROWED,
            _ => &FACT_CHANGED,
        }
    }

    pub fn finding(&self) -> Finding {
        fn changed(noun: &str, values: [Option<impl ToString>; 2]) -> String {
            let [old, new] = values.map(|it| it.map_or("unknown".into(), |it| it.to_string()));
            format!("has its {noun} changed from {old} to {new}")
        }
        let (what, is_old, is_new) = match self.difference {
            Difference::Offered => ("is now offered".to_owned(), false, true),
            Difference::Role => (
                "has another `shown_by`, `for_imports` or `core_since`".to_owned(),
                true,
                true,
            ),
            Difference::Withdrawn => ("is no longer offered".to_owned(), true, false),
            Difference::Version(versions) => (changed("least version", versions), true, true),
            Difference::Specification(addresses) => (changed("address", addresses), true, true),
        };
        let message = format!("the extension {} {what}", clip(self.name));
        self.rule()
            .at(self.span, message)
            .entry(Scope::default().other(self.name))
            .names(is_old.then_some(self.name), is_new.then_some(self.name))
    }
}

//! Compares the meaning of two registries, and grades each change by who is hurt.

mod availability;
mod entries;
mod kinds;
pub mod markdown;
mod skipped;

use crate::base::text::{clip, join};
use crate::diagnostic::catalogue::{
    self, HEADER_CHANGED, IMPORT_CHANGED, KEY_ADDED, NUMBERS_SKIPPED, ROLLING_ADDITION, SET_ADDED,
    SET_REMOVED, VERSION_CHANGED,
};
use crate::diagnostic::{Finding, Level, Severity};
use crate::model::grammar::Grammar;
use crate::model::manifest::Set;
use crate::model::registry::{Edition, Registry, Unit};
use availability::Capabilities;
use kinds::KindNames;

/// Every change from `old` to `new`, worst first.
pub fn compare(old: &[Edition], new: &Registry) -> Vec<Finding> {
    let mut changes = Vec::new();
    for edition in old
        .iter()
        .filter(|old| !new.editions.iter().any(|new| new.name == old.name))
    {
        let finding = SET_REMOVED.at(
            edition.core().merged.head(),
            format!(
                "the {} grammars are removed, with their headers",
                edition.name
            ),
        );
        changes.push(
            finding
                .entry(&edition.name)
                .names(Some(&edition.name), None),
        );
    }
    for edition in &new.editions {
        match old.iter().find(|old| old.name == edition.name) {
            Some(old) => compare_editions(old, edition, &mut changes),
            None => {
                let finding = SET_ADDED.at(
                    edition.core().merged.head(),
                    format!("the {} grammars are new", edition.name),
                );
                changes.push(
                    finding
                        .entry(&edition.name)
                        .names(None, Some(&edition.name)),
                );
            }
        }
    }
    skipped::note_skipped_numbers(new, &mut changes);
    changes.sort_by_key(|change| (change.rule.level, change.span));
    changes
}

/// The changes between two versions of one set that stand side by side.
pub fn compare_versions(edition: &Edition, old: &Unit, new: &Unit) -> Vec<Finding> {
    let capabilities = Capabilities::new(edition, edition);
    let mut comparison = Comparison {
        old,
        new,
        capabilities: &capabilities,
        kind_names: KindNames::default(),
        changes: Vec::new(),
    };
    comparison.grammars();
    comparison.changes
}

/// Makes errors of the changes at or above `deny`, and warnings of the other ones that hurt code.
pub fn grade(changes: &mut [Finding], deny: Option<Level>) {
    for change in changes
        .iter_mut()
        .filter(|change| change.rule != &NUMBERS_SKIPPED)
    {
        change.severity = match change.rule.level {
            level if level <= deny => Severity::Error,
            level if level <= Some(Level::Text) => Severity::Warning,
            _ => Severity::Note,
        };
    }
}

/// One unit before and after.
struct Comparison<'a> {
    old: &'a Unit,
    new: &'a Unit,
    capabilities: &'a Capabilities<'a>,
    kind_names: KindNames<'a>,
    changes: Vec<Finding>,
}

fn compare_editions(old: &Edition, new: &Edition, changes: &mut Vec<Finding>) {
    let capabilities = Capabilities::new(old, new);
    let mut core_kind_names = KindNames::default();
    let mut unmatched: Vec<&Unit> = new.units.iter().collect();
    for old_unit in &old.units {
        let same_name = |unit: &&Unit| unit.scope == old_unit.scope;
        let is_renamed = |unit: &&Unit| {
            unit.set.as_ref().map(|set| &set.import) == old_unit.set.as_ref().map(|set| &set.import)
                && !old.units.iter().any(|old| old.scope == unit.scope)
        };
        let Some(place) = unmatched
            .iter()
            .position(same_name)
            .or_else(|| unmatched.iter().position(is_renamed))
        else {
            let header = old_unit.set.as_ref().map_or("", |set| &set.header);
            let finding = SET_REMOVED.at(
                old_unit.merged.head(),
                format!(
                    "the set {} is removed, and its header {header} is gone",
                    title(old_unit)
                ),
            );
            changes.push(
                finding
                    .entry(title(old_unit))
                    .names(Some(old_unit.name()), None),
            );
            continue;
        };
        let new_unit = unmatched.remove(place);
        let mut comparison = Comparison {
            old: old_unit,
            new: new_unit,
            capabilities: &capabilities,
            kind_names: core_kind_names.clone(),
            changes: Vec::new(),
        };
        comparison.grammars();
        comparison.files();
        changes.append(&mut comparison.changes);
        if old_unit.set.is_none() {
            core_kind_names = comparison.kind_names;
        }
    }
    for unit in unmatched {
        let message = format!(
            "the set {} is new, with {}",
            title(unit),
            crate::base::text::count(unit.merged.instructions.entries.len(), "instruction")
        );
        changes.push(
            SET_ADDED
                .at(unit.merged.head(), message)
                .entry(title(unit))
                .names(None, Some(unit.name())),
        );
    }
}

fn title(unit: &Unit) -> &str {
    unit.scope.strip_suffix('/').unwrap_or("core")
}

impl Comparison<'_> {
    /// Names the set or edition in the message, where the entry's name alone would not.
    fn report(&mut self, mut change: Finding) {
        if !self.new.scope.is_empty() {
            change.message = format!("{}, in {}", change.message, title(self.new));
        }
        self.changes.push(change);
    }

    fn is_rolling(&self) -> bool {
        self.new
            .set
            .as_ref()
            .is_some_and(|set| set.rolling.is_some() || set.snapshot_of.is_some())
    }

    /// What concerns the file as a whole.
    fn files(&mut self) {
        let (old, new) = (&self.old.merged, &self.new.merged);
        let name = title(self.new);
        if self.is_rolling() && new.import_version() <= old.import_version() {
            for change in self.changes.iter_mut().filter(|change| {
                catalogue::is_growth(change.rule) && change.span.file == new.span.file
            }) {
                change.rule = &ROLLING_ADDITION;
                change.message = format!(
                    "{}, but the rolling set stays at version {}",
                    change.message,
                    new.import_version()
                );
                change.detail.help = Some(format!(
                    "an addition needs a new version: raise `version` above {}",
                    old.import_version()
                ));
            }
        }
        let mut whole =
            |rule: &'static crate::diagnostic::Rule, span, what: &str, old: &str, new: &str| {
                if old != new {
                    self.changes.push(
                        rule.at(
                            span,
                            format!("the {what} of {name} changed from {old} to {new}"),
                        )
                        .entry(name)
                        .names(Some(old), Some(new)),
                    );
                }
            };
        let version_span = new
            .revision
            .or(new.version)
            .map_or(new.head(), |number| number.span);
        whole(
            &VERSION_CHANGED,
            version_span,
            "version",
            &spell_version(old),
            &spell_version(new),
        );
        if let Some((before, after)) = self.old.set.as_ref().zip(self.new.set.as_ref()) {
            let span = after.span.unwrap_or(new.head());
            let header = |set: &Set| format!("{} (prefix {})", set.header, set.prefix);
            whole(
                &SET_ADDED,
                new.head(),
                "file name",
                &before.name,
                &after.name,
            );
            whole(
                &IMPORT_CHANGED,
                span,
                "import string",
                &before.import,
                &after.import,
            );
            whole(
                &HEADER_CHANGED,
                span,
                "header",
                &header(before),
                &header(after),
            );
        }
        // A lock file has no files as written, and so no keys to compare with.
        let mut known: foldhash::HashSet<&str> =
            old.stray_keys.iter().map(|key| key.as_str()).collect();
        for key in new
            .stray_keys
            .iter()
            .filter(|key| !self.old.files.is_empty() && known.insert(key))
        {
            self.changes.push(
                KEY_ADDED
                    .at(
                        key.span,
                        format!("the key `{}` is new in {name}", clip(key)),
                    )
                    .entry(name)
                    .names(None, Some(key)),
            );
        }
    }
}

fn spell_version(grammar: &Grammar) -> String {
    let version = join(
        [
            grammar.major_version,
            grammar.minor_version,
            grammar.version,
        ]
        .into_iter()
        .flatten(),
        ".",
    );
    let revision = grammar
        .revision
        .map(|revision| format!("revision {revision}"));
    let words = join(
        Some(version)
            .filter(|version| !version.is_empty())
            .into_iter()
            .chain(revision),
        " ",
    );
    if words.is_empty() {
        "none".to_owned()
    } else {
        words
    }
}

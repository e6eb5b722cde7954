use foldhash::HashSet;

use super::Checker;
use crate::analysis::diff;
use crate::base::text::clip;
use crate::diagnostic::Level;
use crate::diagnostic::catalogue::{self, ORDER, ROLLING_BREAK, ROLLING_RECORD, ROLLING_VERSION};
use crate::model::input::Origin;
use crate::model::manifest::{Rolling, Set};
use crate::model::registry::history::{self, Arrival};
use crate::model::registry::{Edition, Unit};

pub fn check(checker: &mut Checker, edition: &Edition) {
    for (set, unit) in edition.sets() {
        let Some(rolling) = &set.rolling else {
            continue;
        };
        let mut versions = history::snapshots(edition, unit, rolling);
        versions.push((unit.merged.import_version(), unit));
        // A faulty entry would differ from its other versions too.
        let files: Vec<_> = versions
            .iter()
            .flat_map(|(_, unit)| &unit.files)
            .map(|file| file.span.file)
            .collect();
        if checker.findings.iter().any(|finding| {
            finding.is_error() && finding.rule != &ORDER && files.contains(&finding.span.file)
        }) {
            continue;
        }
        let found = checker.findings.len();
        versions
            .windows(2)
            .for_each(|pair| compare(checker, edition, pair[0], pair[1]));
        if checker.findings.len() == found {
            check_record(checker, edition, set, rolling, unit);
        }
    }
}

fn compare(
    checker: &mut Checker,
    edition: &Edition,
    (old_version, old): (u32, &Unit),
    (new_version, new): (u32, &Unit),
) {
    let version_span = new
        .merged
        .version
        .or(new.merged.revision)
        .map_or(new.merged.head(), |version| version.span);
    let needs_version = |what: String| {
        let finding = ROLLING_VERSION.at(
            version_span,
            format!("{} is at version {new_version}, {what}", new.name()),
        );
        finding
            .entry(format!("{}grammar", new.scope))
            .help(format!("raise `version` above {old_version}"))
    };
    if new_version < old_version {
        return checker.report(needs_version(format!(
            "below its frozen version {old_version}"
        )));
    }
    for mut change in diff::compare_versions(edition, old, new) {
        if change.rule.level <= Some(Level::Source) {
            change.message = format!(
                "version {new_version} does not hold all of version {old_version}: {}",
                change.message
            );
            let help = change.detail.help.take().unwrap_or(
                "restore it; a rolling set only gains entries and optional trailing operands"
                    .into(),
            );
            let mut finding = ROLLING_BREAK.at(change.span, change.message);
            finding.detail = change.detail;
            checker.report(finding.help(help));
        } else if new_version == old_version
            && catalogue::is_growth(change.rule)
            && change.span.file == new.merged.span.file
        {
            checker.report(
                needs_version(format!("which is frozen, but {}", change.message))
                    .related(change.span, "added here"),
            );
        }
    }
}

fn check_record(
    checker: &mut Checker,
    edition: &Edition,
    set: &Set,
    rolling: &Rolling,
    unit: &Unit,
) {
    let current = unit.merged.import_version();
    let manifest_span = set.span.unwrap_or(unit.merged.head());
    if let Some((from, to)) = rolling
        .mapped
        .iter()
        .find(|(_, to)| !(rolling.first..=current).contains(to))
    {
        let message = format!(
            "the manifest maps version {from} of {} to {to}, but the set has versions {} to {current}",
            set.name, rolling.first
        );
        checker.report(
            ROLLING_VERSION
                .at(manifest_span, message)
                .entry(format!("{}grammar", unit.scope))
                .help("map it to a published version"),
        );
    }
    // A Khronos tree has no record of its own to keep.
    if checker.registry.input.origin == Origin::Khronos && set.span.is_none() {
        return;
    }
    let is_unrecorded = |arrival: &&Arrival| {
        !arrival.is_recorded && arrival.entry.span.file == unit.merged.span.file
    };
    for arrival in history::arrivals(edition, unit)
        .iter()
        .filter(is_unrecorded)
    {
        let (key, version) = (arrival.key(), arrival.version);
        let span = arrival.operand.map_or(arrival.entry.name.span, |position| {
            arrival.entry.operands[position - 1].kind.span
        });
        let help = format!(
            "if {version} is already published, raise the grammar's `version`; then list \"{key}\" under `rolling.added` in registry.json"
        );
        let finding = ROLLING_RECORD.at(
            span,
            format!(
                "{key} is new in version {version} of {}, but the manifest does not record that",
                set.name
            ),
        );
        checker.report(finding.entry(format!("{}{key}", unit.scope)).help(help));
    }
    let mut present = HashSet::default();
    for (kind, table) in unit.merged.tables() {
        for (entry, name) in table
            .entries
            .iter()
            .flat_map(|entry| entry.names().map(move |name| (entry, name)))
        {
            present.extend(
                std::iter::once(None)
                    .chain((1..=entry.operands.len()).map(Some))
                    .map(|operand| history::key(kind, name, operand)),
            );
        }
    }
    let recorded = rolling
        .added
        .range(..=current)
        .flat_map(|(version, keys)| keys.iter().map(move |key| (version, key)));
    for (version, key) in recorded.filter(|(_, key)| set.span.is_some() && !present.contains(*key))
    {
        let message = format!(
            "version {version} of {} added {}, but the grammar no longer has it",
            set.name,
            clip(key)
        );
        let finding = ROLLING_BREAK
            .at(unit.merged.head(), message)
            .entry(format!("{}{key}", unit.scope));
        checker.report(
            finding
                .related(manifest_span, "recorded here")
                .help("restore it, or correct the record"),
        );
    }
}

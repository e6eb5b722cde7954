use foldhash::HashSet;

use super::Checker;
use crate::base::text::clip;
use crate::diagnostic::catalogue::{ROLLING_BREAK, ROLLING_RECORD, ROLLING_VERSION};
use crate::diagnostic::{Finding, Level};
use crate::diff;
use crate::model::manifest::{Rolling, Set};
use crate::model::registry::history::{self, Arrival};
use crate::model::registry::{Edition, Unit};

pub fn check(checker: &mut Checker) {
    for (edition, unit) in checker.registry.units() {
        let Some(set) = unit.set() else { continue };
        let Some(rolling) = &set.rolling else {
            continue;
        };
        let mut versions = history::snapshots(edition, unit, rolling);
        versions.push((unit.merged.import_version(), unit));
        let mut files = versions.iter().flat_map(|(_, unit)| &unit.files);
        if files.any(|file| checker.earlier.distrusts(file.span.file)) {
            continue;
        }
        let mut is_superset = true;
        for finding in versions
            .windows(2)
            .flat_map(|pair| compare(edition, pair[0], pair[1]))
        {
            is_superset &= checker.report(finding).is_none();
        }
        if is_superset {
            check_record(checker, edition, set, rolling, unit);
            check_recorded_entries(checker, set, rolling, unit);
        }
    }
}

fn compare(
    edition: &Edition,
    (old_version, old): (u32, &Unit),
    (new_version, new): (u32, &Unit),
) -> Vec<Finding> {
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
            .entry(new.scope.grammar())
            .help(format!("raise `version` above {old_version}"))
    };
    if new_version < old_version {
        return vec![needs_version(format!(
            "below its frozen version {old_version}"
        ))];
    }
    let mut findings = Vec::new();
    for change in diff::compare_versions(edition, old, new) {
        let Finding {
            rule,
            span,
            message,
            detail,
            ..
        } = change.finding();
        if matches!(rule.level, Some(Level::Binary | Level::Source)) {
            let message = format!(
                "version {new_version} does not hold all of version {old_version}: {message}"
            );
            let mut finding = Finding {
                detail,
                ..ROLLING_BREAK.at(span, message)
            };
            let help =
                "restore it; a rolling set only gains entries and optional trailing operands";
            finding.detail.help.get_or_insert(help.into());
            findings.push(finding);
        } else if new_version == old_version
            && change.is_growth()
            && span.file == new.merged.span.file
        {
            findings.push(
                needs_version(format!("which is frozen, but {message}"))
                    .related(span, "added here"),
            );
        }
    }
    findings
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
                .entry(unit.scope.grammar())
                .help("map it to a published version"),
        );
    }

    let is_unrecorded = |arrival: &&Arrival| {
        !arrival.is_recorded && arrival.entry.span.file == unit.merged.span.file
    };
    let arrivals = history::arrivals(edition, unit);
    let mut added = history::record(&arrivals);
    if let Some(first) = rolling.added.get(&rolling.first) {
        added.insert(rolling.first, first.clone());
    }
    let record = Rolling {
        added,
        ..rolling.clone()
    };
    let whole_record = serde_json::json!({ "sets": { &set.name: { "rolling": record } } });
    for arrival in arrivals.iter().filter(is_unrecorded) {
        let (key, version) = (arrival.key(), arrival.version);
        let span = arrival.operand.map_or(arrival.entry.name.span, |position| {
            arrival.entry.operands[position - 1].kind.span
        });
        let cure = match set.span {
            Some(span) => format!(
                "list \"{key}\" under `rolling.added` in {}",
                checker.registry.sources[span.file].name
            ),
            None => format!(
                "put this into registry.json, in a Khronos tree at its root: {whole_record}"
            ),
        };
        let help = format!(
            "if {version} is already published, raise the grammar's `version`; then {cure}"
        );
        let finding = ROLLING_RECORD.at(
            span,
            format!(
                "{key} is new in version {version} of {}, but the manifest does not record that",
                set.name
            ),
        );
        checker.report(finding.entry(unit.scope.other(&key)).help(help));
    }
}

/// What the record lists must still be there. A built-in record may be of a later release.
fn check_recorded_entries(checker: &mut Checker, set: &Set, rolling: &Rolling, unit: &Unit) {
    let Some(manifest_span) = set.span else {
        return;
    };
    let current = unit.merged.import_version();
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
    for (version, key) in recorded.filter(|(_, key)| !present.contains(*key)) {
        let message = format!(
            "version {version} of {} added {}, but the grammar no longer has it",
            set.name,
            clip(key)
        );
        let finding = ROLLING_BREAK
            .at(unit.merged.head(), message)
            .entry(unit.scope.other(key));
        checker.report(
            finding
                .related(manifest_span, "recorded here")
                .help("restore it, or correct the record"),
        );
    }
}

//! A rolling set against its frozen copies, and against the manifest's record of its versions.

use foldhash::HashSet;

use super::Checker;
use crate::base::text::clip;
use crate::diagnostic::catalogue::{ROLLING_BREAK, ROLLING_RECORD, ROLLING_VERSION};
use crate::diagnostic::{Finding, Level};
use crate::diff;
use crate::model::manifest::{Rolling, Set};
use crate::model::registry::history::{self, Arrival};
use crate::model::registry::{Edition, Registry, Unit};

pub fn check(checker: &mut Checker) {
    for (edition, unit) in checker.registry.units() {
        let Some((set, rolling)) = unit.set().and_then(|it| Some((it, it.rolling.as_ref()?)))
        else {
            continue;
        };
        let mut versions = history::snapshots(edition, unit, rolling);
        versions.push((unit.merged.import_version(), unit));
        let mut files = versions.iter().flat_map(|(_, unit)| &unit.files);
        if files.any(|file| checker.earlier.distrusts(file.span.file)) {
            continue;
        }
        let mut is_superset = true;
        for pair in versions.windows(2) {
            for finding in compare(edition, pair[0], pair[1]) {
                is_superset &= checker.report(finding).is_none();
            }
        }
        if is_superset {
            checker.report_all(wrong_mapping(set, rolling, unit));
            checker.report_all(unrecorded(checker.registry, edition, rolling, unit));
            checker.report_all(recorded_and_gone(set, rolling, unit));
        }
    }
}

fn compare(
    edition: &Edition,
    (old_version, old): (u32, &Unit),
    (new_version, new): (u32, &Unit),
) -> Vec<Finding> {
    let stated = new.merged.version.or(new.merged.revision);
    let needs_version = |what: String| {
        let message = format!("{} is at version {new_version}, {what}", new.name());
        ROLLING_VERSION
            .at(stated.map_or(new.merged.head(), |it| it.span), message)
            .entry(new.scope.grammar())
            .help(format!("raise `version` above {old_version}"))
    };
    if new_version < old_version {
        let what = format!("below its frozen version {old_version}");
        return vec![needs_version(what)];
    }
    let mut findings = Vec::new();
    for change in diff::compare_versions(edition, old, new) {
        let found = change.finding();
        let (span, what) = (found.span, found.message);
        if matches!(found.rule.level, Some(Level::Binary | Level::Source)) {
            let message =
                format!("version {new_version} does not hold all of version {old_version}: {what}");
            let mut finding = ROLLING_BREAK.at(span, message);
            finding.detail = found.detail;
            let help =
                "restore it; a rolling set only gains entries and optional trailing operands";
            finding.detail.help.get_or_insert(help.into());
            findings.push(finding);
        } else if new_version == old_version && change.is_growth() && new.is_own(span) {
            let finding = needs_version(format!("which is frozen, but {what}"));
            findings.push(finding.related(span, "added here"));
        }
    }
    findings
}

fn wrong_mapping(set: &Set, rolling: &Rolling, unit: &Unit) -> Option<Finding> {
    let (name, first, current) = (&set.name, rolling.first, unit.merged.import_version());
    let mut mappings = rolling.mapped.iter();
    let (from, to) = mappings.find(|(_, to)| !(first..=current).contains(to))?;
    let message = format!(
        "the manifest maps version {from} of {name} to {to}, but the set has versions {first} to {current}"
    );
    let finding = ROLLING_VERSION.at(unit.facts_span(), message);
    let help = "map it to a published version";
    Some(finding.entry(unit.scope.grammar()).help(help))
}

/// What came after the set's first version, and is not in the manifest's record.
fn unrecorded(
    registry: &Registry,
    edition: &Edition,
    rolling: &Rolling,
    unit: &Unit,
) -> Vec<Finding> {
    let (name, mut arrivals) = (unit.name(), history::arrivals(edition, unit));
    let mut complete = rolling.clone();
    complete.added = history::record(&arrivals);
    if let Some(first) = rolling.added.get(&rolling.first) {
        complete.added.insert(rolling.first, first.clone());
    }
    let whole_record = serde_json::json!({ "sets": { name: { "rolling": complete } } });
    let manifest = unit
        .set()
        .and_then(|set| Some(&registry.sources[set.span?.file].name));
    arrivals.retain(|arrival| !arrival.is_recorded && unit.is_own(arrival.entry.span));
    let report = |arrival: &Arrival| {
        let (key, version, entry) = (arrival.key(), arrival.version, arrival.entry);
        let operand = arrival
            .operand
            .map(|position| &entry.operands[position - 1].kind);
        let cure = match manifest {
            Some(file) => format!("list \"{key}\" under `rolling.added` in {file}"),
            None => format!(
                "put this into registry.json, in a Khronos tree at its root: {whole_record}"
            ),
        };
        let help = format!(
            "if {version} is already published, raise the grammar's `version`; then {cure}"
        );
        let message = format!(
            "{key} is new in version {version} of {name}, but the manifest does not record that"
        );
        let finding = ROLLING_RECORD.at(operand.unwrap_or(&entry.name).span, message);
        finding.entry(unit.scope.other(&key)).help(help)
    };
    arrivals.iter().map(report).collect()
}

/// What the record lists must still be there. The built-in record is not held to that, as it may
/// be of a later release.
fn recorded_and_gone(set: &Set, rolling: &Rolling, unit: &Unit) -> Vec<Finding> {
    let Some(record_span) = set.span else {
        return Vec::new();
    };
    let mut present = HashSet::default();
    for (list, entry) in unit.merged_entries() {
        for operand in history::parts(entry) {
            present.extend(entry.names().map(|it| history::key(list.of, it, operand)));
        }
    }
    let mut findings = Vec::new();
    for (version, keys) in rolling.added.range(..=unit.merged.import_version()) {
        for key in keys.iter().filter(|key| !present.contains(*key)) {
            let what = format!("added {}, but the grammar no longer has it", clip(key));
            let message = format!("version {version} of {} {what}", set.name);
            let finding = ROLLING_BREAK
                .at(unit.merged.head(), message)
                .entry(unit.scope.other(key))
                .related(record_span, "recorded here");
            findings.push(finding.help("restore it, or correct the record"));
        }
    }
    findings
}

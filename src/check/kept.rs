//! Holds the headers and build files that are kept by hand against the registry.

use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};

use super::Checker;
use crate::base::parallel;
use crate::base::source::Source;
use crate::base::text::clip;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{KEPT_BUILD_FILE, KEPT_HEADER};
use crate::model::header::{self, Declaration};
use crate::model::input::LISTING_BUILD_FILES;
use crate::model::manifest::{Style, is_kept};
use crate::model::naming::{self, Language, Namespace, Owner};
use crate::model::registry::{Edition, Registry, Unit};

pub fn check(checker: &mut Checker) {
    let registry = checker.registry;
    if checker.earlier.has_errors() {
        return;
    }
    checker.report_all(missing_headers(registry));
    let namespaces = Vec::from_iter(
        registry
            .editions
            .iter()
            .map(|edition| (edition, OnceLock::new())),
    );
    let found = parallel::map(&registry.input.kept.files, |(path, file)| {
        let source = &registry.sources[*file];
        let subject = || {
            namespaces
                .iter()
                .find_map(|(edition, cell)| Some((subject(edition, path)?, cell)))
        };
        if let Err(fault) = source.readable() {
            vec![fault.into()]
        } else if let Some(marker) = crate::json::merge_conflict(source) {
            vec![marker]
        } else if LISTING_BUILD_FILES.contains(&path.as_str()) {
            build_file(registry, path, source)
        } else if let Some(((edition, unit, languages), cell)) = subject() {
            let own = cell.get_or_init(|| naming::c_namespaces(edition)).iter();
            compare(
                unit,
                own.filter(|it| languages.contains(&it.language)).collect(),
                source,
            )
        } else {
            Vec::new()
        }
    });
    checker.report_all(found.into_iter().flatten());
}

/// `generate.keep` also names outputs that are not wanted, but these headers are.
fn missing_headers(registry: &Registry) -> Vec<Finding> {
    let (input, edition) = (&registry.input, registry.current());
    let mut findings = Vec::new();
    for (set, unit) in edition.sets() {
        let path = format!("include/spirv/{}/{}", edition.name, set.header);
        if input.is_adopted
            && registry.manifest.hand_kept_sets.contains(&set.name)
            && is_kept(&input.defaults.keep, &path)
            && !input.kept.paths.contains(&path)
        {
            let finding = KEPT_HEADER.at(
                unit.merged.head(),
                format!("{path} is to be kept by hand, but is not there"),
            );
            findings.push(
                finding
                    .entry(unit.scope.whole())
                    .help("restore it, or take it out of `generate.keep` to have it generated"),
            );
        }
    }
    findings
}

/// What the header at `path` is for, and in which languages.
fn subject<'a>(
    edition: &'a Edition,
    path: &str,
) -> Option<(&'a Edition, &'a Unit, &'static [Language])> {
    let (unit, languages): (_, &[_]) =
        match path.strip_prefix(&format!("include/spirv/{}/", edition.name))? {
            "spirv.h" => (edition.core(), &[Language::C]),
            "spirv.hpp" => (edition.core(), &[Language::Cpp]),
            "spirv.hpp11" => (edition.core(), &[Language::Cpp11]),
            name => (
                edition.sets().find(|(set, _)| set.header == name)?.1,
                &[Language::C, Language::Cpp],
            ),
        };
    Some((edition, unit, languages))
}

fn compare(unit: &Unit, namespaces: Vec<&Namespace>, source: &Source) -> Vec<Finding> {
    let (enumerators, others): (Vec<_>, Vec<_>) = header::declarations(&source.text)
        .into_iter()
        .partition(|found| found.is_enumerator);
    let place = |found: &Declaration| source.span(found.name.start..found.name.end());
    let written: HashMap<(&str, &str), &Declaration> = enumerators
        .iter()
        .map(|found| ((found.scope, found.name.text), found))
        .collect();
    let (mut findings, mut known) = (Vec::new(), HashSet::default());
    let file = source.name.rsplit(['/', '\\']).next().unwrap_or_default();
    // Khronos' frozen headers of this style have only their C++ half.
    let may_lack_c = unit.scope.frozen_edition.is_some()
        && unit.set().is_some_and(|set| set.style == Style::Namespaced);
    for namespace in namespaces {
        let scope = namespace.path.get(1).map_or("", |name| name.as_ref());
        for symbol in &namespace.symbols {
            let found = written.get(&(scope, symbol.name.as_ref()));
            known.extend(found.map(|found| found.name.start));
            let Owner::Entry {
                list, name, value, ..
            } = symbol.owner
            else {
                continue;
            };
            let spelt = &symbol.name;
            let finding = match found {
                _ if list.unit.scope != unit.scope => continue,
                Some(found) if found.value.as_ref().is_some_and(|(own, _)| *own == value) => {
                    continue;
                }
                Some(found) => KEPT_HEADER
                    .at(
                        place(found),
                        format!("{file} does not give {spelt} the plain value {value}"),
                    )
                    .related(name.span, "the grammar's entry"),
                None if may_lack_c && namespace.language == Language::C => continue,
                None => KEPT_HEADER
                    .at(name.span, format!("{file} lacks {spelt}"))
                    .related(source.char_at(0), "the header"),
            };
            findings.push(finding.entry(list.path(name)));
        }
    }
    for stray in enumerators
        .iter()
        .filter(|found| !known.contains(&written[&(found.scope, found.name.text)].name.start))
    {
        let message = format!(
            "{file} has {}, which its grammar lacks",
            clip(stray.name.text)
        );
        findings.push(
            KEPT_HEADER
                .at(place(stray), message)
                .entry(unit.scope.other(stray.name.text)),
        );
    }
    findings.extend(wrong_versions(unit, source, [&enumerators, &others]));
    let help = "make the two agree, or take the header out of `generate.keep` to have it generated";
    findings
        .into_iter()
        .map(|finding| finding.help(help))
        .collect()
}

/// The frozen headers lag behind their grammars, and are past mending.
fn wrong_versions(unit: &Unit, source: &Source, declarations: [&[Declaration]; 2]) -> Vec<Finding> {
    let (Some(set), None) = (unit.set(), &unit.scope.frozen_edition) else {
        return Vec::new();
    };
    let [version, revision] =
        [unit.merged.version, unit.merged.revision].map(|number| Some(number?.value));
    let mut findings = Vec::new();
    for (key, stated) in [
        ("Version", version),
        ("Revision", revision.max(set.header_revision)),
    ] {
        let name = format!("{}{key}", set.prefix);
        let found = declarations
            .into_iter()
            .flatten()
            .find(|found| found.name.text == name);
        if let (Some(stated), Some((written, place))) =
            (stated, found.and_then(|found| found.value.clone()))
            && stated != written
        {
            let message = format!("{name} is {written} in the header, but {stated} by its grammar");
            findings.push(
                KEPT_HEADER
                    .at(source.span(place), message)
                    .entry(unit.scope.other(&name)),
            );
        }
    }
    findings
}

fn build_file(registry: &Registry, name: &str, source: &Source) -> Vec<Finding> {
    let edition = registry.current();
    let code = source
        .text
        .lines()
        .map(|line| line.split('#').next().unwrap_or_default());
    let strings: Vec<&str> = code
        .flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2))
        .collect();
    let mut findings = Vec::new();
    let headers = edition
        .sets()
        .map(|(set, _)| format!("include/spirv/{}/{}", edition.name, set.header));
    let there = HashSet::from_iter(headers.chain(registry.input.kept.listing.iter().cloned()));
    for string in std::collections::BTreeSet::from_iter(&strings) {
        let path = string.trim_start_matches([':', '/']);
        let is_a_file_of_an_edition = path.starts_with("include/spirv/")
            && path.split('/').count() == 4
            && !path.contains(['*', '%', '{', '$'])
            && !path.ends_with('/');
        if is_a_file_of_an_edition && !there.contains(path) {
            let span = source.char_at(source.text.find(string).unwrap_or(0));
            let finding = KEPT_BUILD_FILE.at(
                span,
                format!("{name} lists {}, which is not there", clip(path)),
            );
            findings.push(
                finding
                    .entry(edition.core().scope.other(&format!("{name}/{path}")))
                    .help("correct or delete it"),
            );
        }
    }
    for (set, unit) in edition.sets() {
        let path = format!("include/spirv/{}/{}", edition.name, set.header);
        let lists_it = |string: &&str| match (string.split_once('*'), string.rsplit_once('*')) {
            (Some((start, _)), Some((_, end))) => path.starts_with(start) && path.ends_with(end),
            _ => string.trim_start_matches([':', '/']) == path,
        };
        if !strings.iter().any(lists_it) {
            let neighbour = source
                .text
                .find(&format!("include/spirv/{}/", edition.name));
            let finding = KEPT_BUILD_FILE.at(
                source.char_at(neighbour.unwrap_or(0)),
                format!("{name} does not list {path}"),
            );
            findings.push(
                finding
                    .entry(unit.scope.other(name))
                    .help(format!("add \"{path}\" to its headers")),
            );
        }
    }
    findings
}

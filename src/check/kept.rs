//! Holds the headers and build files that are kept by hand against the registry.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::Checker;
use crate::base::parallel;
use crate::base::source::Source;
use crate::base::text::clip;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{KEPT_BUILD_FILE, KEPT_HEADER};
use crate::json;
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
    let mut headers = Vec::new();
    for (path, file) in &registry.input.kept.files {
        let source = &registry.sources[*file];
        let not_text = source.readable().err().map(Finding::from);
        if let Some(fault) = not_text.or_else(|| json::merge_conflict(source)) {
            checker.report(fault);
        } else if LISTING_BUILD_FILES.contains(&path.as_str()) {
            checker.report_all(build_file(registry, path, source));
        } else {
            headers.push((path.as_str(), source));
        }
    }
    let found = parallel::map(&registry.editions, |it| headers_of(it, &headers));
    checker.report_all(found.into_iter().flatten());
}

/// `generate.keep` also names outputs that are not wanted, but these headers are wanted.
fn missing_headers(registry: &Registry) -> Vec<Finding> {
    let (input, edition) = (&registry.input, registry.current());
    let mut findings = Vec::new();
    for (set, unit) in edition.sets() {
        let path = edition.output_folder() + &set.header;
        if input.is_adopted
            && registry.manifest.hand_kept_sets.contains(&set.name)
            && is_kept(&input.defaults.keep, &path)
            && !input.kept.paths.contains(&path)
        {
            let message = format!("{path} is to be kept by hand, but is not there");
            let help = "restore it, or take it out of `generate.keep` to have it generated";
            findings.push(unit.finding(&KEPT_HEADER, message).help(help));
        }
    }
    findings
}

/// Compares those of the `headers` that belong to the edition with its grammars.
fn headers_of(edition: &Edition, headers: &[(&str, &Source)]) -> Vec<Finding> {
    let namespaces = LazyCell::new(|| naming::c_namespaces(edition));
    let compare_header = |(path, source): &(&str, &Source)| {
        let (unit, languages) = subject(edition, path.strip_prefix(&edition.output_folder())?)?;
        let own = namespaces
            .iter()
            .filter(|it| languages.contains(&it.language));
        Some(compare(unit, own.collect(), source))
    };
    let help = "make the two agree, or take the header out of `generate.keep` to have it generated";
    let findings = headers.iter().filter_map(compare_header).flatten();
    findings.map(|finding| finding.help(help)).collect()
}

/// The grammar that a header is made from, and the languages that it serves.
fn subject<'a>(edition: &'a Edition, header: &str) -> Option<(&'a Unit, &'static [Language])> {
    match header {
        "spirv.h" => Some((edition.core(), &[Language::C])),
        "spirv.hpp" => Some((edition.core(), &[Language::Cpp])),
        "spirv.hpp11" => Some((edition.core(), &[Language::Cpp11])),
        _ => {
            let (_, unit) = edition.sets().find(|(set, _)| set.header == header)?;
            Some((unit, &[Language::C, Language::Cpp]))
        }
    }
}

fn compare(unit: &Unit, namespaces: Vec<&Namespace>, source: &Source) -> Vec<Finding> {
    let mut declarations = header::declarations(&source.text);
    declarations.sort_by_key(|it| !it.is_enumerator);
    let enumerators = || declarations.iter().filter(|it| it.is_enumerator);
    let written = HashMap::from_iter(enumerators().map(|it| ((it.scope, it.name.text), it)));
    let place = |found: &Declaration| source.span(found.name.start..found.name.end());
    let (mut findings, mut known, file) = (Vec::new(), HashSet::default(), source.base_name());
    // Khronos' frozen headers of this style have only their C++ half.
    let may_lack_c = unit.scope.frozen_edition.is_some()
        && unit.set().is_some_and(|set| set.style == Style::Namespaced);
    for namespace in namespaces {
        let scope = namespace.path.get(1).map_or("", |name| name.as_ref());
        for symbol in &namespace.symbols {
            let spelt = symbol.name.as_ref();
            known.insert((scope, spelt));
            let Owner::Entry {
                list, name, value, ..
            } = symbol.owner
            else {
                continue;
            };
            let finding = match written.get(&(scope, spelt)) {
                _ if list.unit.scope != unit.scope => continue,
                Some(found) if found.value.as_ref().is_some_and(|it| it.0 == value) => continue,
                Some(found) => {
                    let message = format!("{file} does not give {spelt} the plain value {value}");
                    let finding = KEPT_HEADER.at(place(found), message);
                    finding.related(name.span, "the grammar's entry")
                }
                None if may_lack_c && namespace.language == Language::C => continue,
                None => KEPT_HEADER
                    .at(name.span, format!("{file} lacks {spelt}"))
                    .related(source.head(), "the header"),
            };
            findings.push(finding.entry(list.path(name)));
        }
    }
    for stray in enumerators().filter(|it| !known.contains(&(it.scope, it.name.text))) {
        let name = stray.name.text;
        let message = format!("{file} has {}, which its grammar lacks", clip(name));
        let finding = KEPT_HEADER.at(place(stray), message);
        findings.push(finding.entry(unit.scope.other(name)));
    }
    findings.extend(wrong_versions(unit, source, &declarations));
    findings
}

/// Frozen editions are left out: their headers lag behind their grammars, and cannot be mended.
fn wrong_versions(unit: &Unit, source: &Source, declarations: &[Declaration]) -> Vec<Finding> {
    let (Some(set), None) = (unit.set(), &unit.scope.frozen_edition) else {
        return Vec::new();
    };
    let [version, revision] =
        [unit.merged.version, unit.merged.revision].map(|number| Some(number?.value));
    let revision = revision.max(set.header_revision);
    let mut findings = Vec::new();
    for (key, stated) in [("Version", version), ("Revision", revision)] {
        let name = format!("{}{key}", set.prefix);
        if let Some(stated) = stated
            && let Some(found) = declarations.iter().find(|found| found.name.text == name)
            && let Some((written, place)) = found.value.clone().filter(|it| it.0 != stated)
        {
            let message = format!("{name} is {written} in the header, but {stated} by its grammar");
            let finding = KEPT_HEADER.at(source.span(place), message);
            findings.push(finding.entry(unit.scope.other(&name)));
        }
    }
    findings
}

/// A build file must list every set's header, and no file that is not there.
fn build_file(registry: &Registry, name: &str, source: &Source) -> Vec<Finding> {
    let (edition, mut findings) = (registry.current(), Vec::new());
    let code = source.text.lines().flat_map(|line| line.split('#').next());
    let strings = code.flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
    let strings = BTreeSet::from_iter(strings);
    let fault_near = |text: &str, what: String| {
        let span = source.char_at(source.text.find(text).unwrap_or(0));
        KEPT_BUILD_FILE.at(span, format!("{name} {what}"))
    };
    let folder = edition.output_folder();
    let headers = Vec::from_iter(edition.sets().map(|(set, _)| folder.clone() + &set.header));
    for string in &strings {
        let path = string.trim_start_matches([':', '/']);
        let is_a_file_of_an_edition = path.starts_with("include/spirv/")
            && path.split('/').count() == 4
            && !path.contains(['*', '%', '{', '$'])
            && !path.ends_with('/');
        let mut there = headers.iter().chain(&registry.input.kept.listing);
        if is_a_file_of_an_edition && !there.any(|other| other == path) {
            let finding = fault_near(string, format!("lists {}, which is not there", clip(path)));
            let entry = edition.core().scope.other(&format!("{name}/{path}"));
            findings.push(finding.entry(entry).help("correct or delete it"));
        }
    }
    for ((_, unit), path) in edition.sets().zip(headers) {
        let lists_it = |string: &&str| match (string.split_once('*'), string.rsplit_once('*')) {
            (Some((start, _)), Some((_, end))) => path.starts_with(start) && path.ends_with(end),
            _ => string.trim_start_matches([':', '/']) == path,
        };
        if !strings.iter().any(lists_it) {
            let finding = fault_near(&folder, format!("does not list {path}"));
            let help = format!("add \"{path}\" to its headers");
            findings.push(finding.entry(unit.scope.other(name)).help(help));
        }
    }
    findings
}

//! The `find_package` line that accepts a tag, and refuses the tag before it.

use std::collections::BTreeSet;

use super::catalogue::Tag;
use crate::base::text::join;
use crate::model::grammar::{Entry, Version, extension_tag};
use crate::model::naming::{EXTENSION_MACROS, Owner};
use crate::model::registry::{Edition, List, Registry};
use crate::model::release::{Release, Sdk};
use crate::query::symbols::{self, Symbol};

pub struct Request {
    pub line: String,
    /// Neither a version nor an extension that the project uses tells the tag from the one before.
    pub accepts_tag_before: bool,
}

/// `earlier` are the tags before `tag`, and `extensions` those that the project uses.
pub fn request(tag: &Tag, earlier: &[Tag], extensions: &BTreeSet<String>) -> Request {
    let (own, before, core) = (release(tag), earlier.last(), &tag.package.version);
    let last_sdk = earlier.iter().filter_map(|tag| release(tag)?.sdk()).max();
    let is_other_release =
        own.is_some() && before.and_then(release).is_some_and(|it| Some(it) != own);
    // Khronos' own package, which says 1.5.5, meets a request in the SDK's numbers too.
    let (version, is_refused) = match (own.and_then(|own| sdk_request(own, last_sdk)), before) {
        (Some(version), _) => (Some(version), is_other_release),
        (None, Some(before)) if before.package.version != *core => (Some(core.clone()), true),
        (None, Some(_)) => (own.map(|own| own.package_version(core)), is_other_release),
        (None, None) => (None, true),
    };
    let is_new = |name: &&String| before.is_some_and(|it| !it.package.extensions.contains(*name));
    let components = Vec::from_iter(extensions.iter().filter(is_new).map(String::as_str));
    let mut words = vec!["SPIRV-Headers"];
    words.extend(version.as_deref().into_iter().chain(["REQUIRED"]));
    words.extend(components.first().map(|_| "COMPONENTS"));
    Request {
        accepts_tag_before: before.is_some() && !is_refused && components.is_empty(),
        line: format!("find_package({})", [words, components].concat().join(" ")),
    }
}

/// The release that the tag's package states: its manifest's, or else the tag's own name, which is
/// what a packager gives `import`. A name that is not of Khronos' forms tells nothing.
fn release(tag: &Tag) -> Option<Release> {
    let parse = |name: &String| Release::parse(name, &tag.package.version);
    let is_khronos_form =
        |it: &Release| !matches!(it, Release::Sdk(_)) || sdk_request(*it, None).is_some();
    match &tag.package.release {
        Some(name) => parse(name),
        None => tag.names.iter().filter_map(parse).find(is_khronos_form),
    }
}

/// The version to ask `find_package` for. The package takes a version for an SDK release only if its
/// third number is 100 or more.
fn sdk_request(release: Release, last_sdk: Option<Sdk>) -> Option<String> {
    let numbers = match (release, release.sdk().max(last_sdk)) {
        (Release::Date(date, _), Some([major, minor, count, _])) => [major, minor, count, date],
        _ => release.sdk()?,
    };
    let length = if numbers[3] == 0 { 3 } else { 4 };
    matches!(numbers, [1, _, (100..), _]).then(|| join(&numbers[..length], "."))
}

/// The extensions that the project's names come from.
pub fn extensions(registry: &Registry, is_used: impl Fn(&Symbol) -> bool) -> BTreeSet<String> {
    let unnamed = registry.unnamed_extensions();
    let mut used = BTreeSet::new();
    for symbol in symbols::usable(registry).iter().filter(|it| is_used(it)) {
        if let Owner::Entry {
            list, entry, name, ..
        } = symbol.owner
        {
            let extensions = of_entry(registry.current(), list, entry, name);
            used.extend(extensions.into_iter().map(str::to_owned));
            used.extend(unnamed.get(&entry.span).map(|it| it.to_string()));
        } else {
            let prefixes = EXTENSION_MACROS.iter();
            let named = prefixes.filter_map(|prefix| symbol.path[0].strip_prefix(prefix));
            used.extend(named.map(str::to_owned));
        }
    }
    used
}

/// The extensions that a use of the entry by this `name` needs. If several vendors' extensions
/// bring the entry, the name's suffix chooses. An entry that is now in core needs none, unless
/// `name` is its old name with the suffix.
fn of_entry<'a>(edition: &'a Edition, list: List, entry: &'a Entry, name: &str) -> Vec<&'a str> {
    let all = edition.extensions_of(list, entry, |_| entry.extensions.is_empty());
    let mut all = Vec::from_iter(all.into_iter().map(|extension| extension.as_str()));
    let is_its_vendors = |extension: &&str| name.ends_with(extension_tag(extension));
    if all.iter().any(is_its_vendors) || matches!(entry.first_version(), Some(Version::Release(..)))
    {
        all.retain(is_its_vendors);
    }
    all
}

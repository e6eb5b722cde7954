//! Where a thing is specified. Every address comes from the facts, and what is private has none.

use foldhash::HashSet;
use serde::Serialize;

use super::enabling::{EXCLUDED, Listed};
use super::guide::Guide;
use crate::model::grammar::{Entry, Kind, Version};
use crate::model::registry::{List, Unit};

#[derive(Serialize)]
pub struct Link {
    /// `SPIR-V`, a set's import string or an extension's name.
    pub title: String,
    pub url: String,
}

impl<'a> Guide<'a> {
    pub fn unit_link(&self, unit: &Unit) -> Option<Link> {
        let (title, address) = match unit.set() {
            Some(_) if unit.is_private => return None,
            Some(set) => (
                set.import_string(unit.merged.import_version()),
                &set.specification,
            ),
            None => (
                "SPIR-V".to_owned(),
                &self.registry.manifest.core.specification,
            ),
        };
        let url = address.as_deref()?.to_owned();
        Some(Link { title, url })
    }

    pub fn extension_link(&self, name: &str) -> Option<Link> {
        let url = self
            .ways
            .fact(name, |facts| facts.specification.as_deref())?;
        (!self.is_private_extension(name)).then(|| Link {
            title: self.ways.new_name(name).unwrap_or(name).to_owned(),
            url: url.to_owned(),
        })
    }

    /// Core's text if a version has the entry, and that of each extension that adds it.
    pub fn entry_links(&self, listed: Listed<'a>) -> Vec<Link> {
        let Listed { list, entry } = listed;
        if self.private.holds(entry.name.span) {
            return Vec::new();
        } else if !list.unit.is_core() {
            return Vec::from_iter(self.unit_link(list.unit));
        }
        let extensions = self.extensions_that_add(listed);
        if let (Some(kind), []) = (list.kind(), extensions.as_slice()) {
            return self.kind_links(list.unit, kind);
        }
        let is_released = entry.first_version() != Some(Version::Reserved);
        let is_in_core =
            (is_released || extensions.is_empty()) && entry.class.as_deref() != Some(EXCLUDED);
        let mut core = self.unit_link(list.unit).filter(|_| is_in_core);
        if let (Some(Link { url, .. }), None) = (&mut core, list.kind()) {
            url.truncate(url.find('#').unwrap_or(url.len()));
            *url += &format!("#{}", entry.name);
        }
        core.into_iter().chain(self.links_to(extensions)).collect()
    }

    /// A kind that no version has is specified with its enumerants, or with what takes it.
    pub fn kind_links(&self, unit: &'a Unit, kind: &'a Kind) -> Vec<Link> {
        if self.private.holds(kind.name.span) {
            return Vec::new();
        }
        let mut extensions = Vec::new();
        if unit.is_core() && self.enabling.is_unreleased(&kind.name) {
            let list = List::of_kind(unit, kind);
            let enumerants = list.table.entries.iter();
            let of_enumerants =
                enumerants.map(|entry| self.extensions_that_add(Listed { list, entry }));
            let of_enumerants = Vec::from_iter(of_enumerants);
            // If only some name one, it may be a later extension that did not bring the kind.
            if !of_enumerants.iter().any(Vec::is_empty) {
                extensions = of_enumerants.concat();
            }
            let takers = self.kinds.takers(kind).iter();
            extensions.extend(takers.flat_map(|&taker| self.extensions_that_add(taker)));
        }
        if extensions.is_empty() {
            Vec::from_iter(self.unit_link(unit))
        } else {
            self.links_to(extensions)
        }
    }

    /// Those that the entry names, and those of its capabilities that came with it.
    fn extensions_that_add(&self, listed: Listed<'a>) -> Vec<&'a str> {
        let entry = listed.entry;
        let version = entry.first_version();
        let came_with_it = |capability: &Entry| capability.first_version() == version;
        let named = self
            .registry
            .current()
            .extensions_of(listed.list, entry, came_with_it);
        let named = named
            .into_iter()
            .filter(|_| version != Some(Version::FIRST))
            .map(|name| name.as_str());
        Vec::from_iter(named.chain(self.enabling.unnamed.get(&entry.span).copied()))
    }

    fn links_to(&self, mut extensions: Vec<&str>) -> Vec<Link> {
        let mut seen = HashSet::default();
        extensions.retain(|&name| seen.insert(self.ways.new_name(name).unwrap_or(name)));
        let extensions = extensions.into_iter();
        Vec::from_iter(extensions.filter_map(|name| self.extension_link(name)))
    }
}

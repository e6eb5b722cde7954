//! Where a thing is specified. Every address comes from the facts, and what is private has none.

use foldhash::HashSet;
use serde::Serialize;

use super::enabling::{EXCLUDED, Listed};
use super::guide::{Guide, import_string};
use crate::model::grammar::{Kind, Version};
use crate::model::registry::{List, Unit};

#[derive(Serialize)]
pub struct Link {
    /// `SPIR-V`, a set's import string or an extension's name.
    pub title: String,
    pub url: String,
}

impl<'a> Guide<'a> {
    pub fn unit_link(&self, unit: &Unit) -> Option<Link> {
        let of_core = &self.registry.manifest.core.specification;
        let address = unit.set().map_or(of_core, |set| &set.specification);
        let url = address.as_deref().filter(|_| !unit.is_private)?.to_owned();
        let title = import_string(unit).unwrap_or("SPIR-V".to_owned());
        Some(Link { title, url })
    }

    pub fn extension_link(&self, name: &str) -> Option<Link> {
        let url = self.ways.fact(name, |it| it.specification.as_deref())?;
        (!self.is_private_extension(name)).then(|| Link {
            title: self.ways.new_name(name).unwrap_or(name).to_owned(),
            url: url.to_owned(),
        })
    }

    /// The core specification if a version has the entry, and that of each extension that adds it.
    pub fn entry_links(&self, listed: Listed<'a>) -> Vec<Link> {
        let Listed { list, entry } = listed;
        if self.is_private(entry.name.span) {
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
        if self.is_private(kind.name.span) {
            return Vec::new();
        }
        let mut extensions = Vec::new();
        if unit.is_core() && self.enabling.unreleased_kinds.contains(kind.name()) {
            let enumerants = Listed::all(List::of_kind(unit, kind));
            let of_enumerants = Vec::from_iter(enumerants.map(|it| self.extensions_that_add(it)));
            // An extension that only some enumerants name may be later than the kind itself.
            if !of_enumerants.iter().any(Vec::is_empty) {
                extensions = of_enumerants.concat();
            }
            let users = self.kinds.users(kind).iter();
            extensions.extend(users.flat_map(|&user| self.extensions_that_add(user)));
        }
        if extensions.is_empty() {
            Vec::from_iter(self.unit_link(unit))
        } else {
            self.links_to(extensions)
        }
    }

    /// The extensions that the entry names, and those of each capability that came with the entry.
    fn extensions_that_add(&self, Listed { list, entry }: Listed<'a>) -> Vec<&'a str> {
        let (edition, version) = (self.registry.current(), entry.first_version());
        let mut named = edition.extensions_of(list, entry, |it| it.first_version() == version);
        named.retain(|_| version != Some(Version::FIRST));
        let unnamed = self.enabling.unnamed.get(&entry.span).copied();
        Vec::from_iter(named.into_iter().map(|name| name.as_str()).chain(unnamed))
    }

    fn links_to(&self, mut extensions: Vec<&str>) -> Vec<Link> {
        let mut seen = HashSet::default();
        extensions.retain(|&name| seen.insert(self.ways.new_name(name).unwrap_or(name)));
        let extensions = extensions.into_iter();
        Vec::from_iter(extensions.filter_map(|name| self.extension_link(name)))
    }
}

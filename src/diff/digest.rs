//! A SHA-256 of a registry's meaning: the same for every layout and dialect of it.
//!
//! Lock files store it, so the bytes for a registry that could be read before must never change.
//! A new key therefore adds bytes, behind a tag of its own, only where it is stated.

use std::ops::Deref;

use sha2::{Digest, Sha256};

use crate::base::source::Name;
use crate::base::text::hex;
use crate::model::grammar::{Entry, Kind, Operand, Version};
use crate::model::registry::{Edition, Unit};

pub fn digest(editions: &[Edition]) -> String {
    let mut hasher = Sha256::new();
    let mut stream = Stream(Vec::new());
    for edition in editions {
        for unit in &edition.units {
            stream.text(&edition.name);
            stream.unit(unit);
            hasher.update(stream.0.drain(..));
        }
    }
    format!("sha256:{}", hex(&hasher.finalize()))
}

/// Each string and list starts with its length, so no two meanings give the same bytes.
struct Stream(Vec<u8>);

impl Stream {
    fn unit(&mut self, unit: &Unit) {
        match unit.set() {
            Some(set) => self.texts(&[&*set.name, &set.import, &set.header, &set.prefix]),
            None => self.number(0),
        }
        let grammar = &unit.merged;
        for (_, number) in grammar.version_keys() {
            self.list(number.as_slice(), |stream, it| stream.number(it.value));
        }
        self.list(&grammar.instructions.entries, Self::entry);
        let mut kinds: Vec<&Kind> = grammar.kinds.iter().collect();
        kinds.sort_by_key(|kind| &kind.name.value);
        self.list(&kinds, |stream, kind| stream.kind(kind));
    }

    fn kind(&mut self, kind: &Kind) {
        let Kind {
            name,
            category,
            bases,
            enumerants,
            span: _,
        } = kind;
        self.text(name);
        self.text(category.name());
        self.texts(bases);
        self.list(&enumerants.entries, Self::entry);
    }

    fn entry(&mut self, entry: &Entry) {
        let Entry {
            name,
            number,
            class,
            operands,
            aliases,
            capabilities,
            extensions,
            version,
            last_version,
            provisional,
            // Where an entry or an alias is written is no part of the entry's meaning.
            span: _,
            overlay_aliases: _,
        } = entry;
        self.text(name);
        self.number(number.value);
        self.texts(class.as_slice());
        self.list(operands, Self::operand);
        for names in [aliases, capabilities, extensions] {
            let mut sorted = Vec::from_iter(names.iter().map(Name::as_str));
            sorted.sort();
            self.texts(&sorted);
        }
        for version in [version, last_version] {
            self.0.extend(match version.map(|version| version.value) {
                None => [0, 0, 0],
                Some(Version::Release(major, minor)) => [1, major, minor],
                Some(Version::Reserved) => [2, 0, 0],
            });
        }
        self.0.push((*provisional).into());
    }

    fn operand(&mut self, operand: &Operand) {
        let Operand {
            kind,
            quantifier,
            name,
        } = operand;
        self.text(kind);
        self.text(quantifier.symbol());
        self.texts(name.as_slice());
    }

    fn texts(&mut self, texts: &[impl Deref<Target = str>]) {
        self.list(texts, |stream, text| stream.text(text));
    }

    fn list<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T)) {
        self.number(items.len() as u32);
        items.iter().for_each(|item| write(self, item));
    }

    fn text(&mut self, text: &str) {
        self.number(text.len() as u32);
        self.0.extend_from_slice(text.as_bytes());
    }

    fn number(&mut self, number: u32) {
        self.0.extend(number.to_le_bytes());
    }
}

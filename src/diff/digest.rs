//! A SHA-256 of a registry's meaning: the same for every layout and dialect of it.
//!
//! Lock files store it, so the bytes for a registry that could be read before must never change.
//! A new key therefore adds bytes, behind a tag of its own, only where it is stated.

use sha2::{Digest, Sha256};

use crate::base::source::Name;
use crate::base::text::join;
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
    format!(
        "sha256:{}",
        join(
            hasher.finalize().iter().map(|byte| format!("{byte:02x}")),
            ""
        )
    )
}

/// Each string and list starts with its length, so no two meanings give the same bytes.
struct Stream(Vec<u8>);

impl Stream {
    fn unit(&mut self, unit: &Unit) {
        let facts: Vec<&String> = unit
            .set()
            .into_iter()
            .flat_map(|set| [&set.name, &set.import, &set.header, &set.prefix])
            .collect();
        self.list(&facts, |stream, fact| stream.text(fact));
        let grammar = &unit.merged;
        for number in [
            grammar.major_version,
            grammar.minor_version,
            grammar.version,
            grammar.revision,
        ] {
            self.list(number.as_slice(), |stream, number| {
                stream.number(number.value)
            });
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
        self.list(bases, |stream, base| stream.text(base));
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
            // Where it is written is no part of its meaning.
            span: _,
            overlay_aliases: _,
        } = entry;
        self.text(name);
        self.number(number.value);
        self.list(class.as_slice(), |stream, class| stream.text(class));
        self.list(
            operands,
            |stream,
             Operand {
                 kind,
                 quantifier,
                 name,
             }| {
                stream.text(kind);
                stream.text(quantifier.symbol());
                stream.list(name.as_slice(), |stream, name| stream.text(name));
            },
        );
        for names in [aliases, capabilities, extensions] {
            let mut sorted: Vec<&Name> = names.iter().collect();
            sorted.sort_by_key(|name| &name.value);
            self.list(&sorted, |stream, name| stream.text(name));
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

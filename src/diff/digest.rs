//! A SHA-256 of a registry's meaning: the same for every layout and dialect of it.
//!
//! Lock files store it, so what goes into it, and in which order, must never change.

use sha2::{Digest, Sha256};

use crate::base::source::Name;
use crate::base::text::join;
use crate::model::grammar::{Entry, Kind, Version};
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
            .set
            .iter()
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
        self.list(&kinds, |stream, kind| {
            stream.text(&kind.name);
            stream.text(kind.category.name());
            stream.list(&kind.bases, |stream, base| stream.text(base));
            stream.list(&kind.enumerants.entries, Self::entry);
        });
    }

    fn entry(&mut self, entry: &Entry) {
        self.text(&entry.name);
        self.number(entry.number.value);
        self.list(entry.class.as_slice(), |stream, class| stream.text(class));
        self.list(&entry.operands, |stream, operand| {
            stream.text(&operand.kind);
            stream.text(operand.quantifier.symbol());
            stream.list(operand.name.as_slice(), |stream, name| stream.text(name));
        });
        for names in [&entry.aliases, &entry.capabilities, &entry.extensions] {
            let mut sorted: Vec<&Name> = names.iter().collect();
            sorted.sort_by_key(|name| &name.value);
            self.list(&sorted, |stream, name| stream.text(name));
        }
        for version in [entry.first_version(), entry.final_version()] {
            self.0.extend(match version {
                None => [0, 0, 0],
                Some(Version::Release(major, minor)) => [1, major, minor],
                Some(Version::Reserved) => [2, 0, 0],
            });
        }
        self.0.push(entry.provisional.into());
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

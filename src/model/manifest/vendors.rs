//! The suffixes that end the names of extensions' entries, and whose they are.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::words::Identifier;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct Vendors {
    /// The suffixes that belong to no one vendor, such as `KHR`, the more official first.
    pub shared_suffixes: Vec<Identifier>,
    /// Each vendor's suffix, with that vendor's name in spir-v.xml.
    pub suffixes: BTreeMap<Identifier, String>,
}

impl Vendors {
    pub(super) fn lay_over(&mut self, upper: Self) {
        self.shared_suffixes.extend(upper.shared_suffixes);
        self.suffixes.extend(upper.suffixes);
    }

    /// The known suffix that ends the name.
    pub fn suffix_of<'n>(&self, name: &'n str) -> Option<&'n str> {
        let known = self.shared_suffixes.iter().chain(self.suffixes.keys());
        let ends =
            known.filter(|suffix| name.len() > suffix.len() && name.ends_with(suffix.as_ref()));
        Some(&name[name.len() - ends.map(|suffix| suffix.len()).max()?..])
    }

    /// The vendor whose suffix ends the name.
    pub fn owner_of(&self, name: &str) -> Option<&str> {
        self.suffixes.get(self.suffix_of(name)?).map(String::as_str)
    }
}

#[cfg(feature = "cli")]
impl Vendors {
    pub fn knows(&self, suffix: &str) -> bool {
        self.suffixes.contains_key(suffix) || self.shared_suffixes.iter().any(|it| **it == *suffix)
    }

    /// The vendor that `word` stands for: the owner of that suffix, or else the word itself.
    pub fn resolve<'a>(&'a self, word: &'a str) -> &'a str {
        let known = self
            .suffixes
            .iter()
            .find(|(suffix, _)| suffix.eq_ignore_ascii_case(word));
        known.map_or(word, |(_, owner)| owner)
    }
}

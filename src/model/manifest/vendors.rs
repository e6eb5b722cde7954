//! The suffixes that end the names of extensions' entries, and whose they are.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::words::Identifier;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct Vendors {
    /// Those of no one vendor, the more official first.
    pub shared_suffixes: Vec<Identifier>,
    /// Each with its owner, as spir-v.xml names it.
    pub suffixes: BTreeMap<Identifier, String>,
}

impl Vendors {
    pub(super) fn lay_over(&mut self, upper: Self) {
        self.shared_suffixes.extend(upper.shared_suffixes);
        self.suffixes.extend(upper.suffixes);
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

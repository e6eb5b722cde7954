//! The suffixes that end the names of extensions' entries, and whose they are.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::words::Identifier;
use crate::base::source::Name;
use crate::model::grammar::Entry;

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

    pub fn knows(&self, suffix: &str) -> bool {
        self.suffixes.contains_key(suffix)
            || self
                .shared_suffixes
                .iter()
                .any(|shared| **shared == *suffix)
    }

    /// The known suffix that ends the name.
    pub fn suffix_of<'n>(&self, name: &'n str) -> Option<&'n str> {
        let known = self.shared_suffixes.iter().chain(self.suffixes.keys());
        let ends =
            known.filter(|suffix| name.len() > suffix.len() && name.ends_with(suffix.as_ref()));
        Some(&name[name.len() - ends.map(|suffix| suffix.len()).max()?..])
    }

    /// The most official alias of the entry, if it is more so than the primary name.
    pub fn outranking<'e>(&self, entry: &'e Entry) -> Option<&'e Name> {
        // Capitals that are no known suffix may be an unknown one.
        let is_ranked = |alias: &&Name| {
            self.suffix_of(alias).is_some()
                || !alias
                    .bytes()
                    .rev()
                    .take(2)
                    .all(|byte| byte.is_ascii_uppercase())
        };
        let own = entry
            .aliases
            .iter()
            .filter(|alias| !entry.overlay_aliases.contains(alias.as_str()));
        let best = own.filter(is_ranked).min_by_key(|alias| self.rank(alias));
        best.filter(|best| self.rank(best) < self.rank(&entry.name))
    }

    /// How official a name is: 0 with no suffix, then the shared suffixes in order, then any vendor's.
    fn rank(&self, name: &str) -> usize {
        let Some(suffix) = self.suffix_of(name) else {
            return 0;
        };
        let shared = self
            .shared_suffixes
            .iter()
            .position(|shared| shared.as_ref() == suffix);
        1 + shared.unwrap_or(self.shared_suffixes.len())
    }

    /// The vendor whose suffix ends the name.
    pub fn owner_of(&self, name: &str) -> Option<&str> {
        let suffix = self.suffix_of(name)?;
        self.suffixes
            .iter()
            .find(|(known, _)| known.as_ref() == suffix)
            .map(|(_, owner)| owner.as_str())
    }

    /// Whether the names differ only by a suffix. Of the two, one may be unknown: a run of capitals.
    pub fn differ_by_suffix(&self, first: &str, second: &str) -> bool {
        let stem = |name: &'_ str| name.len() - self.suffix_of(name).map_or(0, str::len);
        let (first_stem, second_stem) = (&first[..stem(first)], &second[..stem(second)]);
        let adds_capitals = |name: &str, stem: &str| {
            let rest = name.strip_prefix(stem).unwrap_or_default();
            self.suffix_of(name).is_none()
                && rest.len() > 1
                && rest.bytes().all(|byte| byte.is_ascii_uppercase())
        };
        first_stem == second_stem
            || adds_capitals(first, second_stem)
            || adds_capitals(second, first_stem)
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

//! The vendor's suffix of a name, which a promotion changes.

use super::vendors::Vendors;
use crate::base::source::Name;
use crate::model::grammar::Entry;

/// The suffixes that the facts know. `own` adds that of the specification which is being read.
#[derive(Clone, Copy)]
pub struct Suffixes<'a> {
    pub vendors: &'a Vendors,
    pub own: Option<&'a str>,
}

impl Vendors {
    pub fn known_suffixes(&self) -> Suffixes<'_> {
        Suffixes {
            vendors: self,
            own: None,
        }
    }
}

/// The capitals that end a name, if there are two or more. They may be a suffix that is not known.
pub fn final_capitals(name: &str) -> &str {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_uppercase());
    if stem.len() + 1 < name.len() {
        &name[stem.len()..]
    } else {
        ""
    }
}

impl Suffixes<'_> {
    /// The most official alias of the entry, if it is more so than the primary name.
    pub fn outranking(self, entry: &Entry) -> Option<&Name> {
        let is_ranked = |alias: &&Name| {
            !entry.overlay_aliases.contains(alias.as_str())
                && (!self.split(alias).1.is_empty() || final_capitals(alias).is_empty())
        };
        let best = entry
            .aliases
            .iter()
            .filter(is_ranked)
            .min_by_key(|it| self.rank(it));
        best.filter(|best| self.rank(best) < self.rank(&entry.name))
    }

    /// The stem and the suffix, which may be empty.
    pub fn split(self, name: &str) -> (&str, &str) {
        let own = self
            .own
            .filter(|own| name.len() > own.len() && name.ends_with(own));
        let length = own
            .or_else(|| self.vendors.suffix_of(name))
            .map_or(0, str::len);
        let (stem, suffix) = name.split_at(name.len() - length);
        // In a name that is all capitals, a suffix must follow an underscore. Otherwise `CONV`
        // would end in `NV`.
        if name.contains('_') && !name.contains(char::is_lowercase) && !stem.ends_with('_') {
            return (name, "");
        }
        (stem.trim_end_matches('_'), suffix)
    }

    /// How official a name is: 0 with no suffix, then the shared suffixes in order, then any vendor's.
    pub fn rank(self, name: &str) -> usize {
        let (shared, suffix) = (&self.vendors.shared_suffixes, self.split(name).1);
        // The capitals that end a name in camel case may be a suffix that is not known yet.
        let ends_in_capitals =
            !final_capitals(name).is_empty() && name.contains(char::is_lowercase);
        match shared.iter().position(|own| own.as_ref() == suffix) {
            Some(place) => 1 + place,
            None if suffix.is_empty() && !ends_in_capitals => 0,
            None => 1 + shared.len(),
        }
    }
}

#[cfg(feature = "cli")]
impl Suffixes<'_> {
    /// Whether the names differ only by a suffix. In one of them, any run of capitals counts as a
    /// suffix, though the facts do not know it.
    pub fn differ_by_suffix(self, first: &str, second: &str) -> bool {
        let adds_capitals = |name: &str, stem: &str| {
            let rest = name.strip_prefix(stem).unwrap_or_default();
            self.split(name).1.is_empty()
                && rest.len() > 1
                && rest.bytes().all(|byte| byte.is_ascii_uppercase())
        };
        let (first_stem, second_stem) = (self.split(first).0, self.split(second).0);
        first_stem == second_stem
            || adds_capitals(first, second_stem)
            || adds_capitals(second, first_stem)
    }

    pub fn is_own(self, name: &str) -> bool {
        self.own == Some(self.split(name).1)
    }

    /// Whether `name` is `full` without its suffix.
    pub fn drops_suffix(self, name: &str, full: &str) -> bool {
        name.len() < full.len()
            && self.split(name).1.is_empty()
            && self.differ_by_suffix(name, full)
    }

    /// Whether they differ by no more than a suffix, or the case of some letters.
    pub fn are_alike(self, first: &str, second: &str) -> bool {
        self.differ_by_suffix(first, second)
            || first.eq_ignore_ascii_case(second)
            || self
                .split(first)
                .0
                .eq_ignore_ascii_case(self.split(second).0)
    }
}

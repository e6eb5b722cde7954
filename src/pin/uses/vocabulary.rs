//! The words that a scan looks out for.

use foldhash::{HashMap, HashSet};

use super::targets::Targets;
use crate::model::naming::{Language, Owner};
use crate::query::symbols::Symbol;

pub struct Vocabulary<'a> {
    /// The last words of the targets' paths, each with the indexes of those targets, and headers.
    sought: HashMap<&'a str, Vec<usize>>,
    /// What a macro may be given, to paste it into one of those words.
    fragments: HashSet<&'a str>,
    /// Whatever may stand before a generated name: namespaces, modules and enums.
    scopes: HashSet<&'a str>,
    /// What the Rust crate has at its root.
    crate_items: HashSet<&'a str>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(targets: &'a Targets, symbols: &'a [Symbol]) -> Self {
        let mut sought: HashMap<&str, Vec<usize>> = HashMap::default();
        for (index, target) in targets.names.iter().enumerate() {
            sought.entry(last(&target.path)).or_default().push(index);
        }
        let fragments = sought.keys().copied().flat_map(fragments).collect();
        for header in targets.headers.keys() {
            sought.entry(header).or_default();
        }
        let (mut scopes, mut crate_items) = (HashSet::default(), HashSet::default());
        for Symbol {
            language,
            path,
            owner,
            ..
        } in symbols
        {
            scopes.extend(path[..path.len() - 1].iter().map(String::as_str));
            match (language, owner, path.as_slice()) {
                (Language::Rust, _, [item]) => crate_items.insert(item.as_str()),
                // A set's enums hold plain members, which may be qualified all the same.
                (Language::Cpp, Owner::Set(_), _) => scopes.insert(last(path)),
                _ => false,
            };
        }
        Self {
            sought,
            fragments,
            scopes,
            crate_items,
        }
    }

    pub fn targets_ending_in(&self, word: &str) -> &[usize] {
        self.sought.get(word).map_or(&[], Vec::as_slice)
    }

    pub fn is_sought(&self, word: &str) -> bool {
        self.sought.contains_key(word)
    }

    pub fn is_fragment(&self, word: &str) -> bool {
        self.fragments.contains(word)
    }

    pub fn is_scope(&self, word: &str) -> bool {
        self.scopes.contains(word)
    }

    pub fn is_known(&self, word: &str) -> bool {
        self.is_sought(word) || self.is_scope(word)
    }

    pub fn is_at_crate_root(&self, word: &str) -> bool {
        self.crate_items.contains(word)
    }
}

/// Paths are never empty.
pub fn last(path: &[String]) -> &str {
    &path[path.len() - 1]
}

/// The runs of a name's parts: `Op`, `OpImage`, `Image`, `ImageRead` and so on.
fn fragments(name: &str) -> Vec<&str> {
    let bytes = name.as_bytes();
    let is_joint = |&at: &usize| {
        let is_edge = at == 0 || at == bytes.len();
        is_edge
            || (name.is_char_boundary(at)
                && !(bytes[at].is_ascii_lowercase() && bytes[at - 1].is_ascii_alphabetic()))
    };
    let joints: Vec<usize> = (0..=bytes.len()).filter(is_joint).collect();
    let mut fragments = Vec::new();
    for (index, &start) in joints.iter().enumerate() {
        fragments.extend(joints[index + 1..].iter().map(|&end| &name[start..end]));
    }
    fragments
}

//! Core's capabilities by name, and what each implies.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use smol_str::SmolStr;

use crate::base::limits;
use crate::model::grammar::{CAPABILITY, Entry, Grammar};

#[derive(Default)]
pub struct Capabilities {
    entries: Arc<Vec<Entry>>,
    /// The index into `entries` for each name and alias.
    indexes: HashMap<SmolStr, usize>,
}

impl Capabilities {
    pub fn of(core: &Grammar) -> Self {
        let kind = core.kind(CAPABILITY);
        let table = kind.map(|kind| kind.enumerants.clone()).unwrap_or_default();
        Self {
            indexes: table.indexes_by_name(),
            entries: table.entries,
        }
    }

    /// In numerical order.
    pub fn all(&self) -> &[Entry] {
        &self.entries
    }

    /// By its name or an alias.
    pub fn named(&self, name: &str) -> Option<&Entry> {
        Some(&self.entries[*self.indexes.get(name)?])
    }

    /// The capabilities in an entry's own list. For a capability, it implies these directly.
    pub fn listed_by<'a>(&'a self, entry: &'a Entry) -> impl Iterator<Item = &'a Entry> + Clone {
        entry
            .capabilities
            .iter()
            .filter_map(|name| self.named(name))
    }

    /// All that a capability implies, directly or not, depth first. It includes the capability
    /// itself only in a cycle. The walk ends just past the limit, which `link` reports.
    pub fn implied_by<'a>(&'a self, capability: &'a Entry) -> Vec<&'a Entry> {
        let (mut implied, mut seen) = (Vec::new(), HashSet::default());
        let mut pending = Vec::from_iter(self.listed_by(capability));
        while let Some(next) = pending.pop()
            && implied.len() <= limits::IMPLIED_CAPABILITIES
        {
            if seen.insert(next.span) {
                implied.push(next);
                pending.extend(self.listed_by(next));
            }
        }
        implied
    }

    /// Whether declaring the first capability declares the second too.
    pub fn declares(&self, declared: &str, other: &str) -> bool {
        let implied = self.named(declared).map(|entry| self.implied_by(entry));
        declared == other || implied.iter().flatten().any(|entry| entry.is_called(other))
    }
}

//! What the comparison of one unit's kinds and entries shares.

use foldhash::HashMap;

use super::availability::Availability;
use super::change::Change;
use crate::model::registry::followers::Followers;
use crate::model::registry::{Edition, Unit};

/// One unit before and after.
pub struct Comparison<'a, 'c> {
    pub old: &'a Unit,
    pub new: &'a Unit,
    pub availability: Availability<'a>,
    pub followers: &'c Followers<'a>,
    /// The new name of each renamed kind, so that its users do not count as changed.
    pub renamed_kinds: HashMap<&'a str, &'a str>,
    pub changes: Vec<Change<'a>>,
}

impl<'a, 'c> Comparison<'a, 'c> {
    /// `followers` are those of the new edition.
    pub fn new(
        editions: [&'a Edition; 2],
        units: [&'a Unit; 2],
        followers: &'c Followers<'a>,
    ) -> Self {
        let [old, new] = editions.map(|edition| &edition.capabilities);
        Self {
            old: units[0],
            new: units[1],
            availability: Availability { old, new },
            followers,
            renamed_kinds: HashMap::default(),
            changes: Vec::new(),
        }
    }

    /// Whether a kind that the old side names is the one that the new side names.
    pub fn is_same_kind(&self, old: &str, new: &str) -> bool {
        self.renamed_kinds.get(old).copied().unwrap_or(old) == new
    }
}

//! What the comparison of one unit's kinds and entries shares.

use foldhash::HashMap;

use super::availability::Availability;
use super::change::Change;
use crate::model::registry::Unit;
use crate::model::registry::followers::Followers;

/// One unit before and after.
pub struct Comparison<'a, 'c> {
    pub old: &'a Unit,
    pub new: &'a Unit,
    pub availability: Availability<'a>,
    pub followers: &'c Followers<'a>,
    pub kind_names: KindNames<'a>,
    pub changes: Vec<Change<'a>>,
}

/// The new names of renamed kinds, so that their users do not count as changed.
#[derive(Clone, Default)]
pub struct KindNames<'a>(pub HashMap<&'a str, &'a str>);

impl<'a> KindNames<'a> {
    pub fn now(&self, old: &'a str) -> &'a str {
        self.0.get(old).copied().unwrap_or(old)
    }
}

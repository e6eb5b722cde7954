//! Which entry's list of operands stands for another's in the packed C tables.

use foldhash::HashMap;

use crate::model::grammar::{Entry, Quantifier, Version};
use crate::model::naming::c;
use crate::model::registry::Unit;

/// Only the entries of SPIR-V 1.0 share their lists with others. No addition is among them, so an
/// addition never moves a list, and two branches never both define one.
pub struct SharedLists<'a>(HashMap<Vec<(&'a str, Quantifier)>, String>);

impl<'a> SharedLists<'a> {
    pub fn of(core: &'a Unit, may_share: impl Fn(&Entry) -> bool) -> Self {
        let mut owners = HashMap::default();
        for (table, entry) in core.merged_lists().flat_map(|table| table.entries()) {
            if entry.first_version() == Some(Version::Release(1, 0)) && may_share(entry) {
                let id = || {
                    format!(
                        "{}_{}",
                        c::table_id(core, table.of.name()),
                        entry.number.value
                    )
                };
                owners.entry(shape(entry)).or_insert_with(id);
            }
        }
        Self(owners)
    }

    /// The first of those entries that has the same operands, as in `Op_128`.
    pub fn owner(&self, entry: &'a Entry) -> Option<&str> {
        self.0.get(&shape(entry)).map(String::as_str)
    }
}

fn shape(entry: &Entry) -> Vec<(&str, Quantifier)> {
    entry.operands.iter().map(|it| it.shape()).collect()
}

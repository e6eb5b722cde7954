//! What the names of core's instructions say about them.

use std::collections::BTreeMap;

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct Conventions {
    /// An instruction with one of these in its name has no result.
    pub continuations: Vec<String>,
    /// For the start of a name, the classes that its instructions may have.
    pub classes: BTreeMap<String, Vec<String>>,
}

impl Conventions {
    pub(super) fn lay_over(&mut self, upper: Self) {
        self.continuations.extend(upper.continuations);
        self.classes.extend(upper.classes);
    }
}

//! What the names of core's instructions say about them.

use std::collections::BTreeMap;

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct Conventions {
    /// Words that mark an instruction as the continuation of the one before it.
    pub continuations: Vec<String>,
    /// The classes that an instruction may have, by the start of its name, such as `OpType`.
    pub classes: BTreeMap<String, Vec<String>>,
}

impl Conventions {
    /// Whether the instruction only holds more operands for the one before it.
    pub fn is_continuation(&self, name: &str) -> bool {
        self.continuations.iter().any(|word| name.contains(word))
    }
    /// The longest key of `classes` that starts the name, with its classes.
    #[cfg(feature = "cli")]
    pub fn family_of(&self, name: &str) -> Option<(&String, &Vec<String>)> {
        let mut families = self.classes.iter();
        families.rfind(|(start, _)| name.starts_with(*start))
    }

    pub(super) fn lay_over(&mut self, upper: Self) {
        self.continuations.extend(upper.continuations);
        self.classes.extend(upper.classes);
    }
}

//! Every name that a project's source can take from a registry's outputs.

use crate::model::grammar::TableOf;
use crate::model::naming::{Language, Owner, c};
use crate::model::registry::Registry;
use crate::query::symbols::{self, Symbol};

/// What spirv_extensions.h puts before an extension's name. `SPVREG_HAS_` is not among them, as
/// it is there to be tested.
pub const EXTENSION_MACROS: [&str; 2] = ["SPVREG_NAME_", "SPVREG_LEAST_VERSION_"];

pub const HAS_EXTENSION: &str = "SPVREG_HAS_";

/// Those of `naming`, and those that it leaves out as their prefix cannot collide.
pub fn of(registry: &Registry) -> Vec<Symbol<'_>> {
    let mut all = symbols::of(registry);
    let mut add = |prefix: &str, name: &str, owner| {
        all.push(Symbol {
            language: Language::C,
            path: vec![[prefix, name].concat()],
            owner,
        });
    };
    for unit in &registry.current().units {
        if let Some(set) = unit.set() {
            add("SPVREG_IMPORT_", &set.prefix, Owner::Set(unit));
            add("SpvregSet_", &set.prefix, Owner::Set(unit));
        }
        for kind in &unit.merged.kinds {
            let id = c::table_id(unit, TableOf::Kind(&kind.name));
            add("SpvregKind_", &id, Owner::Kind(unit, kind));
        }
    }
    for extension in registry.offered_extensions().into_keys() {
        for prefix in EXTENSION_MACROS {
            add(prefix, extension, Owner::MadeUp);
        }
    }
    all.extend(registry.current().sets().map(|(set, unit)| Symbol {
        language: Language::Build,
        path: vec![set.header.clone()],
        owner: Owner::Set(unit),
    }));
    all
}

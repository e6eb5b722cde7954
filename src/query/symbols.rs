//! The names that source code can use, each with its whole path. `naming` is where they come from.

use crate::model::naming::{self, Class, Language, Namespace, Owner};
use crate::model::registry::Registry;

pub struct Symbol<'a> {
    pub language: Language,
    /// As in `["spv", "Op", "OpNop"]`. In Rust it starts below the crate.
    pub path: Vec<String>,
    pub owner: Owner<'a>,
}

/// The names of the current edition's entries and kinds, in C, C++ and Rust.
pub fn of(registry: &Registry) -> Vec<Symbol<'_>> {
    in_namespaces(naming::namespaces(
        &registry.editions[..1],
        &registry.manifest.core,
    ))
}

/// Every name that a project can use, also those of files, functions and feature macros.
pub fn usable(registry: &Registry) -> Vec<Symbol<'_>> {
    in_namespaces(naming::usable(registry))
}

fn in_namespaces(namespaces: Vec<Namespace>) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    for namespace in namespaces {
        for symbol in namespace.symbols {
            if symbol.class != Class::Macro && !matches!(symbol.owner, Owner::Taken) {
                let path = namespace.path.iter().map(|segment| segment.to_string());
                symbols.push(Symbol {
                    language: namespace.language,
                    path: path.chain([symbol.name.into_owned()]).collect(),
                    owner: symbol.owner,
                });
            }
        }
    }
    symbols
}

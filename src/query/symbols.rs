//! The names that source code can use, each with its whole path. `naming` is where they come from.

use crate::model::naming::{self, Class, Language, Owner};
use crate::model::registry::Registry;

pub struct Symbol<'a> {
    pub language: Language,
    /// As in `["spv", "Op", "OpNop"]`. In Rust it starts below the crate.
    pub path: Vec<String>,
    pub owner: Owner<'a>,
}

/// Those of the current edition, in C, C++ and Rust.
pub fn of(registry: &Registry) -> Vec<Symbol<'_>> {
    let mut symbols = Vec::new();
    for namespace in naming::namespaces(&registry.editions[..1], &registry.manifest.core) {
        let language = namespace.language;
        for symbol in namespace.symbols {
            let is_declared = !matches!(symbol.owner, Owner::Taken);
            if language == Language::Build || symbol.class == Class::Macro || !is_declared {
                continue;
            }
            let path = namespace.path.iter().map(|segment| segment.to_string());
            symbols.push(Symbol {
                language,
                path: path.chain([symbol.name.into_owned()]).collect(),
                owner: symbol.owner,
            });
        }
    }
    symbols
}

//! The names that `naming` lists for the built-in registry.

use crate::base::source::Sources;
use crate::check;
use crate::disk::Location;
pub use crate::model::naming::Language;
use crate::model::naming::{self, Class, Namespace, Owner, Symbol};

pub struct Listed {
    pub language: Language,
    pub namespace: String,
    pub name: String,
    /// If not, the outputs only use it.
    pub is_declared: bool,
}

pub fn listed() -> Vec<Listed> {
    let verdict = check::load(&Location::builtin(), &[], &mut Sources::default());
    let registry = verdict.expect("it is built in").into_registry();
    let mut listed = Vec::new();
    for namespace in naming::namespaces(&registry.editions, &registry.manifest.core) {
        listed.extend(namespace.symbols.iter().map(|symbol| Listed {
            language: namespace.language,
            namespace: namespace.path.join("::"),
            name: symbol.name.to_string(),
            is_declared: !matches!(symbol.owner, Owner::Taken),
        }));
    }
    listed
}

/// Whether no registry may declare the name in the language's outermost scope.
pub fn is_kept_free(language: Language, name: &str) -> bool {
    let namespace = Namespace {
        language,
        edition: None,
        path: Vec::new(),
        symbols: Vec::new(),
    };
    let symbol = Symbol {
        name: name.into(),
        class: Class::Both,
        owner: Owner::MadeUp,
    };
    namespace.forbids(&symbol).is_some()
}

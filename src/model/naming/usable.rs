//! Every name that a project's source can take from the outputs.

use super::{Class, Language, Namespace, Owner, c, namespaces, rust};
use crate::model::grammar::TableOf;
use crate::model::registry::Registry;

/// What spirv_extensions.h puts before an extension's name, for a project to test.
pub const HAS_EXTENSION: &str = "SPVREG_HAS_";
/// The same for the macros that a project reads.
pub const EXTENSION_MACROS: [&str; 2] = ["SPVREG_NAME_", "SPVREG_LEAST_VERSION_"];

/// The namespaces of the current edition, with the names that no rule needs to know since they
/// repeat another name behind a prefix of spvreg's own. Of the build's names, it has the headers.
pub fn usable(registry: &Registry) -> Vec<Namespace<'_>> {
    let edition = registry.current();
    let [mut prefixed, mut headers] =
        [Language::C, Language::Build].map(|it| Namespace::new(it, edition, [""; 0]));
    let mut modules = Namespace::new(Language::Rust, edition, ["encode", "sets"]);
    for (set, unit) in edition.sets() {
        let names = ["SPVREG_IMPORT_", "SpvregSet_"].map(|prefix| [prefix, &set.prefix].concat());
        prefixed.add_all(names, Class::Value, Owner::Set(unit));
        headers.add(&set.header, Class::Both, Owner::Set(unit));
        modules.add(rust::module(&set.name), Class::Both, Owner::Set(unit));
    }
    for unit in &edition.units {
        for kind in &unit.merged.kinds {
            let name = format!(
                "SpvregKind_{}",
                c::table_id(unit, TableOf::Kind(&kind.name))
            );
            prefixed.add(name, Class::Value, Owner::Kind(unit, kind));
        }
    }
    for extension in registry.offered_extensions().into_keys() {
        let names = EXTENSION_MACROS.map(|prefix| [prefix, extension].concat());
        prefixed.add_all(names, Class::Value, Owner::MadeUp);
    }
    let mut all = namespaces(&registry.editions[..1], &registry.manifest.core);
    all.retain(|namespace| namespace.language != Language::Build);
    all.extend([prefixed, headers, modules]);
    all
}

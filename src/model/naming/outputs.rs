//! Every name that the outputs declare.

use super::{Class, Language, Namespace, Owner, c_symbols, rust_symbols};
use crate::model::manifest::CoreFacts;
use crate::model::registry::Edition;

pub fn namespaces<'a>(editions: &'a [Edition], facts: &'a CoreFacts) -> Vec<Namespace<'a>> {
    let own = editions
        .iter()
        .flat_map(|edition| of_edition(edition, facts));
    let current = editions.iter().filter(|edition| !edition.is_frozen());
    let safe = current.flat_map(|edition| rust_symbols::safe_namespaces(edition, facts));
    std::iter::once(labels(editions))
        .chain(own)
        .chain(safe)
        .collect()
}

/// Those of the edition's namespaces in which names can collide.
pub fn of_edition<'a>(edition: &'a Edition, facts: &'a CoreFacts) -> Vec<Namespace<'a>> {
    let mut namespaces = Vec::from(set_identities(edition));
    namespaces.extend(c_symbols::namespaces(edition));
    // The tables hold the current edition only.
    if !edition.is_frozen() {
        namespaces.push(c_symbols::predicates(edition, facts));
        namespaces.extend(rust_symbols::namespaces(edition, facts));
    }
    namespaces
}

/// The one namespace that all editions share.
pub fn labels(editions: &[Edition]) -> Namespace<'_> {
    let mut labels = Namespace {
        edition: None,
        ..Namespace::new(Language::Build, &editions[0], ["labels"])
    };
    let libraries = ["common", "c", "cpp", "cpp11"].map(|name| format!("spirv_{name}_headers"));
    labels.add_all(libraries, Class::Both, Owner::MadeUp);
    labels.add_all(
        [
            "spirv_xml_registry",
            "spirv_all_files",
            "LICENSE",
            "sets.bzl",
        ],
        Class::Both,
        Owner::MadeUp,
    );
    for edition in editions {
        labels.add(
            format!("spirv_core_grammar_{}", edition.name),
            Class::Both,
            Owner::MadeUp,
        );
        for (set, unit) in edition.sets() {
            labels.add(
                set.label.replace("{edition}", &edition.name),
                Class::Both,
                Owner::Set(unit),
            );
        }
    }
    labels
}

/// What tells one set from another.
fn set_identities(edition: &Edition) -> [Namespace<'_>; 3] {
    let [mut headers, mut imports, mut prefixes] = ["headers", "import strings", "prefixes"]
        .map(|name| Namespace::new(Language::Build, edition, [name]));
    headers.add_all(
        c_symbols::OWN_HEADERS.iter().copied(),
        Class::Both,
        Owner::MadeUp,
    );
    for (set, unit) in edition.sets() {
        // Some file systems do not tell case apart.
        headers.add(set.header.to_lowercase(), Class::Both, Owner::Set(unit));
        imports.add(&set.import, Class::Both, Owner::Set(unit));
        prefixes.add(&set.prefix, Class::Both, Owner::Set(unit));
    }
    [headers, imports, prefixes]
}

//! What the C and C++ headers declare.

use super::c::{self, Enum, Form, Member};
use super::{Class, Language, Namespace, Owner, scoped};
use crate::model::manifest::{CoreFacts, Set, Style};
use crate::model::registry::{Edition, List, Unit};

pub const OWN_HEADERS: &[&str] = &[
    "spirv.h",
    "spirv_extensions.h",
    "spirv_imports.h",
    "spirv_tables.h",
];

/// Defined or tested by core's headers.
const MACROS: &[&str] = &[
    "spirv_H",
    "spirv_HPP",
    "SPV_VERSION",
    "SPV_REVISION",
    "SPV_ENABLE_UTILITY_CODE",
    "SPV_ENABLE_INLINE_NAMESPACE",
    "SPV_DISABLE_ENUM_OPERATORS",
    "SPV_UTILITY_FUNCTION",
    "SPV_MASK_OPERATOR",
];
/// Beside the enums, after `Spv` or `spv::`.
const CORE_NAMES: &[&str] = &[
    "Id",
    "MagicNumber",
    "Version",
    "Revision",
    "OpCodeMask",
    "WordCountShift",
    "HasResultAndType",
];
/// What spirv_tables.h takes from the standard library.
const LIBRARY_NAMES: &[&str] = &["size_t", "strcmp"];
/// The classes around the enums of the other bindings.
const BINDING_CLASSES: &[&str] = &["Spv", "Specification"];

/// The headers that only spvreg has use these prefixes, so their names need no list.
pub fn namespaces(edition: &Edition) -> Vec<Namespace<'_>> {
    let mut global = Namespace::new(Language::C, edition, [""; 0]);
    global.add_all(MACROS.iter().copied(), Class::Macro, Owner::MadeUp);
    global.add("NULL", Class::Macro, Owner::Taken);
    global.add_all(LIBRARY_NAMES.iter().copied(), Class::Both, Owner::Taken);
    global.add("spv", Class::Both, Owner::MadeUp);
    let mut namespaces = core(edition, &mut global);
    for (set, unit) in edition.sets() {
        namespaces.extend(set_header(edition, set, unit, &mut global));
    }
    namespaces.insert(0, global);
    namespaces
}

/// The functions and bits of spirv_tables.h that are named after a predicate.
pub fn predicates<'a>(edition: &'a Edition, facts: &CoreFacts) -> Namespace<'a> {
    let mut namespace = Namespace::new(Language::C, edition, ["spirv_tables.h"]);
    for (index, name) in facts.predicates.keys().enumerate() {
        let owner = Owner::Fact(facts.predicate_places.get(name.as_ref()).copied());
        let name = c::predicate(name);
        namespace.add(format!("SpvregOp{name}"), Class::Both, owner);
        if index < c::PREDICATE_BITS {
            namespace.add(format!("SpvregPredicate_{name}"), Class::Both, owner);
        }
    }
    namespace
}

fn core<'a>(edition: &'a Edition, global: &mut Namespace<'a>) -> Vec<Namespace<'a>> {
    let unit = edition.core();
    let [mut plain, mut classes] =
        [Language::Cpp, Language::Cpp11].map(|language| Namespace::new(language, edition, ["spv"]));
    plain.add("plain_enums", Class::Both, Owner::MadeUp);
    classes.add("scoped_enums", Class::Both, Owner::MadeUp);
    classes.add_all(BINDING_CLASSES.iter().copied(), Class::Both, Owner::Taken);
    let mut declare =
        |global: &mut Namespace<'a>, plain: &mut Namespace<'a>, name: String, owner| {
            global.add(["Spv", &name].concat(), Class::Both, owner);
            plain.add(name.clone(), Class::Both, owner);
            classes.add(name, Class::Both, owner);
        };
    for &name in CORE_NAMES {
        declare(global, &mut plain, name.to_owned(), Owner::MadeUp);
    }
    let mut namespaces = Vec::new();
    for item in c::core_enums(&unit.merged) {
        let owner = Owner::of_table(unit, item.of);
        let with = |suffix: &str| [&item.name, suffix].concat();
        declare(global, &mut plain, item.name.clone(), owner);
        if item.form == Form::Value {
            declare(global, &mut plain, with("ToString"), owner);
        }
        let is_mask = item.form == Form::Mask;
        let ends = if is_mask {
            vec![with("None"), with("Last")]
        } else {
            vec![item.max()]
        };
        global.add_all(
            ends.iter().map(|name| ["Spv", name].concat()),
            Class::Both,
            owner,
        );
        global.add(["Spv", &item.name, "_"].concat(), Class::Type, owner);
        plain.add(item.max(), Class::Both, owner);
        if is_mask {
            plain.add(with("None"), Class::Both, owner);
        }
        let mut class = Namespace::new(
            Language::Cpp11,
            edition,
            ["spv".to_owned(), item.name.clone()],
        );
        class.add(if is_mask { "MaskNone" } else { "Max" }, Class::Both, owner);
        let list = list_of(unit, &item);
        for member in item.members {
            let owner = owner_of(list, &member);
            class.add(
                scoped(list.kind_name().unwrap_or_default(), member.name),
                Class::Both,
                owner,
            );
            global.add(["Spv", &member.flat].concat(), Class::Both, owner);
            plain.add(member.flat, Class::Both, owner);
        }
        namespaces.push(class);
    }
    namespaces.extend([plain, classes]);
    namespaces
}

/// Returns the set's C++ namespace, if it has one.
fn set_header<'a>(
    edition: &'a Edition,
    set: &'a Set,
    unit: &'a Unit,
    global: &mut Namespace<'a>,
) -> Option<Namespace<'a>> {
    let (owner, prefix) = (Owner::Set(unit), c::set_prefix(set));
    global.add(&set.guard, Class::Macro, owner);
    let enums = c::set_enums(set, &unit.merged);
    set_enums(global, &prefix, set.style, unit, &enums);
    if set.style == Style::Namespaced {
        global.add(&set.namespace, Class::Both, owner);
        let mut namespace = Namespace::new(Language::Cpp, edition, [&set.namespace]);
        set_enums(&mut namespace, "", set.style, unit, &enums);
        return Some(namespace);
    }
    for (name, number) in [
        ("Version", unit.merged.version),
        ("Revision", unit.merged.revision),
    ] {
        if number.is_some() {
            global.add([&prefix, name].concat(), Class::Value, owner);
            if set.style == Style::Standard {
                global.add(
                    [&prefix, name, "_BitWidthPadding"].concat(),
                    Class::Value,
                    owner,
                );
            }
        }
    }
    None
}

fn set_enums<'a>(
    namespace: &mut Namespace<'a>,
    prefix: &str,
    style: Style,
    unit: &'a Unit,
    enums: &[Enum<'a>],
) {
    for item in enums {
        let owner = Owner::of_table(unit, item.of);
        let (tag, ends) = match (style, item.of.kind()) {
            (Style::Counted, None) => ("", vec!["Bad".to_owned(), "Count".to_owned()]),
            (Style::Namespaced, None) => ("Entrypoints", vec![format!("{}Last", item.name)]),
            (Style::Namespaced, Some(_)) => {
                (item.name.as_str(), vec![format!("{}Last", item.name)])
            }
            _ => (item.name.as_str(), vec![item.max()]),
        };
        namespace.add([prefix, tag].concat(), Class::Type, owner);
        namespace.add_all(
            ends.iter().map(|end| [prefix, end].concat()),
            Class::Value,
            owner,
        );
        for member in &item.members {
            namespace.add(
                [prefix, &member.flat].concat(),
                Class::Value,
                owner_of(list_of(unit, item), member),
            );
        }
    }
}

fn list_of<'a>(unit: &'a Unit, item: &Enum<'a>) -> List<'a> {
    item.of
        .kind()
        .map_or(unit.instructions(), |kind| List::of_kind(unit, kind))
}

fn owner_of<'a>(list: List<'a>, member: &Member<'a>) -> Owner<'a> {
    Owner::of_entry(list, member.entry, member.name, member.value)
}

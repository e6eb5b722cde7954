//! What the Rust crate declares, in the scopes that hold names from the registry.

use super::{Class, Language, Namespace, Owner, c, encode, rust};
use crate::model::grammar::{CAPABILITY, TableOf};
use crate::model::manifest::CoreFacts;
use crate::model::registry::{Edition, List, Unit};

const ROOT_NAMES: &[&str] = &[
    "Op",
    "Word",
    "MAGIC_NUMBER",
    "MAJOR_VERSION",
    "MINOR_VERSION",
    "REVISION",
    "DIGEST",
    "RELEASE",
    "UnknownNumber",
    "OpPredicates",
];
/// What the macros that expand in each module take from the prelude, or declare out of sight.
const BORROWED_NAMES: &[&str] = &[
    "Option",
    "Some",
    "None",
    "Result",
    "Ok",
    "Err",
    "NAMES",
    "InternalBitFlags",
];
const ENUM_METHODS: &[&str] = &["from_u32", "_from_u32", "info", "is_available"];
const CAPABILITY_METHODS: &[&str] = &["implies", "implied"];
const MASK_METHODS: &[&str] = &["from_u32", "parameters"];
/// Those that `bitflags` gives a mask.
const BITFLAGS_METHODS: &str = "all all_named bits clear complement contains difference empty from_bits from_bits_retain \
    from_bits_truncate from_name insert intersection intersects is_all is_empty iter iter_names remove set \
    symmetric_difference toggle union";

pub fn namespaces<'a>(edition: &'a Edition, facts: &'a CoreFacts) -> Vec<Namespace<'a>> {
    let new = |path: &[&str]| {
        Namespace::new(
            Language::Rust,
            edition,
            path.iter().map(|part| part.to_string()),
        )
    };
    let (mut root, mut modules, mut variants) =
        (new(&[]), new(&["sets"]), new(&["imports", "Set"]));
    root.add_all(ROOT_NAMES.iter().copied(), Class::Both, Owner::MadeUp);
    variants.add("ALL", Class::Both, Owner::MadeUp);
    let mut namespaces = types(edition, edition.core(), Some(facts), &mut root);
    for (set, unit) in edition.sets() {
        let (owner, name) = (Owner::Set(unit), rust::module(&set.name));
        let mut module = new(&["sets", &name]);
        root.add(rust::opcode_enum(&set.name), Class::Both, owner);
        modules.add(name, Class::Both, owner);
        variants.add(rust::set_variant(&set.name), Class::Both, owner);
        module.add(rust::opcode_enum(&set.name), Class::Both, owner);
        module.add("IMPORT", Class::Value, owner);
        for (constant, number) in [
            ("VERSION", unit.merged.version),
            ("REVISION", unit.merged.revision),
        ] {
            if number.is_some() {
                module.add(constant, Class::Value, owner);
            }
        }
        namespaces.extend(types(edition, unit, None, &mut module));
        namespaces.push(module);
    }
    [root, modules, variants, operand_kinds(edition, "tables")]
        .into_iter()
        .chain(namespaces)
        .collect()
}

/// The names that cannot collide: those that yield, and those that `encode` and `walk` repeat.
pub fn safe_namespaces<'a>(edition: &'a Edition, facts: &'a CoreFacts) -> Vec<Namespace<'a>> {
    let mut namespaces = vec![operand_kinds(edition, "walk")];
    for unit in &edition.units {
        let core = unit.is_core().then_some(facts);
        let module = unit
            .set()
            .into_iter()
            .flat_map(|set| ["sets".to_owned(), rust::module(&set.name)]);
        let new = |start: &[&str], end: &[&str]| {
            let [start, end] = [start, end].map(|path| path.iter().map(|part| part.to_string()));
            Namespace::new(
                Language::Rust,
                edition,
                start.chain(module.clone()).chain(end),
            )
        };
        let receiver = if core.is_some() {
            "Module"
        } else {
            "Instructions"
        };
        let in_scope = unit.merged_lists().chain(edition.core().merged_lists());
        let twins = in_scope.filter(|list| encode::has_twin(facts, *list));
        let twins = Vec::from_iter(twins.filter_map(|list| list.kind_name()));
        let (mut functions, list) = (new(&["encode"], &[receiver]), unit.instructions());
        for (entry, name, function) in encode::functions(list.table) {
            let owner = Owner::of_entry(list, entry, name, entry.number.value);
            if entry
                .operands
                .iter()
                .any(|it| twins.contains(&it.kind.as_str()))
            {
                functions.add(
                    function.clone() + encode::WITH_PARAMETERS,
                    Class::Value,
                    owner,
                );
            }
            functions.add(function, Class::Value, owner);
        }
        let mut kinds = new(&["encode"], &["kinds"]);
        for list in unit.merged_lists() {
            let Some(name) = type_name(list) else {
                continue;
            };
            if rust::has_name_method(core, list.of, list.table) {
                let mut methods = new(&[], &[&name]);
                methods.add("name", Class::Value, Owner::of_table(unit, list.of));
                namespaces.push(methods);
            }
            if let Some(kind) = list.kind() {
                kinds.add(kind.name.as_str(), Class::Type, Owner::Kind(unit, kind));
                let mut namespace = new(&["encode"], &["kinds", &name]);
                members(&mut namespace, list, core);
                namespaces.push(namespace);
                if encode::has_twin(facts, list) {
                    let mut twin = new(&["encode"], &["kinds", "with_parameters", &name]);
                    members(&mut twin, list, core);
                    namespaces.push(twin);
                }
            }
        }
        namespaces.extend([functions, kinds]);
    }
    namespaces
}

/// Of the list's enum or mask, if it has one.
fn type_name(list: List) -> Option<String> {
    match (list.kind(), list.unit.set()) {
        (Some(kind), _) => kind.is_enum().then(|| kind.name.to_string()),
        (None, Some(set)) => Some(rust::opcode_enum(&set.name)),
        (None, None) => Some("Op".to_owned()),
    }
}

/// The variants of `OperandKind`. The C tables and lists are named by the same ids, and name each
/// grammar's instructions too.
fn operand_kinds<'a>(edition: &'a Edition, module: &'a str) -> Namespace<'a> {
    let mut namespace = Namespace::new(Language::Rust, edition, [module, "OperandKind"]);
    for unit in &edition.units {
        namespace.add(
            c::table_id(unit, TableOf::Instructions),
            Class::Both,
            Owner::Taken,
        );
        for kind in &unit.merged.kinds {
            let id = c::table_id(unit, TableOf::Kind(&kind.name));
            namespace.add(
                rust::kind_variant(&id).into_owned(),
                Class::Both,
                Owner::Kind(unit, kind),
            );
        }
    }
    namespace
}

/// Declares the unit's enums and masks in `module`, and returns a namespace for each.
fn types<'a>(
    edition: &'a Edition,
    unit: &'a Unit,
    core: Option<&'a CoreFacts>,
    module: &mut Namespace<'a>,
) -> Vec<Namespace<'a>> {
    module.add_all(BORROWED_NAMES.iter().copied(), Class::Both, Owner::Taken);
    let mut namespaces = Vec::new();
    for list in unit.merged_lists() {
        let Some(name) = type_name(list) else {
            continue;
        };
        if let Some(kind) = list.kind() {
            // A mask is a tuple struct, which is a function too.
            let class = if kind.is_mask() {
                Class::Both
            } else {
                Class::Type
            };
            module.add(kind.name.as_str(), class, Owner::Kind(unit, kind));
        }
        let path = module.path.iter().cloned().chain([name.into()]);
        let mut namespace = Namespace::new(Language::Rust, edition, path);
        methods(&mut namespace, list, core);
        members(&mut namespace, list, core);
        namespaces.push(namespace);
    }
    namespaces
}

fn methods<'a>(namespace: &mut Namespace<'a>, list: List<'a>, core: Option<&'a CoreFacts>) {
    let is_mask = list.of.is_mask();
    let own = if is_mask { MASK_METHODS } else { ENUM_METHODS };
    namespace.add_all(own.iter().copied(), Class::Value, Owner::MadeUp);
    match (core, list.kind_name()) {
        _ if is_mask => namespace.add_all(BITFLAGS_METHODS.split(' '), Class::Value, Owner::Taken),
        (Some(_), Some(CAPABILITY)) => namespace.add_all(
            CAPABILITY_METHODS.iter().copied(),
            Class::Both,
            Owner::MadeUp,
        ),
        (Some(facts), None) => {
            for name in facts.all_predicates().into_keys() {
                let place = facts.predicate_places.get(name).copied();
                namespace.add(name, Class::Value, Owner::Fact(place));
            }
        }
        _ => {}
    }
}

fn members<'a>(namespace: &mut Namespace<'a>, list: List<'a>, core: Option<&'a CoreFacts>) {
    // A variant may hide a method, unless the crate itself calls it, as it does those of Capability.
    let may_hide_methods = list
        .kind()
        .is_none_or(|kind| !kind.is_mask() && kind.name.as_str() != CAPABILITY);
    for entry in list.table.iter() {
        for name in entry.names() {
            let is_variant = may_hide_methods && name.span == entry.name.span;
            let owner = Owner::of_entry(list, entry, name, entry.number.value);
            namespace.add(
                rust::member(core, list.of, name),
                if is_variant { Class::Type } else { Class::Both },
                owner,
            );
        }
    }
}

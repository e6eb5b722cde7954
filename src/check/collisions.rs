//! Finds the names that meet in some output language. The rule itself is in `names`.

use std::borrow::Cow;
use std::collections::hash_map;

use foldhash::{HashMap, HashMapExt};

use super::Checker;
use crate::base::source::{Name, Span};
use crate::base::text::{clip, is_identifier};
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::NAME_COLLISION;
use crate::model::grammar::Kind;
use crate::model::manifest::words::is_word;
use crate::model::manifest::{CoreFacts, Set, Style};
use crate::model::naming::c::{self, Form};
use crate::model::naming::{self, rust};
use crate::model::registry::{Edition, Registry, Unit, qualify};

/// What core's headers and bindings declare beside the enums.
const CORE_NAMES: [&str; 9] = [
    "Id",
    "MagicNumber",
    "Version",
    "Revision",
    "OpCodeMask",
    "WordCountShift",
    "HasResultAndType",
    "Spv",
    "Specification",
];
/// What the Rust crate declares, or needs from the prelude.
const RUST_NAMES: [&str; 14] = [
    "Op",
    "Word",
    "MAGIC_NUMBER",
    "MAJOR_VERSION",
    "MINOR_VERSION",
    "REVISION",
    "DIGEST",
    "Self",
    "Option",
    "Some",
    "None",
    "Result",
    "Ok",
    "Err",
];

pub fn find(registry: &Registry) -> Vec<Finding> {
    let mut found = Vec::new();
    registry
        .editions
        .iter()
        .for_each(|edition| check_edition(&mut found, edition, &registry.manifest.core));
    found
}

fn check_edition(found: &mut Vec<Finding>, edition: &Edition, facts: &CoreFacts) {
    let core = edition.core();
    let names = edition
        .units
        .iter()
        .map(|unit| unit.merged.entries().count())
        .sum::<usize>()
        * 2;
    let mut c_names = Scope::new("C", names);
    let mut rust_names = Scope::new("Rust", 0);
    c_names.make_up(CORE_NAMES.map(|name| format!("Spv{name}")));
    rust_names.make_up(RUST_NAMES);
    check_core(found, core, &mut c_names);
    check_rust(found, edition, core, Some(facts), &mut rust_names);

    let mut paths = Scope::new("the build files", 0);
    paths.make_up(["spirv.h", "spirv_imports.h", "spirv_xml_registry"].map(String::from));
    paths.make_up([format!("spirv_core_grammar_{}", edition.name)]);
    for (set, unit) in edition.sets().filter(|(set, _)| is_word(&set.name)) {
        let owner = Owner::Set(set, set.span.unwrap_or(unit.merged.head()));
        // With the same prefix every name would collide; the prefix is the one mistake.
        let is_distinct = paths.claim(found, set.header.to_lowercase(), owner)
            && paths.claim(found, set.label.replace("{edition}", &edition.name), owner)
            && paths.claim(found, format!("the import string {}", set.import), owner)
            && paths.claim(found, format!("the prefix {}", set.prefix), owner)
            && c_names.claim(found, set.guard.as_str(), owner)
            && rust_names.claim(found, rust::opcode_enum(&set.name), owner)
            && rust_names.claim(found, rust::module(&set.name), owner);
        if is_distinct {
            check_set(found, set, unit, &mut c_names);
            let mut module = Scope::new("Rust", 0);
            module.make_up(
                RUST_NAMES[7..]
                    .iter()
                    .map(|name| name.to_string())
                    .chain([rust::opcode_enum(&set.name)]),
            );
            check_rust(found, edition, unit, None, &mut module);
        }
    }
}

fn check_core<'a>(found: &mut Vec<Finding>, core: &'a Unit, names: &mut Scope<'a>) {
    let enums = c::core_enums(&core.merged);
    // Types first, so that a member is blamed for meeting one. The instructions' enum is last.
    for item in enums.iter().rev() {
        let suffixes: &[&str] = match item.form {
            Form::Value => &["ToString"],
            Form::Shift => &[],
            Form::Mask => &["Last", "None"],
        };
        let owner = item.kind.map_or(Owner::MadeUp, Owner::Kind);
        let made_up = [item.name.clone(), item.max()]
            .into_iter()
            .chain(suffixes.iter().map(|suffix| [&item.name, *suffix].concat()));
        made_up
            .map(|name| ["Spv", &name].concat())
            .all(|name| names.claim(found, name, owner));
    }
    for item in enums {
        if item.kind.is_some_and(|kind| {
            !is_identifier(&kind.name) || found.iter().any(|finding| finding.span == kind.name.span)
        }) {
            continue;
        }
        // In a value enum, any collision shows in the flat names too, but for a leading digit.
        let needs_scope = item.form != Form::Value
            || item
                .members
                .iter()
                .any(|member| member.name.starts_with(|c: char| c.is_ascii_digit()));
        let mut scoped = Scope::new("spirv.hpp11", 0);
        scoped.make_up([if item.form == Form::Mask {
            "MaskNone"
        } else {
            "Max"
        }]);
        for member in item.members {
            let owner = Owner::Entry(item.kind, member.name);
            if let Some(kind) = item.kind.filter(|_| needs_scope) {
                scoped.claim(found, naming::scoped(&kind.name, member.name), owner);
            }
            names.claim(found, ["Spv", &member.flat].concat(), owner);
        }
    }
}

fn check_set<'a>(found: &mut Vec<Finding>, set: &'a Set, unit: &'a Unit, names: &mut Scope<'a>) {
    let prefix = c::set_prefix(set);
    let made_up: &[&str] = match set.style {
        Style::Standard => &[
            "Version",
            "Version_BitWidthPadding",
            "Revision",
            "Revision_BitWidthPadding",
        ],
        Style::Counted => &["Version", "Revision", "Bad", "Count"],
        Style::Namespaced => &[],
    };
    names.make_up(made_up.iter().map(|name| [&prefix, *name].concat()));
    let enums = c::set_enums(set, &unit.merged);
    let closer = if set.style == Style::Namespaced {
        "Last"
    } else {
        "Max"
    };
    for item in &enums {
        names.claim(
            found,
            [&prefix, &item.name, closer].concat(),
            item.kind.map_or(Owner::MadeUp, Owner::Kind),
        );
    }
    for item in enums {
        for member in item.members {
            names.claim(
                found,
                [prefix.as_str(), &member.flat].concat(),
                Owner::Entry(item.kind, member.name),
            );
        }
    }
}

/// The Rust crate holds the current edition only.
fn check_rust<'a>(
    found: &mut Vec<Finding>,
    edition: &Edition,
    unit: &'a Unit,
    core: Option<&'a CoreFacts>,
    types: &mut Scope<'a>,
) {
    for list in unit.merged_lists().filter(|_| !edition.is_frozen()) {
        if let Some(kind) = list.kind {
            types.claim(found, kind.name.as_str(), Owner::Kind(kind));
        }
        let mut members = Scope::new("Rust", list.table.entries.len());
        for name in list.table.entries.iter().flat_map(|entry| entry.names()) {
            members.claim(
                found,
                rust::member(core, list.kind, name),
                Owner::Entry(list.kind, name),
            );
        }
    }
}

#[derive(Clone, Copy)]
enum Owner<'a> {
    MadeUp,
    Set(&'a Set, Span),
    Kind(&'a Kind),
    Entry(Option<&'a Kind>, &'a Name),
}

impl Owner<'_> {
    fn span(self) -> Option<Span> {
        match self {
            Self::MadeUp => None,
            Self::Set(_, span) => Some(span),
            Self::Kind(kind) => Some(kind.name.span),
            Self::Entry(_, name) => Some(name.span),
        }
    }

    fn describe(self) -> String {
        match self {
            Self::MadeUp => "a name that spvreg makes up".to_owned(),
            Self::Set(set, _) => format!("the set {}", set.name),
            Self::Kind(kind) => format!("the kind {}", clip(&kind.name)),
            Self::Entry(kind, name) => qualify(kind, name),
        }
    }
}

/// The names declared side by side in one output.
struct Scope<'a> {
    language: &'static str,
    owners: HashMap<Cow<'a, str>, Owner<'a>>,
}

impl<'a> Scope<'a> {
    fn new(language: &'static str, capacity: usize) -> Self {
        Self {
            language,
            owners: HashMap::with_capacity(capacity),
        }
    }

    fn make_up(&mut self, names: impl IntoIterator<Item = impl Into<Cow<'a, str>>>) {
        self.owners
            .extend(names.into_iter().map(|name| (name.into(), Owner::MadeUp)));
    }

    /// Returns whether the name was free.
    fn claim(
        &mut self,
        found: &mut Vec<Finding>,
        name: impl Into<Cow<'a, str>>,
        owner: Owner<'a>,
    ) -> bool {
        let taken = match self.owners.entry(name.into()) {
            hash_map::Entry::Occupied(taken) => taken,
            hash_map::Entry::Vacant(free) => {
                free.insert(owner);
                return true;
            }
        };
        let (blamed, other) = match (owner, *taken.get()) {
            (Owner::Kind(first), Owner::Kind(second)) if first.span < second.span => {
                (*taken.get(), owner)
            }
            (Owner::MadeUp, holder) => (holder, owner),
            pair => pair,
        };
        // The same name twice in one list is a duplicate, and is reported as that.
        let is_reported = blamed.describe() == other.describe();
        if let Some(span) = blamed.span().filter(|_| !is_reported) {
            let message = format!(
                "{} collides with {}: in {} both are `{}`",
                blamed.describe(),
                other.describe(),
                self.language,
                clip(taken.key())
            );
            let help = if let Owner::Set(..) = blamed {
                "give the set names of its own under `sets` in registry.json"
            } else {
                "rename it"
            };
            let mut finding = NAME_COLLISION.at(span, message).help(help);
            finding
                .detail
                .related
                .extend(other.span().map(|span| (span, "the other one".to_owned())));
            found.push(finding);
        }
        false
    }
}

pub fn report(checker: &mut Checker, collisions: Vec<Finding>) {
    for collision in collisions {
        // A name that is wrong by itself collides only because of that.
        if !collision
            .detail
            .related
            .iter()
            .any(|(other, _)| checker.earlier.blames(*other))
        {
            checker.report(collision);
        }
    }
}

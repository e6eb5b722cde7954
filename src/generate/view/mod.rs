//! All that templates see; docs/templates.md describes it.
//!
//! Names, order and escaping are settled here. Each variable is built only if a template uses it.

mod core_facts;
mod enables;
mod encoding;
mod entries;
mod enums;
mod fields;
mod headers;
mod item;
mod notice;
mod object;
mod order;
mod package_version;
mod reference;
mod sets;
mod signature;
mod store;
mod summary;
mod switches;
mod tables;
mod unit_id;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use tera::Value;

pub use item::Item;
use object::{list, object, value};
use package_version::package_version;
pub use store::{Layout, Store};
pub use unit_id::UnitId;

use crate::base::parallel;
use crate::check::Checked;
use crate::diff::digest::digest;

use crate::query::gaps;

pub struct View<'a> {
    pub registry: &'a Checked,
    pub store: &'a Store,
    pub package: Package<'a>,
    pub files: Vec<File<'a>>,
}

#[derive(Serialize)]
pub struct Package<'a> {
    pub name: &'a str,
    pub version: String,
}

#[derive(Serialize)]
pub struct File<'a> {
    pub path: &'a str,
    pub target: &'a str,
    /// The header of a set, rather than of core.
    pub of_set: bool,
}

/// A variable, with as much of an output's unit_id and layout as its value depends on. Outputs
/// with equal ones share the value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Variable<'a> {
    unit_id: UnitId,
    pub name: &'a str,
    layout: Layout,
}

impl<'a> Variable<'a> {
    pub fn new(name: &'a str, unit_id: UnitId, layout: Layout) -> Self {
        let (unit_id, layout) = match name {
            "set" | "grammar" => (unit_id, layout),
            "edition" => (UnitId { unit: 0, ..unit_id }, layout),
            "grammars" => (UnitId::default(), layout),
            _ => (UnitId::default(), Layout::Maps),
        };
        Self {
            unit_id,
            name,
            layout,
        }
    }

    pub fn holds_entries(&self) -> bool {
        matches!(self.name, "grammar" | "grammars")
    }
}

impl View<'_> {
    /// The value of each of the variables that the view has.
    pub fn values<'v>(
        &self,
        mut variables: BTreeSet<Variable<'v>>,
    ) -> BTreeMap<Variable<'v>, Value> {
        // `grammars` is a list of values that other outputs need one by one.
        let units = 0..self.registry.current().units.len();
        let parts = |all: Variable| {
            let grammar =
                move |unit| Variable::new("grammar", UnitId { edition: 0, unit }, all.layout);
            units.clone().map(grammar).collect::<Vec<_>>()
        };
        let lists = Vec::from_iter(
            variables
                .iter()
                .copied()
                .filter(|variable| variable.name == "grammars"),
        );
        variables.extend(lists.iter().copied().flat_map(parts));

        let variables = Vec::from_iter(variables);
        let built = parallel::map(&variables, |&variable| {
            Some((variable, self.value(variable)?))
        });
        let mut values: BTreeMap<_, _> = built.into_iter().flatten().collect();
        for all in lists {
            let grammars = list(parts(all).iter().map(|part| values[part].clone()));
            values.insert(all, grammars);
        }
        values
    }

    fn value(&self, variable: Variable) -> Option<Value> {
        let Variable {
            unit_id,
            name,
            layout,
        } = variable;
        let facts = &self.registry.manifest.core;
        let registry = self.registry;
        let (edition, unit) = unit_id.within(registry);
        let enums = || self.store.enum_fields(unit_id, layout);
        Some(match name {
            "edition" => headers::edition(registry, unit_id.edition, enums()),
            "editions" => {
                let indexes = 0..registry.editions.len();
                list(indexes.map(|index| headers::edition(registry, index, Default::default())))
            }
            "set" => match &unit.set {
                Some(set) => sets::set(facts, edition, set, unit, enums()),
                None => Value::none(),
            },
            "sets" => sets::all(facts, edition),
            "grammar" => tables::grammar(self.store, unit_id, layout),
            "generators" => list(registry.reservations.generators().map(|block| {
                object! { id: block.start, vendor: block.vendor.as_deref(), tool: block.tool.as_deref() }
            })),
            "capabilities" => value(enables::by(edition, |entry| &entry.capabilities)),
            "extensions" => value(enables::by(edition, |entry| &entry.extensions)),
            "offered" => enables::offered(registry),
"map" => Value::safe_string(&gaps::svg(&gaps::survey(registry, None, None).ok()?)),
            "reference" => reference::value(registry),
            "digest" if registry.manifest.generate.digest == Some(false) => Value::none(),
            "digest" => digest(&registry.editions).into(),
            "release" => registry.manifest.release.as_deref().into(),
            "named_release" => registry.manifest.named_release().into(),
            "package_version" => {
                let core = registry.current().core().merged.full_version();
                package_version(&core, registry.manifest.named_release()).into()
            }
            "package" => value(&self.package),
            "files" => value(&self.files),
            _ => return None,
        })
    }
}

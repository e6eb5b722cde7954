//! All that templates see; docs/templates.md describes it.
//!
//! Names, order and escaping are settled here. Each variable is built only if a template uses it.

mod enables;
mod encoding;
mod headers;
mod notice;
mod object;
mod order;
mod reference;
mod sets;
mod summary;
mod tables;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use serde::Serialize;
use tera::Value;

pub use object::{Field, Layout};
use object::{list, object};

use crate::analysis::digest::digest;
use crate::analysis::gaps;
use crate::base::parallel;
use crate::check::Checked;

/// The edition and the unit that an output is for, as indexes. Unit 0 is core.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Subject {
    pub edition: usize,
    pub unit: usize,
}

pub struct View<'a> {
    pub registry: &'a Checked,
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

/// A variable, with as much of an output's subject and layout as its value depends on. Outputs
/// with equal ones share the value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Variable<'a> {
    subject: Subject,
    pub name: &'a str,
    layout: Layout,
}

impl<'a> Variable<'a> {
    pub fn new(name: &'a str, subject: Subject, layout: Layout) -> Self {
        let (subject, layout) = match name {
            "set" | "grammar" => (subject, layout),
            "edition" => (Subject { unit: 0, ..subject }, layout),
            "grammars" => (Subject::default(), layout),
            _ => (Subject::default(), Layout::Maps),
        };
        Self {
            subject,
            name,
            layout,
        }
    }

    pub fn holds_entries(&self) -> bool {
        matches!(self.name, "grammar" | "grammars")
    }
}

type LazyIndex<'a> = OnceLock<tables::Index<'a>>;

impl<'a> View<'a> {
    /// The value of each of the variables that the view has.
    pub fn values<'v>(
        &self,
        mut variables: BTreeSet<Variable<'v>>,
    ) -> BTreeMap<Variable<'v>, Value> {
        // `grammars` is a list of values that other outputs need one by one.
        let units = 0..self.registry.current().units.len();
        let parts = |all: Variable| {
            let grammar =
                move |unit| Variable::new("grammar", Subject { edition: 0, unit }, all.layout);
            units.clone().map(grammar).collect::<Vec<_>>()
        };
        let lists = Vec::from_iter(
            variables
                .iter()
                .copied()
                .filter(|variable| variable.name == "grammars"),
        );
        variables.extend(lists.iter().copied().flat_map(parts));

        let editions = self.registry.editions.iter();
        let indexes: Vec<LazyIndex> = editions.map(|_| OnceLock::new()).collect();
        let variables = Vec::from_iter(variables);
        let built = parallel::map(&variables, |&variable| {
            Some((variable, self.value(variable, &indexes)?))
        });
        let mut values: BTreeMap<_, _> = built.into_iter().flatten().collect();
        for all in lists {
            let grammars = list(parts(all).iter().map(|part| values[part].clone()));
            values.insert(all, grammars);
        }
        values
    }

    fn value(&self, variable: Variable, indexes: &[LazyIndex<'a>]) -> Option<Value> {
        let Variable {
            subject,
            name,
            layout,
        } = variable;
        let facts = &self.registry.manifest.core;
        let registry = self.registry;
        let edition = &registry.editions[subject.edition];
        let unit = &edition.units[subject.unit];
        Some(match name {
            "edition" => headers::edition(registry, subject.edition, Some(layout)),
            "editions" => {
                let indexes = 0..registry.editions.len();
                list(indexes.map(|index| headers::edition(registry, index, None)))
            }
            "set" => match &unit.set {
                Some(set) => sets::set(facts, edition, set, unit, Some(layout)),
                None => Value::none(),
            },
            "sets" => sets::all(facts, edition),
            "grammar" => indexes[subject.edition].get_or_init(|| tables::Index::new(registry, edition)).grammar(unit, layout),
            "generators" => list(registry.reservations.generators().map(|block| {
                object! { id: block.start, vendor: block.vendor.as_deref(), tool: block.tool.as_deref() }
            })),
            "capabilities" => value(enables::by(edition, |entry| &entry.capabilities)),
            "extensions" => value(enables::by(edition, |entry| &entry.extensions)),
            "map" => Value::safe_string(&gaps::svg(&gaps::survey(registry, None, None).ok()?)),
            "reference" => reference::value(registry),
            "digest" if registry.manifest.generate.digest == Some(false) => Value::none(),
            "digest" => digest(&registry.editions).into(),
            "release" => registry.manifest.release.as_deref().into(),
            "named_release" => registry.manifest.named_release().into(),
            "package" => value(&self.package),
            "files" => value(&self.files),
            _ => return None,
        })
    }
}

fn value(view: impl Serialize) -> Value {
    Value::from_serializable(&view)
}

//! All that templates see; docs/templates.md describes it.
//!
//! Names, order and escaping are settled here. Each variable is built only if a template uses it.

mod enables;
mod headers;
mod reference;
mod sets;
mod tables;

use serde::Serialize;
use tera::Value;

use crate::analysis::digest::digest;
use crate::analysis::gaps;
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

#[derive(Serialize)]
struct Generator<'a> {
    id: u32,
    vendor: Option<&'a str>,
    tool: Option<&'a str>,
}

impl View<'_> {
    /// What of `subject` the variable depends on, so that outputs can share its value.
    pub fn narrow(variable: &str, subject: Subject) -> Subject {
        match variable {
            "set" | "grammar" => subject,
            "edition" => Subject { unit: 0, ..subject },
            _ => Subject::default(),
        }
    }

    pub fn variable(&self, name: &str, subject: Subject) -> Option<Value> {
        let registry = self.registry;
        let edition = &registry.editions[subject.edition];
        let unit = &edition.units[subject.unit];
        Some(match name {
            "edition" => value(headers::edition(
                edition,
                registry.core_version(subject.edition),
                true,
            )),
            "editions" => list(
                registry
                    .editions
                    .iter()
                    .enumerate()
                    .map(|(index, edition)| {
                        headers::edition(edition, registry.core_version(index), false)
                    }),
            ),
            "set" => value(
                unit.set
                    .as_ref()
                    .map(|set| sets::set(edition, set, unit, true)),
            ),
            "sets" => list(
                edition
                    .sets()
                    .map(|(set, unit)| sets::set(edition, set, unit, false)),
            ),
            "grammar" => tables::grammar(registry, edition, unit),
            "grammars" => edition
                .units
                .iter()
                .map(|unit| tables::grammar(registry, edition, unit))
                .collect::<Vec<_>>()
                .into(),
            "generators" => list(registry.reservations.generators().map(|block| Generator {
                id: block.start,
                vendor: block.vendor.as_deref(),
                tool: block.tool.as_deref(),
            })),
            "capabilities" => value(enables::by(edition, |entry| &entry.capabilities)),
            "extensions" => value(enables::by(edition, |entry| &entry.extensions)),
            "map" => Value::safe_string(&gaps::svg(&gaps::survey(registry, None, None).ok()?)),
            "reference" => reference::value(registry),
            "digest" => digest(&registry.editions).into(),
            "release" => registry.manifest.release.as_deref().into(),
            "package" => value(&self.package),
            "files" => value(&self.files),
            _ => return None,
        })
    }
}

fn value(view: impl Serialize) -> Value {
    Value::from_serializable(&view)
}

fn list(views: impl Iterator<Item = impl Serialize>) -> Value {
    views.map(value).collect::<Vec<_>>().into()
}

/// A grammar's copyright lines, each safe inside a comment of any output language.
fn notice(lines: &[String]) -> Vec<String> {
    let mut lines: Vec<String> = lines
        .iter()
        .flat_map(|line| line.split('\n'))
        .map(crate::base::text::comment)
        .collect();
    while lines.last().is_some_and(String::is_empty) {
        lines.pop();
    }
    lines
}

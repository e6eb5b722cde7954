//! The class of a new instruction, which no specification states.

use super::notes::Notes;
use crate::base::source::Name;
use crate::model::registry::Registry;
use crate::specs::link::{Statement, title_key};

pub struct Classes<'a> {
    registry: &'a Registry,
    /// Each instruction's name and class, sorted.
    by_name: Vec<(&'a str, &'a Name)>,
}

impl<'a> Classes<'a> {
    pub fn of(registry: &'a Registry) -> Self {
        let instructions = registry.current().core().merged.instructions.entries.iter();
        let classed =
            instructions.filter_map(|entry| Some((entry.name.as_str(), entry.class.as_ref()?)));
        // A class that starts with `@` hides its instructions from the SPIR-V specification.
        let mut by_name: Vec<_> = classed
            .filter(|(_, class)| !class.starts_with('@'))
            .collect();
        by_name.sort_by_key(|(name, _)| *name);
        Self { registry, by_name }
    }

    /// The one that the conventions ask for, or else that of its section, or of the most similar name.
    pub fn guess(&self, statement: &Statement, notes: &mut Notes) -> Option<Name> {
        let (classes, name) = (
            &self.registry.current().core().merged.classes,
            statement.name,
        );
        let by_convention = || {
            let mut rules = self.registry.manifest.conventions.classes.iter();
            let (start, allowed) = rules.rfind(|(start, _)| name.starts_with(start.as_str()))?;
            let class = classes
                .iter()
                .find(|class| allowed.first().is_some_and(|name| *name == class.value))?;
            Some((class, format!("as its name starts with {start}")))
        };
        let by_section = || {
            let section = title_key(&statement.group.titles.section);
            let titled = classes
                .iter()
                .filter(|class| section.starts_with(&title_key(class)));
            Some((
                titled.max_by_key(|class| class.len())?,
                "by its section".to_owned(),
            ))
        };
        let by_name = || {
            let shared_start = |other: &str| {
                other
                    .bytes()
                    .zip(name.bytes())
                    .take_while(|(a, b)| a == b)
                    .count()
            };
            let place = self.by_name.partition_point(|(other, _)| *other < name);
            let neighbours = self.by_name.iter().skip(place.saturating_sub(1)).take(2);
            let (other, class) = neighbours.max_by_key(|(other, _)| shared_start(other))?;
            Some((*class, format!("as {other} is")))
        };
        let (class, reason) = by_convention().or_else(by_section).or_else(by_name)?;
        notes.guess(
            statement.span(),
            format!("{name} is in the class {class}, {reason}"),
        );
        Some(class.clone())
    }
}

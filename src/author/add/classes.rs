//! The class of a new instruction, which a specification states at most by a section's title.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::base::source::Name;
use crate::model::grammar::{Entry, Version};
use crate::model::manifest::selects;
use crate::model::registry::Registry;
use crate::specs::link::title_key;

/// How many instructions have each class.
type Tally<'a> = BTreeMap<&'a str, usize>;

pub struct Classes<'a> {
    registry: &'a Registry,
    by_first_word: HashMap<&'a str, Tally<'a>>,
    by_any_word: HashMap<&'a str, Tally<'a>>,
    of_extensions: Tally<'a>,
}

impl<'a> Classes<'a> {
    pub fn of(registry: &'a Registry) -> Self {
        let mut classes = Self {
            registry,
            by_first_word: HashMap::default(),
            by_any_word: HashMap::default(),
            of_extensions: Tally::new(),
        };
        for entry in registry.current().core().merged.instructions.iter() {
            // A class that starts with `@` hides its instructions from the SPIR-V specification.
            let Some(class) = entry.class.as_deref().filter(|it| !it.starts_with('@')) else {
                continue;
            };
            let count = |tally: &mut Tally<'a>| *tally.entry(class).or_default() += 1;
            let words = words(&entry.name);
            words
                .iter()
                .for_each(|word| count(classes.by_any_word.entry(word).or_default()));
            if let Some(word) = words.first() {
                count(classes.by_first_word.entry(word).or_default());
            }
            if entry.first_version() == Some(Version::Reserved) {
                count(&mut classes.of_extensions);
            }
        }
        classes
    }

    /// The class for an instruction that has none yet, and the reason for it.
    pub fn choose(&self, entry: &Entry, section: &str) -> Option<(&'a str, &'static str)> {
        let (all, words) = (
            &self.registry.current().core().merged.classes,
            words(&entry.name),
        );
        let mut conventions = self.registry.manifest.conventions.classes.iter();
        let by_convention = conventions.rfind(|(start, _)| selects(&format!("{start}*"), entry));
        let by_convention = by_convention.and_then(|(_, allowed)| allowed.first());
        if let Some(class) = all
            .iter()
            .find(|it| by_convention.is_some_and(|own| *own == it.value))
        {
            return Some((class, "by the start of its name"));
        }
        // A predicate must not become true by a guess. The name must select it too.
        let is_harmless = |class: &&str| {
            let predicates = self.registry.manifest.core.all_predicates();
            let mut readers = predicates
                .values()
                .filter(|it| it.iter().any(|own| own == class));
            readers.all(|selectors| selectors.iter().any(|it| selects(it, entry)))
        };
        // As `Decorate` does, several instructions have the word and all of them have the class.
        let has_typical_word = |class: &str| {
            let mut tallies = words.iter().filter_map(|word| self.by_any_word.get(word));
            tallies.any(|tally| tally.len() == 1 && tally.get(class) > Some(&1))
        };
        let section = title_key(section);
        let titled = all.iter().filter(|it| section.starts_with(&title_key(it)));
        let titled = titled.map(Name::as_str).max_by_key(|class| class.len());
        let commonest = |tally: &Tally<'a>| {
            let harmless = tally.iter().filter(|(class, _)| is_harmless(class));
            harmless.max_by_key(|(_, count)| **count).map(|it| *it.0)
        };
        let of_namesakes = words.first().and_then(|word| self.by_first_word.get(word));
        let neutral = || {
            all.iter()
                .map(Name::as_str)
                .filter(|it| !it.starts_with('@'))
                .find(is_harmless)
        };
        let choices = [
            (
                titled.filter(|it| is_harmless(it) || has_typical_word(it)),
                "by its section",
            ),
            (
                of_namesakes.and_then(commonest),
                "by the first word of its name",
            ),
            (
                commonest(&self.of_extensions).or_else(neutral),
                "which no predicate reads",
            ),
        ];
        choices
            .into_iter()
            .find_map(|(class, reason)| Some((class?, reason)))
    }
}

/// `Member` and `Decorate` for `OpMemberDecorateEXT`. Lone capitals, as in a suffix, are no words.
fn words(name: &str) -> Vec<&str> {
    let starts = name.match_indices(char::is_uppercase).map(|(at, _)| at);
    let starts = Vec::from_iter(starts.skip(1).chain([name.len()]));
    let words = starts.windows(2).map(|pair| &name[pair[0]..pair[1]]);
    words.filter(|word| word.len() > 1).collect()
}

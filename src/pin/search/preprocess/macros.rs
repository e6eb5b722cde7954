//! The macros of all files. With no include paths to go by, any header may reach any file.

use foldhash::HashMap;

use super::definitions::{Definitions, Macro, Visibility};
use crate::pin::search::vocabulary::Vocabulary;

/// How many ways to expand one call are tried.
pub const MOST_ALTERNATIVES: usize = 32;

pub fn is_spelt_as_macro(word: &str) -> bool {
    word.contains(char::is_uppercase) && !word.contains(char::is_lowercase)
}

/// All of the project's definitions of one macro.
#[derive(Default)]
struct MacroDefinitions<'d> {
    /// The definitions that are still in force at the end of a header.
    of_headers: Vec<&'d Macro>,
    /// The definitions in force at an `#include`, as for an X-macro list in a file of its own.
    of_includers: Vec<&'d Macro>,
    /// Some definition has a word that can be a part of a sought name, or names a macro that has one.
    has_name_part: bool,
    has_parameters: bool,
}

pub struct Macros<'d>(HashMap<&'d str, MacroDefinitions<'d>>);

impl<'d> Macros<'d> {
    /// Each file's definitions come with whether it is a header.
    pub fn new(files: &[(&'d Definitions, bool)], vocabulary: &Vocabulary) -> Self {
        let all = || {
            files
                .iter()
                .flat_map(|(file, is_header)| file.all(*is_header))
        };
        let mut macros: HashMap<&str, MacroDefinitions> = HashMap::default();
        for (name, definition, reach) in all() {
            let same_name = macros.entry(name).or_default();
            same_name.has_parameters |= definition.parameters.is_some();
            let known = match reach {
                Visibility::Included => &mut same_name.of_headers,
                Visibility::Any => &mut same_name.of_includers,
                Visibility::None => continue,
            };
            // A project may hold many copies of one header.
            if known.len() <= MOST_ALTERNATIVES && !known.iter().any(|it| it.is_like(definition)) {
                known.push(definition);
            }
        }

        let (mut users, mut with_name_part) = (HashMap::<_, Vec<_>>::default(), Vec::new());
        for (name, definition, _) in all() {
            let words = definition.body.iter().filter(|piece| piece.1.is_none());
            for word in words.map(|(piece, _)| piece.text.as_str()) {
                if vocabulary.is_name_part(word) {
                    with_name_part.push(name);
                } else if macros.contains_key(word) {
                    users.entry(word).or_default().push(name);
                }
            }
        }
        while let Some(name) = with_name_part.pop() {
            macros.entry(name).or_default().has_name_part = true;
            with_name_part.extend(users.remove(name).unwrap_or_default());
        }
        // `#define spv other` renames the namespace in the headers too. A macro with the name of an
        // enumerator is read as a declaration.
        macros.retain(|name, same_name| {
            same_name.has_parameters || !vocabulary.word_info(name).can_be_hidden()
        });
        Self(macros)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn has_name_part(&self, name: &str) -> bool {
        self.0
            .get(name)
            .is_some_and(|same_name| same_name.has_name_part)
    }

    /// The definitions of `name` that may hold at this offset of a file.
    pub fn in_force(
        &self,
        name: &str,
        (own, is_header): (&'d Definitions, bool),
        offset: usize,
    ) -> Vec<&'d Macro> {
        let Some(same_name) = self.0.get(name) else {
            return Vec::new();
        };
        let (mut in_force, outside) = own.in_force(name, offset);
        let of_headers = same_name
            .of_headers
            .iter()
            .filter(|_| outside != Visibility::None);
        let of_includers = same_name.of_includers.iter();
        let of_includers = of_includers.filter(|_| outside == Visibility::Any && is_header);
        for &other in of_headers.chain(of_includers) {
            if !in_force.iter().any(|known| known.is_like(other)) {
                in_force.push(other);
            }
        }
        in_force
    }
}

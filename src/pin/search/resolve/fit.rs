//! Whether one candidate path spells a generated name.

use smol_str::SmolStr;

use super::project::Project;
use crate::model::naming::{Language, encode};
use crate::pin::search::code::mark;
use crate::pin::search::outline::Slot;
use crate::pin::search::vocabulary::{Generated, is_type, last};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// The source does not show whether the name is meant.
    Possible,
    Resolved,
}

use Certainty::{Possible, Resolved};

/// Three runs of words: `qualifiers`, `missing` and `matched`. The path in the source is the first
/// and the last, and the generated path is the second and the last.
type Overlap<'p> = [&'p [SmolStr]; 3];

impl Project<'_> {
    pub fn fit(&self, path: &[SmolStr], name: &Generated) -> Option<Certainty> {
        let pairs = path.iter().rev().zip(name.path.iter().rev());
        let length = pairs.take_while(|(written, own)| written == own).count();
        let (qualifiers, matched) = path.split_at(path.len() - length);
        let missing = &name.path[..name.path.len() - length];
        match name.language {
            _ if matched.is_empty() => None,
            // The project's own header of that name may be the one meant.
            Language::Build if self.files.contains(last(path)) => Some(Possible),
            Language::Build | Language::C => Some(Resolved),
            Language::Cpp | Language::Cpp11 => {
                self.fit_in_cpp([qualifiers, missing, matched], name)
            }
            Language::Rust => self.fit_in_rust([qualifiers, missing, matched]),
        }
    }

    fn fit_in_cpp(&self, overlap: Overlap, name: &Generated) -> Option<Certainty> {
        let [qualifiers, missing, matched] = overlap;
        let has_its_kind = matched.len() > 1;
        match (qualifiers, missing) {
            (_, []) => Some(Resolved),
            // A header that was not read may have `using namespace spv`. That is not enough to
            // count a plain word such as `Shader`.
            ([], [_]) if name.is_in_core && (has_its_kind || is_compound(&matched[0])) => {
                Some(self.unless_declared(matched))
            }
            ([], _) => None,
            // A plain enum's member may be qualified with the enum.
            ([rest @ .., scope], [_])
                if name.language == Language::Cpp && self.vocabulary.is_scope(scope) =>
            {
                self.fit(&[rest, matched].concat(), name)
            }
            ([.., scope], _) if self.vocabulary.is_scope(scope) => None,
            // A word in capitals may be a macro for the namespace, defined in a file that was not
            // read.
            ([.., word], [_]) if word.contains('_') && !word.contains(char::is_lowercase) => {
                Some(Resolved)
            }
            ([.., word], _) => {
                let is_flat_entry =
                    name.language == Language::Cpp && name.is_in_core && name.stem.is_some();
                self.doubt(word, matched, has_its_kind || is_flat_entry)
            }
        }
    }

    fn fit_in_rust(&self, [qualifiers, missing, matched]: Overlap) -> Option<Certainty> {
        let has_its_kind = matched.len() > 1;
        let lacks_its_kind = missing.last().is_some_and(|scope| is_type(scope));
        // The root exports the sets' opcode enums too.
        let starts_at_root = missing.is_empty()
            || (!lacks_its_kind && self.vocabulary.word_info(&matched[0]).is_at_crate_root);
        let Some(qualifier) = qualifiers.last() else {
            return match matched {
                [_] => None,
                [_, _] if starts_at_root => Some(self.unless_declared(matched)),
                // Several sets have a kind of one name.
                [_, _] => Some(Possible),
                _ => Some(Resolved),
            };
        };
        let is_the_crate = self.vocabulary.crate_name.as_deref() == Some(qualifier)
            || qualifier.contains("spirv")
            || qualifier.contains("spv");
        let is_within_project = qualifiers[0] == "crate" || self.has_scope(&qualifiers[0]);
        // As in `spirv::sets::…`. A crate that is itself called `tables` stands first.
        let is_another_part =
            self.vocabulary.is_scope(qualifier) && (qualifiers.len() > 1 || is_type(qualifier));
        if starts_at_root && is_the_crate && !is_within_project {
            Some(Resolved)
        } else if starts_at_root && is_within_project && (is_the_crate || has_its_kind) {
            // A module may export it again, in a way that was not followed.
            Some(self.unless_declared(matched))
        } else if is_another_part || (lacks_its_kind && !is_type(qualifier)) {
            None
        } else if has_its_kind || lacks_its_kind {
            // A crate can have any name, as Cargo.toml may rename it.
            let is_other_crate = starts_at_root && qualifiers.len() == 1 && !is_within_project;
            self.doubt(qualifier, matched, has_its_kind && is_other_crate)
        } else {
            None
        }
    }

    /// For a call such as `m.op_store(…)`. The receiver's type is not known, so this goes by which
    /// modules of `encode` the project names.
    pub fn fit_method(&self, name: &Generated, commas: usize) -> Option<Certainty> {
        let (function, is_own) = (last(&name.path), self.declares(last(&name.path)));
        let is_named = |name: &Generated| {
            self.identifiers
                .contains(name.path[name.path.len() - 3].as_str())
        };
        let has_same_name = |it: &Generated| {
            it.is_method
                && last(&it.path) == function
                && it.path != name.path
                && encode::is_function(&it.path)
                && is_named(it)
        };
        match name.is_in_core {
            _ if !encode::is_function(&name.path) => None,
            true if !is_named(name) => (!is_own).then_some(Possible),
            // A set's function takes at least a module, a type and a result, unlike `x.sin()`.
            false if !is_named(name) || commas < 2 => None,
            _ if is_own || self.vocabulary.names.iter().any(has_same_name) => Some(Possible),
            _ => Some(Resolved),
        }
    }

    /// Whether a name may still be meant, though its qualifier is not known to lead to it.
    /// `is_distinctive` says that hardly anything else is spelt like the name.
    fn doubt(
        &self,
        qualifier: &SmolStr,
        matched: &[SmolStr],
        is_distinctive: bool,
    ) -> Option<Certainty> {
        let is_possible = if qualifier == mark::UNKNOWN {
            true
        } else if self.has_scope(qualifier) {
            // The project's own scope may inherit the name, or get it from a macro.
            is_distinctive && !self.declares(last(matched))
        } else {
            let members = Slot::Member(qualifier.clone());
            is_distinctive || self.may_lead_to_generated(&members)
        };
        is_possible.then_some(Possible)
    }

    /// The project may mean its own, if it declares something that is spelt like the path's end.
    fn unless_declared(&self, path: &[SmolStr]) -> Certainty {
        let is_declared = match path {
            [.., scope, name] => self.declares_in(scope, name),
            _ => self.declares(last(path)),
        };
        if is_declared { Possible } else { Resolved }
    }
}

fn is_compound(word: &str) -> bool {
    word.bytes().skip(1).any(|byte| !byte.is_ascii_lowercase())
}

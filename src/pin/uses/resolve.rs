//! Tells whether a path in the source means a generated name, or something of the project's own.
//!
//! No compiler's view is to be had, as the include paths and the macros of a build are unknown.
//! So a name counts unless the source gives a reason to doubt it.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::macros::Macros;
use super::outline::{Meaning, Outline, Path};
use super::targets::{Effect, Target, Targets};
use super::vocabulary::{Vocabulary, last};
use crate::base::lexer::Syntax;
use crate::model::naming::Language;

/// How far an alias of an alias is followed.
const MOST_ALIASES: usize = 4;

/// A place in a file that a change touches.
pub struct Use {
    pub place: Range<usize>,
    pub cause: usize,
    /// The generated name, as the source spells it or a macro makes it.
    pub name: String,
    pub successor: Option<String>,
    /// What to put in the place, where that is known.
    pub replacement: Option<String>,
}

/// What all files of one language say.
#[derive(Default)]
struct Shared<'o> {
    declared: HashSet<(Option<&'o str>, &'o str)>,
    aliases: HashMap<&'o str, HashSet<&'o Path>>,
    opened: HashSet<&'o Path>,
    modules: HashSet<&'o str>,
    macros: Macros<'o>,
}

pub struct Resolver<'o> {
    targets: &'o Targets,
    vocabulary: &'o Vocabulary<'o>,
    crate_name: Option<String>,
    shared: HashMap<Syntax, Shared<'o>>,
}

/// The resolver at one place.
struct Site<'s, 'o> {
    resolver: &'s Resolver<'o>,
    shared: &'s Shared<'o>,
    outline: &'s Outline,
    block: usize,
}

impl<'o> Resolver<'o> {
    pub fn new(
        targets: &'o Targets,
        vocabulary: &'o Vocabulary,
        crate_name: Option<&str>,
        outlines: impl Iterator<Item = &'o Outline>,
    ) -> Self {
        let mut shared: HashMap<Syntax, Shared> = HashMap::default();
        for Outline {
            syntax, exports, ..
        } in outlines
        {
            let shared = shared.entry(*syntax).or_default();
            let declared = exports.declared.iter();
            shared
                .declared
                .extend(declared.map(|(holder, name)| (holder.as_deref(), name.as_str())));
            for (name, path) in &exports.aliases {
                shared.aliases.entry(name).or_default().insert(path);
            }
            shared.opened.extend(&exports.opened);
            shared
                .modules
                .extend(exports.modules.iter().map(String::as_str));
            for (name, body) in &exports.macros {
                shared.macros.add(name, body);
            }
        }
        Self {
            targets,
            vocabulary,
            crate_name: crate_name.map(|name| name.replace('-', "_")),
            shared,
        }
    }

    /// In the order of the text. `outline` is one of those that the resolver was made with.
    pub fn uses(&self, outline: &Outline, text: &str) -> Vec<Use> {
        let shared = &self.shared[&outline.syntax];
        let site = |block| Site {
            resolver: self,
            shared,
            outline,
            block,
        };
        let mut uses = Vec::new();
        for mention in &outline.mentions {
            let unwritten = mention.path.len() - mention.written.len();
            let start = mention.written[0].start;
            let Some((target, length)) =
                site(mention.block).longest_match(&mention.path, unwritten)
            else {
                continue;
            };
            let path = &mention.path[..length];
            let place = start..mention.written[length - unwritten - 1].end;
            for effect in &target.effects {
                let successor = respelt(path, target, effect);
                let replacement = successor
                    .as_ref()
                    .filter(|successor| successor[..unwritten] == path[..unwritten]);
                let replacement = replacement.map(|successor| successor[unwritten..].join("::"));
                uses.push(Use::new(
                    place.clone(),
                    effect,
                    path,
                    successor,
                    replacement,
                ));
            }
        }
        for call in &outline.calls {
            for (path, place) in shared.macros.expand(call, text) {
                let Some((target, length)) = site(call.block).longest_match(&path, path.len() - 1)
                else {
                    continue;
                };
                let path = &path[..length];
                for effect in &target.effects {
                    let successor = respelt(path, target, effect);
                    let replacement = successor
                        .as_ref()
                        .and_then(|successor| new_argument(&text[place.clone()], path, successor));
                    uses.push(Use::new(
                        place.clone(),
                        effect,
                        path,
                        successor,
                        replacement,
                    ));
                }
            }
        }
        for place in &outline.includes {
            let file = &text[place.clone()];
            if let Some(effect) = self.targets.headers.get(file) {
                let replacement = effect
                    .successor
                    .as_ref()
                    .map(|successor| successor.concat());
                uses.push(Use::new(
                    place.clone(),
                    effect,
                    &[file.to_owned()],
                    effect.successor.clone(),
                    replacement,
                ));
            }
        }
        uses.sort_by_key(|found| (found.place.start, found.cause));
        uses.dedup_by_key(|found| (found.place.start, found.cause));
        uses
    }
}

impl Use {
    fn new(
        place: Range<usize>,
        effect: &Effect,
        path: &[String],
        successor: Option<Path>,
        replacement: Option<String>,
    ) -> Self {
        Self {
            place,
            cause: effect.cause,
            name: path.join("::"),
            successor: successor.map(|successor| successor.join("::")),
            replacement,
        }
    }
}

/// The successor, qualified as the source qualifies the old name.
fn respelt(written: &[String], target: &Target, effect: &Effect) -> Option<Path> {
    let mut path = written.to_vec();
    let segments = target
        .path
        .iter()
        .rev()
        .zip(effect.successor.as_ref()?.iter().rev());
    for (index, (word, (old, new))) in path.iter_mut().rev().zip(segments).enumerate() {
        if index == 0 || word == old {
            word.clone_from(new);
        }
    }
    Some(path)
}

/// The argument with which the same macro makes the successor, if there is one.
fn new_argument(argument: &str, made: &[String], successor: &[String]) -> Option<String> {
    if made[..made.len() - 1] != successor[..successor.len() - 1] {
        return None;
    }
    let (before, after) = last(made).rsplit_once(argument)?;
    let new = last(successor).strip_prefix(before)?.strip_suffix(after)?;
    Some(new.to_owned())
}

impl<'o> Site<'_, 'o> {
    /// The target that the longest start of the path means, and that start's length.
    fn longest_match(&self, path: &[String], longer_than: usize) -> Option<(&'o Target, usize)> {
        let Resolver {
            targets,
            vocabulary,
            ..
        } = self.resolver;
        (longer_than + 1..=path.len()).rev().find_map(|length| {
            let candidates = vocabulary.targets_ending_in(&path[length - 1]).iter();
            let mut candidates = candidates
                .map(|&index| &targets.names[index])
                .filter(|target| {
                    (target.language == Language::Rust) == (self.outline.syntax == Syntax::Rust)
                });
            let target = candidates.find(|target| self.means(&path[..length], target))?;
            Some((target, length))
        })
    }

    fn means(&self, written: &[String], target: &Target) -> bool {
        let Some(path) = self.without_aliases(written.to_vec()) else {
            return false;
        };
        if self.spells(&path, target) {
            return true;
        }
        let mut opened = self
            .outline
            .opened_in(self.block)
            .chain(self.shared.opened.iter().copied());
        opened.any(|prefix| {
            let prefix = self.without_aliases(prefix.clone()).unwrap_or_default();
            !prefix.is_empty() && self.spells(&[prefix.as_slice(), &path].concat(), target)
        })
    }

    /// `None` if the path starts with something that the file declares itself.
    fn without_aliases(&self, mut path: Path) -> Option<Path> {
        for _ in 0..MOST_ALIASES {
            match self.outline.meaning(&path, self.block) {
                Some(Meaning::OwnType | Meaning::OwnValue) => return None,
                Some(Meaning::Alias(target)) if target.first() != path.first() => {
                    path.splice(..1, target.iter().cloned());
                }
                _ => break,
            }
        }
        Some(path)
    }

    /// Whether the path names the target, as it stands or through another file's alias.
    fn spells(&self, path: &[String], target: &Target) -> bool {
        let through_alias = |index: usize| {
            let mut meanings = self
                .shared
                .aliases
                .get(path[index].as_str())
                .into_iter()
                .flatten();
            meanings
                .any(|prefix| self.fits(&[prefix.as_slice(), &path[index + 1..]].concat(), target))
        };
        self.fits(path, target) || (path.len().saturating_sub(3)..path.len() - 1).any(through_alias)
    }

    fn fits(&self, path: &[String], target: &Target) -> bool {
        let pairs = path.iter().rev().zip(target.path.iter().rev());
        let length = pairs.take_while(|(written, own)| written == own).count();
        let (qualifiers, matched) = path.split_at(path.len() - length);
        let missing = &target.path[..target.path.len() - length];
        match target.language {
            _ if matched.is_empty() => false,
            Language::C => true,
            Language::Rust => self.fits_in_rust(qualifiers, missing, matched),
            _ => self.fits_in_cpp(qualifiers, missing, matched, target),
        }
    }

    /// The path is `qualifiers` and `matched`; the target's is `missing` and `matched`.
    fn fits_in_cpp(
        &self,
        qualifiers: &[String],
        missing: &[String],
        matched: &[String],
        target: &Target,
    ) -> bool {
        let vocabulary = self.resolver.vocabulary;
        match (qualifiers, missing) {
            (_, []) => true,
            // A plain word such as `Shader` or `Round` needs its kind or its namespace.
            ([], [_]) => {
                !self.is_declared(matched)
                    && (matched.len() > 1 || is_compound(&matched[0]))
                    && target.is_in_core
            }
            // A plain enum's member may be qualified with the enum.
            ([rest @ .., holder], [_])
                if target.language == Language::Cpp && vocabulary.is_scope(holder) =>
            {
                !self
                    .shared
                    .declared
                    .contains(&(Some(holder), last(matched)))
                    && self.fits(&[rest, matched].concat(), target)
            }
            // A macro may name the namespace.
            ([.., qualifier], [_]) => {
                qualifier.contains('_') && !qualifier.contains(char::is_lowercase)
            }
            _ => false,
        }
    }

    fn fits_in_rust(&self, qualifiers: &[String], missing: &[String], matched: &[String]) -> bool {
        let Resolver {
            vocabulary,
            crate_name,
            ..
        } = self.resolver;
        // The root exports the sets' opcode enums too.
        let is_from_root = missing.is_empty() || vocabulary.is_at_crate_root(&matched[0]);
        let is_member = matched.len() > 1 && !self.is_declared(matched);
        let Some(qualifier) = qualifiers.last() else {
            return is_from_root && is_member || matched.len() > 2;
        };
        if !is_from_root || vocabulary.is_scope(qualifier) && !is_named_for_spirv(qualifier) {
            return false;
        }
        let is_local = matches!(qualifiers[0].as_str(), "crate" | "self" | "super")
            || self.shared.modules.contains(qualifiers[0].as_str());
        if is_local {
            is_member || (is_named_for_spirv(qualifier) && !self.is_declared(matched))
        } else {
            is_named_for_spirv(qualifier) || Some(qualifier) == crate_name.as_ref()
        }
    }

    /// Whether the project declares something that is spelt like the end of the path.
    fn is_declared(&self, path: &[String]) -> bool {
        let holder = path.len().checked_sub(2).map(|index| path[index].as_str());
        self.shared.declared.contains(&(holder, last(path)))
    }
}

fn is_compound(word: &str) -> bool {
    word.bytes().skip(1).any(|byte| !byte.is_ascii_lowercase())
}

fn is_named_for_spirv(word: &str) -> bool {
    word.contains("spirv") || word.contains("spv")
}

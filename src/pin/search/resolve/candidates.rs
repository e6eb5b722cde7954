//! The candidates: the paths that a written path may stand for, by way of all files' aliases and
//! opened scopes.

use smol_str::SmolStr;

use super::project::Project;
use crate::base::lexer::Syntax;
use crate::pin::search::code::mark;
use crate::pin::search::outline::GLOBAL;
use crate::pin::search::vocabulary::{Path, is_type, last};

/// With more candidates than this, a path's qualifier counts as unknown.
pub const MOST_CANDIDATES: usize = 64;

/// Whether the path names something that the project declares.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum IsDeclared {
    #[default]
    No,
    /// Only by a declaration that comes later, or that some builds lack.
    Perhaps,
    Yes,
}

#[derive(Default)]
pub struct Candidates {
    pub paths: Vec<Path>,
    pub own: IsDeclared,
    /// The file itself declares the path's first word, or has it as an alias.
    pub is_bound: bool,
    is_truncated: bool,
}

impl Candidates {
    pub fn of_any_member(scope: &[SmolStr]) -> Self {
        let mut candidates = Self::default();
        candidates.add(scope, &[mark::UNKNOWN.into()]);
        candidates
    }

    /// Returns whether there is room for more.
    pub fn add(&mut self, prefix: &[SmolStr], rest: &[SmolStr]) -> bool {
        let path = [prefix, rest].concat();
        if self.paths.len() == MOST_CANDIDATES {
            self.is_truncated = true;
        } else if !self.paths.contains(&path) {
            self.paths.push(path);
        }
        !self.is_truncated
    }
}

impl Project<'_> {
    /// The scopes that some header opens for all that include it.
    pub fn opened_by_headers(&self) -> Vec<Path> {
        let mut prefixes = Vec::new();
        for path in self.opened_by(GLOBAL) {
            self.open(Candidates::of_any_member(path), &mut prefixes);
        }
        prefixes
    }

    /// `members` are the candidates for `scope::$`, where the code opens `scope`. This adds each
    /// candidate for that scope to `prefixes`. Most scopes that C++ opens have nothing to do with
    /// the headers, and are dropped here, once.
    pub fn open(&self, mut members: Candidates, prefixes: &mut Vec<Path>) {
        if self.vocabulary.syntax == Syntax::C {
            self.follow_exports(&mut members);
        }
        for mut prefix in members.paths {
            prefix.pop();
            let word = last(&prefix);
            // If its declaration was not read, an enum is told from a namespace by its capital
            // letter.
            let may_be_generated = !self.has_scope(word) && !word.starts_with(char::is_lowercase);
            if prefixes.contains(&prefix) {
                continue;
            } else if self.vocabulary.is_scope(word) {
                prefixes.insert(0, prefix);
            } else if self.vocabulary.syntax == Syntax::Rust || may_be_generated {
                prefixes.push(prefix);
            }
            prefixes.truncate(MOST_CANDIDATES);
        }
    }

    /// Adds the candidates that follow from the aliases and opened scopes of all files.
    pub fn follow_exports(&self, candidates: &mut Candidates) {
        let mut index = 0;
        while let Some(path) = candidates.paths.get(index).cloned() {
            let is_own_member = |pair: &[SmolStr]| {
                !self.vocabulary.is_scope(&pair[0]) && self.declares_in(&pair[0], &pair[1])
            };
            index += 1;
            if path.windows(2).any(is_own_member) {
                candidates.own = IsDeclared::Yes;
                continue;
            }
            for (position, word) in path[..path.len() - 1].iter().enumerate() {
                // Rust finds a name only in the module that is written before it.
                let scope = path[..position].last().map(SmolStr::as_str);
                let aliases = self.aliases(word).iter();
                let aliases =
                    aliases.filter(|it| self.vocabulary.syntax == Syntax::C || scope == Some(it.0));
                let opened = self.opened_by(word).iter().copied();
                for target in aliases.map(|(_, target)| *target).chain(opened) {
                    if !candidates.add(target, &path[position + 1..]) {
                        break;
                    }
                }
            }
        }
        // In a large Rust crate, a lone word or a module's item is in too many scopes to doubt it
        // for that.
        if let Some(path @ [.., qualifier, _]) = candidates.paths.first().map(Vec::as_slice)
            && candidates.is_truncated
            && (self.vocabulary.syntax == Syntax::C || is_type(qualifier))
        {
            let unknown = vec![mark::UNKNOWN.into(), last(path).into()];
            candidates.paths.push(unknown);
        }
    }
}

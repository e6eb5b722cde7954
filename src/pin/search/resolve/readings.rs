//! The paths that a written one may stand for, by way of all files' aliases and opened scopes.

use smol_str::SmolStr;

use super::project::Project;
use crate::base::lexer::Syntax;
use crate::pin::search::code::mark;
use crate::pin::search::outline::GLOBAL;
use crate::pin::search::vocabulary::{Path, is_type, last};

/// Past this many, a path's qualifier counts as unknown.
pub const MOST_READINGS: usize = 64;

/// Whether the path names something that the project declares.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Own {
    #[default]
    No,
    /// By a declaration that comes later, or that some builds lack.
    Perhaps,
    Yes,
}

#[derive(Default)]
pub struct Readings {
    pub paths: Vec<Path>,
    pub own: Own,
    /// The file itself gives its first word a meaning.
    pub is_bound: bool,
    is_cut: bool,
}

impl Readings {
    pub fn of_any_member(scope: &[SmolStr]) -> Self {
        let mut readings = Self::default();
        readings.add(scope, &[mark::UNKNOWN.into()]);
        readings
    }

    /// Returns whether there is room for more.
    pub fn add(&mut self, prefix: &[SmolStr], rest: &[SmolStr]) -> bool {
        let path = [prefix, rest].concat();
        if self.paths.len() == MOST_READINGS {
            self.is_cut = true;
        } else if !self.paths.contains(&path) {
            self.paths.push(path);
        }
        !self.is_cut
    }
}

impl Project<'_> {
    /// The scopes that some header opens for all that include it.
    pub fn opened_by_headers(&self) -> Vec<Path> {
        let mut prefixes = Vec::new();
        for path in self.opened_by(GLOBAL) {
            self.open(Readings::of_any_member(path), &mut prefixes);
        }
        prefixes
    }

    /// `members` are the readings of `scope::$`, for a scope that the code opens. This adds each
    /// reading of that scope to `prefixes`. Most of what C++ opens has nothing to do with the
    /// headers, and is dropped here, once.
    pub fn open(&self, mut members: Readings, prefixes: &mut Vec<Path>) {
        if self.vocabulary.syntax == Syntax::C {
            self.follow_exports(&mut members);
        }
        for mut prefix in members.paths {
            prefix.pop();
            let word = last(&prefix);
            // An enum from out of sight is told from a namespace by its capital.
            let may_be_generated = !self.has_scope(word) && !word.starts_with(char::is_lowercase);
            if prefixes.contains(&prefix) {
                continue;
            } else if self.vocabulary.is_scope(word) {
                prefixes.insert(0, prefix);
            } else if self.vocabulary.syntax == Syntax::Rust || may_be_generated {
                prefixes.push(prefix);
            }
            prefixes.truncate(MOST_READINGS);
        }
    }

    /// Adds what the aliases and opened scopes of all files make of the readings.
    pub fn follow_exports(&self, readings: &mut Readings) {
        let mut index = 0;
        while let Some(path) = readings.paths.get(index).cloned() {
            let is_own_member = |pair: &[SmolStr]| {
                !self.vocabulary.is_scope(&pair[0]) && self.declares_in(&pair[0], &pair[1])
            };
            index += 1;
            if path.windows(2).any(is_own_member) {
                readings.own = Own::Yes;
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
                    if !readings.add(target, &path[position + 1..]) {
                        break;
                    }
                }
            }
        }
        // In a large Rust crate, a lone word or a module's item is in too many scopes to doubt it for that.
        if let Some(path @ [.., qualifier, _]) = readings.paths.first().map(Vec::as_slice)
            && readings.is_cut
            && (self.vocabulary.syntax == Syntax::C || is_type(qualifier))
        {
            let unknown = vec![mark::UNKNOWN.into(), last(path).into()];
            readings.paths.push(unknown);
        }
    }
}

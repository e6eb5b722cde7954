//! Tells whether a path in the source means a generated name, may mean one, or does not.
//!
//! The build's include paths and macros are unknown, so names cannot be resolved as a compiler
//! would. A name counts unless the source gives a reason to doubt it. In that case it is reported
//! as possible.

mod candidates;
mod file_scopes;
mod fit;
mod project;

use smol_str::SmolStr;

pub use fit::Certainty;
pub use project::{File, Project};

use super::code::mark::UNKNOWN;
use super::outline::{Call, LOCAL, Mention, Role, Slot};
use super::vocabulary::{Generated, Path, last};
use crate::base::lexer::Syntax;
use crate::base::parallel;
use crate::base::source::Span;
use crate::model::naming::Language;
use candidates::{Candidates, IsDeclared};
use file_scopes::FileScopes;

/// How many Rust macros that call each other are followed.
const MOST_MACROS: usize = 64;

pub struct Use {
    /// An index of the generated names. `None` for a name that is only spelt like them.
    pub name: Option<usize>,
    pub certainty: Certainty,
    pub span: Span,
    /// The path as the source spells it, or as a macro makes it.
    pub spelling: Path,
    pub role: Role,
}

/// The uses in each file.
pub fn uses(project: &Project, files: &[File]) -> Vec<Vec<Use>> {
    let opened_by_headers = project.opened_by_headers();
    parallel::map(files, |&file| match file.outline.mentions[..] {
        [] => Vec::new(),
        _ => mentions(
            project,
            &FileScopes::new(project, &opened_by_headers, file),
            file,
        ),
    })
}

fn mentions(project: &Project, scopes: &FileScopes, file: File) -> Vec<Use> {
    let mut found = Vec::new();
    for mention in &file.outline.mentions {
        let resolver = Resolver {
            project,
            scopes,
            mention,
            is_in_function: file.outline.blocks[mention.place.block].1 == LOCAL,
        };
        match (resolver.best(), &mention.call) {
            (uses, None) => found.extend(uses),
            (uses, _) if !uses.is_empty() => found.extend(uses),
            (_, Some(Call::Macro(slot))) if project.vocabulary.syntax == Syntax::Rust => {
                found.extend(resolver.rust_argument(slot))
            }
            (_, Some(call)) => found.extend(resolver.c_argument(call)),
        }
    }
    // A qualifier that is not known tells the reader nothing.
    for doubt in &mut found {
        if let (Some(name), Certainty::Possible) = (doubt.name, doubt.certainty)
            && doubt.spelling.iter().any(|word| word == UNKNOWN)
        {
            doubt.spelling = project.vocabulary.names[name].path.clone();
        }
    }
    found
}

/// One mention, with all that is needed to tell what it means.
struct Resolver<'s> {
    project: &'s Project<'s>,
    scopes: &'s FileScopes<'s>,
    mention: &'s Mention,
    is_in_function: bool,
}

impl Resolver<'_> {
    /// The start of a path may be a name too, as `spv::Op` is. This takes the longest start that is
    /// resolved, or else the longest that is possible.
    fn best(&self) -> Vec<Use> {
        let (Mention { path, spans, .. }, mut best) = (self.mention, Vec::new());
        for length in (1..=path.len()).rev() {
            let span = written_end(&path[..length], &spans[..length]);
            let uses = self.uses(&path[..length], span, self.mention.role);
            if uses.iter().any(|it| it.certainty == Certainty::Resolved) {
                return uses;
            } else if best.is_empty() {
                best = uses;
            }
        }
        best
    }

    /// The name that the path means, or else all that it may mean.
    fn uses(&self, path: &[SmolStr], span: Span, role: Role) -> Vec<Use> {
        let (vocabulary, word) = (self.project.vocabulary, last(path));
        let sought = &vocabulary.word_info(word).ends;
        let unregistered =
            vocabulary.unregistered(path.iter().rev().nth(1).map(SmolStr::as_str), word);
        if sought.is_empty() && unregistered.is_empty() {
            return Vec::new();
        }
        let candidates = self.scopes.read(path, self.mention.place);
        let found = |name, certainty| Use {
            name,
            certainty,
            span,
            spelling: path.to_vec(),
            role,
        };
        let mut uses = Vec::new();
        for &index in sought {
            let name = &vocabulary.names[index];
            let certainty = match role {
                Role::Method(commas) => self.project.fit_method(name, commas),
                _ if name.is_method && path.len() == 1 => None,
                _ => self.certainty(&candidates, name),
            };
            if certainty == Some(Certainty::Resolved) {
                return vec![found(Some(index), Certainty::Resolved)];
            }
            uses.extend(certainty.map(|certainty| found(Some(index), certainty)));
        }
        // Any project has words such as `OpTy`. So a name that no registry has counts only if it is
        // qualified as SPIR-V's: by `Spv` in C, by `spv` in C++, and by its crate in Rust.
        let is_qualified = |name: &Generated| {
            let length = name.path.len() + usize::from(name.language == Language::Rust);
            let mut whole = candidates.paths.iter().filter(|it| it.len() >= length);
            path.len() >= length.min(2)
                && whole.any(|it| self.project.fit(it, name) == Some(Certainty::Resolved))
        };
        let is_own = candidates.own != IsDeclared::No || self.project.declares(word);
        if uses.is_empty() && !is_own && unregistered.iter().any(is_qualified) {
            uses.push(found(None, Certainty::Resolved));
        }
        uses
    }

    fn certainty(&self, candidates: &Candidates, name: &Generated) -> Option<Certainty> {
        let paths = candidates.paths.iter();
        let paths = paths.filter(|path| path.len() >= name.path.len() || !self.is_label(path));
        let best = paths
            .filter_map(|path| self.project.fit(path, name))
            .max()?;
        match (candidates.own, best) {
            (IsDeclared::No, _) => Some(best),
            (IsDeclared::Yes, Certainty::Possible) => None,
            (IsDeclared::Yes | IsDeclared::Perhaps, _) => Some(Certainty::Possible),
        }
    }

    /// Whether the word only names what a macro declares, as in `TEST(Suite, OpLoad)`. That is
    /// assumed outside functions, if most of the macro's other arguments are no generated names.
    fn is_label(&self, path: &[SmolStr]) -> bool {
        let Some(Call::Macro(slot)) = &self.mention.call else {
            return false;
        };
        path.len() == 1 && !self.is_in_function && !self.project.may_lead_to_generated(slot)
    }

    /// The possible uses of a stem that is the argument of what may be an unexpanded macro.
    fn c_argument(&self, call: &Call) -> Vec<Use> {
        let (project, word) = (self.project, self.mention.path[0].as_str());
        match call {
            Call::List => self.stems(),
            Call::Macro(slot) if project.may_lead_to_generated(slot) => self.stems(),
            Call::Function if !project.identifiers.contains(word) && !project.has_scope(word) => {
                self.stems()
            }
            _ => Vec::new(),
        }
    }

    /// The uses that a Rust macro may make of one word of its call.
    fn rust_argument(&self, slot: &Slot) -> Vec<Use> {
        let (Slot::Argument(callee, _) | Slot::Member(callee)) = slot;
        let (project, Mention { path, spans, .. }) = (self.project, self.mention);
        let (mut macros, mut found, mut done) = (vec![callee], Vec::new(), 0);
        let mut is_followed = true;
        while let Some(name) = macros.get(done) {
            done += 1;
            for rules in project.rules(name).iter().take(MOST_MACROS) {
                for prefix in rules.prefixes.iter().take(MOST_MACROS) {
                    let made = [prefix.as_slice(), path].concat();
                    // Any word is tried behind any prefix, so most paths that this makes are in no
                    // registry.
                    let uses = self.uses(&made, spans[0], Role::Pattern).into_iter();
                    found.extend(uses.filter(|it| it.name.is_some()));
                }
                for callee in rules.callees.iter().take(MOST_MACROS) {
                    if macros.len() < MOST_MACROS && !macros.contains(&callee) {
                        macros.push(callee);
                    }
                }
                is_followed &= !rules.pastes && rules.prefixes.len() <= MOST_MACROS;
            }
        }
        let is_defined_elsewhere = project.rules(callee).is_empty()
            && project.may_lead_to_generated(slot)
            && !self.scopes.read(path, self.mention.place).is_bound;
        if is_defined_elsewhere || !is_followed || macros.len() == MOST_MACROS {
            found.extend(self.stems());
        }
        found
    }

    /// Each sought name that the word is the stem of.
    fn stems(&self) -> Vec<Use> {
        let vocabulary = self.project.vocabulary;
        let names = vocabulary
            .word_info(&self.mention.path[0])
            .is_stem_of
            .iter();
        let found = names.map(|&index| Use {
            name: Some(index),
            certainty: Certainty::Possible,
            span: self.mention.spans[0],
            spelling: vocabulary.names[index].path.clone(),
            role: Role::Pattern,
        });
        found.collect()
    }
}

/// The span of the path's last words, as far back as they stand together in the source. A macro may
/// have supplied the others.
fn written_end(path: &[SmolStr], spans: &[Span]) -> Span {
    let is_whole = |index: usize| spans[index].range().len() == path[index].len();
    let mut span = spans[path.len() - 1];
    for index in (1..path.len()).rev() {
        let before = spans[index - 1];
        // There is just room for a `::` between the two.
        let is_next = before.file == span.file && before.end + 2 == span.start;
        if !is_next || !is_whole(index) || !is_whole(index - 1) {
            break;
        }
        span.start = before.start;
    }
    span
}

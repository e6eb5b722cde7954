//! What a path stands for at one place in a file, by that file's own aliases and opened scopes.

use foldhash::{HashMap, HashSet};
use smol_str::SmolStr;

use super::candidates::{Candidates, IsDeclared, MOST_CANDIDATES};
use super::project::{File, Project};
use crate::base::lexer::Syntax;
use crate::pin::search::code::mark;
use crate::pin::search::outline::{Binding, GLOBAL, Meaning, Place};
use crate::pin::search::vocabulary::{Path, last};

pub struct FileScopes<'r> {
    project: &'r Project<'r>,
    file: File<'r>,
    /// By block: the scopes opened by `using` or `use` that may have a generated name. The key
    /// `None` has those that other files open.
    prefixes: HashMap<Option<usize>, Vec<Path>>,
    /// The last word of every opened scope, with its block.
    opened: HashSet<(usize, &'r str)>,
}

impl<'r> FileScopes<'r> {
    pub fn new(project: &'r Project<'r>, opened_by_headers: &[Path], file: File<'r>) -> Self {
        let opened = file.outline.opened.iter();
        let mut scopes = Self {
            project,
            file,
            prefixes: HashMap::default(),
            opened: opened.map(|(block, path)| (*block, last(path))).collect(),
        };
        for &(block, ref path) in &file.outline.opened {
            let (mut members, position) = (Candidates::default(), usize::MAX - 1);
            let member = [path.as_slice(), &[mark::UNKNOWN.into()]].concat();
            scopes.follow_bindings(member, Place { block, position }, &mut members);
            project.open(members, scopes.prefixes.entry(Some(block)).or_default());
        }
        let mut from_outside = opened_by_headers.to_vec();
        let includers = project.includers.get(file.source.file.base_name());
        for (includer, include) in includers.into_iter().flatten().take(MOST_CANDIDATES) {
            let blocks = Vec::from_iter(includer.outward(include.block));
            let opened = includer.opened[..include.opened_before].iter();
            for (_, path) in opened.filter(|(block, _)| blocks.contains(block)) {
                project.open(Candidates::of_any_member(path), &mut from_outside);
            }
        }
        scopes.prefixes.insert(None, from_outside);
        scopes
    }

    pub fn read(&self, written: &[SmolStr], place: Place) -> Candidates {
        let mut candidates = Candidates::default();
        let bound_in = self.follow_bindings(written.to_vec(), place, &mut candidates);
        // What is opened within the block of a binding comes before that binding.
        let bound_in = bound_in.filter(|_| candidates.own != IsDeclared::Perhaps);
        let blocks = self.file.outline.outward(place.block).map(Some);
        let blocks = blocks.chain([None]);
        for block in blocks.take_while(|block| bound_in.is_none() || *block != bound_in) {
            for prefix in self.prefixes.get(&block).into_iter().flatten() {
                candidates.add(prefix, written);
            }
        }
        if !candidates.is_bound && self.sees_own(&written[0], place) {
            candidates.own = IsDeclared::Yes;
        }
        self.project.follow_exports(&mut candidates);
        candidates
    }

    /// Whether C++ finds a declaration of the project's for this word.
    fn sees_own(&self, word: &str, place: Place) -> bool {
        let mut scopes = self.project.scopes_declaring(self.file, word);
        let is_in_reach = |scope: &str| {
            let mut blocks = self.file.outline.outward(place.block);
            scope == GLOBAL || blocks.any(|block| self.opened.contains(&(block, scope)))
        };
        self.project.vocabulary.syntax == Syntax::C && scopes.any(is_in_reach)
    }

    /// The innermost block that binds the path's first word, and how.
    fn bindings(&self, path: &[SmolStr], place: Place) -> Option<(usize, Vec<&'r Binding>)> {
        let blocks = self.file.outline.bindings.get(&path[0])?;
        self.file.outline.outward(place.block).find_map(|block| {
            let all = blocks.get(&block)?.iter().take(MOST_CANDIDATES);
            let applies = |it: &&Binding| path.len() == 1 || it.meaning != Meaning::OwnValue;
            let bindings = Vec::from_iter(all.filter(applies));
            (!bindings.is_empty()).then_some((block, bindings))
        })
    }

    /// Adds what the file's own aliases make of the path. Returns the block that binds it.
    fn follow_bindings(
        &self,
        path: Path,
        place: Place,
        candidates: &mut Candidates,
    ) -> Option<usize> {
        let (mut pending, mut bound_in, mut steps) = (vec![path], None, 0);
        while let Some(path) = pending.pop() {
            steps += 1;
            let Some((block, bindings)) = self.bindings(&path, place) else {
                candidates.add(&path, &[]);
                continue;
            };
            bound_in = bound_in.or(Some(block));
            for binding in bindings {
                let is_certain = self.file.outline.is_certain(binding, place);
                match &binding.meaning {
                    // As in `use spirv::{self}` and `using ::Name`.
                    Meaning::Alias(target) if target[0] == path[0] => {
                        candidates.add(target, &path[1..]);
                    }
                    Meaning::Alias(_) if steps > MOST_CANDIDATES => {
                        candidates.add(&[mark::UNKNOWN.into()], &path[1..]);
                    }
                    Meaning::Alias(target) => pending.push([target, &path[1..]].concat()),
                    _ if is_certain => candidates.own = IsDeclared::Yes,
                    _ => {
                        candidates.own = candidates.own.max(IsDeclared::Perhaps);
                        candidates.add(&path, &[]);
                    }
                }
            }
        }
        candidates.is_bound = bound_in.is_some();
        bound_in
    }
}

//! What a path stands for at one spot of a file, by that file's own aliases and opened scopes.

use foldhash::{HashMap, HashSet};
use smol_str::SmolStr;

use super::project::{File, Project};
use super::readings::{MOST_READINGS, Own, Readings};
use crate::base::lexer::Syntax;
use crate::pin::search::code::mark;
use crate::pin::search::outline::{Binding, GLOBAL, Meaning, Spot};
use crate::pin::search::vocabulary::{Path, last};

pub struct FileScopes<'r> {
    project: &'r Project<'r>,
    file: File<'r>,
    /// By block: the opened scopes that may have a generated name. `None` for other files'.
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
            let (mut members, position) = (Readings::default(), usize::MAX - 1);
            let member = [path.as_slice(), &[mark::UNKNOWN.into()]].concat();
            scopes.follow_bindings(member, Spot { block, position }, &mut members);
            project.open(members, scopes.prefixes.entry(Some(block)).or_default());
        }
        let mut from_outside = opened_by_headers.to_vec();
        let includers = project.includers.get(file.source.file.base_name());
        for (includer, include) in includers.into_iter().flatten().take(MOST_READINGS) {
            let blocks = Vec::from_iter(includer.outward(include.block));
            let opened = includer.opened[..include.opened_before].iter();
            for (_, path) in opened.filter(|(block, _)| blocks.contains(block)) {
                project.open(Readings::of_any_member(path), &mut from_outside);
            }
        }
        scopes.prefixes.insert(None, from_outside);
        scopes
    }

    pub fn read(&self, written: &[SmolStr], spot: Spot) -> Readings {
        let mut readings = Readings::default();
        let bound_in = self.follow_bindings(written.to_vec(), spot, &mut readings);
        // What is opened within the block of a binding comes before that binding.
        let bound_in = bound_in.filter(|_| readings.own != Own::Perhaps);
        let blocks = self.file.outline.outward(spot.block).map(Some);
        let blocks = blocks.chain([None]);
        for block in blocks.take_while(|block| bound_in.is_none() || *block != bound_in) {
            for prefix in self.prefixes.get(&block).into_iter().flatten() {
                readings.add(prefix, written);
            }
        }
        if !readings.is_bound && self.sees_own(&written[0], spot) {
            readings.own = Own::Yes;
        }
        self.project.follow_exports(&mut readings);
        readings
    }

    /// Whether C++ finds a declaration of the project's for this word.
    fn sees_own(&self, word: &str, spot: Spot) -> bool {
        let mut scopes = self.project.scopes_declaring(self.file, word);
        let is_in_reach = |scope: &str| {
            let mut blocks = self.file.outline.outward(spot.block);
            scope == GLOBAL || blocks.any(|block| self.opened.contains(&(block, scope)))
        };
        self.project.vocabulary.syntax == Syntax::C && scopes.any(is_in_reach)
    }

    /// The innermost block that binds the path's first word, and how.
    fn bindings(&self, path: &[SmolStr], spot: Spot) -> Option<(usize, Vec<&'r Binding>)> {
        let blocks = self.file.outline.bindings.get(&path[0])?;
        self.file.outline.outward(spot.block).find_map(|block| {
            let all = blocks.get(&block)?.iter().take(MOST_READINGS);
            let applies = |it: &&Binding| path.len() == 1 || it.meaning != Meaning::OwnValue;
            let bindings = Vec::from_iter(all.filter(applies));
            (!bindings.is_empty()).then_some((block, bindings))
        })
    }

    /// Adds what the file's own aliases make of the path. Returns the block that binds it.
    fn follow_bindings(&self, path: Path, spot: Spot, readings: &mut Readings) -> Option<usize> {
        let (mut pending, mut bound_in, mut steps) = (vec![path], None, 0);
        while let Some(path) = pending.pop() {
            steps += 1;
            let Some((block, bindings)) = self.bindings(&path, spot) else {
                readings.add(&path, &[]);
                continue;
            };
            bound_in = bound_in.or(Some(block));
            for binding in bindings {
                let is_certain = self.file.outline.is_certain(binding, spot);
                match &binding.meaning {
                    // As in `use spirv::{self}` and `using ::Name`.
                    Meaning::Alias(target) if target[0] == path[0] => {
                        readings.add(target, &path[1..]);
                    }
                    Meaning::Alias(_) if steps > MOST_READINGS => {
                        readings.add(&[mark::UNKNOWN.into()], &path[1..]);
                    }
                    Meaning::Alias(target) => pending.push([target, &path[1..]].concat()),
                    _ if is_certain => readings.own = Own::Yes,
                    _ => {
                        readings.own = readings.own.max(Own::Perhaps);
                        readings.add(&path, &[]);
                    }
                }
            }
        }
        readings.is_bound = bound_in.is_some();
        bound_in
    }
}

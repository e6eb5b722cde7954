//! The declarations, aliases and macros of all files of one language.

use foldhash::{HashMap, HashSet};
use smol_str::SmolStr;

use crate::base::source::FileId;
use crate::pin::search::files::Source;
use crate::pin::search::outline::{GLOBAL, Include, MacroRules, Outline, Slot, WordCounts};
use crate::pin::search::vocabulary::{Path, Vocabulary};

/// A scanned file.
#[derive(Clone, Copy)]
pub struct File<'o> {
    pub source: &'o Source<'o>,
    pub outline: &'o Outline,
}

pub struct Project<'o> {
    pub vocabulary: &'o Vocabulary<'o>,
    /// For a name and its scope, the files that declare it. `None` stands for any header.
    declared: HashMap<&'o str, HashMap<&'o str, HashSet<Option<FileId>>>>,
    /// By an alias's name: the scope that it is declared in, and its target.
    aliases: HashMap<&'o str, Vec<(&'o str, &'o Path)>>,
    /// By a scope's name: the paths that it opens with `using namespace` or `use …::*`.
    opened: HashMap<&'o str, Vec<&'o Path>>,
    /// For a file's name, each line that includes it after something was opened.
    pub includers: HashMap<&'o str, Vec<(&'o Outline, &'o Include)>>,
    /// The names of the project's own files, without its copies of the headers.
    pub files: HashSet<&'o str>,
    scopes: HashSet<&'o str>,
    pub identifiers: HashSet<&'o str>,
    word_counts: HashMap<&'o Slot, WordCounts>,
    rules: HashMap<&'o str, Vec<&'o MacroRules>>,
}

impl<'o> Project<'o> {
    pub fn new(vocabulary: &'o Vocabulary, files: impl Iterator<Item = File<'o>>) -> Self {
        let mut project = Self {
            vocabulary,
            declared: HashMap::default(),
            aliases: HashMap::default(),
            opened: HashMap::default(),
            includers: HashMap::default(),
            files: HashSet::default(),
            scopes: HashSet::default(),
            identifiers: HashSet::default(),
            word_counts: HashMap::default(),
            rules: HashMap::default(),
        };
        let (mut aliases, mut opened) = (HashSet::default(), HashSet::default());
        for file in files {
            project.files.insert(file.source.file.base_name());
            let exports = &file.outline.exports;
            for (scope, name) in &exports.declared {
                let scopes = project.declared.entry(name).or_default();
                let only_in = (!file.source.is_header).then_some(file.source.id);
                scopes.entry(scope).or_default().insert(only_in);
            }
            for (scope, name, path) in exports.aliases.iter().filter(|it| aliases.insert(*it)) {
                let known = project.aliases.entry(name).or_default();
                known.push((scope, path));
            }
            for entry @ (scope, path) in &exports.opened {
                if (file.source.is_header || scope != GLOBAL) && opened.insert(entry) {
                    project.opened.entry(scope).or_default().push(path);
                }
            }
            let includes = file.outline.includes.iter();
            for include in includes.filter(|it| it.opened_before > 0) {
                let includers = project.includers.entry(&include.name).or_default();
                includers.push((file.outline, include));
            }
            for (slot, counts) in &exports.word_counts {
                let total = project.word_counts.entry(slot).or_default();
                total.all += counts.all;
                total.generated += counts.generated;
            }
            for (name, rules) in &exports.rules {
                project.rules.entry(name).or_default().push(rules);
            }
            let words = |set: &'o HashSet<SmolStr>| set.iter().map(SmolStr::as_str);
            project.scopes.extend(words(&exports.scopes));
            project.identifiers.extend(words(&exports.identifiers));
        }
        project
    }

    pub fn declares(&self, name: &str) -> bool {
        self.declared.contains_key(name)
    }

    pub fn declares_in(&self, scope: &str, name: &str) -> bool {
        let scopes = self.declared.get(name);
        scopes.is_some_and(|scopes| scopes.contains_key(scope))
    }

    /// The scopes in which a header, or this very file, declares the name.
    pub fn scopes_declaring(&self, file: File, name: &str) -> impl Iterator<Item = &'o str> {
        let scopes = self.declared.get(name).into_iter().flatten();
        let index = Some(file.source.id);
        let seen = scopes.filter(move |(_, files)| files.contains(&None) || files.contains(&index));
        seen.map(|(scope, _)| *scope)
    }

    pub fn aliases(&self, name: &str) -> &[(&'o str, &'o Path)] {
        self.aliases.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn opened_by(&self, scope: &str) -> &[&'o Path] {
        self.opened.get(scope).map_or(&[], Vec::as_slice)
    }

    pub fn has_scope(&self, name: &str) -> bool {
        self.scopes.contains(name)
    }

    pub fn rules(&self, name: &str) -> &[&'o MacroRules] {
        self.rules.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether a macro or a qualifier whose definition was not read may lead to generated names. If
    /// it does, many of the words used with it are such names. This tells `ROW(Load)` from
    /// `TEST(Suite, Load)`, and `Kind::Function` from `llvm::Function`.
    pub fn may_lead_to_generated(&self, slot: &Slot) -> bool {
        let counts = self.word_counts.get(slot).copied().unwrap_or_default();
        3 * counts.generated >= counts.all
    }
}

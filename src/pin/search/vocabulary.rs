//! The generated names, indexed by the words that source code spells them with.

use foldhash::{HashMap, HashSet};
use smol_str::SmolStr;

use super::code::mark;
use crate::base::lexer::Syntax;
use crate::model::naming::{Language, Owner, encode};
use crate::query::symbols::Symbol;

/// As in `["spv", "Op", "OpNop"]`. It is never empty.
pub type Path = Vec<SmolStr>;

pub fn last(path: &[SmolStr]) -> &str {
    &path[path.len() - 1]
}

/// A name that the outputs declare.
#[derive(Clone)]
pub struct Generated {
    /// `Language::Build` for a file, whose path is its name.
    pub language: Language,
    pub path: Path,
    pub is_in_core: bool,
    /// For an entry, what a macro is given to make this name: `Nop` for `SpvOpNop`.
    pub stem: Option<SmolStr>,
    /// In Rust, a function of a type. No import brings it in, so a lone word never means it.
    pub is_method: bool,
    /// It is the type of a set's enum in C++, which may qualify its plain members.
    is_plain_enum: bool,
}

impl Generated {
    pub fn of(symbol: &Symbol) -> Self {
        let path = Path::from_iter(symbol.path.iter().map(SmolStr::new));
        let is_in_core = symbol.owner.unit().is_none_or(|unit| unit.is_core());
        let is_in_type = path.iter().rev().nth(1).is_some_and(|it| is_type(it));
        let entry = symbol.owner.entry_name();
        let is_method = symbol.language == Language::Rust
            && is_in_type
            && (entry.is_none() || encode::is_function(&path));
        let stem = entry
            .filter(|_| !is_method)
            .map(|name| match name.strip_prefix("Op") {
                _ if symbol.language == Language::Rust => last(&path).into(),
                Some(stem) if is_in_core && symbol.owner.kind().is_none() => stem.into(),
                _ => as_spelt_in(name, last(&path)).into(),
            });
        Self {
            language: symbol.language,
            is_in_core,
            is_method,
            is_plain_enum: symbol.language == Language::Cpp
                && matches!(symbol.owner, Owner::Set(_)),
            path,
            stem,
        }
    }

    fn syntax(&self) -> Syntax {
        match self.language {
            Language::Rust => Syntax::Rust,
            _ => Syntax::C,
        }
    }
}

/// Whether a word of a Rust path names a type, as opposed to a module.
pub fn is_type(word: &str) -> bool {
    !word.starts_with(char::is_lowercase)
}

/// The entry's `name` as it is spelt at the end of `word`, since some headers capitalise it.
fn as_spelt_in<'a>(name: &'a str, word: &'a str) -> &'a str {
    match word.get(word.len().saturating_sub(name.len())..) {
        Some(end) if end.eq_ignore_ascii_case(name) => end,
        _ => name,
    }
}

/// How one word occurs in the generated names.
#[derive(Default)]
pub struct WordInfo {
    /// The sought names that end in it, as indexes of all names.
    pub ends: Vec<usize>,
    /// The sought names whose stem it is.
    pub is_stem_of: Vec<usize>,
    /// It is the end or the stem of any generated name, sought or not.
    pub is_generated: bool,
    /// It is the stem of any entry, and so may be a word of SPIR-V assembly.
    pub is_any_stem: bool,
    /// It may stand before a generated name: a namespace, a module or an enum.
    pub is_scope: bool,
    /// The Rust crate has it at its root.
    pub is_at_crate_root: bool,
}

impl WordInfo {
    pub fn is_sought(&self) -> bool {
        !self.ends.is_empty()
    }

    /// Whether a declaration of this word in the project could be taken for a generated one.
    pub fn can_be_hidden(&self) -> bool {
        self.is_sought() || self.is_scope
    }
}

/// The words of either C and C++, or Rust.
pub struct Vocabulary<'a> {
    pub syntax: Syntax,
    pub names: &'a [Generated],
    /// The name that the manifest gives the Rust crate, as source spells it.
    pub crate_name: Option<String>,
    /// What is returned for a word that no generated name has.
    no_word_info: WordInfo,
    word_info: HashMap<&'a str, WordInfo>,
    /// Every prefix of a sought word. A macro can paste such a word together only if it is given
    /// one of these.
    starts: HashSet<&'a str>,
    /// A member of each of core's enums, by what stands before its stem: `SpvOp` for `SpvOpNop`.
    patterns: HashMap<&'a str, Vec<&'a Generated>>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(names: &'a [Generated], syntax: Syntax, is_sought: impl Fn(usize) -> bool) -> Self {
        let (mut word_info, mut starts) =
            (HashMap::<&str, WordInfo>::default(), HashSet::default());
        for (index, name) in names.iter().enumerate() {
            if name.syntax() != syntax {
                continue;
            }
            let (word, is_sought) = (last(&name.path), is_sought(index));
            for scope in &name.path[..name.path.len() - 1] {
                word_info.entry(scope).or_default().is_scope = true;
            }
            if let Some(stem) = &name.stem {
                let word_info = word_info.entry(stem).or_default();
                (word_info.is_generated, word_info.is_any_stem) = (true, true);
                word_info.is_stem_of.extend(is_sought.then_some(index));
            }
            let own = word_info.entry(word).or_default();
            own.is_generated = true;
            own.ends.extend(is_sought.then_some(index));
            own.is_scope |= name.is_plain_enum;
            own.is_at_crate_root |= syntax == Syntax::Rust && name.path.len() == 1;
            if is_sought && syntax == Syntax::C {
                // Longest first, so that the loop can stop at a prefix that another word has added.
                let all = (2..word.len()).rev().filter_map(|end| word.get(..end));
                all.take_while(|start| starts.insert(*start)).count();
            }
        }
        Self {
            syntax,
            names,
            crate_name: None,
            no_word_info: WordInfo::default(),
            word_info,
            starts,
            patterns: HashMap::default(),
        }
    }

    /// Learns how the members of core's enums are spelt, which `unregistered` needs.
    pub fn learn_patterns(&mut self) {
        let mut seen = HashSet::default();
        for name in self.names {
            let (word, scopes) = (last(&name.path), &name.path[..name.path.len() - 1]);
            if let Some(start) = name.stem.as_ref().and_then(|stem| word.rfind(&**stem))
                && name.is_in_core
                && name.syntax() == self.syntax
                && seen.insert((scopes, &word[..start]))
            {
                self.patterns.entry(&word[..start]).or_default().push(name);
            }
        }
    }

    /// The names that `word` would be, if one of core's enums had a member that no registry has.
    /// `qualifier` is the word before it in its path.
    pub fn unregistered(&self, qualifier: Option<&str>, word: &str) -> Vec<Generated> {
        if self.patterns.is_empty() || word.contains(mark::UNKNOWN) {
            return Vec::new();
        }
        let stems = word.match_indices(|c: char| c.is_ascii_uppercase() || c.is_ascii_digit());
        let patterns = stems.filter_map(|(start, _)| self.patterns.get(&word[..start]));
        let like = patterns.flatten().filter_map(|member| {
            let scopes = &member.path[..member.path.len() - 1];
            let needs_its_enum = matches!(member.language, Language::Cpp11 | Language::Rust);
            if needs_its_enum && qualifier != Some(last(scopes)) {
                return None;
            }
            let path = [scopes, &[word.into()]].concat();
            let mut same_name = self.word_info(word).ends.iter();
            let is_known = same_name.any(|&index| self.names[index].path == path);
            (!is_known).then_some(Generated {
                language: member.language,
                path,
                is_in_core: false,
                stem: None,
                is_method: false,
                is_plain_enum: false,
            })
        });
        like.collect()
    }

    pub fn word_info(&self, word: &str) -> &WordInfo {
        self.word_info.get(word).unwrap_or(&self.no_word_info)
    }

    pub fn is_scope(&self, word: &str) -> bool {
        self.word_info(word).is_scope
    }

    /// Whether the word is a sought name of C, which no assembly or shader would have.
    pub fn is_only_c(&self, word: &str) -> bool {
        let word_info = self.word_info(word);
        let mut names = word_info.ends.iter().map(|&index| &self.names[index]);
        !word_info.is_any_stem && names.any(|name| name.language == Language::C)
    }

    /// Whether a macro could use this word to make a sought name, or its qualifier.
    pub fn is_name_part(&self, word: &str) -> bool {
        let word_info = self.word_info(word);
        word_info.can_be_hidden() || !word_info.is_stem_of.is_empty() || self.starts.contains(word)
    }
}

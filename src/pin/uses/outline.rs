//! What one source file says that bears on the names looked for. No more of it is kept.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::macros::{Call, Macro};
use crate::base::lexer::Syntax;

/// Compilers refuse deeper nests of braces too.
const MOST_NESTING: usize = 256;

/// As in `["spv", "Op", "OpNop"]`.
pub type Path = Vec<String>;

/// A path that has one of the names looked for.
pub struct Mention {
    pub path: Path,
    pub block: usize,
    /// Where its last parts stand. In a Rust `use` list, the first ones stand further up.
    pub written: Vec<Range<usize>>,
}

pub enum Meaning {
    /// The file declares a type of its own by this name.
    OwnType,
    /// Or a value, which hides no namespace or type before a `::`.
    OwnValue,
    Alias(Path),
}

pub struct Outline {
    pub syntax: Syntax,
    /// For each block, the one around it. Block 0 is the file, and the others are pairs of braces.
    pub parents: Vec<Option<usize>>,
    pub mentions: Vec<Mention>,
    pub calls: Vec<Call>,
    /// The file names in `#include` lines that are looked for.
    pub includes: Vec<Range<usize>>,
    /// By name and block.
    pub bindings: HashMap<String, HashMap<usize, Meaning>>,
    /// The namespaces and enums whose members need no qualifier, by block.
    pub opened: HashMap<usize, HashSet<Path>>,
    pub exports: Exports,
}

/// What other files may rely on.
#[derive(Default)]
pub struct Exports {
    /// Names, each with the enum that it is a member of, if any.
    pub declared: Vec<(Option<String>, String)>,
    /// Of C++: typedefs, aliases, and namespaces that open another.
    pub aliases: Vec<(String, Path)>,
    /// Of C++: namespaces opened outside all braces.
    pub opened: Vec<Path>,
    /// Of Rust.
    pub modules: Vec<String>,
    pub macros: Vec<(String, Macro)>,
}

impl Outline {
    pub fn new(syntax: Syntax) -> Self {
        Self {
            syntax,
            parents: vec![None],
            mentions: Vec::new(),
            calls: Vec::new(),
            includes: Vec::new(),
            bindings: HashMap::default(),
            opened: HashMap::default(),
            exports: Exports::default(),
        }
    }

    pub fn has_candidates(&self) -> bool {
        self.mentions.len() + self.calls.len() + self.includes.len() > 0
    }

    /// The block, then those around it.
    fn outward(&self, block: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(block), |&block| self.parents[block]).take(MOST_NESTING)
    }

    /// Of the path's first word, by the innermost binding that holds in the block.
    pub fn meaning(&self, path: &[String], block: usize) -> Option<&Meaning> {
        let bindings = self.bindings.get(path.first()?)?;
        let mut meanings = self.outward(block).filter_map(|block| bindings.get(&block));
        meanings.find(|meaning| path.len() == 1 || !matches!(meaning, Meaning::OwnValue))
    }

    pub fn opened_in(&self, block: usize) -> impl Iterator<Item = &Path> {
        self.outward(block)
            .filter_map(|block| self.opened.get(&block))
            .flatten()
    }
}

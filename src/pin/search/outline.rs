//! What one source file says that bears on the names looked for. No more of it is kept.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use smol_str::SmolStr;

use super::preprocess::directives::FeatureTest;
use super::vocabulary::Path;
use crate::base::source::Span;

/// Compilers refuse deeper nests of braces too.
const MOST_NESTING: usize = 256;

/// The name of the scope outside all namespaces in C and C++.
pub const GLOBAL: &str = "";
/// The name of the scope of a function's body, or of other braces with no name.
pub const LOCAL: &str = "{";

/// A point in the file's code.
#[derive(Clone, Copy, Default)]
pub struct Spot {
    pub block: usize,
    /// An index of the tokens.
    pub position: usize,
}

/// A path that has one of the words looked for.
pub struct Mention {
    pub path: Path,
    /// Of each word.
    pub spans: Vec<Span>,
    pub spot: Spot,
    pub role: Role,
    /// For a word that is a whole argument.
    pub call: Option<Call>,
}

/// What a path does in Rust, where a variant can do more than an associated constant.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Expression,
    Import,
    /// Or the argument of a macro, which may put it into a pattern.
    Pattern,
    /// It is called on a value, with this many commas among the arguments.
    Method(usize),
}

/// A constant of the project's own, as in `const spv::Op OpMine = spv::Op(4427);`.
pub struct Constant {
    pub name: SmolStr,
    pub span: Span,
    /// If the declaration states it.
    pub number: Option<u32>,
    /// The words of its type and its cast, then the names of the scopes around it.
    pub context: Vec<SmolStr>,
    /// The namespace that it joins. `None` for a macro, and under a condition that a build may
    /// turn off.
    pub namespace: Option<SmolStr>,
}

pub struct Include {
    /// Without its folder.
    pub name: SmolStr,
    pub block: usize,
    /// How many of the outline's opened scopes come before it.
    pub opened_before: usize,
}

/// A call that was not expanded.
#[derive(Clone)]
pub enum Call {
    Macro(Slot),
    /// Of a macro's parameter, or of a macro that is handed another: a list to apply that one to.
    List,
    /// By its spelling; it may be a macro all the same.
    Function,
}

/// A position that the project fills with many words, such as the first argument of `ROW`. If most
/// of them are generated names, the others probably are too.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Slot {
    /// Of this macro, at this position.
    Argument(SmolStr, usize),
    /// After this word and a `::`.
    Member(SmolStr),
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub all: usize,
    /// How many were generated names, or their stems.
    pub generated: usize,
}

#[derive(PartialEq)]
pub enum Meaning {
    /// The file declares a type of its own by this name.
    OwnType,
    /// Or a value, which hides no namespace or type before a `::`.
    OwnValue,
    Alias(Path),
}

pub struct Binding {
    pub meaning: Meaning,
    /// From which token on it holds.
    pub position: usize,
    /// An index of the branches.
    pub branch: usize,
}

/// What a `macro_rules!` does with the words that it is given. Its patterns are not followed: any
/// word of a call is tried for any `$name`.
#[derive(Default)]
pub struct Rules {
    /// The paths that it puts a word behind.
    pub prefixes: BTreeSet<Path>,
    /// The macros that it calls.
    pub callees: BTreeSet<SmolStr>,
    /// It pastes words, as with the crate `paste`.
    pub pastes: bool,
}

#[derive(Default)]
pub struct Outline {
    /// For each block, the one around it and its name: the namespace, type or module that it is
    /// the body of. Block 0 is the file, and the others are pairs of braces.
    pub blocks: Vec<(Option<usize>, SmolStr)>,
    /// For each branch of a conditional, the token at which it ends. Branch 0 is the file.
    pub branch_ends: Vec<usize>,
    pub mentions: Vec<Mention>,
    pub includes: Vec<Include>,
    /// By name and block.
    pub bindings: HashMap<SmolStr, HashMap<usize, Vec<Binding>>>,
    /// The namespaces, modules and enums whose members need no qualifier, each with its block.
    pub opened: Vec<(usize, Path)>,
    pub exports: Exports,
    pub constants: Vec<Constant>,
    pub feature_tests: Vec<FeatureTest>,
    /// Where the file names a grammar file or a Bazel label.
    pub build_names: Vec<Span>,
    /// It looks like a copy of core's header, or of the Rust crate.
    pub resembles_core: bool,
}

/// What other files may rely on. In each tuple, the name of the enclosing scope comes first.
#[derive(Default)]
pub struct Exports {
    /// The declarations that are spelt like a sought name, or like a namespace or type around one.
    pub declared: Vec<(SmolStr, SmolStr)>,
    pub aliases: Vec<(SmolStr, SmolStr, Path)>,
    /// The paths whose members a scope brings in, by `using namespace` or `use …::*`.
    pub opened: Vec<(SmolStr, Path)>,
    /// All namespaces, modules and types, and the new names of aliases.
    pub scopes: HashSet<SmolStr>,
    /// The stems that the file uses as ordinary identifiers, and the generated modules that it names.
    pub identifiers: HashSet<SmolStr>,
    pub tallies: HashMap<Slot, Tally>,
    pub rules: Vec<(SmolStr, Rules)>,
}

impl Outline {
    /// The block, then those around it.
    pub fn outward(&self, block: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(block), |&block| self.blocks[block].0).take(MOST_NESTING)
    }

    /// Whether every build that gets to the spot has the binding.
    pub fn is_certain(&self, binding: &Binding, spot: Spot) -> bool {
        (binding.position..self.branch_ends[binding.branch]).contains(&spot.position)
    }
}

//! What the search keeps of one source file: its mentions of the sought names, and the declarations
//! needed to resolve them.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use smol_str::SmolStr;

use super::preprocess::directives::FeatureTest;
use super::vocabulary::Path;
use crate::base::source::Span;

/// Compilers refuse deeper nesting of braces too.
const MOST_NESTING: usize = 256;

/// The name of the scope outside all namespaces in C and C++.
pub const GLOBAL: &str = "";
/// The name of the scope of a function's body, or of other braces with no name.
pub const LOCAL: &str = "{";

/// A point in the file's code.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub block: usize,
    /// An index into the tokens.
    pub position: usize,
}

/// A path that has one of the words looked for.
pub struct Mention {
    pub path: Path,
    /// The span of each word of the path.
    pub spans: Vec<Span>,
    pub place: Place,
    pub role: Role,
    /// The call, if the path is one word and a whole argument of it.
    pub call: Option<Call>,
}

/// What a path does in Rust, where a variant can do more than an associated constant.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Expression,
    Import,
    /// It stands in a pattern, or is the argument of a macro that may put it into one.
    Pattern,
    /// It is called on a value, with this many commas among the arguments.
    Method(usize),
}

/// A constant of the project's own, as in `const spv::Op OpMine = spv::Op(4427);`.
pub struct Constant {
    pub name: SmolStr,
    pub span: Span,
    /// The constant's value, if the declaration states it as a number.
    pub number: Option<u32>,
    /// The words of its type and its cast, then the names of the scopes around it.
    pub context: Vec<SmolStr>,
    /// The namespace that it joins. `None` for a macro, and under a condition that a build may
    /// turn off.
    pub namespace: Option<SmolStr>,
}

pub struct Include {
    /// The included file's name, without its folder.
    pub name: SmolStr,
    pub block: usize,
    /// How many of the outline's opened scopes come before it.
    pub opened_before: usize,
}

/// A call that was not expanded.
#[derive(Clone)]
pub enum Call {
    Macro(Slot),
    /// A row of an X-macro list: a call of a macro's parameter, or of a macro that is handed
    /// another macro.
    List,
    /// The callee is spelt like a function, though it may be a macro all the same.
    Function,
}

/// A position that the project fills with many words, such as the first argument of `ROW`. If most
/// of them are generated names, the others probably are too.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Slot {
    /// The argument of this macro at this position.
    Argument(SmolStr, usize),
    /// The word after this qualifier and a `::`.
    Member(SmolStr),
}

#[derive(Clone, Copy, Default)]
pub struct WordCounts {
    pub all: usize,
    /// How many were generated names, or their stems.
    pub generated: usize,
}

#[derive(PartialEq)]
pub enum Meaning {
    /// The file declares a type of its own by this name.
    OwnType,
    /// The file declares a value by this name. That hides no namespace or type before a `::`.
    OwnValue,
    Alias(Path),
}

pub struct Binding {
    pub meaning: Meaning,
    /// The index of the token from which the binding is in force.
    pub position: usize,
    /// An index into the outline's `branch_ends`.
    pub branch: usize,
}

/// What a `macro_rules!` does with the words that it is given. Its patterns are not followed: any
/// word of a call is tried for any `$name`.
#[derive(Default)]
pub struct MacroRules {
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
    /// The file's declarations and aliases, by name and then by block.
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
    pub word_counts: HashMap<Slot, WordCounts>,
    pub rules: Vec<(SmolStr, MacroRules)>,
}

impl Outline {
    /// The block, then those around it.
    pub fn outward(&self, block: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(block), |&block| self.blocks[block].0).take(MOST_NESTING)
    }

    /// Whether every build that compiles this place also compiles the binding.
    pub fn is_certain(&self, binding: &Binding, place: Place) -> bool {
        (binding.position..self.branch_ends[binding.branch]).contains(&place.position)
    }
}

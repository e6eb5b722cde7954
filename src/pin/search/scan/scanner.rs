//! The state of a scan, and what C and Rust have in common.

use smol_str::SmolStr;

use crate::base::lexer::{self, Syntax, Token, TokenType};
use crate::pin::search::code::{Code, mark};
use crate::pin::search::outline::{
    Binding, Call, Constant, LOCAL, Meaning, Mention, Outline, Place, Role, Slot,
};
use crate::pin::search::vocabulary::{Path, Vocabulary, is_type, last};

/// A path with more words than this cannot lead to a generated name.
pub const LONGEST_PATH: usize = 16;

/// What a pair of braces belongs to.
#[derive(Clone, Copy, Default)]
pub enum BraceOwner<'t> {
    #[default]
    None,
    /// A namespace, a module or a class.
    Scope(&'t str),
    /// What it declares belongs to the block around it, as with `extern "C"`.
    Transparent,
    Enum {
        name: &'t str,
        /// Its members need the enum's name before them.
        is_scoped: bool,
    },
}

/// An open bracket.
#[derive(Clone, Default)]
pub struct Bracket<'t> {
    /// The bracket around this one, as an index into the scanner's `brackets`.
    pub outer: usize,
    pub block: usize,
    pub opener: &'t str,
    pub brace_owner: BraceOwner<'t>,
    /// What the bracket holds the arguments of.
    pub call: Option<Call>,
}

pub struct Scanner<'t> {
    pub tokens: &'t [Token<'t>],
    pub code: &'t Code<'t>,
    pub vocabulary: &'t Vocabulary<'t>,
    pub outline: Outline,
    /// The token being read.
    pub position: usize,
    /// The innermost open bracket.
    pub bracket: Bracket<'t>,
    /// Every bracket that has had another within it. They stay, for an `#else` to go back to.
    pub brackets: Vec<Bracket<'t>>,
    /// For each open conditional, its present branch and the innermost bracket at its start.
    pub conditionals: Vec<(usize, Bracket<'t>)>,
    /// What the next `{` will belong to.
    pub brace_owner: BraceOwner<'t>,
    /// Where the last `macro_rules!` ends.
    pub rules_end: usize,
}

impl<'t> Scanner<'t> {
    /// `scope` is the name of the file's own block.
    pub fn new(
        tokens: &'t [Token],
        code: &'t Code,
        vocabulary: &'t Vocabulary,
        scope: &str,
    ) -> Self {
        Self {
            tokens,
            code,
            vocabulary,
            outline: Outline {
                blocks: vec![(None, scope.into())],
                branch_ends: vec![usize::MAX],
                ..Outline::default()
            },
            position: 0,
            bracket: Bracket::default(),
            brackets: Vec::new(),
            conditionals: Vec::new(),
            brace_owner: BraceOwner::None,
            rules_end: 0,
        }
    }

    /// `step` reads from a token, and returns where to go on.
    pub fn run(mut self, step: impl Fn(&mut Self, usize) -> usize) -> Outline {
        while self.position < self.tokens.len() {
            let position = self.position;
            self.position = step(&mut self, position);
        }
        // The blocks serve to look up a mention, or what is opened around an included file.
        if self.outline.mentions.is_empty() && self.outline.opened.is_empty() {
            self.outline.blocks = Vec::new();
            self.outline.bindings = Default::default();
        }
        self.outline
    }

    pub fn at(&self, index: usize) -> Token<'t> {
        lexer::at(self.tokens, index)
    }

    pub fn before(&self, index: usize) -> Token<'t> {
        self.at(index.wrapping_sub(1))
    }

    /// The index that the block of the next `{` will have.
    pub fn next_block(&self) -> usize {
        self.outline.blocks.len()
    }

    pub fn scope_name(&self, block: usize) -> SmolStr {
        self.outline.blocks[block].1.clone()
    }

    pub fn open_bracket(&mut self, opener: &'t str, call: Option<Call>) {
        let (brace_owner, mut block) = (std::mem::take(&mut self.brace_owner), self.bracket.block);
        let scope = match brace_owner {
            BraceOwner::Scope(name) | BraceOwner::Enum { name, .. } => Some(name),
            BraceOwner::None => Some(LOCAL),
            BraceOwner::Transparent => None,
        };
        let is_brace = opener == "{";
        if let Some(scope) = scope.filter(|_| is_brace) {
            self.outline.blocks.push((Some(block), scope.into()));
            block = self.outline.blocks.len() - 1;
        }
        self.brackets.push(std::mem::take(&mut self.bracket));
        self.bracket = Bracket {
            outer: self.brackets.len() - 1,
            block,
            opener,
            brace_owner: if is_brace {
                brace_owner
            } else {
                BraceOwner::None
            },
            call,
        };
    }

    /// Macros can leave brackets unmatched. A brace then closes the parentheses within it.
    pub fn close_bracket(&mut self, opener: &str) {
        while opener == "{" && matches!(self.bracket.opener, "(" | "[") {
            self.bracket = self.brackets[self.bracket.outer].clone();
        }
        if self.bracket.opener == opener {
            self.bracket = self.brackets[self.bracket.outer].clone();
        }
    }

    /// Reads the mark of a conditional.
    pub fn branch(&mut self, step: &str) {
        let mut start = self.bracket.clone();
        if step != mark::IF
            && let Some((branch, bracket)) = self.conditionals.pop()
        {
            self.outline.branch_ends[branch] = self.position;
            start = bracket;
        }
        if step != mark::END {
            self.bracket = start.clone();
            let branch = self.outline.branch_ends.len();
            self.conditionals.push((branch, start));
            self.outline.branch_ends.push(usize::MAX);
        }
    }

    pub fn words(&self, start: usize, end: usize) -> impl Iterator<Item = Token<'t>> + use<'t> {
        let words = self.tokens[start..end].iter().step_by(2);
        words.take(LONGEST_PATH).copied()
    }

    /// The path at `start`, after any leading `::`, and the index after it.
    pub fn path_at(&self, start: usize) -> Option<(Path, usize)> {
        let start = start + usize::from(self.at(start).sort == TokenType::PathSeparator);
        self.at(start).is_word().then(|| {
            let end = lexer::path_end(self.tokens, start);
            let words = self.words(start, end).map(|word| word.text.into());
            (words.collect(), end)
        })
    }

    pub fn counts(&mut self, slot: Slot, is_generated: bool) {
        let counts = self.outline.exports.word_counts.entry(slot).or_default();
        counts.all += 1;
        counts.generated += usize::from(is_generated);
    }

    /// Notes the path in these tokens, behind `prefix`, if it has a word that is looked for.
    /// `is_argument` is for a word that is a whole argument.
    pub fn mention(
        &mut self,
        prefix: &[Token<'t>],
        start: usize,
        end: usize,
        is_argument: bool,
    ) -> Option<&mut Mention> {
        let is_call = self.vocabulary.syntax == Syntax::Rust && self.at(end).text == "(";
        if end == start + 1 && self.before(start).sort == TokenType::Access && !is_call {
            return None;
        }
        let (mut is_sought, mut qualifier) = (false, prefix.last().map(|word| word.text));
        for word in self.words(start, end) {
            let word_info = self.vocabulary.word_info(word.text);
            is_sought |= word_info.is_sought()
                || (is_argument && !word_info.is_stem_of.is_empty())
                || !self
                    .vocabulary
                    .unregistered(qualifier, word.text)
                    .is_empty();
            match qualifier {
                Some(qualifier) if word.text.starts_with(char::is_uppercase) => {
                    self.counts(Slot::Member(qualifier.into()), word_info.is_generated);
                }
                None if !is_argument && !word_info.is_stem_of.is_empty() => {
                    self.outline.exports.identifiers.insert(word.text.into());
                }
                _ => {}
            }
            if word_info.is_scope && !is_type(word.text) {
                self.outline.exports.identifiers.insert(word.text.into());
            }
            qualifier = Some(word.text);
        }
        if !is_sought {
            return None;
        }
        let words = Vec::from_iter(prefix.iter().copied().chain(self.words(start, end)));
        // A leading `::` looks past all blocks.
        let is_global = prefix.is_empty() && self.before(start).text == "::";
        self.outline.mentions.push(Mention {
            path: words.iter().map(|word| word.text.into()).collect(),
            spans: words.iter().map(|word| self.code.span(*word)).collect(),
            place: Place {
                block: if is_global { 0 } else { self.bracket.block },
                position: start,
            },
            role: Role::Expression,
            call: self.bracket.call.clone().filter(|_| is_argument),
        });
        self.outline.mentions.last_mut()
    }

    /// For a path behind a type that is no plain path, as in `decltype(op)::OpNop`.
    pub fn unknown_qualifier(&self, start: usize) -> Option<Token<'t>> {
        let end = self.at(start.wrapping_sub(2));
        let is_behind_type = self.before(start).text == "::" && matches!(end.text, ">" | ")");
        is_behind_type.then_some(Token {
            text: mark::UNKNOWN,
            ..end
        })
    }

    pub fn bind(&mut self, name: &str, block: usize, meaning: Meaning) {
        let binding = Binding {
            meaning,
            // In Rust, an item may be used before it is declared.
            position: match self.vocabulary.syntax {
                Syntax::C => self.position,
                Syntax::Rust => 0,
            },
            branch: self.conditionals.last().map_or(0, |(branch, _)| *branch),
        };
        let blocks = self.outline.bindings.entry(name.into()).or_default();
        blocks.entry(block).or_default().push(binding);
    }

    /// `name` stands for a type that cannot be followed.
    pub fn bind_to_unknown(&mut self, name: &str) {
        let unknown = Meaning::Alias(vec![mark::UNKNOWN.into()]);
        self.bind(name, self.bracket.block, unknown);
    }

    /// `name` stands for `path`, here and for whoever can see this block.
    pub fn alias(&mut self, name: &str, path: Path) {
        let (block, scope) = (self.bracket.block, self.scope_name(self.bracket.block));
        if scope != LOCAL {
            let exports = &mut self.outline.exports;
            exports.aliases.push((scope, name.into(), path.clone()));
            // Importing a name from another crate or library does not make it the project's.
            if name != last(&path) {
                exports.scopes.insert(name.into());
            }
        }
        self.bind(name, block, Meaning::Alias(path));
    }

    /// The members of `path` need no qualifier, here and for whoever can see this block.
    pub fn open(&mut self, path: Path) {
        let (block, scope) = (self.bracket.block, self.scope_name(self.bracket.block));
        if scope != LOCAL {
            self.outline.exports.opened.push((scope, path.clone()));
        }
        self.outline.opened.push((block, path));
    }

    fn could_be_generated(&self, scope: &str, name: &str) -> bool {
        self.vocabulary.word_info(name).can_be_hidden()
            || !self.vocabulary.unregistered(Some(scope), name).is_empty()
    }

    /// Notes a declaration of the file's own, if a generated name is spelt the same.
    pub fn declare(&mut self, name: &str, block: usize, meaning: Meaning) {
        if meaning == Meaning::OwnType {
            self.outline.exports.scopes.insert(name.into());
        } else if !self.vocabulary.word_info(name).is_stem_of.is_empty() {
            self.outline.exports.identifiers.insert(name.into());
        }
        let scope = self.scope_name(block);
        if self.could_be_generated(&scope, name) {
            self.bind(name, block, meaning);
            self.outline.exports.declared.push((scope, name.into()));
        }
    }

    /// Notes the constant whose name is at `name`, if from `start` on there is no more than a type
    /// and a cast of one number or one word. It joins `block`, unless it is a macro.
    pub fn constant(&mut self, name: usize, start: usize, block: Option<usize>) {
        let is_in_cast = |it: &&Token| {
            it.is_word() || matches!(it.text, "::" | "(" | ")" | "<" | ">" | "=" | ":" | "{")
        };
        let rest = self.tokens.get(start..).unwrap_or_default().iter();
        let end = start + rest.take(LONGEST_PATH).take_while(is_in_cast).count();
        if !matches!(self.at(end).text, ";" | "," | "}" | mark::ELSE | mark::END) {
            return;
        }
        let before = self.tokens[..name].iter().rev().take(LONGEST_PATH);
        let declarator = before.take_while(|it| it.is_word() || it.text == "::");
        let words = declarator
            .chain(&self.tokens[start..end])
            .filter(|it| it.is_word());
        let words = words.map(|word| SmolStr::new(word.text));
        let scopes = self
            .outline
            .outward(self.bracket.block)
            .map(|it| self.scope_name(it));
        let has_guard = self.at(1).text == mark::DEFINE && self.at(0).text == mark::IF;
        let is_unconditional = self.conditionals.len() <= usize::from(has_guard);
        let constant = Constant {
            name: self.tokens[name].text.into(),
            span: self.code.span(self.tokens[name]),
            number: self.tokens[start..end]
                .iter()
                .find_map(|it| lexer::number(it.text)),
            context: words.chain(scopes).collect(),
            namespace: block
                .filter(|_| is_unconditional)
                .map(|it| self.scope_name(it)),
        };
        self.outline.constants.push(constant);
    }

    /// Notes the word at `index` as a member, if it is one of an enum that is being declared.
    pub fn declare_member(&mut self, index: usize) -> bool {
        let BraceOwner::Enum { name, is_scoped } = self.bracket.brace_owner else {
            return false;
        };
        let is_mark = |text| matches!(text, mark::IF | mark::ELSE | mark::END);
        let (before, next) = (self.before(index), self.at(index + 1));
        let follows_member = matches!(before.text, "{" | "," | "]")
            || is_mark(before.text)
            || self.before(index.wrapping_sub(1)).text == mark::INCLUDE;
        let ends_name = match next.text {
            "(" | "{" => self.vocabulary.syntax == Syntax::Rust,
            next => matches!(next, "," | "=" | "}") || is_mark(next),
        };
        if !follows_member || !ends_name {
            return false;
        }
        let member = self.tokens[index].text;
        if self.could_be_generated(name, member) {
            let declared = &mut self.outline.exports.declared;
            declared.push((name.into(), member.into()));
        }
        let mut block = self.bracket.block;
        if !is_scoped {
            block = self.brackets[self.bracket.outer].block;
            self.declare(member, block, Meaning::OwnValue);
        }
        self.constant(index, index + 1, Some(block));
        true
    }
}

//! The imports, declarations and macros of Rust.

use smol_str::SmolStr;

use super::scanner::{BraceOwner, LONGEST_PATH, Scanner};
use crate::base::lexer::{Token, TokenType, at, path_end};
use crate::pin::search::code::{Code, mark};
use crate::pin::search::outline::{Call, MacroRules, Meaning, Outline, Role, Slot};
use crate::pin::search::vocabulary::{Path, Vocabulary};

/// In tokens: how far the end of a call or of a pattern is looked for.
const LONGEST_LIST: usize = 256;

/// `modules` are the names of the file's module and of the one above it.
pub fn outline(code: Code, vocabulary: &Vocabulary, modules: [&str; 2]) -> Outline {
    code.read(|tokens, code| {
        let mut scanner = Scanner::new(tokens, code, vocabulary, modules[0]);
        scanner.name_modules(0, modules);
        scanner.run(Scanner::rust_token)
    })
}

/// Makes `$name` one unknown word, and `<a::B>::C` the path `a::B::C`.
pub fn simplify<'t>(mut code: Code<'t>, tokens: &[Token<'t>]) -> Code<'t> {
    let mut closer = None;
    for (index, &token) in tokens.iter().enumerate() {
        let (before, next) = (at(tokens, index.wrapping_sub(1)), at(tokens, index + 1));
        match token.text {
            "$" if next.is_word() => {}
            "crate" => code.push(token),
            _ if before.text == "$" && token.is_word() => code.push(Token {
                text: mark::UNKNOWN,
                ..token
            }),
            "<" if before.text != "::" && !before.text.starts_with(char::is_uppercase) => {
                let is_in_path = |it: &&Token| it.is_word() || matches!(it.text, "::" | "$");
                let end = index + 1 + tokens[index + 1..].iter().take_while(is_in_path).count();
                let mut inside = tokens[index..end].iter();
                let is_plain = inside.all(|it| it.text != "as") && at(tokens, end).text == ">";
                if is_plain && at(tokens, end + 1).text == "::" {
                    closer = Some(end);
                } else {
                    code.push(token);
                }
            }
            _ if closer == Some(index) => {}
            _ => code.push(token),
        }
    }
    code
}

impl<'t> Scanner<'t> {
    /// Reads from the token at `index`, and returns where to go on.
    fn rust_token(&mut self, index: usize) -> usize {
        let (token, next) = (self.tokens[index], self.at(index + 1));
        match token.text {
            "use" if next.text != "<" => return self.imports(index + 1),
            "crate" if self.before(index).text == "extern" => return self.imports(index + 1),
            // What the file declares joins this module, as if by a glob.
            "include" if next.text == "!" && self.at(index + 3).sort == TokenType::Quoted => {
                let path = std::path::Path::new(self.at(index + 3).text.trim_matches('"'));
                let module = path.file_stem().unwrap_or_default().to_string_lossy();
                self.open(vec![module.into()]);
            }
            "impl" => self.name_self(index),
            "macro_rules" if next.text == "!" && !self.is_in_rules() => self.macro_rules(index + 2),
            "enum" | "struct" | "trait" | "type" | "mod" if next.is_word() => {
                return self.item(index);
            }
            "const" | "static" if self.at(index + 2).text == ":" => {
                self.constant(index + 1, index + 2, None);
            }
            "fn" if next.is_word() => {
                self.declare(next.text, self.bracket.block, Meaning::OwnValue)
            }
            _ if token.is_word() => return self.rust_word(index),
            bracket @ ("(" | "[" | "{") => {
                let name = self.at(index.wrapping_sub(2));
                let is_macro = self.before(index).text == "!"
                    && name.is_word()
                    && !matches!(name.text, "if" | "while" | "match" | "return");
                let call = is_macro.then(|| Call::Macro(Slot::Argument(name.text.into(), 0)));
                self.open_bracket(bracket, call.or(self.bracket.call.clone()));
            }
            ")" => self.close_bracket("("),
            "]" => self.close_bracket("["),
            "}" => self.close_bracket("{"),
            ";" => self.brace_owner = BraceOwner::None,
            _ => {}
        }
        index + 1
    }

    fn rust_word(&mut self, index: usize) -> usize {
        if self.declare_member(index) {
            return index + 1;
        }
        let end = path_end(self.tokens, index);
        let qualifier = self.unknown_qualifier(index);
        let mut is_argument = false;
        if let Some(Call::Macro(slot)) = &self.bracket.call {
            is_argument = end == index + 1 && qualifier.is_none();
            let is_generated = self
                .vocabulary
                .word_info(self.tokens[index].text)
                .is_generated;
            self.counts(slot.clone(), is_argument && is_generated);
        }
        if self
            .mention(qualifier.as_slice(), index, end, is_argument)
            .is_some()
        {
            let role = self.role(index, end);
            self.outline.mentions.last_mut().expect("it is new").role = role;
        }
        end
    }

    /// The role of the path in these tokens.
    fn role(&self, start: usize, mut end: usize) -> Role {
        if self.before(start).sort == TokenType::Access {
            return Role::Method(
                self.rest_of_list(end + 1)
                    .map_or(usize::MAX, |(_, commas)| commas),
            );
        } else if matches!(self.before(start).text, "=" | "==") {
            return Role::Expression;
        } else if matches!(&self.bracket.call, Some(Call::Macro(Slot::Argument(name, _))) if name.ends_with("matches"))
        {
            return Role::Pattern;
        }
        // Leave the tuples and structs around it, up to what follows a pattern.
        for _ in 0..LONGEST_PATH {
            match (self.at(end).text, self.rest_of_list(end)) {
                ("=" | "|" | "if", _) => return Role::Pattern,
                ("," | ")" | "]" | "}", Some((closer, _))) => end = closer + 1,
                _ => break,
            }
        }
        Role::Expression
    }

    /// The index of the bracket that closes the list, and how many commas come before it. `None` if
    /// this is a block or a `match`, or is very long.
    fn rest_of_list(&self, start: usize) -> Option<(usize, usize)> {
        let (mut depth, mut commas) = (0, 0);
        for index in start..start + LONGEST_LIST {
            match self.at(index).text {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" if depth == 0 => return Some((index, commas)),
                ")" | "]" | "}" => depth -= 1,
                "," if depth == 0 => commas += 1,
                ";" | "=" if depth == 0 => break,
                _ => {}
            }
        }
        None
    }

    /// Gives `self` and `super` their meaning in a module's block.
    fn name_modules(&mut self, block: usize, [own, parent]: [&str; 2]) {
        self.outline.exports.scopes.insert(own.into());
        self.bind("self", block, Meaning::Alias(vec![own.into()]));
        self.bind("super", block, Meaning::Alias(vec![parent.into()]));
    }

    /// The path as other files can follow it: with a module's name for `self` or `super`.
    fn anchored(&self, mut path: Path) -> Path {
        let blocks = path
            .first()
            .filter(|it| matches!(it.as_str(), "self" | "super"));
        let blocks = blocks.and_then(|word| self.outline.bindings.get(word));
        let mut outward = self.outline.outward(self.bracket.block);
        let binding = outward.find_map(|block| blocks?.get(&block)?.first());
        if let Some(Meaning::Alias(module)) = binding.map(|binding| &binding.meaning) {
            path[0] = module[0].clone();
        }
        path
    }

    fn item(&mut self, keyword: usize) -> usize {
        let (name, block) = (self.tokens[keyword + 1].text, self.bracket.block);
        match (self.tokens[keyword].text, self.path_at(keyword + 3)) {
            ("mod", _) if self.at(keyword + 2).text == "{" => {
                self.brace_owner = BraceOwner::Scope(name);
                self.name_modules(self.next_block(), [name, &self.scope_name(block)]);
            }
            ("mod", _) => drop(self.outline.exports.scopes.insert(name.into())),
            ("type", Some((path, end)))
                if self.at(keyword + 2).text == "=" && self.at(end).text == ";" =>
            {
                self.alias(name, self.anchored(path));
            }
            ("type", _) => self.bind_to_unknown(name),
            (keyword, _) => {
                self.declare(name, block, Meaning::OwnType);
                if keyword == "enum" {
                    let is_scoped = true;
                    self.brace_owner = BraceOwner::Enum { name, is_scoped };
                }
            }
        }
        keyword + 2
    }

    /// In `impl Trait for Type {`, `Self` stands for the type. Without a trait, it is the project's.
    fn name_self(&mut self, keyword: usize) {
        // Elsewhere, `impl` starts the type of an argument or a result.
        if !matches!(
            self.before(keyword).text,
            "" | "{" | "}" | ";" | "]" | "(" | "unsafe"
        ) {
            return;
        }
        let heading = self.tokens[keyword..].iter().take(256);
        let length = heading.take_while(|it| !matches!(it.text, "{" | ";" | "where"));
        let last_for = length.enumerate().filter(|(_, it)| it.text == "for").last();
        let meaning = match last_for.map(|(offset, _)| self.path_at(keyword + offset + 1)) {
            Some(Some((path, _))) => Meaning::Alias(path),
            Some(None) => return,
            None => Meaning::OwnType,
        };
        self.bind("Self", self.next_block(), meaning);
    }

    /// Reads a `use` item, with its nested lists, and returns the index after it.
    fn imports(&mut self, mut index: usize) -> usize {
        let (mut path, mut list_starts) = (Vec::new(), Vec::new());
        loop {
            let token = self.at(index);
            match token.text {
                _ if token.is_word() && path.len() < LONGEST_PATH => {
                    index = self.import(&mut path, index);
                    continue;
                }
                "::" => {}
                "*" if !path.is_empty() => self.open(self.imported(&path)),
                "{" => list_starts.push(path.len()),
                "," => path.truncate(list_starts.last().copied().unwrap_or(0)),
                "}" if list_starts.pop().is_some() => {}
                _ => return index,
            }
            index += 1;
        }
    }

    fn imported(&self, words: &[Token]) -> Path {
        self.anchored(words.iter().map(|word| word.text.into()).collect())
    }

    /// Adds the words at `start` to `path`, and binds its name if it ends with them.
    fn import(&mut self, path: &mut Vec<Token<'t>>, start: usize) -> usize {
        let mut end = path_end(self.tokens, start);
        if let Some(mention) = self.mention(path, start, end, false) {
            mention.role = Role::Import;
        }
        // In a list, `self` stands for the path so far.
        if path.is_empty() || self.tokens[start].text != "self" {
            path.extend(self.words(start, end));
        }
        if let Some(last) = path.last()
            && self.at(end).sort != TokenType::PathSeparator
        {
            let mut name = last.text;
            if self.at(end).text == "as" {
                name = self.at(end + 1).text;
                end += 2;
            }
            self.alias(name, self.imported(path));
        }
        end
    }

    /// One `macro_rules!` within another is read as a part of it.
    fn is_in_rules(&self) -> bool {
        self.position < self.rules_end
    }

    /// `name` is the index of the macro's name.
    fn macro_rules(&mut self, name: usize) {
        let (mut rules, mut depth, mut index) = (MacroRules::default(), 0_usize, name + 1);
        while let Some(token) = self.tokens.get(index) {
            match token.text {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" if depth > 1 => depth -= 1,
                ")" | "]" | "}" => break,
                _ if depth == 0 => break,
                "<" if self.before(index).text == "[" => rules.pastes = true,
                "!" if self.before(index).is_word() => {
                    rules.callees.insert(self.before(index).text.into());
                }
                // As in `Op::$name`, `use Op::*` and `use Op::{$($name),*}`.
                "::" if matches!(self.at(index + 1).text, mark::UNKNOWN | "*" | "{") => {
                    rules.prefixes.insert(self.path_before(index));
                }
                _ => {}
            }
            index += 1;
        }
        self.rules_end = index;
        let name = self.at(name).text.into();
        self.outline.exports.rules.push((name, rules));
    }

    /// The path that ends at the `::` at this index.
    fn path_before(&self, separator: usize) -> Path {
        let separators = (1..=separator).rev().step_by(2).take(LONGEST_PATH);
        let separators = separators.take_while(|&index| self.tokens[index].text == "::");
        let words = separators.map_while(|index| match self.before(index) {
            word if word.is_word() => Some(SmolStr::new(word.text)),
            end if end.text == ">" || index == separator => Some(mark::UNKNOWN.into()),
            _ => None,
        });
        let mut path = Path::from_iter(words);
        path.reverse();
        path
    }
}

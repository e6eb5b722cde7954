//! The imports, declarations and macros of Rust.

use std::sync::Arc;

use super::macros::{Body, Call};
use super::outline::{Meaning, Path};
use super::scan::{Heading, LONGEST_PATH, Scanner};
use crate::base::lexer::TokenType;

impl Scanner<'_, '_> {
    /// Reads from the word at `index`, and returns where to go on.
    pub fn rust_word(&mut self, index: usize) -> usize {
        let (word, next) = (self.tokens[index].text, self.at(index + 1));
        match word {
            "use" if next.text != "<" => return self.imports(index + 1),
            "impl" => self.name_self(index + 1),
            "macro_rules" if next.text == "!" => self.macro_rules(index + 2),
            "enum" | "struct" | "trait" | "type" | "mod" if next.is_word() => {
                return self.item(index);
            }
            _ if self.declare_member(index) => {}
            _ => {
                let end = self.path_end(index);
                self.mention(&[], index, end);
                if self.at(end).text == "!" {
                    self.macro_call(end - 1);
                }
                return end;
            }
        }
        index + 1
    }

    fn item(&mut self, keyword: usize) -> usize {
        let (name, (block, _)) = (self.tokens[keyword + 1].text, self.innermost());
        match (self.tokens[keyword].text, self.path_at(keyword + 3)) {
            ("mod", _) => self.outline.exports.modules.push(name.to_owned()),
            ("type", Some((path, _))) if self.vocabulary.is_scope(&path[path.len() - 1]) => {
                self.bind(name, block, Meaning::Alias(path));
            }
            ("enum", _) => {
                self.declare(name, block, Meaning::OwnType);
                self.heading = Heading::Enum {
                    name,
                    is_scoped: true,
                };
            }
            _ => self.declare(name, block, Meaning::OwnType),
        }
        keyword + 2
    }

    /// In `impl Trait for Type {`, `Self` stands for the type.
    fn name_self(&mut self, start: usize) {
        let heading = self.tokens[start..].iter().take(64);
        let length = heading
            .take_while(|token| !matches!(token.text, "for" | "{" | ";"))
            .count();
        if self.at(start + length).text == "for"
            && let Some((path, end)) = self.path_at(start + length + 1)
            && self.at(end).text == "{"
            && self.vocabulary.is_scope(&path[path.len() - 1])
        {
            self.bind("Self", self.next_block(), Meaning::Alias(path));
        }
    }

    /// Reads a `use` item, with its nested lists, and returns the index after it.
    fn imports(&mut self, mut index: usize) -> usize {
        let (mut path, mut list_starts) = (Path::new(), Vec::new());
        loop {
            let token = self.at(index);
            match token.text {
                _ if token.is_word() && path.len() < LONGEST_PATH => {
                    index = self.import(&mut path, index);
                    continue;
                }
                "::" => {}
                "*" => self.open(path.clone(), self.innermost().0),
                "{" => list_starts.push(path.len()),
                "," => path.truncate(list_starts.last().copied().unwrap_or(0)),
                "}" if list_starts.pop().is_some() => {}
                _ => return index,
            }
            index += 1;
        }
    }

    /// Adds the words at `start` to `path`, and binds its name if it ends with them.
    fn import(&mut self, path: &mut Path, start: usize) -> usize {
        let mut end = self.path_end(start);
        self.mention(path, start, end);
        // In a list, `self` stands for the path so far.
        if path.is_empty() || self.tokens[start].text != "self" {
            path.extend(self.segments(start, end).map(|word| word.text.to_owned()));
        }
        if let Some(last) = path.last()
            && self.at(end).sort != TokenType::PathSeparator
        {
            let mut name = last.as_str();
            if self.at(end).text == "as" {
                name = self.at(end + 1).text;
                end += 2;
            }
            self.bind(name, self.innermost().0, Meaning::Alias(path.clone()));
        }
        end
    }

    /// The index of the bracket that closes the one at `open`.
    fn group_end(&self, open: usize) -> usize {
        let mut depth = 0_usize;
        for index in open..self.tokens.len() {
            match self.tokens[index].text {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" if depth > 1 => depth -= 1,
                ")" | "]" | "}" => return index,
                _ if depth == 0 => return index,
                _ => {}
            }
        }
        self.tokens.len()
    }

    fn macro_rules(&mut self, name: usize) {
        if name >= self.rules_end && self.at(name).is_word() {
            self.rules_end = self.group_end(name + 1);
            let body = Body::of_rules(&self.tokens[name + 1..self.rules_end]);
            self.defined.insert(self.tokens[name].text, Arc::new(body));
            self.unexported.push(self.tokens[name].text);
            self.export_macros();
        }
    }

    /// Notes each lone word of the call, up to the next call, that may end a path.
    fn macro_call(&mut self, name: usize) {
        let mut depth = 0_usize;
        for index in name + 2..self.tokens.len() {
            let token = self.tokens[index];
            match token.text {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" if depth > 1 => depth -= 1,
                ")" | "]" | "}" => return,
                "!" if self.before(index).is_word() => return,
                _ if depth == 0 => return,
                word if self.vocabulary.is_sought(word) && self.before(index).text != "::" => {
                    let name = self.tokens[name].text;
                    self.outline.calls.push(Call {
                        name: name.to_owned(),
                        block: self.innermost().0,
                        definition: self.defined.get(name).cloned(),
                        arguments: vec![Some(token.start..token.end())],
                    });
                }
                _ => {}
            }
        }
    }
}

//! The declarations and preprocessor lines of C and C++.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::macros::{self, Body, Call, Macro};
use super::outline::{Meaning, Path};
use super::scan::{Heading, Scanner};
use crate::base::lexer::{Token, TokenType};

impl Scanner<'_, '_> {
    /// Reads from the word at `index`, and returns where to go on.
    pub fn c_word(&mut self, index: usize) -> usize {
        let word = self.tokens[index].text;
        match word {
            "namespace" => return self.namespace(index + 1),
            "using" => return self.using(index + 1),
            "typedef" => return self.typedef(index + 1),
            "enum" | "struct" | "class" | "union" => return self.type_heading(index),
            _ if self.declare_member(index) => return index + 1,
            _ => {}
        }
        let end = self.path_end(index);
        let follows_type = || {
            end == index + 1 && self.vocabulary.is_known(word) && self.before(index).may_be_a_type()
        };
        match self.at(end).text {
            "=" | ";" | "(" | "{" | "[" if follows_type() => {
                self.declare(word, self.innermost().0, Meaning::OwnValue);
            }
            ";" if end == index + 1 && self.before(index).text == "," => {
                self.declare(word, self.innermost().0, Meaning::OwnValue);
            }
            // A parameter's name.
            "," | ")" if follows_type() => {}
            _ => self.mention(&[], index, end),
        }
        self.call(index, word);
        end
    }

    /// Notes the parentheses after the word at `index`, if a macro might make a name of them.
    fn call(&mut self, index: usize, callee: &str) {
        if self.at(index + 1).text != "(" {
            return;
        }
        let definition = self.definition_of(callee);
        let mut has_fragment = false;
        for (position, word) in macros::arguments(self.tokens, index + 1).enumerate() {
            let [word] = word else { continue };
            has_fragment |= self.vocabulary.is_fragment(word.text);
            // As in `FOR_EACH(CASE)`, whose list of `X(Foo)` calls its parameter.
            if let Some(body) = self.defined.get(word.text) {
                let parameter = macros::parameter_of(callee, position);
                self.outline.exports.macros.push((parameter, body.clone()));
            }
        }
        if has_fragment {
            let place = |argument: &[Token]| match argument {
                [word] if word.is_word() => Some(word.start..word.end()),
                _ => None,
            };
            self.outline.calls.push(Call {
                name: callee.to_owned(),
                block: self.innermost().0,
                definition,
                arguments: macros::arguments(self.tokens, index + 1)
                    .map(place)
                    .collect(),
            });
        }
    }

    fn definition_of(&mut self, name: &str) -> Option<Macro> {
        let body = self.defined.get(name)?.clone();
        self.uncalled.remove(name);
        Some(body)
    }

    /// A macro that the file never called itself was meant for a list in some other macro.
    fn undefine(&mut self, name: &str) {
        if let Some(body) = self.defined.remove(name)
            && self.uncalled.remove(name)
        {
            self.outline.exports.macros.push((name.to_owned(), body));
        }
    }

    fn namespace(&mut self, index: usize) -> usize {
        let Some((path, end)) = self.path_at(index) else {
            return index;
        };
        match self.at(end).text {
            "=" => self.alias(index, end + 1),
            "{" => {
                self.heading = Heading::Namespace(self.tokens[end - 1].text);
                for name in path {
                    self.open(vec![name], self.next_block());
                }
            }
            _ => {}
        }
        end
    }

    fn using(&mut self, index: usize) -> usize {
        if matches!(self.at(index).text, "namespace" | "enum") {
            if let Some((path, _)) = self.path_at(index + 1) {
                self.using_directive(path);
            }
            return index + 1;
        }
        match self.path_at(index) {
            Some((_, end)) if self.at(end).text == "=" => {
                self.alias(index, end + 1);
                end
            }
            Some((_, end)) => {
                self.alias(end - 1, index);
                index
            }
            None => index,
        }
    }

    fn using_directive(&mut self, path: Path) {
        let (block, heading) = self.innermost();
        if self.vocabulary.is_scope(&path[path.len() - 1]) {
            let exports = &mut self.outline.exports;
            match heading {
                Heading::Namespace(name) => exports.aliases.push((name.to_owned(), path.clone())),
                _ if block == 0 => exports.opened.push(path.clone()),
                _ => {}
            }
        }
        self.open(path, block);
    }

    fn typedef(&mut self, index: usize) -> usize {
        match self.path_at(index) {
            Some((_, end)) if self.at(end).is_word() && self.at(end + 1).text == ";" => {
                self.alias(end, index);
                self.mention(&[], index + usize::from(!self.at(index).is_word()), end);
                end + 1
            }
            _ => index,
        }
    }

    /// The word at `name` stands for the path at `target`.
    fn alias(&mut self, name: usize, target: usize) {
        let (name, (block, _)) = (self.at(name).text, self.innermost());
        match self.path_at(target) {
            Some((path, _)) if self.vocabulary.is_known(&path[path.len() - 1]) => {
                self.outline
                    .exports
                    .aliases
                    .push((name.to_owned(), path.clone()));
                self.bind(name, block, Meaning::Alias(path));
            }
            _ => self.declare(name, block, Meaning::OwnType),
        }
    }

    /// Reads `enum class Name {` and the like. Without a body, the name is a use.
    fn type_heading(&mut self, index: usize) -> usize {
        let is_enum = self.tokens[index].text == "enum";
        let is_scoped = is_enum && matches!(self.at(index + 1).text, "class" | "struct");
        let start = index + 1 + usize::from(is_scoped);
        let (name, end) = match self.at(start) {
            word if word.is_word() => (word.text, start + 1),
            _ => ("", start),
        };
        if !matches!(self.at(end).text, "{" | ":" | ";" | "final") {
            return start;
        }
        match self.innermost() {
            // A declaration in the generated namespace only announces the generated type.
            (_, Heading::Namespace(namespace))
                if self.vocabulary.is_scope(namespace) && !self.has_body(end) =>
            {
                return start;
            }
            (block, _) => self.declare(name, block, Meaning::OwnType),
        }
        if is_enum {
            self.heading = Heading::Enum { name, is_scoped };
        }
        end
    }

    fn has_body(&self, start: usize) -> bool {
        let mut rest = self.tokens[start..].iter().take(32).map(|token| token.text);
        rest.find(|text| matches!(*text, "{" | ";")) == Some("{")
    }

    /// Reads the preprocessor line whose `#` is at `index`, and returns the index after it.
    pub fn directive(&mut self, text: &str, index: usize) -> usize {
        let end = self.line_end(index);
        let operand = self.at(index + 2).text;
        match self.at(index + 1).text {
            "include" | "import" => self.include(text, index + 2, end),
            "define" if index + 2 < end => self.define(index + 2, end),
            "undef" => self.undefine(operand),
            "if" if operand == "0" && end == index + 3 => return self.dead_code_end(end),
            _ => {}
        }
        end
    }

    fn line_end(&self, index: usize) -> usize {
        let rest = self.tokens[index..].iter();
        index
            + rest
                .take_while(|token| token.sort != TokenType::DirectiveEnd)
                .count()
    }

    /// The index of the directive that ends an `#if 0`, which is a way to write a comment.
    fn dead_code_end(&self, start: usize) -> usize {
        let mut depth = 0_usize;
        for index in start..self.tokens.len() {
            if self.tokens[index].sort == TokenType::Directive {
                match self.at(index + 1).text {
                    "if" | "ifdef" | "ifndef" => depth += 1,
                    "endif" if depth > 0 => depth -= 1,
                    "else" | "elif" | "endif" if depth == 0 => return index,
                    _ => {}
                }
            }
        }
        self.tokens.len()
    }

    fn include(&mut self, text: &str, start: usize, end: usize) {
        // A list of calls is often included between a macro's `#define` and its `#undef`.
        self.export_macros();
        if start < end {
            let first = self.tokens[start].start;
            let path = text[first..self.tokens[end - 1].end()].trim_end_matches(['"', '>']);
            let name_start = path.rfind(['/', '\\', '"', '<']).map_or(0, |mark| mark + 1);
            if self.vocabulary.is_sought(&path[name_start..]) {
                self.outline
                    .includes
                    .push(first + name_start..first + path.len());
            }
        }
    }

    fn define(&mut self, start: usize, end: usize) {
        let (name, next) = (self.tokens[start], self.at(start + 1));
        let mut index = start + 1;
        let mut parameters = &self.tokens[index..index];
        if next.text == "(" && next.start == name.end() {
            let rest = &self.tokens[index..end];
            self.defined
                .insert(name.text, Arc::new(Body::of_define(rest)));
            self.unexported.push(name.text);
            self.uncalled.insert(name.text);
            parameters = rest.split(|token| token.text == ")").next().unwrap_or(rest);
            index += parameters.len();
        } else if self.path_at(index).is_some_and(|(path, path_end)| {
            path_end == end && self.vocabulary.is_scope(&path[path.len() - 1])
        }) {
            self.alias(start, index);
        } else if !self.vocabulary.is_scope(name.text) {
            // `#define spv other` renames the namespace in the headers too, so it hides nothing.
            self.declare(name.text, 0, Meaning::OwnValue);
        }

        self.replacement(name.text, &macros::positions(parameters), index..end);
    }

    /// Reads what the macro `name` stands for.
    fn replacement(&mut self, name: &str, parameters: &HashMap<&str, usize>, tokens: Range<usize>) {
        let mut index = tokens.start;
        while index < tokens.end {
            let word = self.tokens[index];
            if !word.is_word() {
                index += 1;
                continue;
            }
            let end = self.path_end(index);
            let is_pasted = self.before(index).sort == TokenType::Paste
                || self.at(end).sort == TokenType::Paste;
            match parameters.get(word.text) {
                _ if is_pasted => {}
                Some(&position) => self.call(index, &macros::parameter_of(name, position)),
                None => {
                    self.mention(&[], index, end);
                    self.call(index, word.text);
                }
            }
            index = end;
        }
    }
}

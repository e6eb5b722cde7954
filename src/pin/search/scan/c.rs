//! The declarations and calls of C and C++.

use super::scanner::{BraceOwner, Scanner};
use crate::base::lexer::{TokenType, path_end};
use crate::pin::search::code::{Code, mark};
use crate::pin::search::outline::{Call, GLOBAL, Include, LOCAL, Meaning, Outline, Slot};
use crate::pin::search::preprocess::macros::{Macros, is_spelt_as_macro};
use crate::pin::search::vocabulary::{Path, Vocabulary, last};

pub fn outline(code: Code, vocabulary: &Vocabulary, macros: &Macros) -> Outline {
    code.read(|tokens, code| {
        let scanner = Scanner::new(tokens, code, vocabulary, GLOBAL);
        scanner.run(|scanner, index| scanner.c_token(index, macros))
    })
}

impl Scanner<'_> {
    /// Reads from the token at `index`, and returns where to go on.
    fn c_token(&mut self, index: usize, macros: &Macros) -> usize {
        let (token, next) = (self.tokens[index], self.at(index + 1));
        match token.text {
            "namespace" => return self.namespace(index),
            "using" => return self.using(index + 1),
            "typedef" => return self.typedef(index + 1),
            "enum" | "struct" | "class" | "union" | "typename" => return self.type_heading(index),
            "extern" if next.sort == TokenType::Quoted && self.at(index + 2).text == "{" => {
                self.brace_owner = BraceOwner::Transparent;
            }
            _ if token.is_word() => return self.c_word(index, macros),
            "(" => {
                self.open_bracket("(", self.callee(index, macros));
                self.tally_argument(index + 1);
            }
            "," => {
                if let Some(Call::Macro(Slot::Argument(_, position))) = &mut self.bracket.call {
                    *position += 1;
                }
                self.tally_argument(index + 1);
            }
            "{" => self.open_bracket("{", None),
            ")" => self.close_bracket("("),
            "}" => self.close_bracket("{"),
            ";" | "=" => self.brace_owner = BraceOwner::None,
            mark::IF | mark::ELSE | mark::END => self.branch(token.text),
            mark::INCLUDE => {
                self.mention(&[], index + 1, index + 2, false);
                self.outline.includes.push(Include {
                    name: next.text.into(),
                    block: self.bracket.block,
                    opened_before: self.outline.opened.len(),
                });
            }
            mark::DEFINE => {
                // `#define spv other` renames the namespace in the headers too, so it hides nothing.
                if !self.vocabulary.is_scope(next.text) {
                    self.declare(next.text, 0, Meaning::OwnValue);
                }
                // The body follows the name, behind the two marks that set it aside.
                if self.at(index + 3).text == "{" {
                    self.constant(index + 1, index + 4, None);
                }
                return index + 2;
            }
            _ => {}
        }
        index + 1
    }

    fn c_word(&mut self, index: usize, macros: &Macros) -> usize {
        if self.declare_member(index) {
            return index + 1;
        }
        let (word, before) = (self.tokens[index].text, self.before(index));
        let end = path_end(self.tokens, index);
        let is_alone = end == index + 1;
        match self.at(end).text {
            // As in `typedef enum { … } Name;`.
            ";" if is_alone && before.text == "}" => {
                self.declare(word, self.bracket.block, Meaning::OwnType);
            }
            "=" | ";" | "(" | "{" | "[" | ":" if is_alone && self.follows_type(index) => {
                // `UINT Name;` declares it, but `RETURN Name;` does not. So this line is in doubt.
                if is_spelt_as_macro(before.text) && matches!(self.at(end).text, ";" | ":") {
                    self.mention(&[], index, end, false);
                    self.position = end;
                }
                self.declare(word, self.bracket.block, Meaning::OwnValue);
                if matches!(self.at(end).text, "=" | "{") {
                    self.constant(index, end, Some(self.bracket.block));
                }
            }
            // As in `const char *Name(`. Outside a function, that `*` is no multiplication.
            "(" if is_alone && matches!(before.text, "*" | "&") && !self.is_in_function() => {
                self.declare(word, self.bracket.block, Meaning::OwnValue);
            }
            // A parameter's name. The block that it is declared in has not been opened yet.
            "," | ")" if is_alone && before.may_be_a_type() => {
                if !self.vocabulary.word_info(word).is_stem_of.is_empty() {
                    self.outline.exports.identifiers.insert(word.into());
                }
            }
            _ => {
                let is_argument = self.is_argument(index);
                if is_argument && macros.contains(word) && self.is_in_macro() {
                    self.bracket.call = Some(Call::List);
                }
                // No enumerator is called, so `Traits<T>::Clamp(x)` is not in doubt.
                let qualifier = self
                    .unknown_qualifier(index)
                    .filter(|_| self.at(end).text != "(");
                self.mention(qualifier.as_slice(), index, end, is_argument);
            }
        }
        end
    }

    /// As in `int Name` and `int First, Name`.
    fn follows_type(&self, index: usize) -> bool {
        let is_second = self.before(index).text == "," && self.bracket.opener != "(";
        let first = if is_second {
            index.wrapping_sub(2)
        } else {
            index
        };
        self.at(first).is_word() && self.before(first).may_be_a_type()
    }

    fn is_in_function(&self) -> bool {
        self.scope_name(self.bracket.block) == LOCAL
    }

    fn is_in_macro(&self) -> bool {
        matches!(self.bracket.call, Some(Call::Macro(_) | Call::List))
    }

    /// What the `(` at `open` calls.
    fn callee(&self, open: usize, macros: &Macros) -> Option<Call> {
        let name = self.before(open);
        match name.text {
            mark::UNKNOWN | mark::END => Some(Call::List),
            "if" | "while" | "switch" | "return" | "sizeof" | "decltype" => None,
            word if name.is_word() && (is_spelt_as_macro(word) || macros.contains(word)) => {
                Some(Call::Macro(Slot::Argument(word.into(), 0)))
            }
            _ if name.is_word() => Some(Call::Function),
            // A tuple or a sequence in a macro's argument, as Boost's preprocessor library has them.
            _ if self.is_in_macro() => self.bracket.call.clone(),
            // A macro may have left the name of another.
            ")" => Some(Call::Function),
            _ => None,
        }
    }

    /// Whether the word at `index` is all that stands between two commas or parentheses.
    fn is_argument(&self, index: usize) -> bool {
        self.bracket.call.is_some()
            && matches!(self.before(index).text, "(" | ",")
            && matches!(self.at(index + 1).text, ")" | ",")
    }

    fn tally_argument(&mut self, start: usize) {
        let first = self.at(start).text;
        if let Some(Call::Macro(slot)) = &self.bracket.call
            && !matches!(first, "(" | mark::UNKNOWN)
        {
            let is_generated =
                self.is_argument(start) && self.vocabulary.word_info(first).is_generated;
            self.counts(slot.clone(), is_generated);
        }
    }

    /// The path at `start`, or one for each alternative there, and the index after them.
    fn paths_at(&self, start: usize) -> (Vec<Path>, usize) {
        if self.at(start).text != mark::IF {
            let found = self.path_at(start);
            return found.map_or((Vec::new(), start), |(path, end)| (vec![path], end));
        }
        let (mut paths, mut index) = (Vec::new(), start);
        while matches!(self.at(index).text, mark::IF | mark::ELSE)
            && let Some((path, end)) = self.path_at(index + 1)
        {
            paths.push(path);
            index = end;
        }
        (paths, index + 1)
    }

    fn namespace(&mut self, keyword: usize) -> usize {
        let (paths, end) = self.paths_at(keyword + 1);
        let is_inline = self.before(keyword).text == "inline";
        match (self.at(end).text, paths.last()) {
            ("=", Some(path)) => self.type_alias(last(path), end + 1),
            ("{", Some(_)) if !is_inline => {
                self.brace_owner = BraceOwner::Scope(self.before(end).text);
                for name in paths.into_iter().flatten() {
                    self.outline.exports.scopes.insert(name.clone());
                    self.outline.opened.push((self.next_block(), vec![name]));
                }
            }
            ("{", _) => self.brace_owner = BraceOwner::Transparent,
            _ => return keyword + 1,
        }
        end
    }

    fn using(&mut self, index: usize) -> usize {
        if matches!(self.at(index).text, "namespace" | "enum") {
            for path in self.paths_at(index + 1).0 {
                self.open(path);
            }
            return index + 1;
        }
        match self.path_at(index) {
            Some((path, end)) if self.at(end).text == "=" => {
                self.type_alias(last(&path), end + 1);
                end
            }
            Some((path, _)) => {
                self.type_alias(last(&path), index);
                index
            }
            None => index,
        }
    }

    fn typedef(&mut self, index: usize) -> usize {
        let (paths, end) = self.paths_at(index);
        if paths.is_empty() || !self.at(end).is_word() || self.at(end + 1).text != ";" {
            return index;
        }
        for path in paths {
            self.alias(self.at(end).text, path);
        }
        let start = index + usize::from(!self.at(index).is_word());
        self.mention(&[], start, end, false);
        end + 1
    }

    /// `name` stands for what is written from `start` up to a `;`.
    fn type_alias(&mut self, name: &str, start: usize) {
        let (paths, end) = self.paths_at(start);
        if self.at(end).text != ";" {
            return self.bind_to_unknown(name);
        }
        for path in paths {
            self.alias(name, path);
        }
    }

    /// Reads `enum class Name {` and the like. Without a body, the name is a use.
    fn type_heading(&mut self, keyword: usize) -> usize {
        let is_enum = self.tokens[keyword].text == "enum";
        let is_scoped = is_enum && matches!(self.at(keyword + 1).text, "class" | "struct");
        let start = keyword + 1 + usize::from(is_scoped);
        // As in `class API_EXPORT Name`.
        let has_attribute = is_spelt_as_macro(self.at(start).text)
            && self.at(start + 1).is_word()
            && self.at(start + 1).text != "final";
        let (name, end) = match self.at(start + usize::from(has_attribute)) {
            word if word.is_word() => (word.text, start + 1 + usize::from(has_attribute)),
            _ => ("", start),
        };
        match self.at(end).text {
            // A template's parameter.
            ">" | "," | "=" if matches!(self.tokens[keyword].text, "class" | "typename") => {
                self.bind_to_unknown(name);
                return end;
            }
            "{" | ":" | ";" | "final" => {}
            _ => return start,
        }
        let block = self.bracket.block;
        // Without a body, it may announce the generated enum, in a file that is included within
        // `namespace spv`. If the enum is the project's own, its body will declare it.
        let may_be_generated = is_enum || self.vocabulary.is_scope(&self.scope_name(block));
        if may_be_generated && !self.has_body(end) {
            return start;
        }
        self.declare(name, block, Meaning::OwnType);
        self.brace_owner = match is_enum {
            true => BraceOwner::Enum { name, is_scoped },
            false if name.is_empty() => BraceOwner::None,
            false => BraceOwner::Scope(name),
        };
        end
    }

    fn has_body(&self, start: usize) -> bool {
        let mut rest = self.tokens[start..].iter().take(32).map(|token| token.text);
        rest.find(|text| matches!(*text, "{" | ";")) == Some("{")
    }
}

//! Expands one call of a macro, in each way that the definitions allow.

use smol_str::{SmolStr, format_smolstr};

use super::definitions::Macro;
use super::macros::{MOST_ALTERNATIVES, is_spelt_as_macro};
use crate::base::lexer::{Token, TokenType, at};
use crate::base::limits;
use crate::base::source::FileId;
use crate::pin::search::code::OwnedToken;

#[derive(Default)]
pub struct Expansion {
    pub alternatives: Vec<Vec<OwnedToken>>,
    /// The arguments that a definition ignores. The build may use another definition, so they are
    /// still read.
    pub ignored: Vec<OwnedToken>,
    /// The words that are pasted to what may be a macro whose definition was not read.
    pub in_doubt: Vec<OwnedToken>,
    /// How many tokens of the code the alternatives replace. `None` if some alternatives may be
    /// missing.
    pub length: Option<usize>,
}

/// `code` starts with the call, or with a path that has it. `fuel` bounds the tokens handled, so
/// that macros that multiply each other end.
pub fn expand<'d>(
    code: &[Token],
    file: FileId,
    in_force: &dyn Fn(&str) -> Vec<&'d Macro>,
    fuel: &mut usize,
) -> Expansion {
    let mut expander = Expander {
        in_force,
        fuel,
        file,
        choices: Vec::new(),
        active: Vec::new(),
        expansion: Expansion::default(),
        has_only_a_default: false,
    };
    let mut shortest = code.len();
    let is_whole = loop {
        let mut input = Input {
            pending: Vec::new(),
            code,
        };
        let Some(pieces) = expander.run(&mut input, 0) else {
            break false;
        };
        expander.expansion.alternatives.push(pieces);
        shortest = shortest.min(code.len() - input.code.len());
        if !expander.choose_again() {
            break !expander.has_only_a_default;
        } else if expander.expansion.alternatives.len() == MOST_ALTERNATIVES {
            break false;
        }
    };
    expander.expansion.length = is_whole.then_some(shortest);
    expander.expansion
}

struct Input<'s, 't> {
    /// What expansions have put before the code, last first. `None` ends an expansion.
    pending: Vec<Option<OwnedToken>>,
    code: &'s [Token<'t>],
}

impl Input<'_, '_> {
    fn next_pending(&self) -> Option<&OwnedToken> {
        self.pending.iter().rev().flatten().next()
    }

    fn starts_with(&self, text: &str) -> bool {
        let next = self.next_pending();
        next.map_or(at(self.code, 0).text, |piece| &piece.text) == text
    }
}

/// Which of a name's definitions this round takes.
struct Choice {
    name: SmolStr,
    taken: usize,
    count: usize,
}

/// Each method that returns `None` has given up.
struct Expander<'e, 'd> {
    in_force: &'e dyn Fn(&str) -> Vec<&'d Macro>,
    fuel: &'e mut usize,
    file: FileId,
    choices: Vec<Choice>,
    /// The macros that are being expanded, which do not expand again.
    active: Vec<SmolStr>,
    expansion: Expansion,
    has_only_a_default: bool,
}

impl<'d> Expander<'_, 'd> {
    /// Moves on to the next combination of definitions, if there is one.
    fn choose_again(&mut self) -> bool {
        self.active.clear();
        while let Some(mut choice) = self.choices.pop() {
            choice.taken += 1;
            if choice.taken < choice.count {
                self.choices.push(choice);
                return true;
            }
        }
        false
    }

    fn definition(&mut self, name: &SmolStr, is_called: bool) -> Option<&'d Macro> {
        let mut in_force = (self.in_force)(name);
        in_force.retain(|definition| is_called || definition.parameters.is_none());
        if in_force.is_empty() || self.active.contains(name) {
            return None;
        }
        let is_open = |it: &&Macro| it.is_default && it.parameters.is_some();
        self.has_only_a_default |= in_force.iter().all(is_open);
        if let Some(choice) = self.choices.iter().find(|choice| choice.name == *name) {
            return in_force.get(choice.taken).copied();
        } else if in_force.len() > 1 {
            self.choices.push(Choice {
                name: name.clone(),
                taken: 0,
                count: in_force.len(),
            });
        }
        Some(in_force[0])
    }

    fn spend(&mut self, tokens: usize) -> Option<()> {
        let left = self.fuel.checked_sub(tokens);
        *self.fuel = left.unwrap_or(0);
        left.map(|_| ())
    }

    fn next(&mut self, input: &mut Input) -> Option<OwnedToken> {
        self.spend(1)?;
        while let Some(item) = input.pending.pop() {
            match item {
                Some(piece) => return Some(piece),
                None => self.active.pop(),
            };
        }
        let (&token, rest) = input.code.split_first()?;
        input.code = rest;
        (token.sort != TokenType::Directive).then(|| OwnedToken::of(token, self.file))
    }

    /// Expands what is pending. It takes from the code what completes a call or a path.
    fn run(&mut self, input: &mut Input, nesting: usize) -> Option<Vec<OwnedToken>> {
        let (mut output, outer) = (Vec::<OwnedToken>::new(), self.active.len());
        loop {
            let piece = self.next(input)?;
            match self.definition(&piece.text, input.starts_with("(")) {
                None => output.push(piece),
                Some(_) if self.active.len() + nesting > 4 * limits::NESTING => return None,
                Some(definition) => {
                    let arguments = self.arguments(definition, input)?;
                    let body = self.substitute(definition, &arguments, piece.depth + 1, nesting)?;
                    self.active.push(piece.text);
                    input.pending.push(None);
                    input.pending.extend(body.into_iter().rev().map(Some));
                }
            }
            let is_in_path = output.last().is_some_and(|last| last.text == "::");
            let goes_on = input.starts_with("::") || (is_in_path && at(input.code, 0).is_word());
            if input.next_pending().is_none() && !goes_on {
                self.active.truncate(outer);
                return Some(output);
            }
        }
    }

    fn arguments(&mut self, definition: &Macro, input: &mut Input) -> Option<Vec<Vec<OwnedToken>>> {
        let Some(count) = definition.parameters else {
            return Some(Vec::new());
        };
        self.next(input)?;
        let (mut arguments, mut argument, mut depth) = (Vec::new(), Vec::new(), 0_usize);
        loop {
            let piece = self.next(input)?;
            let takes_the_rest = definition.is_variadic && arguments.len() + 1 >= count;
            match piece.text.as_str() {
                ")" if depth == 0 => break,
                "," if depth == 0 && !takes_the_rest => {
                    arguments.push(std::mem::take(&mut argument));
                    continue;
                }
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            argument.push(piece);
        }
        arguments.push(argument);
        Some(arguments)
    }

    fn substitute(
        &mut self,
        definition: &Macro,
        arguments: &[Vec<OwnedToken>],
        depth: usize,
        nesting: usize,
    ) -> Option<Vec<OwnedToken>> {
        self.spend(definition.body.len())?;
        let argument = |position: usize| arguments.get(position).map_or(&[][..], Vec::as_slice);
        let rest = argument(definition.parameters.unwrap_or(0).saturating_sub(1));
        let body = without_options(definition, !rest.is_empty());
        let (mut output, mut is_used) = (Vec::<OwnedToken>::new(), vec![false; arguments.len()]);
        // An empty argument leaves nothing to paste to.
        let mut has_left_side = false;
        for (index, (piece, parameter)) in body.iter().copied().enumerate() {
            let beside = |index: usize| body.get(index).map_or("", |(piece, _)| &piece.text);
            let (before, after) = (beside(index.wrapping_sub(1)), beside(index + 1));
            if let Some(is_used) = parameter.and_then(|position| is_used.get_mut(position)) {
                *is_used = true;
            }
            let pieces = match parameter.map(argument) {
                _ if piece.sort == TokenType::Paste => continue,
                // It becomes a string.
                Some(_) if before == "#" => Vec::new(),
                Some(argument) if before == "##" || after == "##" => argument.to_vec(),
                Some([]) => Vec::new(),
                Some(argument) => {
                    let pending = argument.iter().rev().cloned().map(Some).collect();
                    self.run(&mut Input { pending, code: &[] }, nesting + 1)?
                }
                None => vec![OwnedToken {
                    depth,
                    ..piece.clone()
                }],
            };
            self.spend(pieces.len())?;
            let pastes = before == "##" && has_left_side;
            has_left_side = pastes || !pieces.is_empty();
            // For `JOIN(PREFIX, Load)`, where the build defines `PREFIX`.
            let is_open = |left: &OwnedToken| {
                left.depth < depth && is_spelt_as_macro(&left.text) && !left.text.ends_with('_')
            };
            if pastes && output.last().is_some_and(is_open) {
                self.expansion.in_doubt.extend(pieces.first().cloned());
            }
            append(&mut output, pieces, pastes)?;
        }
        for (argument, _) in arguments.iter().zip(is_used).filter(|(_, used)| !used) {
            let end = argument.last().map(|last| OwnedToken {
                text: ";".into(),
                sort: TokenType::Other,
                ..last.clone()
            });
            self.expansion
                .ignored
                .extend(argument.iter().cloned().chain(end));
        }
        Some(output)
    }
}

/// The body, with each `__VA_OPT__(…)` replaced by its content or by nothing.
fn without_options(definition: &Macro, has_rest: bool) -> Vec<&(OwnedToken, Option<usize>)> {
    // How many parentheses are open, within an option.
    let mut depth: Option<usize> = None;
    let is_kept = |(piece, _): &&(OwnedToken, Option<usize>)| {
        let (next, is_kept) = match (depth, piece.text.as_str()) {
            (None, "__VA_OPT__") => (Some(0), false),
            (None, _) => (None, true),
            (Some(open), "(") => (Some(open + 1), has_rest && open > 0),
            (Some(0 | 1), ")") => (None, false),
            (Some(open), ")") => (Some(open - 1), has_rest),
            (Some(_), _) => (depth, has_rest),
        };
        depth = next;
        is_kept
    };
    definition.body.iter().filter(is_kept).collect()
}

fn append(output: &mut Vec<OwnedToken>, pieces: Vec<OwnedToken>, pastes: bool) -> Option<()> {
    let mut pieces = pieces.into_iter();
    match (output.last_mut().filter(|_| pastes), pieces.next()) {
        (Some(left), Some(right)) if [left.sort, right.sort] == [TokenType::Word; 2] => {
            left.text = format_smolstr!("{}{}", left.text, right.text);
            // The pasted word takes the span of the part that came through the fewest macros.
            if right.depth <= left.depth {
                (left.span, left.depth) = (right.span, right.depth);
            }
            if left.text.len() > 4 * limits::NAME_BYTES {
                return None;
            }
        }
        // `, ## __VA_ARGS__` drops the comma if there are no arguments.
        (Some(left), None) if left.text == "," => drop(output.pop()),
        (_, first) => output.extend(first),
    }
    output.extend(pieces);
    Some(())
}

//! The names that macros put together from their arguments, as `Op##x` and `Op::$name` do.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::outline::Path;
use crate::base::lexer::{Token, TokenType, at};

/// How many definitions one call is followed through, so that macros that call each other end.
const MOST_EXPANSIONS: usize = 256;

pub type Macro = Arc<Body>;

#[derive(Default, PartialEq)]
pub struct Body {
    /// The paths that it makes, segment by segment.
    paths: Vec<Vec<Pasted>>,
    /// The macros that it hands its parameters to, with the arguments that are one word.
    calls: Vec<(String, Vec<Option<Pasted>>)>,
}

/// One word, made of pieces.
type Pasted = Vec<Piece>;

#[derive(Clone, PartialEq)]
enum Piece {
    Text(String),
    Parameter(usize),
}

/// What may be a call of a macro.
pub struct Call {
    pub name: String,
    pub block: usize,
    /// The definition that holds here, if the same file has one.
    pub definition: Option<Macro>,
    /// Where those stand that are one word.
    pub arguments: Vec<Option<Range<usize>>>,
}

/// A word, and the argument of the outermost call that went into it last.
#[derive(Clone)]
struct Made {
    text: String,
    origin: Option<Range<usize>>,
}

impl Body {
    /// `tokens` follow the macro's name in a `#define`, from the `(` on.
    pub fn of_define(tokens: &[Token]) -> Self {
        let length = tokens.iter().take_while(|token| token.text != ")").count();
        let parameters = positions(&tokens[..length]);
        Self::read(&tokens[length..], |word| parameters.get(word).copied())
    }

    /// `tokens` are the rules of a `macro_rules!`. Its patterns are not followed: any word of a
    /// call is tried for any `$name`.
    pub fn of_rules(tokens: &[Token]) -> Self {
        let mut marked = Vec::with_capacity(tokens.len());
        for (index, token) in tokens.iter().enumerate() {
            if at(tokens, index.wrapping_sub(1)).text == "$" && token.is_word() {
                marked.pop();
                let text = if token.text == "crate" { "crate" } else { "$" };
                marked.push(Token { text, ..*token });
            } else {
                marked.push(*token);
            }
        }
        Self::read(&marked, |word| if word == "$" { Some(0) } else { None })
    }

    fn read(tokens: &[Token], parameter: impl Fn(&str) -> Option<usize>) -> Self {
        let mut body = Self::default();
        let mut index = 0;
        while index < tokens.len() {
            let Some((word, mut end)) = pasted(tokens, index, &parameter) else {
                index += 1;
                continue;
            };
            if at(tokens, end).text == "(" && end == index + 1 {
                let arguments = arguments(tokens, end).map(|argument| {
                    let (word, end) = pasted(argument, 0, &parameter)?;
                    if end == argument.len() {
                        Some(word)
                    } else {
                        None
                    }
                });
                let arguments: Vec<_> = arguments.collect();
                if arguments.iter().flatten().any(|word| has_parameter(word)) {
                    body.calls.push((tokens[index].text.to_owned(), arguments));
                }
            }
            let mut path = vec![word];
            while at(tokens, end).sort == TokenType::PathSeparator
                && let Some((word, next)) = pasted(tokens, end + 1, &parameter)
            {
                path.push(word);
                end = next;
            }
            let is_declared =
                at(tokens, index.wrapping_sub(1)).may_be_a_type() && at(tokens, end).text == "=";
            // A parameter alone is a name that the call itself spells out.
            if end > index + 1 && !is_declared && path.iter().any(|word| has_parameter(word)) {
                body.paths.push(path);
            }
            index = end;
        }
        body
    }

    fn is_empty(&self) -> bool {
        self.paths.is_empty() && self.calls.is_empty()
    }
}

fn has_parameter(word: &[Piece]) -> bool {
    word.iter()
        .any(|piece| matches!(piece, Piece::Parameter(_)))
}

/// The word at `start` with those pasted to it, and the index after them.
fn pasted(
    tokens: &[Token],
    start: usize,
    parameter: &impl Fn(&str) -> Option<usize>,
) -> Option<(Pasted, usize)> {
    let piece = |token: Token| match parameter(token.text) {
        Some(position) => Piece::Parameter(position),
        None => Piece::Text(token.text.to_owned()),
    };
    if !at(tokens, start).is_word() {
        return None;
    }
    let (mut word, mut end) = (vec![piece(tokens[start])], start + 1);
    while at(tokens, end).sort == TokenType::Paste && at(tokens, end + 1).is_word() {
        word.push(piece(tokens[end + 1]));
        end += 2;
    }
    Some((word, end))
}

/// The first arguments after the `(` at `open`. The look ahead is bounded, as each call in a nest
/// would otherwise read the whole nest.
pub fn arguments<'s, 't>(
    tokens: &'s [Token<'t>],
    open: usize,
) -> impl Iterator<Item = &'s [Token<'t>]> {
    const MOST_TOKENS: usize = 128;
    let rest = &tokens[open + 1..tokens.len().min(open + MOST_TOKENS)];
    let mut depth = 1_usize;
    let arguments = rest.split_inclusive(move |token| {
        match token.text {
            "(" => depth += 1,
            ")" => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 || (depth == 1 && token.text == ",")
    });
    let mut is_closed = false;
    arguments.map_while(move |argument| {
        let (end, argument) = argument.split_last()?;
        let was_closed = std::mem::replace(&mut is_closed, end.text != ",");
        if was_closed { None } else { Some(argument) }
    })
}

/// The position of each name in a list of parameters.
pub fn positions<'t>(parameters: &[Token<'t>]) -> HashMap<&'t str, usize> {
    let words = parameters.iter().filter(|token| token.is_word());
    words.map(|token| token.text).zip(0..).collect()
}

/// A name for whichever macro is passed to `name` at this position.
pub fn parameter_of(name: &str, position: usize) -> String {
    format!("{name}({position})")
}

/// The macros that any file of a project may call. One name can have several definitions.
#[derive(Default)]
pub struct Macros<'o>(HashMap<&'o str, Vec<&'o Body>>);

impl<'o> Macros<'o> {
    pub fn add(&mut self, name: &'o str, body: &'o Body) {
        let known = self.0.entry(name).or_default();
        // A project may hold many copies of one header.
        if !body.is_empty() && known.len() < MOST_EXPANSIONS && !known.contains(&body) {
            known.push(body);
        }
    }

    fn named(&self, name: &str) -> &[&'o Body] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    /// The paths that the call makes, each with the place of the argument that it ends in.
    pub fn expand(&self, call: &Call, text: &str) -> Vec<(Path, Range<usize>)> {
        let made = |place: &Range<usize>| Made {
            text: text[place.clone()].to_owned(),
            origin: Some(place.clone()),
        };
        let bodies = match &call.definition {
            Some(body) => vec![body.as_ref()],
            None => self.named(&call.name).to_vec(),
        };
        let arguments = call.arguments.iter().map(|place| place.as_ref().map(made));
        let arguments: Vec<_> = arguments.collect();
        let mut queue: Vec<_> = bodies
            .into_iter()
            .map(|body| (body, arguments.clone()))
            .collect();
        let most = queue.len() + MOST_EXPANSIONS;

        let (mut paths, mut done) = (Vec::new(), 0);
        while let Some((body, arguments)) = queue.get(done).cloned() {
            done += 1;
            paths.extend(
                body.paths
                    .iter()
                    .filter_map(|path| make_path(path, &arguments)),
            );
            for (name, passed) in &body.calls {
                let room = most - queue.len();
                for &inner in self.named(name).iter().take(room) {
                    let passed = passed.iter().map(|word| make(word.as_ref()?, &arguments));
                    queue.push((inner, passed.collect()));
                }
            }
        }
        paths
    }
}

fn make_path(words: &[Pasted], arguments: &[Option<Made>]) -> Option<(Path, Range<usize>)> {
    let words: Vec<Made> = words
        .iter()
        .map(|word| make(word, arguments))
        .collect::<Option<_>>()?;
    let origin = words.iter().rev().find_map(|word| word.origin.clone())?;
    Some((words.into_iter().map(|word| word.text).collect(), origin))
}

fn make(word: &[Piece], arguments: &[Option<Made>]) -> Option<Made> {
    let mut made = Made {
        text: String::new(),
        origin: None,
    };
    for piece in word {
        match piece {
            Piece::Text(text) => made.text += text,
            Piece::Parameter(position) => {
                let argument = arguments.get(*position)?.as_ref()?;
                made.text += &argument.text;
                made.origin = argument.origin.clone().or(made.origin);
            }
        }
        // No generated name is this long, and a macro that doubles its argument would not stop.
        if made.text.len() > 4 * crate::base::limits::NAME_BYTES {
            return None;
        }
    }
    Some(made)
}

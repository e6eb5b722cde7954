//! The `rows` filter, which repeats a pattern for each object of a list without Tera's interpreter.
//!
//! The language is in docs/templates.md: `${field}`, `${if field}` and `${for name in field}`.

use std::fmt::Write;

use tera::{Error, Kwargs, State, TeraResult, Value};

use super::view::{Item, Store};
use crate::base::limits;

/// Stands for the `$` of a template's own `${` while Tera renders, so that `rows` never takes
/// printed text for a tag. It is a noncharacter, which Unicode keeps for such uses.
const MARK: char = '\u{fdd0}';
const MARKED_TAG: &str = "\u{fdd0}{";

pub fn mark_tags(template: &str) -> String {
    template.replace("${", MARKED_TAG)
}

/// For what stood in no `rows`, such as a variable of CMake.
pub fn unmark_tags(text: String) -> String {
    if text.contains(MARK) {
        text.replace(MARKED_TAG, "${")
    } else {
        text
    }
}

pub fn rows(pattern: &str, arguments: Kwargs, state: &State, store: &Store) -> TeraResult<Value> {
    let list = arguments.must_get::<&Value>("of")?;
    let separator = arguments.get::<&str>("sep")?.unwrap_or_default();
    let parts = Parser::new(pattern).all()?;
    let mut printer = Printer {
        state,
        store,

        scopes: Vec::new(),
        no_arguments: Kwargs::default(),
        text: String::new(),
    };
    for (index, row) in printer
        .items(Item::Tera(list), "of")?
        .into_iter()
        .enumerate()
    {
        if index > 0 {
            printer.text += separator;
        }
        printer.with(row, &parts)?;
    }
    // Each field was escaped as it was printed.
    Ok(Value::safe_string(&printer.text))
}

enum Part<'p> {
    Text(&'p str),
    Print(Expression<'p>),
    If(Path<'p>, Vec<Part<'p>>, Vec<Part<'p>>),
    For(Path<'p>, Vec<Part<'p>>),
}

struct Expression<'p> {
    path: Path<'p>,
    filters: Vec<&'p str>,
}

struct Path<'p> {
    text: &'p str,
    /// Where it starts: 0 is the row, and each `for` adds one.
    scope: usize,
    fields: Vec<&'p str>,
}

/// What ended a run of parts.
#[derive(PartialEq)]
enum Stop {
    Else,
    End,
    Pattern,
}

struct Parser<'p> {
    rest: &'p str,
    /// The names that the enclosing `for`s bind, outermost first.
    variables: Vec<&'p str>,
}

impl<'p> Parser<'p> {
    fn new(pattern: &'p str) -> Self {
        Self {
            rest: pattern,
            variables: Vec::new(),
        }
    }

    fn all(mut self) -> TeraResult<Vec<Part<'p>>> {
        match self.parts(0)? {
            (parts, Stop::Pattern) => Ok(parts),
            _ => Err(Error::message("an `${else}` or `${end}` closes nothing")),
        }
    }

    fn parts(&mut self, depth: usize) -> TeraResult<(Vec<Part<'p>>, Stop)> {
        if depth > limits::NESTING {
            return Err(Error::message("the pattern is nested too deeply"));
        }
        let mut parts = Vec::new();
        while let Some((text, rest)) = split_at_tag(self.rest) {
            let Some((tag, rest)) = rest.split_once('}') else {
                return Err(Error::message("a `${` has no `}`"));
            };
            self.rest = rest;
            if !text.is_empty() {
                parts.push(Part::Text(text));
            }
            match tag.trim() {
                "else" => return Ok((parts, Stop::Else)),
                "end" => return Ok((parts, Stop::End)),
                tag => parts.push(self.tag(tag, depth)?),
            }
        }
        parts.push(Part::Text(std::mem::take(&mut self.rest)));
        Ok((parts, Stop::Pattern))
    }

    fn tag(&mut self, tag: &'p str, depth: usize) -> TeraResult<Part<'p>> {
        let (part, stop) = if let Some(condition) = tag.strip_prefix("if ") {
            let (then, stop) = self.parts(depth + 1)?;
            let (otherwise, stop) = match stop {
                Stop::Else => self.parts(depth + 1)?,
                _ => (Vec::new(), stop),
            };
            (Part::If(self.path(condition.trim()), then, otherwise), stop)
        } else if let Some(clause) = tag.strip_prefix("for ") {
            let Some((variable, list)) = clause.split_once(" in ") else {
                return Err(Error::message(format!(
                    "`${{{tag}}}` is not `for NAME in LIST`"
                )));
            };
            let list = self.path(list.trim());
            self.variables.push(variable.trim());
            let (body, stop) = self.parts(depth + 1)?;
            self.variables.pop();
            (Part::For(list, body), stop)
        } else {
            return Ok(Part::Print(self.expression(tag)));
        };
        if stop != Stop::End {
            return Err(Error::message(format!("`${{{tag}}}` has no `${{end}}`")));
        }
        Ok(part)
    }

    fn expression(&self, text: &'p str) -> Expression<'p> {
        let (path, filters) = match text.split_once('|') {
            Some((path, filters)) => (path, filters.split('|').map(str::trim).collect()),
            None => (text, Vec::new()),
        };
        Expression {
            path: self.path(path.trim()),
            filters,
        }
    }

    fn path(&self, text: &'p str) -> Path<'p> {
        let mut fields: Vec<&str> = text.split('.').collect();
        let variable = self.variables.iter().rposition(|name| *name == fields[0]);
        if variable.is_some() {
            fields.remove(0);
        }
        Path {
            text,
            scope: variable.map_or(0, |position| position + 1),
            fields,
        }
    }
}

/// The text before the first tag, and that after its opening. A search for one character is much
/// quicker to start than one for two.
fn split_at_tag(pattern: &str) -> Option<(&str, &str)> {
    let mut marks = pattern.match_indices(MARK);
    marks.find_map(|(start, _)| {
        Some((
            &pattern[..start],
            pattern[start..].strip_prefix(MARKED_TAG)?,
        ))
    })
}

struct Printer<'v> {
    state: &'v State<'v>,
    store: &'v Store,

    /// The row, and then the item of each enclosing `for`.
    scopes: Vec<Item<'v>>,
    no_arguments: Kwargs,
    text: String,
}

impl<'v> Printer<'v> {
    fn with(&mut self, item: Item<'v>, parts: &[Part<'v>]) -> TeraResult<()> {
        self.scopes.push(item);
        self.print(parts)?;
        self.scopes.pop();
        Ok(())
    }

    fn print(&mut self, parts: &[Part<'v>]) -> TeraResult<()> {
        for part in parts {
            match part {
                Part::Text(text) => self.text += text,
                Part::Print(Expression { path, filters }) => {
                    let item = self.find(path)?;
                    self.print_item(&item, filters)?;
                }
                Part::If(path, then, otherwise) => {
                    let holds = self.find(path)?.is_true();
                    self.print(if holds { then } else { otherwise })?;
                }
                Part::For(path, body) => {
                    let list = self.find(path)?;
                    for item in self.items(list, path.text)? {
                        self.with(item, body)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn print_item(&mut self, item: &Item, filters: &[&str]) -> TeraResult<()> {
        match (item, filters) {
            (Item::Text(text), []) if !self.state.autoescaping_enabled() => self.text += text,
            (Item::Number(number), []) => write!(self.text, "{number}").map_err(Error::message)?,
            // Tera would build every item to count them.
            (Item::List(items), ["length", rest @ ..]) => {
                self.print_item(&Item::Number(items.len() as u32), rest)?;
            }
            _ => self.print_through_tera(item.to_value(), filters)?,
        }
        Ok(())
    }

    fn print_through_tera(&mut self, mut value: Value, filters: &[&str]) -> TeraResult<()> {
        for filter in filters {
            value = self
                .state
                .call_filter(filter, &value, self.no_arguments.clone())?;
        }
        match value.as_str() {
            Some(text) if !self.state.autoescaping_enabled() => self.text += text,
            _ => self.text += &self.state.escape_if_needed(&value)?,
        }
        Ok(())
    }

    fn find(&self, path: &Path<'v>) -> TeraResult<Item<'v>> {
        let start = &self.scopes[path.scope];
        let found = match path.fields[..] {
            [] => Some(start.clone()),
            [first, ref rest @ ..] => start
                .get(first)
                .and_then(|item| rest.iter().try_fold(item, |item, field| item.get(field))),
        };
        found.ok_or_else(|| Error::message(format!("a row has no field `{}`", path.text)))
    }

    fn items(&self, list: Item<'v>, name: &str) -> TeraResult<Vec<Item<'v>>> {
        let items = match list {
            Item::List(items) => return Ok(items),
            Item::Tera(value) => value.as_array(),
            _ => None,
        };
        let items = items.ok_or_else(|| Error::message(format!("`{name}` is not a list")))?;
        Ok(items.iter().map(|item| self.store.item(item)).collect())
    }
}

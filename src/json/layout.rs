//! Edits that add JSON to a file, and lay it out like the JSON around it.

use super::{Member, Node, Value, print_line, quote};
use crate::base::edit::Edit;
use crate::base::source::{Source, Sources, Span};

/// How one file is laid out.
pub struct Layout<'a> {
    sources: &'a Sources,
    line_end: &'a str,
    /// One level of indentation.
    step: &'a str,
    colon: &'a str,
    /// The whole file is one line.
    is_flat: bool,
}

/// How a list or an object holds its parts.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// `["a"]`
    Tight,
    /// `[ "a" ]`
    Padded,
    Lines,
}

impl<'a> Layout<'a> {
    /// `None` if `root` is an empty object, which shows no layout.
    pub fn of(sources: &'a Sources, root: &Node) -> Option<Self> {
        let first = root.members().first()?;
        let text = &sources[root.span.file].text;
        let lead = &text[root.span.start as usize + 1..first.key_span.start as usize];
        let colon = &text[first.key_span.end as usize..first.value.span.start as usize];
        Some(Self {
            sources,
            line_end: line_end(&sources[root.span.file]),
            step: lead.rsplit_once('\n').map_or("  ", |(_, indent)| indent),
            colon: if colon.contains('\n') { ": " } else { colon },
            is_flat: !sources.text(root.span).contains('\n'),
        })
    }

    /// Puts `nodes` before the item at `index`, or at the end. `models` are similar items of the
    /// file, and the new ones get the shape that most of those have.
    pub fn insert_items(
        &self,
        list: &Node,
        index: usize,
        nodes: &[Node],
        models: &[&Node],
    ) -> Edit {
        let items = list.items();
        let print_all = |indent: &str| {
            Vec::from_iter(nodes.iter().map(|node| self.print(node, models, indent)))
        };
        let Some(neighbour) = items.get(index).or(items.last()) else {
            let are_records = nodes.iter().any(|node| !node.members().is_empty());
            return self.fill(list, self.default_shape(are_records), print_all);
        };
        let nearest_gap = index.min(items.len() - 1).saturating_sub(1);
        let separator = match &items[nearest_gap..] {
            [first, second, ..] => self.between(first.span, second.span).to_owned(),
            _ => self.separator_after(list, neighbour.span),
        };
        let text = print_all(self.indent_at(neighbour.span)).join(&separator);
        if index < items.len() {
            Edit::new(neighbour.span.at_start(), text + &separator)
        } else {
            Edit::new(neighbour.span.at_end(), separator + &text)
        }
    }

    /// Appends a member whose value is printed already.
    pub fn append_member(&self, object: &Node, key: &str, value: &str) -> Edit {
        let value = value.replace('\n', self.line_end);
        self.add_to(object, &[], |_| {
            format!("{}{}{value}", quote(key), self.colon)
        })
    }

    /// Adds a member after the last of the `earlier` keys that the object has, or else at its
    /// end. `member` prints it for an indentation.
    fn add_to(&self, object: &Node, earlier: &[&str], member: impl Fn(&str) -> String) -> Edit {
        let members = object.members();
        let anchor = members.iter().rfind(|it| earlier.contains(&&*it.key));
        let Some(anchor) = anchor.or(members.last()) else {
            return self.fill(object, self.default_shape(true), |it| vec![member(it)]);
        };
        let separator = self.separator_after(object, members[0].key_span);
        let text = separator + &member(self.indent_at(anchor.key_span));
        Edit::new(anchor.value.span.at_end(), text)
    }

    /// The shape of a list or an object that has no model to follow.
    fn default_shape(&self, wants_lines: bool) -> Shape {
        if wants_lines && !self.is_flat {
            Shape::Lines
        } else if self.colon.starts_with(' ') {
            Shape::Padded
        } else {
            Shape::Tight
        }
    }

    /// Fills an empty list or object with the `parts` that are made for an indentation.
    fn fill(&self, empty: &Node, shape: Shape, parts: impl FnOnce(&str) -> Vec<String>) -> Edit {
        let indent = self.indent_at(empty.span);
        let inside = empty.span.range();
        let inside = Span::new(empty.span.file, inside.start + 1..inside.end - 1);
        let parts = parts(&format!("{indent}{}", self.step));
        Edit::new(inside, self.enclosed(parts, shape, indent))
    }

    fn print(&self, node: &Node, models: &[&Node], indent: &str) -> String {
        let shape = self.shape_for(node, models);
        let step = if shape == Shape::Lines { self.step } else { "" };
        let inner = format!("{indent}{step}");
        match &node.value {
            Value::Array(items) if !items.is_empty() => {
                let models = Vec::from_iter(models.iter().filter_map(|it| it.items().first()));
                let parts = items.iter().map(|item| self.print(item, &models, &inner));
                format!("[{}]", self.enclosed(parts.collect(), shape, indent))
            }
            Value::Object(members) if !members.is_empty() => {
                let members = in_order_of(models, members);
                let parts = members
                    .iter()
                    .map(|member| self.member(&member.key, &member.value, models, &inner));
                format!("{{{}}}", self.enclosed(parts.collect(), shape, indent))
            }
            _ => print_line(node),
        }
    }

    fn member(&self, key: &str, value: &Node, models: &[&Node], indent: &str) -> String {
        let value = self.value_of(key, value, models, indent);
        format!("{}{}{value}", quote(key), self.colon)
    }

    fn value_of(&self, key: &str, value: &Node, models: &[&Node], indent: &str) -> String {
        let mut alike: Vec<&Node> = models.iter().filter_map(|model| model.get(key)).collect();
        if alike.is_empty() {
            // Another list of strings, or of objects, is the next best model.
            let sort = |node: &Node| node.items().first().map(|item| item.as_str().is_some());
            let values = models
                .iter()
                .flat_map(|model| model.members())
                .map(|member| &member.value);
            alike = values.filter(|other| sort(other) == sort(value)).collect();
        }
        self.print(value, &alike, indent)
    }

    /// What stands between the brackets.
    fn enclosed(&self, parts: Vec<String>, shape: Shape, indent: &str) -> String {
        let Self { line_end, step, .. } = self;
        match shape {
            Shape::Tight => parts.join(self.comma()),
            Shape::Padded => format!(" {} ", parts.join(self.comma())),
            Shape::Lines => {
                let lead = format!("{line_end}{indent}{step}");
                let parts = parts.join(&format!(",{lead}"));
                format!("{lead}{parts}{line_end}{indent}")
            }
        }
    }

    /// The shape that most of the models have.
    fn shape_for(&self, node: &Node, models: &[&Node]) -> Shape {
        let is_filled = |model: &&&Node| !model.items().is_empty() || !model.members().is_empty();
        let shapes = Vec::from_iter(models.iter().filter(is_filled).map(|it| self.shape_of(it)));
        let votes = |shape: &Shape| shapes.iter().filter(|other| *other == shape).count();
        let candidates = [Shape::Lines, Shape::Tight, Shape::Padded].into_iter();
        match candidates.max_by_key(votes).filter(|it| votes(it) > 0) {
            Some(Shape::Lines) => self.default_shape(true),
            Some(shape) => shape,
            None => self.default_shape(node.items().iter().any(|it| !it.members().is_empty())),
        }
    }

    fn shape_of(&self, node: &Node) -> Shape {
        let inside = &self.sources.text(node.span)[1..];
        match &inside[..inside.len() - inside.trim_start().len()] {
            "" => Shape::Tight,
            lead if lead.contains('\n') => Shape::Lines,
            _ => Shape::Padded,
        }
    }

    fn comma(&self) -> &str {
        if self.colon.ends_with(' ') { ", " } else { "," }
    }

    /// The comma and space that would follow the `first` item of a list, or member of an object.
    fn separator_after(&self, parent: &Node, first: Span) -> String {
        if self.shape_of(parent) == Shape::Lines {
            format!(",{}{}", self.line_end, self.indent_at(first))
        } else {
            self.comma().to_owned()
        }
    }

    fn between(&self, first: Span, second: Span) -> &str {
        &self.sources[first.file].text[first.end as usize..second.start as usize]
    }

    fn indent_at(&self, span: Span) -> &'a str {
        indent_at(&self.sources[span.file], span.start as usize)
    }
}

/// Sorts the members as they stand in the first model that has all their keys.
fn in_order_of<'m, 'n>(models: &[&Node], members: &'m [Member<'n>]) -> Vec<&'m Member<'n>> {
    let mut members: Vec<&Member> = members.iter().collect();
    let has_all_keys = |model: &&&Node| members.iter().all(|it| model.get(&it.key).is_some());
    if let Some(model) = models.iter().find(has_all_keys) {
        members.sort_by_key(|member| model.members().iter().position(|it| it.key == member.key));
    }
    members
}

/// LF or CRLF, whichever ends the file's first line.
pub fn line_end(source: &Source) -> &'static str {
    match source.text.split_once('\n') {
        Some((line, _)) if line.ends_with('\r') => "\r\n",
        _ => "\n",
    }
}

/// The white space that starts the line which holds `offset`.
pub fn indent_at(source: &Source, offset: usize) -> &str {
    let line = &source.text[source.line_at(offset).1];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Removes an item or a member of a list or an object that has at least one more, with its comma.
pub fn remove_item(sources: &Sources, item: Span) -> Edit {
    let text = &sources[item.file].text;
    let before = text[..item.start as usize].trim_end();
    let range = match before.strip_suffix(',') {
        Some(before) => before.trim_end().len()..item.end as usize,
        None => {
            let after = text[item.end as usize..].trim_start();
            let next = after.strip_prefix(',').unwrap_or(after).trim_start();
            item.start as usize..text.len() - next.len()
        }
    };
    Edit::new(Span::new(item.file, range), "")
}

#[cfg(feature = "cli")]
impl Layout<'_> {
    /// Puts `text`, which is a printed item, before or after an item of a list.
    pub fn insert_beside(&self, item: &Node, text: &str, comes_first: bool) -> Edit {
        let indent = self.indent_at(item.span);
        let before = &self.sources[item.span.file].text[..item.span.start as usize];
        let starts_line = before
            .strip_suffix(indent)
            .is_some_and(|before| before.ends_with('\n'));
        let separator = if starts_line {
            format!(",{}{indent}", self.line_end)
        } else {
            self.comma().to_owned()
        };
        if comes_first {
            Edit::new(item.span.at_start(), format!("{text}{separator}"))
        } else {
            Edit::new(item.span.at_end(), separator + text)
        }
    }

    /// Sets a member of the object. If the object has the key, the member keeps its place; a new
    /// member follows the `earlier` keys. A `value` of `None` removes the member, unless it is the
    /// only one. `models` are similar objects, whose layout the value follows.
    pub fn set_member(
        &self,
        object: &Node,
        earlier: &[&str],
        key: &str,
        value: Option<&Node>,
        models: &[&Node],
    ) -> Option<Edit> {
        let Some(own) = object.members().iter().find(|member| member.key == key) else {
            let value = value?;
            return Some(self.add_to(object, earlier, |it| self.member(key, value, models, it)));
        };
        let Some(value) = value else {
            let mut whole = own.key_span;
            whole.end = own.value.span.end;
            return (object.members().len() > 1).then(|| remove_item(self.sources, whole));
        };
        let models = match own.value.items() {
            [] => models,
            _ => &[object],
        };
        let text = self.value_of(key, value, models, self.indent_at(own.key_span));
        Some(Edit::new(own.value.span, text))
    }

    /// Appends a member that is a list of objects like the `models`.
    pub fn insert_list(&self, object: &Node, key: &str, items: &[Node], models: &[&Node]) -> Edit {
        self.add_to(object, &[], |indent| {
            let inner = format!("{indent}{}", self.step);
            let parts = items.iter().map(|item| self.print(item, models, &inner));
            let items = self.enclosed(parts.collect(), self.default_shape(true), indent);
            format!("{}{}[{items}]", quote(key), self.colon)
        })
    }
}

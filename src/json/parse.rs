//! `serde_json` judges the syntax; a cursor follows it through the text to find the spans.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{Member, Node, Value, describe};
use crate::base::limits;
use crate::base::source::{Source, Sources, Span};
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::INPUT_LIMIT;

pub fn parse(source: &Source) -> Result<Node<'_>, Finding> {
    parse_span(source, source.span(0..source.readable()?.len()))
}

/// For a file whose syntax errors have been reported already.
pub fn parse_or_empty(source: &Source) -> Node<'_> {
    parse(source).unwrap_or(Node::object())
}

/// Reads again a value whose span an earlier parse gave.
pub fn parse_part(sources: &Sources, span: Span) -> Option<Node<'_>> {
    parse_span(&sources[span.file], span).ok()
}

fn parse_span(source: &Source, span: Span) -> Result<Node<'_>, Finding> {
    let mut cursor = Cursor {
        source,
        offset: span.start as usize,
        depth: 0,
        values: 0,
        refusal: None,
        items: Vec::new(),
        members: Vec::new(),
    };
    let mut json = serde_json::Deserializer::from_str(&source.text[span.range()]);
    let tree = cursor
        .deserialize(&mut json)
        .and_then(|tree| json.end().map(|()| tree));
    tree.map_err(|error| cursor.refusal.unwrap_or_else(|| describe(source, &error)))
}

struct Cursor<'a> {
    source: &'a Source,
    offset: usize,
    depth: usize,
    values: usize,
    refusal: Option<Finding>,
    /// The contents of the lists and objects that are still open. Each moves to a vector of just
    /// the right size when it closes, which saves memory.
    items: Vec<Node<'a>>,
    members: Vec<Member<'a>>,
}

impl<'a> Cursor<'a> {
    /// Moves to the next token and returns its first byte.
    fn advance(&mut self) -> Option<u8> {
        let rest = self.source.text.as_bytes().get(self.offset..)?;
        let skipped = rest
            .iter()
            .position(|&byte| byte > b' ' && byte != b',' && byte != b':')?;
        self.offset += skipped;
        Some(rest[skipped])
    }

    #[cold]
    fn past_limit<E: de::Error>(&mut self, what: &str, limit: usize, unit: &str) -> E {
        let message = format!("{what} than the limit of {limit} {unit}");
        self.refusal = Some(INPUT_LIMIT.at(self.source.char_at(self.offset), message));
        E::custom("refused")
    }

    fn token(&mut self, length: usize) -> Span {
        self.advance();
        self.offset += length;
        self.source.span(self.offset - length..self.offset)
    }
}

impl<'a> DeserializeSeed<'a> for &mut Cursor<'a> {
    type Value = Node<'a>;

    fn deserialize<D: Deserializer<'a>>(self, json: D) -> Result<Node<'a>, D::Error> {
        let first = self.advance();
        self.values += 1;
        if self.values > limits::VALUES_PER_FILE {
            return Err(self.past_limit("the file holds more", limits::VALUES_PER_FILE, "values"));
        }
        if let Some(b'{' | b'[') = first {
            if self.depth == limits::NESTING {
                return Err(self.past_limit(
                    "the JSON is nested deeper",
                    limits::NESTING,
                    "levels",
                ));
            }
            let start = self.offset;
            self.offset += 1;
            self.depth += 1;
            let value = json.deserialize_any(&mut *self)?;
            self.depth -= 1;
            self.advance();
            self.offset += 1;
            return Ok(Node {
                span: self.source.span(start..self.offset),
                value,
            });
        }
        if first == Some(b'"') {
            return Text(self).deserialize(json).map(|(text, span)| Node {
                span,
                value: Value::String(text),
            });
        }
        let raw = <&RawValue>::deserialize(json)?.get();
        let span = self.token(raw.len());
        let value = match raw {
            "null" => Value::Null,
            "true" | "false" => Value::Bool(raw == "true"),
            _ => Value::Number(raw.into()),
        };
        Ok(Node { span, value })
    }
}

impl<'a> Visitor<'a> for &mut Cursor<'a> {
    type Value = Value<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Value<'a>, A::Error> {
        let start = self.items.len();
        while let Some(item) = list.next_element_seed(&mut *self)? {
            self.items.push(item);
        }
        Ok(Value::Array(self.items.drain(start..).collect()))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Value<'a>, A::Error> {
        let start = self.members.len();
        while let Some((key, key_span)) = object.next_key_seed(Text(self))? {
            let value = object.next_value_seed(&mut *self)?;
            self.members.push(Member {
                key,
                key_span,
                value,
            });
        }
        Ok(Value::Object(self.members.drain(start..).collect()))
    }
}

/// Reads a key or a string.
struct Text<'c, 'a>(&'c mut Cursor<'a>);

impl<'a> DeserializeSeed<'a> for Text<'_, 'a> {
    type Value = (Cow<'a, str>, Span);

    fn deserialize<D: Deserializer<'a>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_str(self)
    }
}

impl<'a> Visitor<'a> for Text<'_, 'a> {
    type Value = (Cow<'a, str>, Span);

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    /// A string with no escapes is as long as it is written.
    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<Self::Value, E> {
        Ok((text.into(), self.0.token(text.len() + 2)))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        self.0.advance();
        let written = &self.0.source.text.as_bytes()[self.0.offset..];
        let mut last = 1;
        while written[last] != b'"' {
            last += if written[last] == b'\\' { 2 } else { 1 };
        }
        Ok((text.to_owned().into(), self.0.token(last + 1)))
    }
}

//! `serde_json` judges the syntax; a cursor follows it through the text to find the spans.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{Member, Node, Value, describe};
use crate::finding::Finding;
use crate::limits;
use crate::rules::syntax::{INPUT_LIMIT, JSON_SYNTAX};
use crate::source::{Source, Sources, Span};

pub fn parse(source: &Source) -> Result<Node<'_>, Finding> {
    parse_span(source, source.span(0..source.readable()?.len()))
}

/// Reads again a value whose span an earlier parse gave.
pub fn parse_part(sources: &Sources, span: Span) -> Option<Node<'_>> {
    parse_span(&sources[span.file], span).ok()
}

fn parse_span(source: &Source, span: Span) -> Result<Node<'_>, Finding> {
    let mut cursor = Cursor { source, offset: span.start as usize, depth: 0, values: 0, refusal: None };
    let mut json = serde_json::Deserializer::from_str(&source.text[span.range()]);
    let tree = cursor.deserialize(&mut json).and_then(|tree| json.end().map(|()| tree));
    tree.map_err(|error| cursor.refusal.unwrap_or_else(|| describe(source, &error)))
}

struct Cursor<'a> {
    source: &'a Source,
    offset: usize,
    depth: usize,
    values: usize,
    refusal: Option<Finding>,
}

impl<'a> Cursor<'a> {
    /// Moves to the next token and returns its first byte.
    fn advance(&mut self) -> Option<u8> {
        loop {
            match self.source.text.as_bytes().get(self.offset) {
                Some(b' ' | b'\n' | b'\r' | b'\t' | b',' | b':') => self.offset += 1,
                byte => return byte.copied(),
            }
        }
    }

    fn refuse<E: de::Error>(&mut self, finding: Finding) -> E {
        self.refusal = Some(finding);
        E::custom("refused")
    }

    fn limit<E: de::Error>(&mut self, message: String) -> E {
        self.refuse(INPUT_LIMIT.at(self.source.char_at(self.offset), message))
    }

    fn token(&mut self, raw: &str) -> Span {
        self.advance();
        self.offset += raw.len();
        self.source.span(self.offset - raw.len()..self.offset)
    }

    fn string<E: de::Error>(&mut self, raw: &'a str, span: Span) -> Result<Cow<'a, str>, E> {
        if !raw.contains('\\') {
            return Ok(raw[1..raw.len() - 1].into());
        }
        serde_json::from_str::<String>(raw)
            .map(Cow::from)
            .map_err(|_| self.refuse(JSON_SYNTAX.at(span, "this string escapes half of a surrogate pair")))
    }
}

impl<'a> DeserializeSeed<'a> for &mut Cursor<'a> {
    type Value = Node<'a>;

    fn deserialize<D: Deserializer<'a>>(self, json: D) -> Result<Node<'a>, D::Error> {
        let first = self.advance();
        self.values += 1;
        if self.values > limits::VALUES_PER_FILE {
            return Err(self.limit(format!("the file holds more than the limit of {} values", limits::VALUES_PER_FILE)));
        }
        if let Some(b'{' | b'[') = first {
            if self.depth == limits::NESTING {
                return Err(
                    self.limit(format!("the JSON is nested deeper than the limit of {} levels", limits::NESTING))
                );
            }
            let start = self.offset;
            self.offset += 1;
            self.depth += 1;
            let value = json.deserialize_any(&mut *self)?;
            self.depth -= 1;
            self.advance();
            self.offset += 1;
            return Ok(Node { span: self.source.span(start..self.offset), value });
        }
        let raw = <&RawValue>::deserialize(json)?.get();
        let span = self.token(raw);
        let value = match raw {
            "null" => Value::Null,
            "true" | "false" => Value::Bool(raw == "true"),
            _ if raw.starts_with('"') => Value::String(self.string(raw, span)?),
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
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(&mut *self)? {
            items.push(item);
        }
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Value<'a>, A::Error> {
        let mut members = Vec::new();
        while let Some(raw) = object.next_key::<&RawValue>()? {
            let key_span = self.token(raw.get());
            let key = self.string(raw.get(), key_span)?;
            members.push(Member { key, key_span, value: object.next_value_seed(&mut *self)? });
        }
        Ok(Value::Object(members))
    }
}

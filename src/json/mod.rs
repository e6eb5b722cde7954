//! A JSON tree with a span on every key and value. It keeps repeated keys.

pub mod edit;
pub mod layout;
mod parse;
#[cfg(feature = "cli")]
pub mod path;
mod print;
mod syntax_error;

use std::borrow::Cow;

pub use parse::{parse, parse_part};
pub use print::{print, print_line, quote};
pub use syntax_error::{describe, merge_conflict};

use crate::base::source::{Name, Span};

#[derive(Clone, Debug)]
pub struct Node<'a> {
    pub span: Span,
    pub value: Value<'a>,
}

#[derive(Clone, Debug)]
pub enum Value<'a> {
    Null,
    Bool(bool),
    /// As written, so that no digit is lost before it is judged.
    Number(Cow<'a, str>),
    String(Cow<'a, str>),
    Array(Vec<Node<'a>>),
    Object(Vec<Member<'a>>),
}

#[derive(Clone, Debug)]
pub struct Member<'a> {
    pub key: Cow<'a, str>,
    pub key_span: Span,
    pub value: Node<'a>,
}

impl<'a> From<Value<'a>> for Node<'a> {
    fn from(value: Value<'a>) -> Self {
        Self {
            span: Span::default(),
            value,
        }
    }
}

impl<'a> Node<'a> {
    pub fn string(text: impl Into<Cow<'a, str>>) -> Self {
        Value::String(text.into()).into()
    }

    pub fn number(number: u32) -> Self {
        Value::Number(number.to_string().into()).into()
    }

    pub fn array(items: impl IntoIterator<Item = Self>) -> Self {
        Value::Array(items.into_iter().collect()).into()
    }

    pub fn object() -> Self {
        Value::Object(Vec::new()).into()
    }

    pub fn from_members<K: Into<Cow<'a, str>>>(
        members: impl IntoIterator<Item = (K, Self)>,
    ) -> Self {
        let member = |(key, value): (K, Self)| Member {
            key: key.into(),
            key_span: Span::default(),
            value,
        };
        Value::Object(members.into_iter().map(member).collect()).into()
    }

    pub fn as_str(&self) -> Option<&str> {
        match &self.value {
            Value::String(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_name(&self) -> Option<Name> {
        self.as_str().map(|text| self.span.name(text))
    }

    /// Empty unless this is a list.
    pub fn items(&self) -> &[Self] {
        match &self.value {
            Value::Array(items) => items,
            _ => &[],
        }
    }

    pub fn items_mut(&mut self) -> &mut [Self] {
        match &mut self.value {
            Value::Array(items) => items,
            _ => &mut [],
        }
    }

    /// Empty unless this is an object.
    pub fn members(&self) -> &[Member<'a>] {
        match &self.value {
            Value::Object(members) => members,
            _ => &[],
        }
    }

    pub fn members_mut(&mut self) -> &mut [Member<'a>] {
        match &mut self.value {
            Value::Object(members) => members,
            _ => &mut [],
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.members()
            .iter()
            .find(|member| member.key == key)
            .map(|member| &member.value)
    }

    /// The items under `key`, and none if it is absent or no array.
    pub fn items_of(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], Self::items)
    }

    /// The members under `key`, and none if it is absent or no object.
    pub fn members_of(&self, key: &str) -> &[Member<'a>] {
        self.get(key).map_or(&[], Self::members)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let member = self
            .members_mut()
            .iter_mut()
            .find(|member| member.key == key);
        member.map(|member| &mut member.value)
    }

    pub fn set(&mut self, key: impl Into<Cow<'a, str>>, value: Self) {
        let key = key.into();
        if let Some(slot) = self.get_mut(&key) {
            *slot = value;
        } else if let Value::Object(members) = &mut self.value {
            members.push(Member {
                key,
                key_span: Span::default(),
                value,
            });
        }
    }

    pub fn remove(&mut self, key: &str) {
        if let Value::Object(members) = &mut self.value {
            members.retain(|member| member.key != key);
        }
    }

    /// The opening character, for a finding about the node as a whole.
    pub fn head(&self) -> Span {
        match self.value {
            Value::Array(_) | Value::Object(_) => Span {
                end: self.span.start + 1,
                ..self.span
            },
            _ => self.span,
        }
    }
}

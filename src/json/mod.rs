//! A JSON tree with a span on every key and value. It keeps repeated keys.

pub mod edit;
pub mod layout;
mod parse;
#[cfg(feature = "cli")]
pub mod path;
mod print;
mod syntax_error;

use std::borrow::Cow;

pub use parse::{parse, parse_or_empty, parse_part};
pub use print::{print, print_line, quote};
pub use syntax_error::{cause_of, describe, merge_conflict};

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
        let add = |object: Self, (key, value)| object.with(key, value);
        members.into_iter().fold(Self::object(), add)
    }

    /// Leaves out the keys that have no value.
    #[cfg(feature = "cli")]
    pub fn from_serde(value: serde_json::Value) -> Self {
        use serde_json::Value as Serde;
        match value {
            Serde::Null => Value::Null.into(),
            Serde::Bool(value) => Value::Bool(value).into(),
            Serde::Number(number) => Value::Number(number.to_string().into()).into(),
            Serde::String(text) => Self::string(text),
            Serde::Array(items) => Self::array(items.into_iter().map(Self::from_serde)),
            Serde::Object(members) => {
                let stated = members.into_iter().filter(|(_, value)| !value.is_null());
                Self::from_members(stated.map(|(key, value)| (key, Self::from_serde(value))))
            }
        }
    }

    /// The object with one more member, unless `value` is `None`.
    pub fn with(mut self, key: impl Into<Cow<'a, str>>, value: impl Into<Option<Self>>) -> Self {
        if let Some(value) = value.into() {
            self.set(key, value);
        }
        self
    }

    /// `None` for an empty list, whose key is then left out.
    pub fn unless_empty(self) -> Option<Self> {
        (!self.items().is_empty()).then_some(self)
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
        let member = self.members().iter().find(|member| member.key == key)?;
        Some(&member.value)
    }

    /// The value at the end of a path of keys.
    pub fn get_path(&self, keys: &[&str]) -> Option<&Self> {
        keys.iter().try_fold(self, |node, key| node.get(key))
    }

    /// The items under `key`, and none if it is absent or no array.
    pub fn items_of(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], Self::items)
    }

    #[cfg(feature = "cli")]
    pub fn items_of_mut(&mut self, key: &str) -> &mut [Self] {
        self.get_mut(key).map_or(&mut [], Self::items_mut)
    }

    /// The value under `key`, which is `default` if there was none.
    #[cfg(feature = "cli")]
    pub fn get_or_insert(&mut self, key: &str, default: Self) -> &mut Self {
        if !matches!(self.value, Value::Object(_)) {
            *self = Self::object();
        }
        if self.get(key).is_none() {
            self.set(key.to_owned(), default);
        }
        self.get_mut(key).expect("the key was just set")
    }

    /// Appends to the list under `key`, which is made if there is none.
    #[cfg(feature = "cli")]
    pub fn push_to(&mut self, key: &str, item: Self) {
        if let Value::Array(items) = &mut self.get_or_insert(key, Self::array([])).value {
            items.push(item);
        }
    }

    /// The members under `key`, and none if it is absent or no object.
    pub fn members_of(&self, key: &str) -> &[Member<'a>] {
        self.get(key).map_or(&[], Self::members)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let member = self.members_mut().iter_mut().find(|it| it.key == key)?;
        Some(&mut member.value)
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

    /// This node and every value within it, in the order of the text.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.members().iter().rev().map(|member| &member.value));
            pending.extend(node.items().iter().rev());
            Some(node)
        })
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

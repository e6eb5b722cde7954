//! A value of the view that is worked out from the registry when a pattern asks for it.

use std::borrow::Cow;
use std::rc::Rc;

use tera::Value;

use super::entries::{Alias, Argument, Capability, EntryRow, Offer, OperandRow};
use super::enums::Member;

#[derive(Clone)]
pub enum Item<'a> {
    None,
    Flag(bool),
    Number(u32),
    Text(Cow<'a, str>),
    List(Vec<Item<'a>>),
    Member(&'a Member),
    Entry(EntryRow<'a>),
    Operand(OperandRow<'a>),
    Argument(Rc<Argument>),
    Alias(Alias<'a>),
    Capability(Capability<'a>),
    Offer(Offer<'a>),
    /// Any other part of the view, or what a template has made.
    Tera(&'a Value),
}

impl<'a> Item<'a> {
    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// As Tera judges it.
    pub fn is_true(&self) -> bool {
        match self {
            Self::None => false,
            Self::Flag(flag) => *flag,
            Self::Number(number) => *number != 0,
            Self::Text(text) => !text.is_empty(),
            Self::List(items) => !items.is_empty(),
            Self::Tera(value) => value.is_truthy(),
            _ => true,
        }
    }
}

impl From<bool> for Item<'_> {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<u32> for Item<'_> {
    fn from(number: u32) -> Self {
        Self::Number(number)
    }
}

impl<'a> From<&'a str> for Item<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Item<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl<'a> From<Cow<'a, str>> for Item<'a> {
    fn from(text: Cow<'a, str>) -> Self {
        Self::Text(text)
    }
}

impl<T: Into<Self>> From<Option<T>> for Item<'_> {
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::None, Into::into)
    }
}

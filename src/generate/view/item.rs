//! A value of the view that is worked out from the registry when a pattern asks for it.

use std::borrow::Cow;

use tera::Value;

use super::entries::{Alias, Capability, EntryRow, OperandRow};
use super::headers::Member;
use super::object::list;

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
    Alias(Alias<'a>),
    Capability(Capability<'a>),
    /// Any other part of the view, or what a template has made.
    Tera(&'a Value),
}

/// An object whose fields are worked out one by one. `fields!` implements it.
pub trait Row<'a>: Copy {
    const FIELDS: &'static [&'static str];

    fn field(self, name: &str) -> Option<Item<'a>>;

    fn to_map(self) -> Value {
        let fields = Self::FIELDS.iter();
        let fields = fields.filter_map(|&name| Some((name.into(), self.field(name)?.to_value())));
        tera::Map::from_iter(fields).into()
    }
}

macro_rules! fields {
    ($row:pat => $type:ty { $($name:ident: $value:expr),+ $(,)? }) => {
        impl<'a> Row<'a> for $type {
            const FIELDS: &'static [&'static str] = &[$(stringify!($name)),+];

            #[inline]
            fn field(self, name: &str) -> Option<Item<'a>> {
                let $row = self;
                match name {
                    $(stringify!($name) => Some(Item::from($value)),)+
                    _ => None,
                }
            }
        }
    };
}

pub(super) use fields;

impl<'a> Item<'a> {
    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// A field of an object, or an item of a list by its index. As in Tera, any part of none is none.
    #[inline]
    pub fn get(&self, name: &'a str) -> Option<Self> {
        match self {
            Self::Member(row) => row.field(name),
            Self::Entry(row) => row.field(name),
            Self::Operand(row) => row.field(name),
            Self::Alias(row) => row.field(name),
            Self::Capability(row) => row.field(name),
            Self::List(items) => items.get(name.parse::<usize>().ok()?).cloned(),
            Self::Tera(value) => value.get_from_path(name).map(Self::Tera),
            Self::None => Some(Self::None),
            Self::Flag(_) | Self::Number(_) | Self::Text(_) => None,
        }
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

    pub fn to_value(&self) -> Value {
        match self {
            Self::None => Value::none(),
            Self::Flag(flag) => (*flag).into(),
            Self::Number(number) => (*number).into(),
            Self::Text(text) => text.as_ref().into(),
            Self::List(items) => list(items.iter().map(Self::to_value)),
            Self::Member(row) => row.to_map(),
            Self::Entry(row) => row.to_map(),
            Self::Operand(row) => row.to_map(),
            Self::Alias(row) => row.to_map(),
            Self::Capability(row) => row.to_map(),
            Self::Tera(value) => (*value).clone(),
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

//! The two ways in which the view stores an object.

use std::cell::OnceCell;

use tera::Value;

/// How the objects that exist once for each entry are stored.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layout {
    /// As maps, which any Tera expression can read.
    Maps,
    /// As lists of values after a line of field names. Only `Field` reads these, but they cost a
    /// fraction of a map to build.
    Packed,
}

macro_rules! object {
    ($($key:ident: $value:expr),+ $(,)?) => {
        tera::Value::from(tera::Map::from_iter([
            $((stringify!($key).into(), tera::Value::from($value))),+
        ]))
    };
}

/// An object in the given layout.
macro_rules! row {
    ($layout:expr, $($key:ident: $value:expr),+ $(,)?) => {
        match $layout {
            Layout::Maps => object! { $($key: $value),+ },
            Layout::Packed => {
                static NAMES: std::sync::LazyLock<Value> =
                    std::sync::LazyLock::new(|| Value::bytes(concat!($(" ", stringify!($key)),+)));
                Value::from(vec![NAMES.clone(), $(Value::from($value)),+])
            }
        }
    };
}

pub(super) use {object, row};

pub fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Value {
    items
        .into_iter()
        .map(Into::into)
        .collect::<Vec<Value>>()
        .into()
}

/// Reads one field of the objects of one list, in either layout. A number is an index in a list.
pub struct Field<'a> {
    pub name: &'a str,
    position: OnceCell<Option<usize>>,
}

impl<'a> Field<'a> {
    pub fn new(name: &'a str) -> Self {
        Self {
            name,
            position: OnceCell::new(),
        }
    }

    pub fn of(&self, object: &'a Value) -> Option<&'a Value> {
        let Some(values) = object.as_array() else {
            return object.get_from_path(self.name);
        };
        let position =
            self.position
                .get_or_init(|| match values.first().and_then(Value::as_bytes) {
                    // The line starts with a space, so that a name's place in it is its value's.
                    Some(names) => names
                        .split(u8::is_ascii_whitespace)
                        .position(|name| name == self.name.as_bytes()),
                    None => self.name.parse().ok(),
                });
        values.get((*position)?)
    }
}

//! Shorthands for building Tera's values.

use tera::Value;

macro_rules! object {
    ($($key:ident: $value:expr),+ $(,)?) => {
        tera::Value::from(tera::Map::from_iter([
            $((stringify!($key).into(), tera::Value::from($value))),+
        ]))
    };
}

pub(super) use object;

pub fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Value {
    items
        .into_iter()
        .map(Into::into)
        .collect::<Vec<Value>>()
        .into()
}

pub fn value(view: impl serde::Serialize) -> Value {
    Value::from_serializable(&view)
}

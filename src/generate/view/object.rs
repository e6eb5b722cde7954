//! Shorthands for building the view.

use serde::Serialize;
use tera::Value;

/// A value of a `Serialize` struct that has just these fields.
macro_rules! object {
    ($($key:ident: $value:expr),+ $(,)?) => {{
        // Each field's type is a parameter that is named like the field.
        #[allow(non_camel_case_types)]
        let object = {
            #[derive(serde::Serialize)]
            struct Object<$($key),+> {
                $($key: $key),+
            }
            Object { $($key: $value),+ }
        };
        object
    }};
}
pub(super) use object;

pub fn list<T>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    items.into_iter().collect()
}

pub fn value(view: impl Serialize) -> Value {
    Value::from_serializable(&view)
}

//! The filters that templates have beyond Tera's own.

use tera::{Kwargs, State, Tera, Value};

use crate::base::text;
use crate::json;
use crate::model::naming::c;

pub fn register(tera: &mut Tera) {
    let mut of_text = |name: &'static str, filter: fn(&str) -> String| {
        tera.register_filter(name, move |text: &str, _: Kwargs, _: &State| filter(text));
    };
    of_text("comment", text::comment);
    of_text("json_string", json::quote);
    of_text("rust_string", text::rust_string);
    of_text("name_hash", |name| format!("{:#018x}", c::name_hash(name)));
    tera.register_filter("c_string", |text: &Value, _: Kwargs, _: &State| {
        text.as_str().map_or("NULL".into(), c_string)
    });
    tera.register_filter("hex", |number: u32, _: Kwargs, _: &State| {
        format!("{number:#010x}")
    });
}

/// A literal of ASCII alone. An octal escape ends after three digits, which a hexadecimal one does
/// not; and `?` could start a trigraph.
fn c_string(text: &str) -> String {
    let mut literal = String::with_capacity(text.len() + 2);
    literal.push('"');
    for byte in text.bytes() {
        if matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\' | b'?') {
            literal.push(byte.into());
        } else {
            literal += &format!("\\{byte:03o}");
        }
    }
    literal + "\""
}

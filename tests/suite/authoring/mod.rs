//! `add`, `rename` and `reserve`: what they write, and that they leave all else alone.

mod add;
mod edits;
pub mod layouts;
mod rename;
mod reserve;
mod sets;
mod update;

use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::*;

const ADD: &str = "add specs/SPV_ACME_widgets.asciidoc";

/// Each entry of a grammar, by its path.
pub fn entries(grammar: &Value) -> BTreeMap<String, Value> {
    let kinds = items(&grammar["operand_kinds"])
        .iter()
        .map(|kind| (format!("{}.", text(&kind["kind"])), &kind["enumerants"]));
    let tables = std::iter::once((String::new(), &grammar["instructions"])).chain(kinds);
    tables
        .flat_map(|(prefix, table)| {
            items(table)
                .iter()
                .map(move |entry| (format!("{prefix}{}", name(entry)), entry.clone()))
        })
        .collect()
}

//! The reserved blocks and the generator ids.

use serde_json::{Value, json};

use crate::base::text::printable;
use crate::model::reservations::{Block, GENERATORS, holds_bits};
use crate::query::guide::Guide;

pub fn spaces(guide: &Guide) -> Value {
    let reservations = &guide.registry.reservations;
    let block = |block: &Block| {
        json!({
            "start": block.start,
            "end": block.end,
            "owner": block.owner().map(printable),
            "free": block.is_free(),
            "private": guide.is_private(block.span),
        })
    };
    let names = reservations.names().filter(|it| *it != GENERATORS);
    Value::from_iter(names.map(|name| {
        json!({
            "name": printable(name),
            "bits": holds_bits(name),
            "blocks": Value::from_iter(reservations.spaces[name].iter().map(block)),
        })
    }))
}

pub fn generators(guide: &Guide) -> Value {
    Value::from_iter(guide.registry.reservations.generators().map(|block| {
        json!({
            "id": block.start,
            "owner": printable(block.vendor.as_deref().unwrap_or_default()),
            "tool": block.tool.as_deref().map(printable),
            "private": guide.is_private(block.span),
        })
    }))
}

//! The reserved blocks and the generator ids.

use serde_json::{Value, json};

use crate::base::text::printable;
use crate::model::reservations::{Block, ENUMERANTS, GENERATORS, OPCODES};
use crate::query::guide::Guide;

pub fn spaces(guide: &Guide) -> Value {
    let mut spaces = Vec::from_iter(&guide.registry.reservations.spaces);
    spaces.retain(|(name, _)| *name != GENERATORS);
    spaces.sort_by_key(|(name, _)| (*name != OPCODES, *name != ENUMERANTS));
    let block = |block: &Block| {
        json!({
            "start": block.start,
            "end": block.end,
            "owner": block.owner().map(printable),
            "free": block.is_free(),
            "private": guide.is_private(block.span),
        })
    };
    Value::from_iter(spaces.into_iter().map(|(name, blocks)| {
        json!({
            "name": printable(name),
            "bits": name != OPCODES && name != ENUMERANTS,
            "blocks": Value::from_iter(blocks.iter().map(block)),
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

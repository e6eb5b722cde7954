//! The keys of each object in a grammar file, in the order in which we write them.

use crate::diagnostic::TableOf;
use crate::json::{Node, Value};

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Bool,
    Integer,
    String,
    IntegerOrString,
    List,
}

impl Type {
    pub fn fits(self, node: &Node) -> bool {
        matches!(
            (self, &node.value),
            (Self::Bool, Value::Bool(_))
                | (Self::Integer | Self::IntegerOrString, Value::Number(_))
                | (Self::String | Self::IntegerOrString, Value::String(_))
                | (Self::List, Value::Array(_))
        )
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Bool => "true or false",
            Self::Integer => "an integer",
            Self::String => "a string",
            Self::IntegerOrString => "an integer or a string",
            Self::List => "a list in [ ]",
        }
    }
}

pub type Key = (&'static str, Type);

pub const FILE: [Key; 9] = [
    ("copyright", Type::List),
    ("magic_number", Type::String),
    ("major_version", Type::Integer),
    ("minor_version", Type::Integer),
    ("version", Type::Integer),
    ("revision", Type::Integer),
    ("instruction_printing_class", Type::List),
    ("instructions", Type::List),
    ("operand_kinds", Type::List),
];

pub const CLASS: [Key; 2] = [("tag", Type::String), ("heading", Type::String)];

/// Its first keys match those of `ENUMERANT` one for one, so that one reader serves both.
pub const INSTRUCTION: [Key; 10] = [
    ("opname", Type::String),
    ("opcode", Type::Integer),
    ("aliases", Type::List),
    ("operands", Type::List),
    ("capabilities", Type::List),
    ("extensions", Type::List),
    ("provisional", Type::Bool),
    ("version", Type::String),
    ("lastVersion", Type::String),
    ("class", Type::String),
];

pub const ENUMERANT: [Key; 9] = [
    ("enumerant", Type::String),
    ("value", Type::IntegerOrString),
    ("aliases", Type::List),
    ("parameters", Type::List),
    ("capabilities", Type::List),
    ("extensions", Type::List),
    ("provisional", Type::Bool),
    ("version", Type::String),
    ("lastVersion", Type::String),
];

pub const OPERAND: [Key; 3] = [
    ("kind", Type::String),
    ("quantifier", Type::String),
    ("name", Type::String),
];

pub const KIND: [Key; 5] = [
    ("category", Type::String),
    ("kind", Type::String),
    ("doc", Type::String),
    ("bases", Type::List),
    ("enumerants", Type::List),
];

impl<K> TableOf<K> {
    /// The keys of the table's entries.
    pub fn keys(&self) -> &'static [Key] {
        if self.is_instructions() {
            &INSTRUCTION
        } else {
            &ENUMERANT
        }
    }

    /// `opname` or `enumerant`.
    pub fn name_key(&self) -> &'static str {
        self.keys()[0].0
    }

    /// `opcode` or `value`.
    pub fn number_key(&self) -> &'static str {
        self.keys()[1].0
    }

    /// `operands` or `parameters`.
    pub fn operands_key(&self) -> &'static str {
        self.keys()[3].0
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_grammar_schema_has_the_keys_that_the_reader_has() {
        let text = std::fs::read_to_string(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/schemas/grammar.schema.json"
        ))
        .unwrap();
        let schema: serde_json::Value = serde_json::from_str(&text).unwrap();
        for (name, keys) in [
            ("", &FILE[..]),
            ("class", &CLASS),
            ("instruction", &INSTRUCTION),
            ("enumerant", &ENUMERANT),
            ("operand", &OPERAND),
            ("kind", &KIND),
        ] {
            let object = if name.is_empty() {
                &schema
            } else {
                &schema["definitions"][name]
            };
            let described = object["properties"]
                .as_object()
                .unwrap()
                .iter()
                .filter(|(_, key)| key["deprecated"] != true);
            assert_eq!(
                described
                    .map(|(key, _)| key.as_str())
                    .collect::<BTreeSet<_>>(),
                keys.iter().map(|(key, _)| *key).collect()
            );
        }
    }
}

//! The facts about core that its grammar does not state.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};

use super::floats::FloatEncoding;
use super::words::{Address, ExtensionName, Identifier, Word};
use crate::base::source::Span;
use crate::model::grammar::Entry;

/// Each predicate with the selectors, any one of which makes it true.
type Predicates = BTreeMap<Identifier, Vec<String>>;

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct CoreFacts {
    /// The kind that a `type` in spir-v.xml stands for, where their names differ.
    pub spaces: BTreeMap<String, String>,
    /// Irregular Rust names, by `Kind.Enumerant`.
    pub rust_names: BTreeMap<String, Identifier>,
    /// Kinds whose Rust variants all start with the kind's name.
    pub rust_prefixed: Vec<String>,
    /// Questions about an instruction, in C and in Rust.
    pub predicates: Predicates,
    /// The same for Rust alone.
    pub rust_predicates: Predicates,
    #[serde(skip)]
    pub predicate_places: BTreeMap<String, Span>,
    /// The order of the kinds in the headers and bindings.
    pub enum_order: Vec<String>,
    /// The literal kinds that are not a one-word integer.
    pub literals: BTreeMap<String, Literal>,
    /// The instructions of which a decoder must know more than the operands.
    pub roles: BTreeMap<String, Role>,
    /// By the `Kind.Name` that a floating-point type gives as its encoding.
    pub float_encodings: BTreeMap<String, FloatEncoding>,
    /// The entries that a module may use without their capabilities: always, or else with one of
    /// these extensions.
    pub needs_no_capability: BTreeMap<String, Vec<ExtensionName>>,
    /// The entries that a module may use before their version, and without their extensions.
    pub needs_no_version: BTreeSet<String>,
    /// The entries whose grammar is wrong about which words are ids, by their paths.
    pub misplaced_ids: BTreeMap<String, MisplacedIds>,
    /// The kinds that `encode` takes as the crate's own enum or mask, as `Kind` or `set/Kind`.
    pub plain_kinds: BTreeSet<String>,
    /// The SPDX identifier of a notice that holds these words and names no licence.
    pub licenses: BTreeMap<String, Word>,
    /// It has an anchor for each instruction's name.
    pub specification: Option<Address>,
}

impl CoreFacts {
    pub(super) fn lay_over(&mut self, upper: Self) {
        self.spaces.extend(upper.spaces);
        self.rust_names.extend(upper.rust_names);
        self.rust_prefixed.extend(upper.rust_prefixed);
        self.predicates.extend(upper.predicates);
        self.rust_predicates.extend(upper.rust_predicates);
        self.predicate_places.extend(upper.predicate_places);
        if !upper.enum_order.is_empty() {
            self.enum_order = upper.enum_order;
        }
        self.literals.extend(upper.literals);
        self.roles.extend(upper.roles);
        self.float_encodings.extend(upper.float_encodings);
        self.needs_no_capability.extend(upper.needs_no_capability);
        self.needs_no_version.extend(upper.needs_no_version);
        self.misplaced_ids.extend(upper.misplaced_ids);
        self.plain_kinds.extend(upper.plain_kinds);
        self.licenses.extend(upper.licenses);
        self.specification = upper.specification.or(self.specification.take());
    }

    /// The predicates of the Rust `Op`. One that is for Rust alone wins.
    pub fn all_predicates(&self) -> BTreeMap<&str, &[String]> {
        let both = self.predicates.iter().chain(&self.rust_predicates);
        both.map(|(name, selectors)| (name.as_ref(), selectors.as_slice()))
            .collect()
    }
}

/// Whether a predicate's selector picks the instruction: by one of its names, by its class, by the
/// kind of an operand or, with a final `*`, by the first words of its name.
pub fn selects(selector: &str, instruction: &Entry) -> bool {
    match selector.strip_suffix('*') {
        Some(words) => instruction
            .name
            .strip_prefix(words)
            .is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_lowercase())),
        None => {
            instruction.is_called(selector)
                || instruction.class.as_deref() == Some(selector)
                || instruction.has_operand(selector)
        }
    }
}

/// The operand from which a decoder leaves an entry's words unclassified.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct MisplacedIds {
    /// Counts from 1.
    pub operand: NonZeroUsize,
    /// What the faulty grammar has there.
    pub kind: String,
}

impl MisplacedIds {
    /// The operand's index. The fact lapses once the grammar has another kind there, as it will
    /// when Khronos mends the entry.
    pub fn index_in(&self, entry: &Entry) -> Option<usize> {
        let index = self.operand.get() - 1;
        (entry.operands.get(index)?.kind.as_str() == self.kind).then_some(index)
    }
}

/// How a literal lies in a module's words.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Literal {
    Integer,
    Float,
    String,
    /// As wide as the result type.
    Number,
    /// An opcode of the set that the id before it names, and then that instruction's operands.
    SetInstruction,
    /// An opcode of core, and then that instruction's operands after its result.
    CoreInstruction,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// After the result come a width and a signedness.
    IntegerType,
    /// After the result come a width and perhaps an encoding.
    FloatType,
    /// After the result comes an import string.
    Import,
    /// Its integers are as wide as the type of its first operand.
    Switch,
}

//! The names that the Rust feature `encode` makes up. Each yields to those before it, so no
//! registry is refused for their sake.

use foldhash::HashSet;
use heck::ToSnakeCase;

use super::words::is_rust_keyword;
use crate::base::source::Name;
use crate::model::grammar::{Entry, Operand, RESULT_ID, RESULT_TYPE, Table};
use crate::model::manifest::CoreFacts;
use crate::model::registry::List;

/// Ends the name of a function's second form.
pub const WITH_PARAMETERS: &str = "_with_parameters";

/// Whether the functions take the crate's own enum or mask. That must not depend on the kind's
/// enumerants, or an addition would change the type that callers pass.
pub fn is_plain(facts: &CoreFacts, table: List) -> bool {
    let path = |kind| format!("{}{kind}", table.unit.scope);
    table
        .kind_name()
        .is_none_or(|kind| facts.plain_kinds.contains(&path(kind)))
}

pub fn has_parameters(table: List) -> bool {
    table.entries().any(|(_, entry)| !entry.operands.is_empty())
}

/// Whether the kind has a second type, in `kinds::with_parameters`.
pub fn has_twin(facts: &CoreFacts, kind: List) -> bool {
    has_parameters(kind) && is_plain(facts, kind)
}

/// A function for each name and alias of each instruction: `OpIAdd` gives `op_i_add`.
pub fn functions(instructions: &Table) -> Vec<(&Entry, &Name, String)> {
    let mut taken = HashSet::<String>::default();
    let mut functions = Vec::new();
    for entry in instructions.iter() {
        for name in entry.names() {
            let is_taken = |name: &str| taken.contains(name) || name.ends_with(WITH_PARAMETERS);
            let function = first_free(name.to_snake_case(), 2, is_taken);
            taken.insert(function.clone());
            functions.push((entry, name, function));
        }
    }
    functions
}

/// Whether the path, from the crate's root, is that of one of the `functions`.
#[cfg(feature = "cli")]
pub fn is_function(path: &[impl AsRef<str>]) -> bool {
    matches!(path, [first, .., receiver, _]
        if first.as_ref() == "encode" && receiver.as_ref() == if path.len() == 3 { "Module" } else { "Instructions" })
}

/// What a function calls each operand. `earlier` are its arguments before those.
pub fn arguments<'a>(earlier: &[&str], operands: impl Iterator<Item = &'a Operand>) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for operand in operands {
        let is_taken = |name: &str| earlier.contains(&name) || names.iter().any(|it| it == name);
        names.push(first_free(argument(operand), names.len() + 1, is_taken));
    }
    names
}

/// An operand's name is free text, and a repeated one's lists examples: `Member 0, Member 1, ...`.
fn argument(operand: &Operand) -> String {
    let words = operand.name.as_deref().unwrap_or_default();
    let end = words.find(|c: char| c == ',' || !c.is_ascii());
    let words = words[..end.unwrap_or(words.len())].trim_start_matches("<id>");
    match (operand.kind.as_str(), words.to_snake_case()) {
        (RESULT_TYPE, _) => "result_type".to_owned(),
        (RESULT_ID, _) => "result".to_owned(),
        (_, name) if name.starts_with(|c: char| c.is_ascii_alphabetic()) => name,
        (kind, _) => kind.to_snake_case(),
    }
}

/// A name that is taken gets a number, from `count` on.
fn first_free(mut name: String, mut count: usize, is_taken: impl Fn(&str) -> bool) -> String {
    let length = name.len();
    if is_rust_keyword(&name) {
        name.push('_');
    }
    while is_taken(&name) {
        name = format!("{}_{count}", &name[..length]);
        count += 1;
    }
    name
}

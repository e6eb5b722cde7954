//! The operand kinds that a specification introduces.

use super::{Destination, Notes};
use crate::author::Draft;
use crate::author::grammar_editor::GrammarEditor;
use crate::base::error::Result;
use crate::base::text::is_identifier;
use crate::json::Node;
use crate::model::grammar::Category;
use crate::specs::read::{self, Home, Indexes, Specification, Statement, stem};

/// Adds each new kind without its enumerants, which then have a table to go into.
pub fn add_missing(
    draft: &mut Draft,
    specification: &Specification,
    destination: &Destination,
    notes: &mut Notes,
) -> Result<()> {
    let indexes = Indexes::of(draft.registry());
    let own_set = if specification.is_extension() {
        None
    } else {
        indexes.set_of(specification)
    };
    let set = own_set.and_then(|index| index.unit.scope.set.clone());
    let statements = read::link(specification, &indexes);
    let mut names: Vec<&str> = Vec::new();
    let mut heads = Vec::new();
    for rows in statements.chunk_by(|one, other| std::ptr::eq(one.group, other.group)) {
        let Home::NewKind(name) = &rows[0].home else {
            continue;
        };
        if is_identifier(name) && !names.contains(&name.as_str()) {
            let category = category(name, rows).name();
            notes.guess(
                rows[0].definition.name.span,
                format!("this table is a new kind {name}, a {category}"),
            );
            let mut head = Node::object();
            head.set("category", Node::string(category));
            head.set("kind", Node::string(name.clone()));
            names.push(name);
            heads.push(head);
        }
    }
    if heads.is_empty() {
        return Ok(());
    }
    let file = destination.file_for(draft, set.as_deref(), None)?;
    let edit = GrammarEditor::of(draft.registry(), file)?.insert_kinds(heads);
    draft.apply(vec![edit])
}

/// Masks are also written in decimal and plain values in hexadecimal, so the values themselves count first.
fn category(name: &str, rows: &[Statement]) -> Category {
    let bits = rows
        .iter()
        .map(Statement::number)
        .filter(|number| number.is_power_of_two());
    let all_bits = bits.fold(0, |all, bit| all | bit);
    let is_written_as_mask = rows
        .iter()
        .all(|row| row.definition.is_bit_pattern || row.number() == 0);
    let is_union = |row: &Statement| {
        row.number() & !all_bits == 0 && row.definition.is_bit_pattern && all_bits > 7
    };
    let are_bits = rows
        .iter()
        .all(|row| row.number().count_ones() <= 1 || is_union(row));
    let has_plain_zero = rows
        .iter()
        .any(|row| row.number() == 0 && stem(row.name) != "None");
    let skips_three = rows.len() > 2 && all_bits > 3;
    let is_called_mask = ["Operands", "Flags", "Mask"]
        .iter()
        .any(|word| name.ends_with(word));
    if are_bits && (skips_three || is_called_mask || (is_written_as_mask && !has_plain_zero)) {
        Category::BitEnum
    } else {
        Category::ValueEnum
    }
}

//! The operand kinds that a specification introduces.

use foldhash::HashSet;

use super::destination::Destination;
use super::notes::Notes;
use super::request::Request;
use crate::author::Draft;
use crate::author::grammar_editor::GrammarEditor;
use crate::base::error::{Result, bail};
use crate::base::text::{clip, is_identifier};
use crate::diagnostic::GrammarOf;
use crate::json::Node;
use crate::model::grammar::Category;
use crate::specs::compare::operands::differences;
use crate::specs::definitions::{Definition, Group, Operand, Sort, Specification};
use crate::specs::link::{Home, Linking, Pair, endings, is_title_of, title_keys_of, title_of};

pub fn refuse_unknown(specifications: &[&Specification], request: &Request) -> Result<()> {
    for kind in &request.kinds {
        let mut groups = specifications.iter().flat_map(|own| &own.groups);
        if !is_identifier(kind)
            || !groups
                .any(|group| group.sort == Sort::Enumerants && is_title_of(title_of(group), kind))
        {
            bail!(
                "--kind {} is not the title of a table of enumerants",
                clip(kind)
            );
        }
    }
    Ok(())
}

/// Adds each kind that the user asks for, or that an operand about to be written takes. Its
/// enumerants then have a table to go into.
pub fn add(draft: &mut Draft, destination: &Destination, notes: &mut Notes) -> Result<()> {
    let Destination {
        specification,
        request,
    } = destination;
    let linking = Linking::new(draft.registry(), [*specification]);
    let linked = &linking.documents[0];
    let new = linked
        .statements
        .iter()
        .filter(|statement| statement.entry.is_none());
    let operands = new.filter_map(|statement| statement.operands().stated());
    let mut cells: Vec<&Operand> = operands.flat_map(|own| &own.value.list).collect();
    let pairs = Pair::all_of(linked).filter(|_| request.update);
    for (sides, _) in pairs.flat_map(|pair| differences(&linking, &[pair])) {
        let places = (0..sides.stated.len()).filter(|&place| sides.counterpart(place).is_none());
        cells.extend(places.map(|place| sides.stated[place]));
    }
    let taken: HashSet<String> = cells.into_iter().flat_map(title_keys_of).collect();

    let asked_for = |group: &Group| {
        request
            .kinds
            .iter()
            .find(|kind| is_title_of(title_of(group), kind))
    };
    let mut tables = Vec::new();
    for statement in &linked.statements {
        if let Home::NewKind(name) = &statement.home {
            let is_taken = || endings(name).any(|key| taken.contains(&key));
            tables.extend(
                asked_for(statement.group)
                    .or(is_taken().then_some(name))
                    .map(|name| (name, statement.group)),
            );
        }
    }
    tables.extend(
        linked
            .other_tables
            .iter()
            .filter_map(|&group| Some((asked_for(group)?, group))),
    );
    let mut names = HashSet::default();
    tables.retain(|(name, _)| is_identifier(name) && names.insert(*name));
    let head = |(name, group): (&String, &Group)| {
        let rows = group
            .definitions
            .iter()
            .filter_map(|row| Some((row, row.number.stated()?.value)));
        let category = category(name, &rows.collect::<Vec<_>>()).name();
        notes.guess(
            group.span,
            format!("this table is a new kind {name}, a {category}"),
        );
        let mut head = Node::object();
        head.set("category", Node::string(category));
        head.set("kind", Node::string(name.clone()));
        head
    };
    let heads: Vec<Node> = tables.into_iter().map(head).collect();
    if heads.is_empty() {
        return Ok(());
    }
    let set = linked.set.filter(|_| !specification.is_extension());
    let set = set.map_or(GrammarOf::Core, |unit| unit.scope.of.clone());
    let file = destination.file_for(draft, &set, [])?;
    let edit = GrammarEditor::of(draft.registry(), file)?.insert_kinds(heads);
    draft.apply(vec![edit])
}

/// Masks are also written in decimal and plain values in hexadecimal, so the values themselves count first.
fn category(name: &str, rows: &[(&Definition, u32)]) -> Category {
    let bits = rows
        .iter()
        .map(|(_, number)| *number)
        .filter(|number| number.is_power_of_two());
    let all_bits = bits.fold(0, |all, bit| all | bit);
    let is_written_as_mask = rows
        .iter()
        .all(|(row, number)| row.is_bit_pattern || *number == 0);
    let is_union = |(row, number): &(&Definition, u32)| {
        number & !all_bits == 0 && row.is_bit_pattern && all_bits > 7
    };
    let are_bits = rows
        .iter()
        .all(|row| row.1.count_ones() <= 1 || is_union(row));
    let has_plain_zero = rows
        .iter()
        .any(|(row, number)| *number == 0 && !row.name.starts_with("None"));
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

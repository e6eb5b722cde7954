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
use crate::specs::definitions::{Group, Operand, Sort, Specification};
use crate::specs::link::{Linking, Pair, TableRef, endings, is_title_of, title_keys_of, title_of};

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
    let (specification, request) = (destination.specification, destination.request);
    let linking = Linking::new(draft.registry(), [specification]);
    let linked = &linking.documents[0];
    let new = linking
        .statements()
        .filter(|it| it.entry.is_none() && request.selects(it));
    let operands = new.filter_map(|statement| statement.operands().stated());
    let mut cells: Vec<&Operand> = operands.flat_map(|own| &own.value.list).collect();
    let pairs = Pair::all_of(linked).filter(|it| request.update && request.selects(it.statement));
    for (sides, _) in pairs.flat_map(|pair| differences(&linking, &[pair])) {
        let places = (0..sides.stated.len()).filter(|&place| sides.counterpart(place).is_none());
        cells.extend(places.map(|place| sides.stated[place]));
    }
    let taken: HashSet<String> = cells.into_iter().flat_map(title_keys_of).collect();

    let asked_for = |group: &Group| {
        let mut kinds = request.kinds.iter();
        kinds.find(|kind| is_title_of(title_of(group), kind))
    };
    let mut tables = Vec::new();
    for statement in &linked.statements {
        if let TableRef::NewKind(name) = &statement.table {
            let is_taken = endings(name).any(|key| taken.contains(&key));
            let name = asked_for(statement.group).or(is_taken.then_some(name));
            tables.extend(name.map(|name| (name, statement.group)));
        }
    }
    let others = linked.other_tables.iter();
    tables.extend(others.filter_map(|&group| Some((asked_for(group)?, group))));
    let mut names = HashSet::default();
    tables.retain(|(name, _)| is_identifier(name) && names.insert(*name));
    let head = |(name, group): (&String, &Group)| {
        let category = category(name, group).name();
        let what = format!("this table is a new kind {name}, a {category}");
        notes.guess(group.span, what);
        let members = [("category", category.to_owned()), ("kind", name.clone())];
        Node::from_members(members.map(|(key, value)| (key, Node::string(value))))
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
fn category(name: &str, table: &Group) -> Category {
    let rows = table.definitions.iter();
    let rows = || {
        rows.clone()
            .filter_map(|row| Some((row, row.number.stated()?.value)))
    };
    let bits = rows().map(|it| it.1).filter(|it| it.is_power_of_two());
    let all_bits = bits.fold(0, |all, bit| all | bit);
    let are_bits = rows().all(|(row, number)| {
        let is_union = number & !all_bits == 0 && row.is_bit_pattern && all_bits > 7;
        number.count_ones() <= 1 || is_union
    });
    let is_written_as_mask = rows().all(|(row, number)| match number {
        0 => row.name.starts_with("None"),
        _ => row.is_bit_pattern,
    });
    let skips_three = rows().count() > 2 && all_bits > 3;
    let mut endings = ["Operands", "Flags", "Mask"].into_iter();
    match are_bits && (skips_three || is_written_as_mask || endings.any(|it| name.ends_with(it))) {
        true => Category::BitEnum,
        false => Category::ValueEnum,
    }
}

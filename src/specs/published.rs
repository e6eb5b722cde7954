//! The numbers that specifications have taken, whether or not a grammar has them.

use super::definitions::Specification;
use super::link::{Linking, TableRef};
use crate::base::text::count;
use crate::model::registry::Registry;
use crate::model::registry::usage::Published;

/// With one line that says how much was read.
pub fn published(registry: &Registry, specifications: &[Specification]) -> (Published, String) {
    let linking = Linking::new(registry, specifications);
    let mut published = Published::default();
    for statement in linking.statements() {
        let numbers = statement.numbers().map(|number| number.value);
        match statement.table {
            TableRef::Known(list) => numbers.for_each(|number| published.add(list, number)),
            TableRef::NewKind(_) | TableRef::Unknown
                if statement.specification.is_extension()
                    && !statement.definitions[0].is_bit_pattern =>
            {
                published.of_unknown_kinds.extend(numbers);
            }
            _ => {}
        }
    }
    // A kind may be added later, and its values must then be free.
    let extensions = linking
        .documents
        .iter()
        .filter(|linked| linked.specification.is_extension());
    let rows = extensions
        .flat_map(|linked| &linked.other_tables)
        .flat_map(|table| &table.definitions);
    let values = rows
        .filter(|row| !row.is_bit_pattern)
        .filter_map(|row| row.number.stated());
    published
        .of_unknown_kinds
        .extend(values.map(|number| number.value));

    let unread = linking.documents.iter().map(|linked| linked.unread.len());
    let summary = format!(
        "read {} in {}; {} could not be read",
        count(linking.statements().count(), "definition"),
        count(specifications.len(), "specification"),
        count(unread.sum(), "place"),
    );
    (published, summary)
}

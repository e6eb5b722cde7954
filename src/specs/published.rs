//! The numbers that specifications have taken, whether or not a grammar has them.

use super::read::{Home, Indexes, Specification, link};
use crate::model::registry::Registry;
use crate::model::registry::usage::Published;

pub fn published(registry: &Registry, specifications: &[Specification]) -> Published {
    let indexes = Indexes::of(registry);
    let mut published = Published::default();
    for statement in specifications
        .iter()
        .flat_map(|specification| link(specification, &indexes))
    {
        match statement.home {
            Home::Known(list) => published.add(list, statement.number()),
            Home::NewKind(_) | Home::Unknown
                if statement.specification.is_extension()
                    && !statement.definition.is_bit_pattern =>
            {
                published.of_unknown_kinds.push(statement.number());
            }
            _ => {}
        }
    }
    published
}

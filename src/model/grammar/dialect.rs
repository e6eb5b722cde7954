//! Which of the old spellings a file still uses for the most part, and so may use throughout.

use crate::json::Node;

#[derive(Clone, Copy)]
pub struct OldDialect {
    pub quotes_operand_names: bool,
    pub has_decimal_strings: bool,
}

impl OldDialect {
    pub fn of(tree: &Node) -> Self {
        let enumerants = || {
            tree.items_of("operand_kinds")
                .iter()
                .flat_map(|kind| kind.items_of("enumerants"))
        };
        let operands = tree
            .items_of("instructions")
            .iter()
            .flat_map(|entry| entry.items_of("operands"));
        let parameters = enumerants().flat_map(|entry| entry.items_of("parameters"));
        let names = operands
            .chain(parameters)
            .filter_map(|operand| operand.get("name")?.as_str());
        let values = enumerants()
            .filter_map(|entry| entry.get("value"))
            .map(Node::as_str);
        let decimals = values.filter(|text| {
            !text.is_some_and(|text| text.starts_with("0x") || text.starts_with("0X"))
        });
        Self {
            quotes_operand_names: mostly(names.map(|name| name.starts_with('\''))),
            has_decimal_strings: mostly(decimals.map(|text| text.is_some())),
        }
    }
}

/// A tie counts as yes.
fn mostly(votes: impl Iterator<Item = bool>) -> bool {
    votes.map(|vote| if vote { 1 } else { -1 }).sum::<i64>() >= 0
}

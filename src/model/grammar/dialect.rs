//! How far a file still uses the old spellings.

use std::cmp::Ordering;

use crate::json::Node;

#[derive(Clone, Copy)]
pub struct OldDialect {
    pub quoted_operand_names: Habit,
    pub decimal_strings: Habit,
}

/// How often a file has an old spelling, against the new one.
#[derive(Clone, Copy)]
pub struct Habit(Ordering);

impl Habit {
    fn of(is_old: impl Iterator<Item = bool>) -> Self {
        let lead: i64 = is_old.map(|is_old| if is_old { 1 } else { -1 }).sum();
        Self(lead.cmp(&0))
    }

    /// Whether the old spelling is no slip in this file.
    pub fn is_allowed(self) -> bool {
        self.0.is_ge()
    }

    /// Whether a new entry gets the old spelling.
    #[cfg(feature = "cli")]
    pub fn prevails(self) -> bool {
        self.0.is_gt()
    }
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
            quoted_operand_names: Habit::of(names.map(|name| name.starts_with('\''))),
            decimal_strings: Habit::of(decimals.map(|text| text.is_some())),
        }
    }
}

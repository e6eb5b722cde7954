//! How far a file still uses the old spellings.

use crate::json::Node;

/// For each old spelling, by how many uses it leads the new one in a file. A lead below zero makes
/// the old spelling a mistake there, and one above zero gives it to new entries too.
#[derive(Clone, Copy, Default)]
pub struct OldDialect {
    pub quoted_operand_names: i32,
    pub decimal_strings: i32,
}

impl OldDialect {
    pub fn of(tree: &Node) -> Self {
        let mut leads = Self::default();
        let vote = |is_old: bool| if is_old { 1 } else { -1 };
        let mut count_names = |operands: &[Node]| {
            for name in operands.iter().filter_map(|it| it.get("name")?.as_str()) {
                leads.quoted_operand_names += vote(name.starts_with('\''));
            }
        };
        for instruction in tree.items_of("instructions") {
            count_names(instruction.items_of("operands"));
        }
        let kinds = tree.items_of("operand_kinds").iter();
        for enumerant in kinds.flat_map(|kind| kind.items_of("enumerants")) {
            count_names(enumerant.items_of("parameters"));
            match enumerant.get("value").map(Node::as_str) {
                Some(Some(text)) if text.starts_with("0x") || text.starts_with("0X") => {}
                Some(text) => leads.decimal_strings += vote(text.is_some()),
                None => {}
            }
        }
        leads
    }
}

//! The order of a grammar's kinds in the outputs.

use foldhash::HashMap;

use crate::model::grammar::Kind;

/// Each kind's place. The kinds that `order` names follow it. Any other stays behind its neighbour
/// in the grammar, so that additions which merge there merge here too; and those at the grammar's
/// end stay at the end.
pub fn places<'a>(kinds: &'a [Kind], order: &[String]) -> HashMap<&'a str, (usize, usize)> {
    let ranks: HashMap<&str, usize> = order.iter().map(String::as_str).zip(0..).collect();
    let last_named = kinds
        .iter()
        .rposition(|kind| ranks.contains_key(kind.name.as_str()));
    let mut places = HashMap::default();
    let mut rank = 0;
    for (index, kind) in kinds.iter().enumerate() {
        if let Some(own) = ranks.get(kind.name.as_str()) {
            rank = *own;
        } else if Some(index) > last_named {
            rank = order.len();
        }
        places.insert(kind.name.as_str(), (rank, index));
    }
    places
}

//! Which operands an entry has lost and gained.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::base::text::{clip, join};
use crate::diff::Pair;
use crate::model::grammar::Operand;

/// As in `OpCopy loses operand 3 (IdRef "Size")`.
pub fn describe(pair: Pair) -> String {
    let (old, new) = (&pair.old.operands, &pair.new.operands);
    // Names tell which of several operands of one kind went, unless they changed as well.
    let alignments = [true, false].map(|by_name| {
        let [old, new] = [old, new].map(|operands| {
            let name = |operand: &Operand| operand.name.clone().filter(|_| by_name);
            Vec::from_iter(operands.iter().map(|it| (it.to_string(), name(it))))
        });
        let steps = capture_diff_slices(Algorithm::Myers, &old, &new).into_iter();
        let steps = steps.filter(|step| step.tag() != DiffTag::Equal);
        let (lost, gained): (Vec<_>, Vec<_>) =
            steps.map(|it| (it.old_range(), it.new_range())).unzip();
        [lost, gained].map(|ranges| Vec::from_iter(ranges.into_iter().flatten()))
    });
    let fewest = alignments.iter().min_by_key(|[lost, _]| lost.len());
    let noun = match pair.list.kind() {
        Some(_) => "parameter",
        None => "operand",
    };
    let mut clauses = Vec::new();
    let sides = [("loses", old), ("gains", new)];
    for ((verb, operands), indexes) in sides.into_iter().zip(fewest.into_iter().flatten()) {
        let spelt = indexes.iter().map(|&index| {
            let operand = &operands[index];
            let name = operand.name.as_ref().map(|it| format!(" \"{}\"", clip(it)));
            format!(
                "{noun} {} ({operand}{})",
                index + 1,
                name.unwrap_or_default()
            )
        });
        if !indexes.is_empty() {
            clauses.push(format!("{verb} {}", join(spelt, ", ")));
        }
    }
    let subject = pair.list.path(&pair.old.name);
    format!("{subject} {}", join(clauses, ", and "))
}

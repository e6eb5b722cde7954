//! Which operands an entry has lost and gained.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::base::text::join;
use crate::diff::Pair;
use crate::model::grammar::{Category, Entry, Operand, Quantifier, RESULT_ID};
use crate::model::manifest::Literal;
use crate::model::registry::{List, Registry};

/// Whether the entry's function in `encode` takes arguments of other types. `encode` has one type
/// for all ids but the result, and one for each encoding of a literal.
pub fn differ_in_rust(pair: Pair, [old, new]: [&Registry; 2]) -> bool {
    rust_types(old, pair.old_list, pair.old) != rust_types(new, pair.list, pair.new)
}

fn rust_types(registry: &Registry, list: List, entry: &Entry) -> Vec<(String, Quantifier)> {
    Vec::from_iter(entry.operands.iter().map(|operand| {
        let (name, literals) = (operand.kind.as_str(), &registry.manifest.core.literals);
        let kind = registry.current().kind(list.unit, name);
        let of_one = match kind.map(|it| it.category) {
            Some(Category::Id) if name != RESULT_ID => "Id".to_owned(),
            Some(Category::Literal) => {
                format!("{:?}", literals.get(name).unwrap_or(&Literal::Integer))
            }
            _ => name.to_owned(),
        };
        (of_one, operand.quantifier)
    }))
}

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
    let noun = pair.list.kind().map_or("operand", |_| "parameter");
    let mut clauses = Vec::new();
    let sides = [("loses", old), ("gains", new)];
    for ((verb, operands), indexes) in sides.into_iter().zip(fewest.into_iter().flatten()) {
        let spell =
            |&index: &usize| format!("{noun} {} ({})", index + 1, operands[index].with_name());
        let spelt = indexes.iter().map(spell);
        if !indexes.is_empty() {
            clauses.push(format!("{verb} {}", join(spelt, ", ")));
        }
    }
    let subject = pair.list.path(&pair.old.name);
    format!("{subject} {}", join(clauses, ", and "))
}

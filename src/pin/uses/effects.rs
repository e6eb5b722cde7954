//! What the changes do to each generated name, and what to write instead.

use super::causes::{Cause, CauseKind, Causes};
use crate::pin::symbol_index::{SymbolIndex, referent};
use crate::query::symbols::Symbol;

pub struct Effect<'a> {
    pub cause: &'a Cause<'a>,
    /// The path to write instead.
    pub successor: Option<&'a [String]>,
}

/// `symbol` is of the old side. The inventories are those of the old side and of the new one.
pub fn effects<'a>(
    symbol: &'a Symbol,
    causes: &'a Causes,
    [before, after]: &[SymbolIndex<'a>; 2],
) -> Vec<Effect<'a>> {
    let old @ [set, kind, name] = referent(symbol.owner);
    let of_entry = causes.of(symbol.owner.entry_name());
    let kind_name = symbol.owner.kind().map(|kind| &kind.name);
    let of_kind = causes.of(kind_name).first();
    let of_unit = &causes.by_set[&set];

    // The new side's symbol for the entry `name`: a bit's mask for a mask, and its shift for a shift.
    let counterpart = |name: Option<&'a str>| {
        let kind = match of_kind {
            Some(cause) => Some(cause.successor?),
            None => kind,
        };
        let new = [set.and(Some(of_unit.successor?)), kind, name];
        let old = before.paths_of(symbol.language, old);
        let new = after.paths_of(symbol.language, new);
        let position = old.iter().position(|path| **path == symbol.path)?;
        (old.len() == new.len()).then(|| new[position])
    };
    let effect = |cause: &'a Cause| Effect {
        cause,
        successor: cause.successor.and_then(|name| counterpart(Some(name))),
    };
    let loss = of_entry
        .first()
        .filter(|cause| cause.kind == CauseKind::Loss);
    match loss.map(effect) {
        // A new name may be spelt like the old one in this language.
        Some(loss) if loss.successor == Some(&symbol.path) => Vec::new(),
        Some(loss) => vec![loss],
        None if after.has(symbol) => of_entry.iter().map(effect).collect(),
        None => vec![Effect {
            cause: of_kind.unwrap_or(of_unit),
            successor: counterpart(name),
        }],
    }
}

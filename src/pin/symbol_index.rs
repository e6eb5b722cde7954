//! One side's symbols, indexed so that those of the other side can be looked up.

use foldhash::{HashMap, HashSet};

use crate::model::naming::{Language, Owner};
use crate::query::symbols::Symbol;

/// What a symbol stands for, by names that mean the same on either side of a change: its set, its
/// kind and its entry. Core has no set, and an instruction has no kind.
pub type Referent<'a> = [Option<&'a str>; 3];

pub fn referent(owner: Owner<'_>) -> Referent<'_> {
    [
        owner.unit().and_then(|unit| unit.scope.set()),
        owner.kind().map(|kind| kind.name()),
        owner.entry_name().map(|name| name.as_str()),
    ]
}

#[derive(Default)]
pub struct SymbolIndex<'a> {
    paths: HashSet<(Language, &'a [String])>,
    by_referent: HashMap<(Language, Referent<'a>), Vec<&'a [String]>>,
}

impl<'a> SymbolIndex<'a> {
    pub fn of(symbols: &'a [Symbol]) -> Self {
        let mut symbol_index = Self::default();
        for symbol in symbols {
            let key = (symbol.language, referent(symbol.owner));
            let paths = symbol_index.by_referent.entry(key).or_default();
            paths.push(&symbol.path);
            symbol_index.paths.insert((symbol.language, &symbol.path));
        }
        symbol_index
    }

    pub fn has(&self, symbol: &Symbol) -> bool {
        self.paths.contains(&(symbol.language, &symbol.path))
    }

    /// The paths come in the same order on both sides: a bit has a shift, then a mask.
    pub fn paths_of(&self, language: Language, referent: Referent<'a>) -> &[&'a [String]] {
        let paths = self.by_referent.get(&(language, referent));
        paths.map_or(&[], Vec::as_slice)
    }
}

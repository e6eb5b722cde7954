//! One side's symbols, indexed so that those of the other side can be looked up.

use foldhash::{HashMap, HashSet};

use crate::model::naming::{Language, Owner};
use crate::model::registry::Unit;
use crate::query::symbols::Symbol;

/// What a symbol stands for, in terms that hold on either side of a change.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Referent<'a> {
    /// `None` for core.
    pub set: Option<&'a str>,
    pub kind: Option<&'a str>,
    /// `None` for the kind or the set itself.
    pub name: Option<&'a str>,
}

impl<'a> Referent<'a> {
    pub fn of_unit(unit: &'a Unit) -> Self {
        Self {
            set: unit.scope.set(),
            kind: None,
            name: None,
        }
    }

    pub fn of(owner: Owner<'a>) -> Self {
        match owner {
            Owner::Entry { list, name, .. } => Self {
                kind: list.kind_name(),
                name: Some(name),
                ..Self::of_unit(list.unit)
            },
            Owner::Kind(unit, kind) => Self {
                kind: Some(&kind.name),
                ..Self::of_unit(unit)
            },
            Owner::Set(unit) => Self::of_unit(unit),
            Owner::Taken | Owner::MadeUp | Owner::Fact(_) => Self {
                set: None,
                kind: None,
                name: None,
            },
        }
    }
}

pub struct Inventory<'a> {
    paths: HashMap<Language, HashSet<Vec<String>>>,
    by_referent: HashMap<(Language, Referent<'a>), Vec<Vec<String>>>,
}

impl<'a> Inventory<'a> {
    pub fn of(symbols: &[Symbol<'a>]) -> Self {
        let mut inventory = Self {
            paths: HashMap::default(),
            by_referent: HashMap::default(),
        };
        for Symbol {
            language,
            path,
            owner,
        } in symbols
        {
            inventory
                .paths
                .entry(*language)
                .or_default()
                .insert(path.clone());
            let key = (*language, Referent::of(*owner));
            inventory
                .by_referent
                .entry(key)
                .or_default()
                .push(path.clone());
        }
        inventory
    }

    pub fn has(&self, symbol: &Symbol) -> bool {
        let paths = self.paths.get(&symbol.language);
        paths.is_some_and(|paths| paths.contains(&symbol.path))
    }

    /// In the same order on both sides: a bit has a shift, then a mask.
    pub fn paths_of(&self, language: Language, referent: Referent<'a>) -> &[Vec<String>] {
        self.by_referent
            .get(&(language, referent))
            .map_or(&[], Vec::as_slice)
    }
}

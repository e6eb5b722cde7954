//! Finds the names that meet in some output, or that its language has taken.

use std::borrow::Cow;

use foldhash::{HashMap, HashMapExt, HashSet};

use super::Checker;
use crate::base::parallel;
use crate::base::source::Span;
use crate::base::text::{clip, is_identifier};
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::NAME_COLLISION;
use crate::model::manifest::words::is_word;
use crate::model::naming::{self, Class, Language, Namespace, Owner, Symbol};
use crate::model::registry::Registry;

/// What holds a name in one namespace: as a type, and as a value.
type Holders<'s, 'a> = HashMap<&'s str, [Option<&'s Symbol<'a>>; 2]>;

#[derive(Default)]
struct Search<'a> {
    found: Vec<Finding>,
    /// The sets and kinds with a faulty name. All of theirs would collide, and that is one mistake.
    faulty: HashSet<Span>,
    /// Those of the edition in hand.
    macros: HashMap<Cow<'a, str>, Owner<'a>>,
}

pub fn find(registry: &Registry) -> Vec<Finding> {
    let mut shared = Search {
        faulty: faulty_names(registry),
        ..Search::default()
    };
    shared.namespace(&naming::labels(&registry.editions));
    let search_edition = |edition| {
        let mut search = Search {
            faulty: shared.faulty.clone(),
            ..Search::default()
        };
        for namespace in naming::of_edition(edition, &registry.manifest.core) {
            search.namespace(&namespace);
        }
        search.found
    };
    let found = parallel::map(&registry.editions, search_edition);
    shared
        .found
        .into_iter()
        .chain(found.into_iter().flatten())
        .collect()
}

fn faulty_names(registry: &Registry) -> HashSet<Span> {
    let mut faulty = HashSet::default();
    for (_, unit) in registry.units() {
        if !is_word(unit.name()) {
            faulty.insert(unit.merged.span);
        }
        let kinds = unit.merged.kinds.iter();
        faulty.extend(
            kinds
                .filter(|kind| !is_identifier(&kind.name))
                .map(|kind| kind.span),
        );
    }
    faulty
}

pub fn report(checker: &mut Checker, collisions: Vec<Finding>) {
    for collision in collisions {
        // A name that is wrong by itself collides only because of that.
        if !collision
            .detail
            .related
            .iter()
            .any(|(other, _)| checker.earlier.blames(*other))
        {
            checker.report(collision);
        }
    }
}

impl<'a> Search<'a> {
    fn namespace(&mut self, namespace: &Namespace<'a>) {
        if namespace.language == Language::C {
            let macros = namespace
                .symbols
                .iter()
                .filter(|symbol| symbol.class == Class::Macro);
            self.macros = macros
                .map(|symbol| (symbol.name.clone(), symbol.owner))
                .collect();
        }
        let mut holders = Holders::with_capacity(namespace.symbols.len());
        // What is hardest to rename claims its name first, so that the other is blamed.
        for rank in 0..=ENTRY_RANK {
            for symbol in namespace
                .symbols
                .iter()
                .filter(|symbol| rank_of(symbol.owner) == rank)
            {
                if !self.is_faulty(symbol.owner) {
                    self.claim(namespace, &mut holders, symbol);
                }
            }
        }
    }

    fn claim<'s>(
        &mut self,
        namespace: &Namespace,
        holders: &mut Holders<'s, 'a>,
        symbol: &'s Symbol<'a>,
    ) {
        let slots = holders.entry(&symbol.name).or_default();
        let slots = match symbol.class {
            Class::Type => &mut slots[..1],
            Class::Value => &mut slots[1..],
            Class::Both | Class::Macro => slots,
        };
        let as_macro = match namespace.language {
            Language::Cpp | Language::Cpp11 => self.macros.get(symbol.name.as_ref()).copied(),
            _ => None,
        };
        let (name, language) = (&symbol.name, namespace.language.name());
        if let Some(holder) = slots
            .iter()
            .find_map(|&slot| Some(slot?.owner))
            .or(as_macro)
        {
            if is_same_entry(symbol.owner, holder) {
                return;
            }
            let (blamed, other) = match holder {
                Owner::Set(_) if as_macro.is_some() => (holder, symbol.owner),
                _ => (symbol.owner, holder),
            };
            let what = match namespace.path.first() {
                Some(sort) if namespace.language == Language::Build => {
                    format!("among the {sort} of {language}")
                }
                _ => format!("in {language}"),
            };
            self.blame(
                blamed,
                Some(other),
                format!(
                    "collides with {}: {what} both are `{}`",
                    describe(other),
                    clip(name)
                ),
            );
        } else if let Some(reason) = namespace.forbids(symbol) {
            self.blame(
                symbol.owner,
                None,
                format!("is `{}` in {language}, which is {reason}", clip(name)),
            );
        } else {
            slots.fill(Some(symbol));
        }
    }

    fn blame(&mut self, owner: Owner, other: Option<Owner>, what: String) {
        let Some(span) = place(owner) else { return };
        let help = match owner {
            Owner::Set(unit) => {
                self.faulty.insert(unit.merged.span);
                "give the set names of its own under `sets` in registry.json"
            }
            Owner::Kind(_, kind) => {
                self.faulty.insert(kind.span);
                "rename it"
            }
            _ => "rename it",
        };
        let mut finding = NAME_COLLISION
            .at(span, format!("{} {what}", describe(owner)))
            .help(help);
        if let Some(other) = other.and_then(place)
            && other != span
        {
            finding = finding.related(other, "the other one");
        }
        self.found.push(finding);
    }

    fn is_faulty(&self, owner: Owner) -> bool {
        let (unit, kind) = match owner {
            _ if self.faulty.is_empty() => return false,
            Owner::Set(unit) => (unit, None),
            Owner::Kind(unit, kind) => (unit, Some(kind)),
            Owner::Entry { list, .. } => (list.unit, list.kind()),
            _ => return false,
        };
        self.faulty.contains(&unit.merged.span)
            || kind.is_some_and(|kind| self.faulty.contains(&kind.span))
    }
}

const ENTRY_RANK: u8 = 4;

fn rank_of(owner: Owner) -> u8 {
    match owner {
        Owner::Taken | Owner::MadeUp => 0,
        Owner::Kind(unit, _) if unit.is_core() => 1,

        Owner::Fact(_) | Owner::Set(_) => 2,
        Owner::Kind(..) => 3,
        Owner::Entry { .. } => ENTRY_RANK,
    }
}

/// The same name twice in one list is a duplicate, and is reported as that.
fn is_same_entry(first: Owner, second: Owner) -> bool {
    match (first, second) {
        (
            Owner::Entry { list, name, .. },
            Owner::Entry {
                list: other_list,
                name: other,
                ..
            },
        ) => list.path(name) == other_list.path(other),
        _ => false,
    }
}

fn place(owner: Owner) -> Option<Span> {
    match owner {
        Owner::Taken | Owner::MadeUp => None,
        Owner::Fact(span) => span,
        Owner::Set(unit) => Some(unit.set()?.span.unwrap_or(unit.merged.head())),
        Owner::Kind(_, kind) => Some(kind.name.span),
        Owner::Entry { name, .. } => Some(name.span),
    }
}

fn describe(owner: Owner) -> String {
    match owner {
        Owner::Taken | Owner::MadeUp => "a name that spvreg makes up".to_owned(),
        Owner::Fact(_) => "a predicate".to_owned(),
        Owner::Set(unit) => format!("the set {}", unit.scope.whole()),
        Owner::Kind(_, kind) => format!("the kind {}", clip(&kind.name)),
        Owner::Entry { list, name, .. } => list.show(name),
    }
}

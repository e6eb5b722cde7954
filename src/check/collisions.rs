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

/// For each name in one namespace, what has claimed it as a type, and what as a value.
type Claims<'s, 'a> = HashMap<&'s str, [Option<Owner<'a>>; 2]>;

#[derive(Clone, Default)]
struct Search<'a> {
    found: Vec<Finding>,
    /// The sets and kinds with a faulty name. Every name made from it would collide too, and that
    /// is one mistake.
    faulty: HashSet<Span>,
    /// The C macros of the edition that is being searched.
    macros: HashMap<Cow<'a, str>, Owner<'a>>,
}

pub fn find(registry: &Registry) -> Vec<Finding> {
    let mut shared = Search::default();
    for (_, unit) in registry.units() {
        if !is_word(unit.name()) {
            shared.faulty.insert(unit.merged.span);
        }
        let kinds = unit.merged.kinds.iter();
        let misnamed = kinds.filter(|kind| !is_identifier(&kind.name));
        shared.faulty.extend(misnamed.map(|kind| kind.span));
    }
    shared.namespace(&naming::labels(&registry.editions));
    let among_labels = std::mem::take(&mut shared.found);
    let by_edition = parallel::map(&registry.editions, |edition| {
        let mut search = shared.clone();
        for namespace in naming::of_edition(edition, &registry.manifest.core) {
            search.namespace(&namespace);
        }
        search.found
    });
    [among_labels, by_edition.concat()].concat()
}

pub fn report(checker: &mut Checker, collisions: Vec<Finding>) {
    for collision in collisions {
        // A name that is wrong by itself collides only because of that.
        let others = &collision.detail.related;
        if !others.iter().any(|(span, _)| checker.earlier.blames(*span)) {
            checker.report(collision);
        }
    }
}

impl<'a> Search<'a> {
    fn namespace(&mut self, namespace: &Namespace<'a>) {
        let symbols = || namespace.symbols.iter();
        if namespace.language == Language::C {
            let macros = symbols().filter(|symbol| symbol.class == Class::Macro);
            self.macros = macros.map(|it| (it.name.clone(), it.owner)).collect();
        }
        let mut claims = Claims::with_capacity(namespace.symbols.len());
        // What is hardest to rename claims its name first, so that the other is blamed.
        for rank in 0..=ENTRY_RANK {
            for symbol in symbols().filter(|symbol| rank_of(symbol.owner) == rank) {
                if !self.is_faulty(symbol.owner) {
                    self.claim(namespace, &mut claims, symbol);
                }
            }
        }
    }

    fn claim<'s>(&mut self, within: &Namespace, claims: &mut Claims<'s, 'a>, new: &'s Symbol<'a>) {
        let slots = claims.entry(&new.name).or_default();
        let slots = match new.class {
            Class::Type => &mut slots[..1],
            Class::Value => &mut slots[1..],
            Class::Both | Class::Macro => slots,
        };
        let as_macro = match within.language {
            Language::Cpp | Language::Cpp11 => self.macros.get(new.name.as_ref()).copied(),
            _ => None,
        };
        let (name, language) = (&new.name, within.language.name());
        if let Some(first) = slots.iter().find_map(|&slot| slot).or(as_macro) {
            let (blamed, other) = match first {
                _ if is_same_entry(new.owner, first) => return,
                Owner::Set(_) if as_macro.is_some() => (first, new.owner),
                _ => (new.owner, first),
            };
            let place = match (within.language, within.path.first()) {
                (Language::Build, Some(sort)) => format!("among the {sort} of {language}"),
                _ => format!("in {language}"),
            };
            let (other_one, name) = (describe(other), clip(name));
            let what = format!("collides with {other_one}: {place} both are `{name}`");
            self.blame(blamed, Some(other), what);
        } else if let Some(reason) = within.forbids(new) {
            let what = format!("is `{}` in {language}, which is {reason}", clip(name));
            self.blame(new.owner, None, what);
        } else {
            slots.fill(Some(new.owner));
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
        let finding = NAME_COLLISION.at(span, format!("{} {what}", describe(owner)));
        self.found.push(match other.and_then(place) {
            Some(other) if other != span => finding.help(help).related(other, "the other one"),
            _ => finding.help(help),
        });
    }

    fn is_faulty(&self, owner: Owner) -> bool {
        let unit = owner.unit().map(|unit| unit.merged.span);
        let mut spans = unit.into_iter().chain(owner.kind().map(|kind| kind.span));
        !self.faulty.is_empty() && spans.any(|span| self.faulty.contains(&span))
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
    let path = |owner: Owner| match owner {
        Owner::Entry { list, name, .. } => Some(list.path(name)),
        _ => None,
    };
    first.entry_name().is_some() && path(first) == path(second)
}

fn place(owner: Owner) -> Option<Span> {
    match owner {
        Owner::Taken | Owner::MadeUp => None,
        Owner::Fact(span) => span,
        Owner::Set(unit) => unit.set().map(|_| unit.facts_span()),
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

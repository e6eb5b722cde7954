//! The fields of members, of entries and of their parts.

use std::rc::Rc;

use tera::Value;

use super::entries::{Alias, Argument, Capability, EntryRow, Offer, OperandRow, Predicate};
use super::enums::Member;
use super::item::Item;
use super::object::list;
use super::summary::summary;
use super::{encoding, signature};
use crate::base::source::Name;
use crate::base::text::rust_string;
use crate::model::grammar::{Entry, Operand, Quantifier, Version, spell_number};
use crate::model::manifest::CoreFacts;
use crate::model::naming::rust;

/// An object whose fields are worked out one by one. `fields!` implements it.
trait Row<'a>: Copy {
    const FIELDS: &'static [&'static str];

    fn field(self, name: &str) -> Option<Item<'a>>;

    fn to_map(self) -> Value {
        let fields = Self::FIELDS.iter();
        let fields = fields.filter_map(|&name| Some((name.into(), self.field(name)?.to_value())));
        tera::Map::from_iter(fields).into()
    }
}

macro_rules! fields {
    ($row:pat => $type:ty { $($name:ident: $value:expr),+ $(,)? }) => {
        impl<'a> Row<'a> for $type {
            const FIELDS: &'static [&'static str] = &[$(stringify!($name)),+];

            #[inline]
            fn field(self, name: &str) -> Option<Item<'a>> {
                let $row = self;
                match name {
                    $(stringify!($name) => Some(Item::from($value)),)+
                    _ => None,
                }
            }
        }
    };
}

impl<'a> Item<'a> {
    /// A field of an object, or an item of a list by its index. As in Tera, any part of none is none.
    #[inline]
    pub fn get(&self, name: &'a str) -> Option<Self> {
        match self {
            Self::Member(row) => row.field(name),
            Self::Entry(row) => row.field(name),
            Self::Operand(row) => row.field(name),
            Self::Argument(row) => row.field(name),
            Self::Alias(row) => row.field(name),
            Self::Capability(row) => row.field(name),
            Self::Offer(row) => row.field(name),
            Self::List(items) => items.get(name.parse::<usize>().ok()?).cloned(),
            Self::Tera(value) => value.get_from_path(name).map(Self::Tera),
            Self::None => Some(Self::None),
            Self::Flag(_) | Self::Number(_) | Self::Text(_) => None,
        }
    }

    pub fn to_value(&self) -> Value {
        match self {
            Self::None => Value::none(),
            Self::Flag(flag) => (*flag).into(),
            Self::Number(number) => (*number).into(),
            Self::Text(text) => text.as_ref().into(),
            Self::List(items) => list(items.iter().map(Self::to_value)),
            Self::Member(row) => row.to_map(),
            Self::Entry(row) => row.to_map(),
            Self::Operand(row) => row.to_map(),
            Self::Argument(row) => row.to_map(),
            Self::Alias(row) => row.to_map(),
            Self::Capability(row) => row.to_map(),
            Self::Offer(row) => row.to_map(),
            Self::Tera(value) => (*value).clone(),
        }
    }
}

fields!(member => &'a Member {
    name: member.name.as_str(),
    flat: member.flat.as_str(),
    scoped: member.scoped.as_str(),
    starts_with_digit: member.scoped != member.name,
    value: member.value,
    literal: member.literal.as_str(),
    first: member.first,
    results: member.results,
});

fields!(row @ EntryRow { all, kind, entry: entry @ Entry {
    span, name, number, aliases, class, capabilities, provisional,
    overlay_aliases: _, operands: _, extensions: _, version: _, last_version: _,
} } => EntryRow<'a> {
    name: name.as_str(),
    number: number.value,
    literal: spell_number(kind, number.value),
    wide: number.value > u16::MAX.into(),
    rust: rust::member(all.own_facts(), kind, name),
    aliases: Item::list(aliases.iter().map(|name| Item::Alias(Alias { all, kind, name }))),
    spellings: Item::list(entry.names().map(|name| Item::Alias(Alias { all, kind, name }))),
    class: class.as_deref(),
    operands: row.operands(),
    capabilities: Item::list(capabilities.iter().map(|name| row.capability(name))),
    extensions: Item::list(row.extensions()),
    introduces: Item::list(row.introduced()),
    offers: Item::list(row.introduced().map(|name| Item::Offer(Offer { all, name }))),
    version: pair(entry.first_version()),
    last_version: pair(entry.final_version()),
    reserved: entry.first_version() == Some(Version::Reserved),
    provisional: *provisional,
    since: all.since.get(&(*span, None)).copied(),
    summary: summary(kind, entry),
    stem: row.stem(),
    predicates: row.holding(&all.rust_predicates),
    c_predicates: row.holding(&all.c_predicates),
    role: row.role(),
    context_word: row.context_word(),
    arguments: Item::list(signature::arguments(row).into_iter().map(Rc::new).map(Item::Argument)),
    has_result: row.instruction_facts().and(signature::result_index(entry)).is_some(),
    hides_parameters: signature::hides_parameters(row),
});

impl<'a> EntryRow<'a> {
    fn operands(self) -> Item<'a> {
        let Self { all, entry, .. } = self;
        Item::list(
            (0..entry.operands.len()).map(|index| Item::Operand(OperandRow { all, entry, index })),
        )
    }

    fn capability(self, name: &'a Name) -> Item<'a> {
        Item::Capability(Capability {
            all: self.all,
            name,
        })
    }

    fn extensions(self) -> impl Iterator<Item = &'a str> {
        self.entry.extensions.iter().map(Name::as_str)
    }

    fn introduced(self) -> impl Iterator<Item = &'a str> {
        self.extensions()
            .filter(move |name| self.all.edition.introducers[*name] == self.entry.span)
    }

    /// Core's facts, if this is one of its instructions.
    fn instruction_facts(self) -> Option<&'a CoreFacts> {
        match self.kind {
            None => self.all.own_facts(),
            Some(_) => None,
        }
    }

    fn stem(self) -> Option<&'a str> {
        self.instruction_facts()?;
        Some(
            self.entry
                .name
                .strip_prefix("Op")
                .unwrap_or(&self.entry.name),
        )
    }

    fn holding(self, predicates: &'a [Predicate]) -> Item<'a> {
        let holds = |predicate: &&Predicate| self.kind.is_none() && predicate.holds(self.entry);
        Item::list(
            predicates
                .iter()
                .filter(holds)
                .map(|predicate| predicate.name.as_str()),
        )
    }

    fn role(self) -> Option<String> {
        let role = encoding::role(self.instruction_facts()?, self.entry)?;
        Some(format!("{role:?}"))
    }

    fn context_word(self) -> Option<u32> {
        let word = encoding::context_word(self.instruction_facts()?, self.entry)?;
        Some(word as u32)
    }
}

pub fn pair(version: Option<Version>) -> Item<'static> {
    match version {
        Some(Version::Release(major, minor)) => Item::list([major, minor].map(u32::from)),
        Some(Version::Reserved) | None => Item::None,
    }
}

impl<'a> OperandRow<'a> {
    fn operand(self) -> &'a Operand {
        &self.entry.operands[self.index]
    }
}

fields!(row => OperandRow<'a> {
    kind: row.operand().kind.as_str(),
    kind_id: row.all.kind_id(&row.operand().kind),
    local: row.all.is_local(&row.operand().kind),
    quantifier: row.operand().quantifier.symbol(),
    variadic: row.operand().quantifier == Quantifier::Variadic,
    name: row.operand().name.as_deref(),
    rust_name: row.operand().name.as_deref().map(rust_string),
    since: row.all.since.get(&(row.entry.span, Some(row.index + 1))).copied(),
});

fields!(Alias { all, kind, name } => Alias<'a> {
    name: name.as_str(),
    rust: rust::member(all.own_facts(), kind, name),
    function: kind.is_none().then(|| all.function(name)),
});

fields!(argument => &Argument {
    name: argument.name.clone(),
    rust_type: argument.rust_type.clone(),
    writer: argument.writer,
    since: argument.since,
});

fields!(Capability { all, name } => Capability<'a> {
    name: name.as_str(),
    rust: rust::member(Some(all.facts()), all.edition.capability_kind.as_ref(), name),
    number: all.edition.capabilities.get(name.as_str()).copied(),
});

fields!(Offer { all, name } => Offer<'a> {
    name: name,
    version: pair(all.version_of(name)),
    version_word: all.version_of(name).map_or(0, Version::word),
});

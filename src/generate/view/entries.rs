//! Instructions and enumerants, as the templates see them.

use serde::Serialize;

use super::object::{list, object};
use super::summary::summary;
use super::unit::{Predicate, UnitView};
use super::{encoding, signature};
use crate::base::source::Name;
use crate::model::grammar::{CAPABILITY, Entry, Operand, Quantifier, TableOf, Version};
use crate::model::naming::rust;
use crate::model::registry::List;

impl<'a> UnitView<'a> {
    pub fn entry<'s>(&'s self, table: List<'a>, entry: &'a Entry) -> impl Serialize {
        let Entry {
            span,
            name,
            number,
            aliases,
            class,
            operands,
            capabilities,
            extensions,
            provisional,
            version: _,
            last_version: _,
            overlay_aliases: _,
        } = entry;
        let of = table.of;
        let spelling = |name: &'a Name| {
            object! {
                name: name.as_str(),
                rust: rust::member(self.own_facts, of, name),
                function: self.functions.get(&name.span).map(String::as_str),
            }
        };
        let offers = extensions
            .iter()
            .filter(|it| self.introducers[it.as_str()] == *span);
        // Only an instruction of core has a role, a stem and predicates.
        let facts = self.own_facts.filter(|_| of.is_instructions());
        let holding = |predicates: &'s [Predicate]| {
            let holding = predicates
                .iter()
                .filter(|it| facts.is_some() && it.holds(entry));
            list(holding.map(|it| it.name.as_str()))
        };
        let may_share = !self.misplaced.contains_key(span)
            && !operands.iter().any(|it| self.is_local(&it.kind));
        let shape = list(operands.iter().map(Operand::shape));
        let operands = operands.iter().zip(1..);
        let arguments = signature::arguments(self, table, entry);
        object! {
            name: name.as_str(),
            number: number.value,
            literal: of.spell(number.value),
            wide: number.value > u32::from(u16::MAX),
            rust: rust::member(self.own_facts, of, name),
            aliases: list(aliases.iter().map(spelling)),
            spellings: list(entry.names().map(spelling)),
            class: class.as_deref(),
            operands: list(operands.map(|(operand, position)| self.operand(entry, operand, position))),
            list_owner: self.list_owners.get(&shape).filter(|_| may_share).map(String::as_str),
            capabilities: list(capabilities.iter().map(|name| self.capability(name))),
            extensions: list(extensions.iter().map(Name::as_str)),
            offers: list(offers.map(|name| self.offer(name))),
            version: pair(entry.first_version()),
            last_version: pair(entry.final_version()),
            reserved: entry.first_version() == Some(Version::Reserved),
            provisional: *provisional,
            since: self.since.get(&(*span, None)).copied(),
            summary: summary(table, entry),
            stem: facts.map(|_| name.strip_prefix("Op").unwrap_or(name)),
            predicates: holding(&self.rust_predicates),
            c_predicates: holding(&self.c_predicates),
            role: facts.and_then(|it| encoding::role(it, entry)).map(|role| format!("{role:?}")),
            context_word: facts.and_then(|it| encoding::context_word(it, entry)),
            forms: signature::forms(&arguments),
            arguments: arguments,
            has_result: facts.and(signature::result_index(entry)).is_some(),
            hides_parameters: signature::hides_parameters(table, entry),
        }
    }

    fn operand(&self, entry: &Entry, operand: &Operand, position: usize) -> impl Serialize {
        let Operand {
            kind,
            quantifier,
            name,
        } = operand;
        object! {
            kind: kind.as_str(),
            kind_id: self.kind_id(kind),
            rust_id: rust::kind_variant(&self.kind_id(kind)).into_owned(),
            local: self.is_local(kind),
            quantifier: quantifier.symbol(),
            variadic: *quantifier == Quantifier::Variadic,
            name: name.as_deref(),
            misplaced: self.misplaced.get(&entry.span) == Some(&(position - 1)),
            since: self.since.get(&(entry.span, Some(position))).copied(),
        }
    }

    fn capability(&self, name: &'a str) -> impl Serialize {
        let kind = self.edition.core().kind(CAPABILITY).map(TableOf::Kind);
        object! {
            name: name,
            rust: kind.map(|of| rust::member(Some(self.facts()), of, name)),
            number: self.edition.capabilities.named(name).map(|it| it.number.value),
        }
    }

    fn offer(&self, extension: &str) -> impl Serialize {
        let facts = self.registry.manifest.extensions.get(extension);
        let version = facts.and_then(|facts| Some(facts.version.as_ref()?.get()));
        object! { name: extension, version: pair(version), version_word: version.map_or(0, Version::word) }
    }
}

pub fn pair(version: Option<Version>) -> Option<[u8; 2]> {
    match version? {
        Version::Release(major, minor) => Some([major, minor]),
        Version::Reserved => None,
    }
}

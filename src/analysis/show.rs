//! `spvreg show`: looks up instructions, enumerants and kinds.

use serde::Serialize;

use crate::base::error::{Result, bail};
use crate::base::source::{Name, Span};
use crate::base::text::{advise_choice, join, near_misses, printable};
use crate::model::grammar::{Entry, Kind, spell_number};
use crate::model::registry::{List, Registry, Unit};
use crate::model::reservations::{Block, ENUMERANTS, OPCODES, Space, slot};

const MOST_SUGGESTIONS: usize = 8;

#[derive(Serialize)]
pub struct Answer<'a> {
    pub matches: Vec<Match<'a>>,
    /// Near names, if nothing matches.
    pub suggestions: Vec<&'a str>,
    /// For a number that nothing has: the blocks that it lies in.
    #[serde(skip)]
    pub blocks: Vec<&'a Block>,
}

#[derive(Serialize)]
pub struct Match<'a> {
    name: &'a str,
    /// `None` for core.
    set: Option<&'a str>,
    file: &'a str,
    line: usize,
    #[serde(flatten)]
    facts: Facts<'a>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Facts<'a> {
    Instruction(EntryFacts<'a>),
    Enumerant(EntryFacts<'a>),
    Kind {
        category: &'a str,
        bases: Vec<&'a str>,
        enumerants: Vec<Member<'a>>,
    },
}

#[derive(Serialize)]
struct EntryFacts<'a> {
    kind: Option<&'a str>,
    number: u32,
    #[serde(skip)]
    spelt: String,
    aliases: Vec<&'a str>,
    class: Option<&'a str>,
    operands: Vec<OperandFacts<'a>>,
    capabilities: Vec<&'a str>,
    extensions: Vec<&'a str>,
    version: Option<String>,
    last_version: Option<String>,
    provisional: bool,
    reservation: Option<Reservation<'a>>,
}

#[derive(Serialize)]
struct OperandFacts<'a> {
    kind: &'a str,
    quantifier: &'a str,
    name: Option<&'a str>,
}

#[derive(Serialize)]
struct Reservation<'a> {
    vendor: &'a str,
    start: u32,
    end: u32,
}

#[derive(Serialize)]
struct Member<'a> {
    name: &'a str,
    number: u32,
    #[serde(skip)]
    spelt: String,
}

/// `query` is a name, an alias, `Kind.Name`, or a decimal or hex number.
pub fn look_up<'a>(registry: &'a Registry, query: &str, set: Option<&str>) -> Result<Answer<'a>> {
    let all = &registry.current().units;
    let is_called = |unit: &Unit, name: &str| {
        unit.name().eq_ignore_ascii_case(name)
            || unit
                .set
                .as_ref()
                .is_some_and(|set| set.import_string(unit.merged.import_version()) == name)
    };
    let units: Vec<&Unit> = all
        .iter()
        .filter(|unit| set.is_none_or(|name| is_called(unit, name)))
        .collect();
    if let Some(set) = set.filter(|_| units.is_empty()) {
        bail!(
            "there is no set `{set}`; {}",
            advise_choice(set, all.iter().map(Unit::name))
        );
    }
    let number = query
        .strip_prefix("0x")
        .map_or_else(|| query.parse(), |digits| u32::from_str_radix(digits, 16))
        .ok();
    let (kind_name, name) = query
        .split_once('.')
        .map_or((None, query), |(kind, name)| (Some(kind), name));
    let lists = || units.iter().flat_map(|unit| unit.merged_lists());

    let mut answer = Answer {
        matches: Vec::new(),
        suggestions: Vec::new(),
        blocks: Vec::new(),
    };
    for list in lists() {
        answer.matches.extend(
            list.kind
                .filter(|kind| kind.name.as_str() == query)
                .map(|kind| found(registry, list, &kind.name, kind_facts(kind))),
        );
        let is_in_scope =
            kind_name.is_none() || kind_name == list.kind.map(|kind| kind.name.as_str());
        for entry in list.table.entries.iter().filter(|entry| {
            Some(entry.number.value) == number || (is_in_scope && entry.is_called(name))
        }) {
            answer.matches.push(found(
                registry,
                list,
                &entry.name,
                entry_facts(registry, list, entry),
            ));
        }
    }
    if let Some(number) = number.filter(|_| answer.matches.is_empty() && set.is_none()) {
        let spaces = [OPCODES, ENUMERANTS].into_iter().filter_map(|name| {
            Some(Space {
                name,
                blocks: registry.reservations.spaces.get(name)?,
            })
        });
        answer
            .blocks
            .extend(spaces.filter_map(|space| space.block_at(number)));
    } else if answer.matches.is_empty() {
        let names = || {
            lists()
                .flat_map(|list| {
                    list.table
                        .entries
                        .iter()
                        .flat_map(Entry::names)
                        .chain(list.kind.map(|kind| &kind.name))
                })
                .map(|name| name.as_str())
        };
        let lowercase = name.to_lowercase();
        for near in near_misses(name, names())
            .into_iter()
            .chain(names().filter(|other| other.to_lowercase().contains(&lowercase)))
        {
            if answer.suggestions.len() < MOST_SUGGESTIONS && !answer.suggestions.contains(&near) {
                answer.suggestions.push(near);
            }
        }
    }
    Ok(answer)
}

fn found<'a>(
    registry: &'a Registry,
    list: List<'a>,
    name: &'a Name,
    facts: Facts<'a>,
) -> Match<'a> {
    let Span { file, start, .. } = name.span;
    let source = &registry.sources[file];
    Match {
        name,
        set: list.unit.set.as_ref().map(|set| set.name.as_str()),
        file: &source.name,
        line: source.line_at(start as usize).0,
        facts,
    }
}

fn names(list: &[Name]) -> Vec<&str> {
    list.iter().map(|name| name.as_str()).collect()
}

fn kind_facts(kind: &Kind) -> Facts<'_> {
    let enumerants = kind.enumerants.entries.iter().map(|entry| Member {
        name: &entry.name,
        number: entry.number.value,
        spelt: spell_number(Some(kind), entry.number.value),
    });
    Facts::Kind {
        category: kind.category.name(),
        bases: names(&kind.bases),
        enumerants: enumerants.collect(),
    }
}

fn entry_facts<'a>(registry: &'a Registry, list: List<'a>, entry: &'a Entry) -> Facts<'a> {
    let space = registry
        .reservations
        .space_of(list.kind, &registry.manifest)
        .filter(|_| list.unit.set.is_none());
    let block = space
        .zip(slot(list.kind, entry.number.value))
        .and_then(|(space, slot)| space.block_at(slot));
    let operands = entry.operands.iter().map(|operand| OperandFacts {
        kind: &operand.kind,
        quantifier: operand.quantifier.symbol(),
        name: operand.name.as_deref(),
    });
    let facts = EntryFacts {
        kind: list.kind.map(|kind| kind.name.as_str()),
        number: entry.number.value,
        spelt: list.number(entry),
        aliases: names(&entry.aliases),
        class: entry.class.as_deref(),
        operands: operands.collect(),
        capabilities: names(&entry.capabilities),
        extensions: names(&entry.extensions),
        version: entry.version.map(|version| version.to_string()),
        last_version: entry.last_version.map(|version| version.to_string()),
        provisional: entry.provisional,
        reservation: block.and_then(|block| {
            Some(Reservation {
                vendor: block.owner()?,
                start: block.start,
                end: block.end,
            })
        }),
    };
    if list.kind.is_some() {
        Facts::Enumerant(facts)
    } else {
        Facts::Instruction(facts)
    }
}

impl Match<'_> {
    pub fn text(&self) -> String {
        let (heading, mut rows) = match &self.facts {
            Facts::Kind {
                category,
                bases,
                enumerants,
            } => {
                let members = enumerants
                    .iter()
                    .map(|member| format!("{} = {}", member.name, member.spelt));
                (
                    format!("{}: {category} kind", self.name),
                    vec![
                        ("bases", vec![bases.join(", ")]),
                        ("enumerants", members.collect()),
                    ],
                )
            }
            Facts::Instruction(entry) => (
                format!("{}: instruction, {}", self.name, entry.spelt),
                entry.rows(),
            ),
            Facts::Enumerant(entry) => (
                format!(
                    "{}.{}: enumerant, {}",
                    entry.kind.unwrap_or_default(),
                    self.name,
                    entry.spelt
                ),
                entry.rows(),
            ),
        };
        rows.push(("defined at", vec![format!("{}:{}", self.file, self.line)]));
        let mut out = printable(&format!("{heading}, in {}", self.set.unwrap_or("core"))) + "\n";
        for (label, values) in rows {
            for (index, value) in values.iter().filter(|value| !value.is_empty()).enumerate() {
                out += &format!(
                    "  {:<13} {}\n",
                    if index == 0 { label } else { "" },
                    printable(value)
                );
            }
        }
        out
    }
}

impl EntryFacts<'_> {
    fn rows(&self) -> Vec<(&'static str, Vec<String>)> {
        let operand = |operand: &OperandFacts| {
            join(
                [format!("{}{}", operand.kind, operand.quantifier)]
                    .into_iter()
                    .chain(operand.name.map(|name| format!("\"{name}\""))),
                " ",
            )
        };
        let is_capability = self.kind == Some(crate::model::grammar::CAPABILITY);
        vec![
            ("aliases", vec![self.aliases.join(", ")]),
            (
                "class",
                self.class.iter().map(|class| class.to_string()).collect(),
            ),
            (
                if self.kind.is_some() {
                    "parameters"
                } else {
                    "operands"
                },
                self.operands.iter().map(operand).collect(),
            ),
            (
                if is_capability {
                    "implies"
                } else {
                    "capabilities"
                },
                vec![
                    self.capabilities
                        .join(if is_capability { ", " } else { " or " }),
                ],
            ),
            ("extensions", vec![self.extensions.join(" or ")]),
            ("version", self.version.iter().cloned().collect()),
            ("last version", self.last_version.iter().cloned().collect()),
            (
                "provisional",
                self.provisional
                    .then(|| "yes".to_owned())
                    .into_iter()
                    .collect(),
            ),
            (
                "reserved by",
                self.reservation
                    .iter()
                    .map(|block| format!("{} ({}..{})", block.vendor, block.start, block.end))
                    .collect(),
            ),
        ]
    }
}

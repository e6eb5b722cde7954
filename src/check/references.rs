use std::collections::BTreeMap;

use foldhash::HashMap;

use super::{Checker, cycles};
use crate::base::edit::Edit;
use crate::base::source::{Name, Span};
use crate::base::text::{clip, join, nearest};
use crate::diagnostic::Rule;
use crate::diagnostic::catalogue::{
    CAPABILITY_ALIAS, CAPABILITY_CYCLE, COMPOSITE_CYCLE, EXTENSION_AS_CAPABILITY,
    UNKNOWN_CAPABILITY, UNKNOWN_CLASS, UNKNOWN_KIND,
};
use crate::json;
use crate::model::grammar::{CAPABILITY, Entry, Grammar};
use crate::model::registry::{Edition, List, Unit};

/// A name that is missed more often than this was most likely changed where it is defined.
const SEPARATE_USES: usize = 3;
/// Looking for near misses takes time in proportion to the registry.
const MOST_SUGGESTIONS: usize = 20;

pub fn check(checker: &mut Checker, edition: &Edition, unit: &Unit) {
    let core = &edition.core().merged;
    if core.unreadable {
        return;
    }
    let lost_kinds = core.lost_kinds
        + if unit.set.is_some() {
            unit.merged.lost_kinds
        } else {
            0
        };
    let kind_names = edition
        .kinds_in_scope(unit)
        .into_values()
        .map(|kind| &kind.name);
    let mut kinds = Scope::new(&UNKNOWN_KIND, "kind", kind_names, lost_kinds);

    // Most sets name no capability, and are spared the index of them.
    let names_capabilities = unit
        .files
        .iter()
        .flat_map(Grammar::entries)
        .any(|entry| !entry.capabilities.is_empty());
    let table = core
        .kind(CAPABILITY)
        .filter(|_| names_capabilities)
        .map(|kind| &kind.enumerants);
    let capability_names = table.into_iter().flat_map(|table| {
        table
            .entries
            .iter()
            .flat_map(Entry::names)
            .chain(&table.unnumbered)
    });
    let lost_capabilities = table
        .map_or(if core.lost_kinds > 0 { usize::MAX } else { 0 }, |table| {
            table.lost_names
        });
    let mut capabilities = Scope::new(
        &UNKNOWN_CAPABILITY,
        "capability",
        capability_names,
        lost_capabilities,
    );

    let lost_classes = core.lost_classes || unit.merged.lost_classes || core.classes.is_empty();
    let mut classes = Scope::new(
        &UNKNOWN_CLASS,
        "class",
        core.classes.iter().chain(&unit.merged.classes),
        if lost_classes { usize::MAX } else { 0 },
    );

    let aliases = if names_capabilities {
        listed_aliases(edition)
    } else {
        HashMap::default()
    };
    for list in unit.lists() {
        for base in list.kind.iter().flat_map(|kind| &kind.bases) {
            kinds.expect(
                base,
                List { kind: None, ..list },
                list.kind.map_or("", |kind| &kind.name),
            );
        }
        for entry in list.table.entries.iter() {
            entry
                .operands
                .iter()
                .for_each(|operand| kinds.expect(&operand.kind, list, &entry.name));
            entry
                .class
                .iter()
                .for_each(|class| classes.expect(class, list, &entry.name));
            for name in &entry.capabilities {
                if let Some(primary) = aliases.get(name.as_str()) {
                    report_alias(checker, list, entry, name, primary);
                } else if name.starts_with("SPV_")
                    && !capabilities.known.contains_key(name.as_str())
                {
                    let message = format!(
                        "{} lists the extension {} as a capability",
                        list.show(&entry.name),
                        clip(name)
                    );
                    checker.report(
                        EXTENSION_AS_CAPABILITY
                            .at(name.span, message)
                            .entry(list.path(&entry.name))
                            .help("move it to `extensions`"),
                    );
                } else {
                    capabilities.expect(name, list, &entry.name);
                }
            }
        }
    }
    [kinds, capabilities, classes]
        .into_iter()
        .for_each(|scope| scope.report(checker));

    let composites = unit
        .merged
        .kinds
        .iter()
        .map(|kind| (&kind.name, kind.bases.as_slice()));
    report_cycles(
        checker,
        &COMPOSITE_CYCLE,
        "contains",
        &unit.scope,
        composites.collect(),
    );
    if unit.set.is_none() {
        // As written, since merging would join two capabilities that share a number by mistake.
        let written = unit
            .files
            .iter()
            .filter_map(|file| file.kind(CAPABILITY))
            .flat_map(|kind| kind.enumerants.entries.iter());
        let implications = written.map(|entry| (&entry.name, entry.capabilities.as_slice()));
        report_cycles(
            checker,
            &CAPABILITY_CYCLE,
            "implies",
            &format!("{}{CAPABILITY}.", unit.scope),
            implications.collect(),
        );
    }
}

/// The capability names that stand in an `aliases` list, each with its primary name.
fn listed_aliases(edition: &Edition) -> HashMap<&str, &str> {
    let tables = || {
        edition
            .core()
            .files
            .iter()
            .filter_map(|file| Some(&file.kind(CAPABILITY)?.enumerants))
    };
    let own = tables()
        .flat_map(|table| table.entries.iter())
        .map(|entry| (&entry.name, &entry.aliases));
    let extra = tables()
        .flat_map(|table| &table.extra_aliases)
        .map(|extra| (&extra.name, &extra.aliases));
    let mut aliases: HashMap<&str, &str> = own
        .chain(extra)
        .flat_map(|(name, aliases)| {
            aliases
                .iter()
                .map(move |alias| (alias.as_str(), name.as_str()))
        })
        .collect();
    // An alias that is also an entry's name is reported where it is defined.
    for entry in tables().flat_map(|table| table.entries.iter()) {
        aliases.remove(entry.name.as_str());
    }
    aliases
}

fn report_alias(checker: &mut Checker, list: List, entry: &Entry, alias: &Name, primary: &str) {
    let fix = if entry
        .capabilities
        .iter()
        .any(|name| name.as_str() == primary)
    {
        json::edit::remove_item(checker.registry.sources, alias.span)
    } else {
        Edit::new(alias.span, json::quote(primary))
    };
    let message = format!(
        "{} lists the capability {}, which is an alias of {}",
        list.show(&entry.name),
        clip(alias),
        clip(primary)
    );
    let help = format!("write `{}`; `spvreg check --fix` does that", clip(primary));
    checker.report(
        CAPABILITY_ALIAS
            .at(alias.span, message)
            .entry(list.path(&entry.name))
            .help(help)
            .fix([fix]),
    );
}

fn report_cycles(
    checker: &mut Checker,
    rule: &'static Rule,
    verb: &str,
    scope: &str,
    nodes: Vec<(&Name, &[Name])>,
) {
    let places: HashMap<&str, usize> = nodes
        .iter()
        .enumerate()
        .map(|(place, (name, _))| (name.as_str(), place))
        .collect();
    let known: Vec<Vec<&Name>> = nodes
        .iter()
        .map(|(_, targets)| {
            targets
                .iter()
                .filter(|name| places.contains_key(name.as_str()))
                .collect()
        })
        .collect();
    let edges: Vec<Vec<usize>> = known
        .iter()
        .map(|targets| targets.iter().map(|name| places[name.as_str()]).collect())
        .collect();
    for mut cycle in cycles::find(&edges) {
        // Sound references mostly point backward, so the longest step forward is the suspect.
        let reach =
            |step: &usize| edges[cycle[*step].0][cycle[*step].1] as i64 - cycle[*step].0 as i64;
        let suspect = (0..cycle.len()).max_by_key(reach).unwrap_or(0);
        cycle.rotate_left(suspect);
        let steps: Vec<(&Name, &Name)> = cycle
            .iter()
            .take(10)
            .map(|&(node, edge)| (nodes[node].0, known[node][edge]))
            .collect();
        let (start, first_target) = steps[0];
        let path = join(steps.iter().map(|(_, target)| clip(target)), " -> ");
        let mut finding = rule.at(
            first_target.span,
            format!("{0} {verb} itself: {0} -> {path}", clip(start)),
        );
        finding.detail.related.extend(
            steps[1..]
                .iter()
                .map(|(from, to)| (to.span, format!("{} {verb} {}", clip(from), clip(to)))),
        );
        checker.report(
            finding
                .entry(format!("{scope}{start}"))
                .help("remove one of these references"),
        );
    }
}

/// The names of one sort that may be used, and the uses of others.
struct Scope<'a> {
    rule: &'static Rule,
    noun: &'static str,
    known: HashMap<&'a str, Span>,
    /// How many definitions had no usable name; as many unknown names may be theirs.
    lost: usize,
    missed: BTreeMap<&'a str, Vec<Use<'a>>>,
}

struct Use<'a> {
    span: Span,
    list: List<'a>,
    user: &'a str,
}

impl<'a> Scope<'a> {
    fn new(
        rule: &'static Rule,
        noun: &'static str,
        names: impl Iterator<Item = &'a Name>,
        lost: usize,
    ) -> Self {
        Self {
            rule,
            noun,
            known: names.map(|name| (name.as_str(), name.span)).collect(),
            lost,
            missed: BTreeMap::new(),
        }
    }

    fn expect(&mut self, name: &'a Name, list: List<'a>, user: &'a str) {
        if !self.known.contains_key(name.as_str()) {
            self.missed.entry(name).or_default().push(Use {
                span: name.span,
                list,
                user,
            });
        }
    }

    fn report(self, checker: &mut Checker) {
        let mut missed: Vec<_> = self.missed.into_iter().collect();
        missed.sort_by_key(|(_, uses)| std::cmp::Reverse(uses.len()));
        for (rank, (name, uses)) in missed.into_iter().skip(self.lost).enumerate() {
            let near = (rank < MOST_SUGGESTIONS)
                .then(|| nearest(name, self.known.keys().copied()))
                .flatten();
            let (separate, others) = uses.split_at(if uses.len() > SEPARATE_USES {
                1
            } else {
                uses.len()
            });
            for Use { span, list, user } in separate {
                let tail = if others.is_empty() {
                    String::new()
                } else {
                    format!(", as do {} more places", others.len())
                };
                let mut finding = self.rule.at(
                    *span,
                    format!(
                        "{} names the unknown {} `{}`{tail}",
                        list.show(user),
                        self.noun,
                        clip(name)
                    ),
                );
                finding.detail.related.extend(
                    others
                        .iter()
                        .take(SEPARATE_USES)
                        .map(|other| (other.span, "also named here".to_owned())),
                );
                let finding = match near {
                    Some(near) if others.is_empty() => {
                        finding.help(format!("did you mean `{near}`?"))
                    }
                    Some(near) => finding
                        .help(format!(
                            "did you mean `{near}`, or is its definition misspelt?"
                        ))
                        .related(self.known[near], "defined here"),
                    None => finding.help(format!("define the {}, or correct the name", self.noun)),
                };
                checker.report(finding.entry(list.path(user)));
            }
        }
    }
}

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::{Checker, cycles};
use crate::base::edit::Edit;
use crate::base::source::{Name, Span};
use crate::base::text::{clip, join, nearest};
use crate::diagnostic::catalogue::{
    CAPABILITY_ALIAS, CAPABILITY_CYCLE, COMPOSITE_CYCLE, EXTENSION_AS_CAPABILITY,
    UNKNOWN_CAPABILITY, UNKNOWN_CLASS, UNKNOWN_KIND,
};
use crate::diagnostic::{EntryPath, Harm, Rule};
use crate::json;
use crate::model::grammar::{CAPABILITY, Entry, Grammar, Lost, TableOf, is_literal_name};
use crate::model::registry::{Edition, List, Unit};

/// A name that is missed more often than this was most likely changed where it is defined.
const SEPARATE_USES: usize = 3;
/// Looking for near misses takes time in proportion to the registry.
const MOST_SUGGESTIONS: usize = 20;

pub fn check(checker: &mut Checker, edition: &Edition, unit: &Unit) {
    if checker.damage(edition.core()).is_unreadable {
        return;
    }
    check_kinds(checker, edition, unit);
    check_classes(checker, edition, unit);
    // Most sets name no capability, and are spared the index of them.
    if unit
        .files
        .iter()
        .flat_map(Grammar::entries)
        .any(|entry| !entry.capabilities.is_empty())
    {
        check_capabilities(checker, edition, unit);
    }
    let composites = unit
        .merged
        .kinds
        .iter()
        .map(|kind| (&kind.name, kind.bases.as_slice()));
    report_cycles(
        checker,
        &COMPOSITE_CYCLE,
        "contains",
        |name| unit.scope.kind(name),
        composites.collect(),
    );
    if unit.is_core() {
        // As written, since merging would join two capabilities that share a number by mistake.
        let written = unit.files.iter().filter_map(|file| file.kind(CAPABILITY));
        let implications = written
            .flat_map(|kind| kind.enumerants.entries.iter())
            .map(|entry| (&entry.name, entry.capabilities.as_slice()));
        let path = |name: &str| unit.scope.entry(TableOf::Kind(CAPABILITY), name);
        report_cycles(
            checker,
            &CAPABILITY_CYCLE,
            "implies",
            path,
            implications.collect(),
        );
    }
}

fn check_kinds(checker: &mut Checker, edition: &Edition, unit: &Unit) {
    let mut lost = checker.damage(edition.core()).kinds;
    if !unit.is_core() {
        lost = lost.and(checker.damage(unit).kinds);
    }
    // As written, since the merged grammar has the literal kinds that were assumed.
    let own = if !unit.is_core() {
        unit.files.as_slice()
    } else {
        &[]
    };
    let files = edition.core().files.iter().chain(own);
    let names = files.flat_map(|file| &file.kinds).map(|kind| &kind.name);
    let mut kinds = Defined::new(&UNKNOWN_KIND, "kind", names, lost);
    for list in unit.lists() {
        if let Some(kind) = list.kind() {
            for base in &kind.bases {
                kinds.expect(base, unit.instructions(), &kind.name);
            }
        }
        for entry in list.table.entries.iter() {
            for operand in &entry.operands {
                kinds.expect(&operand.kind, list, &entry.name);
            }
        }
    }
    kinds.report(checker);
}

fn check_classes(checker: &mut Checker, edition: &Edition, unit: &Unit) {
    let core = edition.core();
    if core.merged.classes.is_empty() {
        return;
    }
    let lost = checker
        .damage(core)
        .classes
        .and(checker.damage(unit).classes);
    let names = core.merged.classes.iter().chain(&unit.merged.classes);
    let mut classes = Defined::new(&UNKNOWN_CLASS, "class", names, lost);
    for (list, entry) in unit.written_entries() {
        if let Some(class) = &entry.class {
            classes.expect(class, list, &entry.name);
        }
    }
    classes.report(checker);
}

fn check_capabilities(checker: &mut Checker, edition: &Edition, unit: &Unit) {
    let damage = checker.damage(edition.core());
    let (unnumbered, lost) = match edition.core().kind(CAPABILITY).map(TableOf::Kind) {
        Some(of) => (damage.unnumbered(of), damage.lost_names(of)),
        None if damage.kinds != Lost::NONE => return,
        None => (&[][..], Lost::NONE),
    };
    let names = edition
        .capabilities
        .all()
        .iter()
        .flat_map(Entry::names)
        .chain(unnumbered);
    let mut capabilities = Defined::new(&UNKNOWN_CAPABILITY, "capability", names, lost);
    let aliases = listed_aliases(edition);
    for (list, entry) in unit.written_entries() {
        for name in &entry.capabilities {
            if let Some(primary) = aliases.get(name.as_str()) {
                report_alias(checker, list, entry, name, primary);
            } else if name.starts_with("SPV_") && !capabilities.known.contains_key(name.as_str()) {
                let message = format!(
                    "{} lists the extension {} as a capability",
                    list.show(&entry.name),
                    clip(name)
                );
                let finding = EXTENSION_AS_CAPABILITY.at(name.span, message);
                checker.report(
                    finding
                        .entry(list.path(&entry.name))
                        .help("move it to `extensions`"),
                );
            } else {
                capabilities.expect(name, list, &entry.name);
            }
        }
    }
    capabilities.report(checker);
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
        json::edit::remove_item(&checker.registry.sources, alias.span)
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
    path_of: impl Fn(&str) -> EntryPath,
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
                .entry(path_of(start))
                .help("remove one of these references"),
        );
    }
}

/// The names of one sort that may be used, and the uses of others.
struct Defined<'a> {
    rule: &'static Rule,
    noun: &'static str,
    known: HashMap<&'a str, Span>,
    /// As many unknown names may be those of the definitions that were lost.
    lost: Lost,
    missed: BTreeMap<&'a str, Vec<Use<'a>>>,
}

struct Use<'a> {
    span: Span,
    list: List<'a>,
    user: &'a str,
}

impl<'a> Defined<'a> {
    fn new(
        rule: &'static Rule,
        noun: &'static str,
        names: impl Iterator<Item = &'a Name>,
        lost: Lost,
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
        let Lost::Count(lost) = self.lost else { return };
        let mut missed: Vec<_> = self.missed.into_iter().collect();
        missed.sort_by_key(|(_, uses)| std::cmp::Reverse(uses.len()));
        for (rank, (name, uses)) in missed.into_iter().skip(lost).enumerate() {
            let near = if rank < MOST_SUGGESTIONS {
                nearest(name, self.known.keys().copied())
            } else {
                None
            };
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
                let is_assumed = self.rule == &UNKNOWN_KIND && is_literal_name(name);
                let harm = if is_assumed { Harm::None } else { finding.harm };
                checker.report(finding.entry(list.path(user)).harm(harm));
            }
        }
    }
}

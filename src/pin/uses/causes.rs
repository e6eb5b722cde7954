//! The changes that can touch a line of source, by the old name that each is about.

use foldhash::HashMap;

use super::operands;
use crate::base::source::{Name, Span};
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{HEADER_CHANGED, NAME_LOST, SET_REMOVED};
use crate::diff::{Change, EntryChange, KindChange, Pair, pair_units};
use crate::model::manifest::Set;
use crate::model::registry::{Registry, Unit};
use crate::pin::lost::{Fate, lost_names};

/// What a change does to a name.
#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Loss,
    /// The name stays, for another number, other operands or fewer modules.
    Meaning,
    /// The same, and the entry's function in `encode` takes other arguments.
    Arguments,
    /// The name is now an alias. In Rust, that turns a variant into an associated constant.
    Demotion,
}

#[derive(Clone)]
pub struct Cause<'a> {
    /// It has the rule, the entry and the words. Causes with one rule and span are one change, as
    /// are those of all the names of a removed entry.
    pub finding: Finding,
    pub sort: Sort,
    /// A waiver of the new side says that the change is meant.
    pub is_waived: bool,
    /// The new name of the entry, the kind or the set.
    pub successor: Option<&'a str>,
}

pub struct Causes<'a> {
    /// By the span of an entry's name or alias, or of a kind's name. A loss comes first.
    by_name: HashMap<Span, Vec<Cause<'a>>>,
    /// Core and every set have one, for the names that go although their entry or kind stays.
    pub by_set: HashMap<Option<&'a str>, Cause<'a>>,
}

impl<'a> Causes<'a> {
    pub fn new(
        sides @ [old, new]: [&'a Registry; 2],
        changes: &[Change<'a>],
        is_waived: impl Fn(&Finding) -> bool,
    ) -> Self {
        let mut by_name = HashMap::<Span, Vec<Cause>>::default();
        for lost in lost_names(changes) {
            let (span, successor) = match lost.fate {
                Fate::Successor(pair) => (lost.name.span, Some(pair.new.name.as_str())),
                Fate::OtherOperands(_) | Fate::Removed => (lost.entry.span, None),
            };
            let finding = lost.rule.at(span, lost.describe());
            let cause = Cause::of_loss(finding.entry(lost.list.path(lost.name)), successor);
            by_name.insert(lost.name.span, vec![cause]);
        }
        for change in changes {
            let what = match change {
                Change::RollingAddition { addition, .. } => addition,
                _ => change,
            };
            let (names, cause) = match what {
                Change::Entry(pair, how) => of_entry(what.finding(), *pair, how, sides, &is_waived),
                Change::Kind(_, KindChange::Renamed { old, new }) => (
                    vec![&old.name],
                    Cause::of_loss(change.finding(), Some(new.name())),
                ),
                Change::Kind(_, KindChange::Removed(old) | KindChange::Reshaped { old, .. }) => {
                    (vec![&old.name], Cause::of_loss(change.finding(), None))
                }
                _ => continue,
            };
            for name in &names {
                let mut cause = cause.clone();
                cause.finding.span = names[0].span;
                by_name.entry(name.span).or_default().push(cause);
            }
        }
        let units = pair_units(old.current(), new.current()).into_iter();
        let by_set =
            units.filter_map(|(old, now)| Some((old?.scope.set(), of_unit(old?, now, new))));
        Self {
            by_name,
            by_set: by_set.collect(),
        }
    }

    pub fn of(&self, name: Option<&Name>) -> &[Cause<'a>] {
        let causes = name.and_then(|name| self.by_name.get(&name.span));
        causes.map_or(&[], Vec::as_slice)
    }
}

impl<'a> Cause<'a> {
    fn of_loss(finding: Finding, successor: Option<&'a str>) -> Self {
        Self {
            finding,
            sort: Sort::Loss,
            is_waived: false,
            successor,
        }
    }
}

/// The names of the old entry that the change is about and that stay, with their cause.
fn of_entry<'a>(
    mut finding: Finding,
    pair: Pair<'a>,
    change: &EntryChange<'a>,
    sides: [&Registry; 2],
    is_waived: impl Fn(&Finding) -> bool,
) -> (Vec<&'a Name>, Cause<'a>) {
    let (mut names, mut sort) = (Vec::from_iter(pair.old.names()), Sort::Meaning);
    let is_waived = is_waived(&finding);
    match change {
        EntryChange::PrimaryNameChanged => (names, sort) = (vec![&pair.old.name], Sort::Demotion),
        EntryChange::Renumbered(name) if name.span != pair.old.name.span => names = vec![name],
        EntryChange::Renumbered(_) => names.retain(|name| pair.new.is_called(name)),
        EntryChange::OperandsChanged
        | EntryChange::ParametersAmbiguous(_)
        | EntryChange::OperandsExtended => {
            if operands::differ_in_rust(pair, sides) {
                sort = Sort::Arguments;
            }
            if !matches!(change, EntryChange::ParametersAmbiguous(_))
                && !pair.old.same_operands(pair.new)
            {
                finding.message = operands::describe(pair);
            }
        }
        EntryChange::Availability(shift) if shift.narrows => {}
        _ => names.clear(),
    }
    let successor = (sort == Sort::Demotion).then_some(pair.new.name.as_str());
    (
        names,
        Cause {
            finding,
            sort,
            is_waived,
            successor,
        },
    )
}

/// `now` is the same unit in the new registry.
fn of_unit<'a>(old: &Unit, now: Option<&'a Unit>, new: &'a Registry) -> Cause<'a> {
    let (whole, span) = (old.scope.whole(), old.merged.head());
    let header = |unit: &Unit| {
        unit.set()
            .map(|set| (set.header.clone(), set.prefix.clone()))
    };
    let finding = match now {
        None => SET_REMOVED.at(span, format!("the set {whole} is not on the new side")),
        Some(now) if header(now) != header(old) => {
            HEADER_CHANGED.at(span, format!("{whole} has another header or prefix"))
        }
        Some(_) => NAME_LOST.at(span, format!("the outputs of {whole} no longer declare it")),
    };
    let stand_in = now.or_else(|| other_version(old, new));
    Cause::of_loss(finding.entry(whole), stand_in.map(Unit::name))
}

/// For a rolling set, its latest frozen copy on the new side; for such a copy, the rolling set.
fn other_version<'a>(old: &Unit, new: &'a Registry) -> Option<&'a Unit> {
    let lineage = |set: &Set| {
        set.snapshot_of
            .clone()
            .unwrap_or((set.name.clone(), u32::MAX))
    };
    let (family, _) = lineage(old.set()?);
    let kin = new
        .current()
        .sets()
        .filter(|(set, _)| lineage(set).0 == family);
    Some(kin.max_by_key(|(set, _)| lineage(set).1)?.1)
}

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

#[derive(Clone)]
pub struct Cause<'a> {
    /// It has the rule, the entry and the words. Causes with one rule and span are one change, as
    /// are those of all the names of a removed entry.
    pub finding: Finding,
    /// If not, the name still compiles, and what it stands for has changed.
    pub takes_the_name: bool,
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
    pub fn new(old: &'a Registry, new: &'a Registry, changes: &[Change<'a>]) -> Self {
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
        for (names, cause) in changes.iter().filter_map(of_change) {
            for name in names {
                by_name.entry(name.span).or_default().push(cause.clone());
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
            takes_the_name: true,
            successor,
        }
    }
}

/// With the old names that it is about. The entries' lost names are not among them.
fn of_change<'a>(change: &Change<'a>) -> Option<(Vec<&'a Name>, Cause<'a>)> {
    let (old, successor) = match change {
        Change::Entry(pair, what) => return of_kept_entry(change, *pair, what),
        Change::Kind(_, KindChange::Renamed { old, new }) => (old, Some(new.name())),
        Change::Kind(_, KindChange::Removed(old) | KindChange::Reshaped { old, .. }) => (old, None),
        _ => return None,
    };
    let finding = Finding {
        span: old.name.span,
        ..change.finding()
    };
    Some((vec![&old.name], Cause::of_loss(finding, successor)))
}

fn of_kept_entry<'a>(
    change: &Change,
    pair: Pair<'a>,
    what: &EntryChange<'a>,
) -> Option<(Vec<&'a Name>, Cause<'a>)> {
    let mut names = Vec::from_iter(pair.old.names());
    match what {
        EntryChange::PrimaryNameChanged => names.truncate(1),
        EntryChange::Renumbered(name) if name.span != pair.old.name.span => names = vec![name],
        EntryChange::Renumbered(_) => names.retain(|name| pair.new.is_called(name)),
        EntryChange::OperandsChanged | EntryChange::ParametersAmbiguous(_) => {}
        EntryChange::Availability(shift) if shift.narrows => {}
        _ => return None,
    }
    let mut finding = change.finding();
    finding.span = names.first()?.span;
    if matches!(what, EntryChange::OperandsChanged) && !pair.old.same_operands(pair.new) {
        finding.message = operands::describe(pair);
    }
    let cause = Cause {
        finding,
        takes_the_name: false,
        successor: matches!(what, EntryChange::PrimaryNameChanged).then_some(&pair.new.name),
    };
    Some((names, cause))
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

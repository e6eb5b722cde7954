//! The changes that can touch a line of source, by the old name that each is about.

use foldhash::HashMap;

use super::operands;
use crate::base::source::{Name, Span};
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{HEADER_CHANGED, NAME_LOST, SET_REMOVED};
use crate::diff::{Change, EntryChange, KindChange, Pair, pair_units};
use crate::model::manifest::Set;
use crate::model::registry::{Registry, Unit};
use crate::pin::lost::{Replacement, lost_names};

/// What a change does to a name.
#[derive(Clone, Copy, PartialEq)]
pub enum CauseKind {
    Loss,
    /// The name stays, but has another number or other operands, or fewer modules may use it.
    Meaning,
    /// As `Meaning`, and the entry's function in `encode` takes other arguments.
    Arguments,
    /// The name is now an alias. In Rust, that turns a variant into an associated constant.
    Demotion,
}

#[derive(Clone)]
pub struct Cause<'a> {
    /// The change's rule, entry and message. Causes with the same rule and span count as one change,
    /// so all the names of a removed entry are reported together.
    pub finding: Finding,
    pub kind: CauseKind,
    /// A waiver of the new side says that the change is meant.
    pub is_waived: bool,
    /// The new name of the entry, the kind or the set.
    pub successor: Option<&'a str>,
}

pub struct Causes<'a> {
    /// By the span of an entry's name or alias, or of a kind's name. A loss comes first.
    by_name: HashMap<Span, Vec<Cause<'a>>>,
    /// For core and each set: the cause to report if a name goes although its entry or kind stays.
    pub by_set: HashMap<Option<&'a str>, Cause<'a>>,
}

/// The two registries, and the changes from one to the other.
pub struct Transition<'a> {
    pub old: &'a Registry,
    pub new: &'a Registry,
    pub changes: &'a [Change<'a>],
    /// Whether a waiver of the new side says that the change is meant.
    pub is_waived: &'a dyn Fn(&Finding) -> bool,
}

impl<'a> Causes<'a> {
    pub fn new(transition: &Transition<'a>) -> Self {
        let (old, new, changes) = (transition.old, transition.new, transition.changes);
        let mut by_name = HashMap::<Span, Vec<Cause>>::default();
        for lost in lost_names(changes) {
            let (span, successor) = match lost.replacement {
                Replacement::Successor(pair) => (lost.name.span, Some(pair.new.name.as_str())),
                Replacement::OtherOperands(_) | Replacement::Removed => (lost.entry.span, None),
            };
            let finding = lost.rule.at(span, lost.describe());
            let cause = Cause::of_loss(finding.entry(lost.list.path(lost.name)), successor);
            by_name.insert(lost.name.span, vec![cause]);
        }
        for change in changes {
            let change = match change {
                Change::RollingAddition { addition, .. } => addition,
                _ => change,
            };
            let loss = |successor| Cause::of_loss(change.finding(), successor);
            let (names, cause) = match change {
                Change::Entry(pair, how) => of_entry(change.finding(), *pair, how, transition),
                Change::Kind(_, KindChange::Renamed { old, new }) => {
                    (vec![&old.name], loss(Some(new.name())))
                }
                Change::Kind(_, KindChange::Removed(old) | KindChange::Reshaped { old, .. }) => {
                    (vec![&old.name], loss(None))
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
            kind: CauseKind::Loss,
            is_waived: false,
            successor,
        }
    }
}

/// Which of the old entry's remaining names the change concerns, and the cause to report for them.
fn of_entry<'a>(
    finding: Finding,
    pair: Pair<'a>,
    change: &EntryChange<'a>,
    transition: &Transition,
) -> (Vec<&'a Name>, Cause<'a>) {
    let mut names = Vec::from_iter(pair.old.names());
    let mut cause = Cause {
        is_waived: (transition.is_waived)(&finding),
        finding,
        kind: CauseKind::Meaning,
        successor: None,
    };
    match change {
        EntryChange::PrimaryNameChanged => {
            names.truncate(1);
            (cause.kind, cause.successor) = (CauseKind::Demotion, Some(pair.new.name.as_str()));
        }
        EntryChange::Renumbered(name) if name.span != pair.old.name.span => names = vec![name],
        EntryChange::Renumbered(_) => names.retain(|name| pair.new.is_called(name)),
        // For these two, the list of operands would not show what is wrong.
        EntryChange::ParametersAmbiguous(_) => cause.kind = CauseKind::Arguments,
        EntryChange::OperandsChanged if pair.old.same_operands(pair.new) => {}
        EntryChange::OperandsChanged | EntryChange::OperandsExtended => {
            cause.finding.message = operands::describe(pair);
            if operands::differ_in_rust(pair, [transition.old, transition.new]) {
                cause.kind = CauseKind::Arguments;
            }
        }
        EntryChange::Availability(shift) if shift.narrows => {}
        _ => names.clear(),
    }
    (names, cause)
}

/// `now` is the same unit in the new registry.
fn of_unit<'a>(old: &'a Unit, now: Option<&'a Unit>, new: &'a Registry) -> Cause<'a> {
    let (whole, span) = (old.scope.whole(), old.merged.head());
    let header = |unit: &'a Unit| unit.set().map(|set| (&set.header, &set.prefix));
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
    let family = rolling_version(old.set()?).0;
    let sets = new.current().sets();
    let versions = sets.map(|(set, unit)| (rolling_version(set), unit));
    let versions = versions.filter(|((own, _), _)| *own == family);
    Some(versions.max_by_key(|((_, version), _)| *version)?.1)
}

/// The name of the rolling set, and the version of it that this set is.
fn rolling_version(set: &Set) -> (&str, u32) {
    match &set.snapshot_of {
        Some((name, version)) => (name, *version),
        None => (&set.name, u32::MAX),
    }
}

//! Changes to kinds and entries, in words.

use super::change::{Change, EntryChange, KindChange, Pair};
use crate::base::source::{Name, Span};
use crate::base::text::{clip, count, join};
use crate::diagnostic::catalogue::*;
use crate::diagnostic::{Finding, Rule};
use crate::model::grammar::{Entry, Kind, Operand, TableOf, Version, write};
use crate::model::registry::{List, Unit};

/// A list in a message is cut after this many names.
const MOST_NAMES: usize = 40;

impl Change<'_> {
    #[cfg(feature = "cli")]
    pub fn rule(&self) -> &'static Rule {
        self.finding().rule
    }

    pub fn finding(&self) -> Finding {
        let (unit, mut finding) = match self {
            Self::Kind(unit, change) => (*unit, kind(unit, change)),
            Self::EntryAdded(list, entry) => (list.unit, added(*list, entry)),
            Self::EntryRemoved {
                old_list,
                new_list,
                entry,
            } => (new_list.unit, removed(*old_list, *new_list, entry)),
            Self::Entry(pair, change) => {
                let mut finding = pair.describe(change);
                finding.detail.values = pair.values(change);
                (pair.list.unit, finding)
            }
            Self::RollingAddition { old, new, addition } => {
                let [old, new] = [old, new].map(|unit| unit.merged.import_version());
                let mut finding = addition.finding();
                finding.rule = &ROLLING_ADDITION;
                finding.message += &format!(", but the rolling set stays at version {new}");
                let help = format!("an addition needs a new version: raise `version` above {old}");
                return finding.help(help);
            }
            Self::SetAdded(unit) => return super::outer::set_added(unit),
            Self::BlockAdded(block, start) => return super::blocks::added(block, *start),
            Self::Outer { finding, .. } => return finding.clone(),
        };
        if !unit.scope.is_current_core() {
            finding.message += &format!(", in {}", unit.scope.whole());
        }
        let is_provisional = match self {
            Self::EntryRemoved { entry, .. } => entry.provisional,
            Self::Entry(pair, EntryChange::Details) => pair.old.provisional && pair.new.provisional,
            Self::Entry(pair, _) => pair.old.provisional,
            _ => false,
        };
        if is_provisional {
            finding.message += "; the entry is provisional";
        }
        finding
    }
}

fn kind(unit: &Unit, change: &KindChange) -> Finding {
    let about = |rule: &'static Rule, subject: &Kind, span: Span, what: String| {
        let message = format!("the kind {} {what}", clip(&subject.name));
        rule.at(span, message).entry(unit.scope.kind(&subject.name))
    };
    match *change {
        KindChange::Added(kind) => {
            let (mut what, entries) = ("is new".to_owned(), kind.enumerants.iter());
            if entries.len() > 0 {
                let size = count(entries.len(), "enumerant");
                let names = entries.take(MOST_NAMES).map(|entry| &entry.name);
                what += &format!(", with {size}: {}", join(names, ", "));
            }
            about(&KIND_ADDED, kind, kind.name.span, what).names(None, Some(&kind.name))
        }
        KindChange::Removed(kind) => {
            about(&KIND_REMOVED, kind, unit.merged.head(), "is removed".into())
                .related(kind.name.span, "it stood here")
                .names(Some(&kind.name), None)
        }
        KindChange::Renamed { old, new } => {
            let what = format!("is renamed to {}", clip(&new.name));
            about(&KIND_RENAMED, old, new.name.span, what)
                .related(old.name.span, "the old name")
                .names(Some(&old.name), Some(&new.name))
        }
        KindChange::Reshaped { old, new } => {
            let shape = |kind: &Kind| {
                let bases = kind.bases.iter().map(Name::as_str);
                join([kind.category.name()].into_iter().chain(bases), " ")
            };
            // No other finding compares the enumerants of such a kind.
            let whole = |kind: &Kind| {
                let entries = kind.enumerants.iter();
                shape(kind) + &join(entries.map(|it| write::line(it, TableOf::Kind(kind))), "")
            };
            let what = format!("changed from {} to {}", shape(old), shape(new));
            about(&KIND_CHANGED, old, new.name.span, what)
                .related(old.name.span, "as it was")
                .values([old, new].map(whole))
                .names(Some(&old.name), Some(&new.name))
        }
    }
}

fn added(list: List, entry: &Entry) -> Finding {
    let Entry {
        name,
        number,
        aliases,
        operands,
        capabilities,
        extensions,
        version,
        last_version,
        provisional,
        // These would tell the reader of a message nothing.
        class: _,
        span: _,
        overlay_aliases: _,
    } = entry;
    let mut message = format!("({}) is new", list.number(entry));
    if !aliases.is_empty() {
        message += &format!(", also as {}", join(aliases, " and "));
    }
    if !operands.is_empty() {
        let operands = join(operands.iter().map(Operand::with_name), ", ");
        message += &format!("; it takes ({operands})");
    }
    if !capabilities.is_empty() && list.is_capabilities() {
        message += &format!("; it implies {}", join(capabilities, " and "));
    } else if !capabilities.is_empty() {
        message += &format!("; it needs {}", join(capabilities, " or "));
    }
    if !extensions.is_empty() {
        message += &format!("; it comes from {}", join(extensions, " or "));
    }
    if let Some(version @ Version::Release(..)) = version.map(|it| it.value) {
        message += &format!("; it is in SPIR-V {version}");
    }
    if let Some(last) = last_version {
        message += &format!("; it is gone after SPIR-V {last}");
    }
    if *provisional {
        message += "; it is provisional";
    }
    let finding = ENTRY_ADDED.at(number.span, message);
    finding.about(list, name).names(None, Some(name))
}

fn removed(old: List, new: List, entry: &Entry) -> Finding {
    let (name, number) = (&entry.name, entry.number.value);
    let mut message = format!("{} ({}) is removed", old.show(name), old.number(entry));
    if let Some(successor) = new.table.numbered(number) {
        message += &format!(", and {} reuses its number", clip(&successor.name));
    }
    let (Ok(index) | Err(index)) = new.table.search(number);
    let neighbour = new.table.entries.get(index).or(new.table.entries.last());
    let span = neighbour.map_or(new.unit.merged.head(), |entry| entry.name.span);
    let finding = ENTRY_REMOVED.at(span, message).entry(new.path(name));
    let finding = finding.related(name.span, "it stood here");
    finding.names(Some(name), None)
}

impl Pair<'_> {
    fn describe(&self, change: &EntryChange) -> Finding {
        let (Self { list, old, new, .. }, rule) = (*self, change.rule());
        // `name` is the old name that the finding is about.
        let about = |name: &Name, span: Span, message: String| {
            let finding = rule.at(span, message).entry(list.path(name));
            let finding = finding.related(name.span, "as it was");
            finding.names(Some(name), Some(&new.name))
        };
        let changed = |what: &str| {
            let mut subject = list.show(&new.name);
            if old.name.value != new.name.value {
                subject += &format!(" (formerly {})", clip(&old.name));
            }
            about(&old.name, new.name.span, format!("{subject} {what}"))
        };
        let renamed = |rest: &str| {
            let (before, after) = (list.show(&old.name), clip(&new.name));
            let message = format!("{before} is renamed to {after}, and {rest}");
            about(&old.name, new.name.span, message)
        };
        let [before, after] = [old, new].map(Entry::signature);
        let operands = format!("its {} from {before} to {after}", list.of.operands_key());
        match change {
            EntryChange::Renumbered(name) => about(name, new.number.span, self.renumbered(name)),
            EntryChange::Renamed => {
                renamed("no alias keeps the old name").help(self.line_to_add(&old.name))
            }
            EntryChange::PrimaryNameChanged => renamed("the old name stays as an alias"),
            EntryChange::AliasDropped(alias) => {
                let message = format!("{} loses its alias {}", list.show(&new.name), clip(alias));
                about(alias, new.name.span, message).help(self.line_to_add(alias))
            }
            EntryChange::AliasAdded(alias) => {
                let message = format!("{} gains the alias {}", list.show(&new.name), clip(alias));
                let finding = rule.at(alias.span, message).entry(list.path(alias));
                finding.names(None, Some(alias))
            }
            EntryChange::PrintedNameChanged => {
                let (before, after) = (old.printed_name(), new.printed_name());
                let (name, then, now) = (list.show(&new.name), clip(before), clip(after));
                let message =
                    format!("{name} is printed as {now} by `ToString`, and no longer as {then}");
                about(&old.name, after.span, message).names(Some(before), Some(after))
            }
            EntryChange::OperandsChanged => changed(&format!("changes {operands}")),
            EntryChange::ParametersAmbiguous(user) => changed(&format!(
                "changes {operands}, which would take a word that follows it in {}",
                clip(user)
            )),
            EntryChange::OperandsExtended => changed(&format!("extends {operands}"))
                .help("Rust that calls its function in `encode` must pass more arguments"),
            EntryChange::Availability(shift) if shift.narrows => {
                changed(&format!("is less available: {}", shift.description))
            }
            EntryChange::Availability(shift) => {
                changed(&format!("is enabled differently: {}", shift.description))
            }
            EntryChange::Details => changed(&self.details().join(", and ")),
        }
    }

    /// The values for the finding's fingerprint. They leave out the entry's name, so that an
    /// acceptance still matches after the entry is promoted.
    fn values(&self, change: &EntryChange) -> Option<[String; 2]> {
        let sides = [self.old, self.new];
        Some(match change {
            EntryChange::Renumbered(_) => sides.map(|entry| entry.number.value.to_string()),
            EntryChange::OperandsChanged
            | EntryChange::OperandsExtended
            | EntryChange::ParametersAmbiguous(_) => {
                sides.map(|entry| join(entry.operands.iter().map(Operand::with_name), ", "))
            }
            EntryChange::Availability(shift) => [String::new(), shift.description.clone()],
            EntryChange::Details => [String::new(), self.details().join(", ")],
            _ => return None,
        })
    }

    fn renumbered(&self, name: &Name) -> String {
        let Self { list, old, new, .. } = *self;
        let before = self.old_list.of.spell(old.number.value);
        let after = list.of.spell(new.number.value);
        let mut message = format!("{} is renumbered from {before} to {after}", list.show(name));
        if name.value != new.name.value {
            message += &format!(", which is {}", clip(&new.name));
        }
        message
    }

    fn line_to_add(&self, lost: &str) -> String {
        let (name, aliases) = (clip(&self.new.name), &self.new.aliases);
        if aliases.len() > MOST_NAMES {
            return format!("to keep the old name, add it to the `aliases` of {name}");
        }
        let aliases = aliases.iter().map(Name::as_str).chain([lost]);
        let aliases = join(aliases.map(|alias| format!("\"{}\"", clip(alias))), ", ");
        format!("to keep the old name, give {name} this line: \"aliases\" : [ {aliases} ],")
    }

    /// What differs without touching an encoding or an identifier.
    pub(super) fn details(&self) -> Vec<String> {
        let Self { old, new, .. } = *self;
        let Entry {
            class: new_class,
            version,
            provisional,
            operands,
            // entries.rs and availability.rs compare these.
            name: _,
            number: _,
            aliases: _,
            overlay_aliases: _,
            capabilities: _,
            extensions: _,
            last_version: _,
            span: _,
        } = new;
        let mut details = Vec::new();
        let class = |entry: &Entry| entry.class.as_deref().map_or("none".to_owned(), clip);
        // The oldest dialect has no classes at all.
        let has_classes = |list: List| !list.unit.is_core() || list.table.has_classes();
        let is_comparable = has_classes(self.old_list) && has_classes(self.list);
        if is_comparable && old.class.as_deref() != new_class.as_deref() {
            details.push(format!("moves from class {} to {}", class(old), class(new)));
        }
        match (old.first_version(), version.map(|it| it.value)) {
            (None, Some(Version::FIRST)) => details.push("now states its version".into()),
            (Some(Version::FIRST), None) => details.push("no longer states its version".into()),
            _ => {}
        }
        match (old.provisional, provisional) {
            (false, true) => details.push("is now provisional".into()),
            (true, false) => details.push("is no longer provisional".into()),
            _ => {}
        }
        if old.same_operands(new) {
            let label = |name: Option<&str>| match name {
                Some(name) => format!("`{}`", clip(name)),
                None => "nothing".to_owned(),
            };
            for (position, (before, after)) in (1..).zip(old.operands.iter().zip(operands)) {
                let Operand {
                    name,
                    kind: _,
                    quantifier: _,
                } = after;
                if before.name != *name {
                    let [now, then] = [name, &before.name].map(|it| label(it.as_deref()));
                    details.push(format!("calls operand {position} {now} instead of {then}"));
                }
            }
        }
        details
    }
}

//! Changes to kinds and entries, in words.

use super::change::{Change, EntryChange, KindChange, Pair};
use crate::base::source::{Name, Span};
use crate::base::text::{clip, count, join};
use crate::diagnostic::{Finding, Rule};
use crate::model::grammar::{Entry, Kind, Operand, TableOf, Version, write};
use crate::model::registry::{List, Unit};

/// A list in a message is cut after this many names.
const MOST_NAMES: usize = 40;

impl Change<'_> {
    pub fn finding(&self) -> Finding {
        let rule = self.rule();
        let (unit, mut finding) = match self {
            Self::Kind(unit, change) => (*unit, kind(rule, unit, change)),
            Self::EntryAdded(list, entry) => (list.unit, added(rule, *list, entry)),
            Self::EntryRemoved {
                old_list,
                new_list,
                entry,
            } => (new_list.unit, removed(rule, *old_list, *new_list, entry)),
            Self::Entry(pair, change) => {
                let mut finding = pair.describe(rule, change);
                finding.detail.values = pair.values(change);
                (pair.list.unit, finding)
            }
            Self::RollingAddition { old, new, addition } => {
                let mut finding = Finding {
                    rule,
                    ..addition.finding()
                };
                finding.message += &format!(
                    ", but the rolling set stays at version {}",
                    new.merged.import_version()
                );
                return finding.help(format!(
                    "an addition needs a new version: raise `version` above {}",
                    old.merged.import_version()
                ));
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

fn kind(rule: &'static Rule, unit: &Unit, change: &KindChange) -> Finding {
    let about = |subject: &Kind, span: Span, what: String| {
        let message = format!("the kind {} {what}", clip(&subject.name));
        rule.at(span, message).entry(unit.scope.kind(&subject.name))
    };
    match *change {
        KindChange::Added(kind) => {
            let entries = &kind.enumerants.entries;
            let mut what = "is new".to_owned();
            if !entries.is_empty() {
                let names = join(
                    entries.iter().take(MOST_NAMES).map(|entry| &entry.name),
                    ", ",
                );
                what += &format!(", with {}: {names}", count(entries.len(), "enumerant"));
            }
            about(kind, kind.name.span, what).names(None, Some(&kind.name))
        }
        KindChange::Removed(kind) => about(kind, unit.merged.head(), "is removed".into())
            .related(kind.name.span, "it stood here")
            .names(Some(&kind.name), None),
        KindChange::Renamed { old, new } => about(
            old,
            new.name.span,
            format!("is renamed to {}", clip(&new.name)),
        )
        .related(old.name.span, "the old name")
        .names(Some(&old.name), Some(&new.name)),
        KindChange::Reshaped { old, new } => {
            let shape = |kind: &Kind| {
                let bases = kind.bases.iter().map(Name::as_str);
                join([kind.category.name()].into_iter().chain(bases), " ")
            };
            let what = format!("changed from {} to {}", shape(old), shape(new));
            let mut finding = about(old, new.name.span, what).related(old.name.span, "as it was");
            // No other finding compares the enumerants of such a kind.
            let whole = |kind: &Kind| {
                let entries = kind.enumerants.entries.iter();
                shape(kind) + &join(entries.map(|it| write::line(it, TableOf::Kind(kind))), "")
            };
            finding.detail.values = Some([old, new].map(whole));
            finding.names(Some(&old.name), Some(&new.name))
        }
    }
}

fn added(rule: &'static Rule, list: List, entry: &Entry) -> Finding {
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
        // They are of no use to a reader.
        class: _,
        span: _,
        overlay_aliases: _,
    } = entry;
    let mut message = format!("{} ({}) is new", list.show(name), list.number(entry));
    if !aliases.is_empty() {
        message += &format!(", also as {}", join(aliases, " and "));
    }
    if !operands.is_empty() {
        message += &format!(
            "; it takes ({})",
            join(operands.iter().map(Operand::with_name), ", ")
        );
    }
    let verb = if list.is_capabilities() {
        ("implies", " and ")
    } else {
        ("needs", " or ")
    };
    for ((verb, conjunction), names) in [(verb, capabilities), (("comes from", " or "), extensions)]
    {
        if !names.is_empty() {
            message += &format!("; it {verb} {}", join(names, conjunction));
        }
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
    rule.at(number.span, message)
        .entry(list.path(name))
        .names(None, Some(name))
}

fn removed(rule: &'static Rule, old: List, new: List, entry: &Entry) -> Finding {
    let mut message = format!(
        "{} ({}) is removed",
        old.show(&entry.name),
        old.number(entry)
    );
    if let Some(successor) = new.table.numbered(entry.number.value) {
        message += &format!(", and {} reuses its number", clip(&successor.name));
    }
    let (Ok(place) | Err(place)) = new.table.search(entry.number.value);
    let neighbour = new.table.entries.get(place).or(new.table.entries.last());
    rule.at(
        neighbour.map_or(new.unit.merged.head(), |entry| entry.name.span),
        message,
    )
    .entry(new.path(&entry.name))
    .related(entry.name.span, "it stood here")
    .names(Some(&entry.name), None)
}

impl Pair<'_> {
    fn describe(&self, rule: &'static Rule, change: &EntryChange) -> Finding {
        let Self { list, old, new, .. } = *self;
        let renamed = |rest: &str| {
            let message = format!(
                "{} is renamed to {}, and {rest}",
                list.show(&old.name),
                clip(&new.name)
            );
            self.about(rule, &old.name, new.name.span, message)
        };
        let reshaped = |verb: &str| {
            let noun = if !list.of.is_instructions() {
                "parameters"
            } else {
                "operands"
            };
            format!(
                "{verb} its {noun} from {} to {}",
                old.signature(),
                new.signature()
            )
        };
        let what = match change {
            EntryChange::Renumbered(name) => return self.renumbered(rule, name),
            EntryChange::Renamed => {
                return renamed("no alias keeps the old name").help(self.line_to_add(&old.name));
            }
            EntryChange::PrimaryNameChanged => return renamed("the old name stays as an alias"),
            EntryChange::AliasDropped(alias) => {
                let message = format!("{} loses its alias {}", list.show(&new.name), clip(alias));
                return self
                    .about(rule, alias, new.name.span, message)
                    .help(self.line_to_add(alias));
            }
            EntryChange::AliasAdded(alias) => {
                let message = format!("{} gains the alias {}", list.show(&new.name), clip(alias));
                return rule
                    .at(alias.span, message)
                    .entry(list.path(alias))
                    .names(None, Some(alias));
            }
            EntryChange::PrintedNameChanged => return self.printed_differently(rule),
            EntryChange::OperandsChanged => reshaped("changes"),
            EntryChange::ParametersAmbiguous(user) => {
                format!(
                    "{}, which would take a word that follows it in {}",
                    reshaped("changes"),
                    clip(user)
                )
            }
            EntryChange::OperandsExtended => reshaped("extends"),
            EntryChange::Availability(shift) if shift.narrows => {
                format!("is less available: {}", shift.description)
            }
            EntryChange::Availability(shift) => {
                format!("is enabled differently: {}", shift.description)
            }
            EntryChange::Details => self.details().join(", and "),
        };
        let mut subject = list.show(&new.name);
        if old.name.value != new.name.value {
            subject += &format!(" (formerly {})", clip(&old.name));
        }
        let finding = self.about(rule, &old.name, new.name.span, format!("{subject} {what}"));
        match change {
            EntryChange::OperandsExtended => {
                finding.help("Rust that calls its function in `encode` must pass more arguments")
            }
            _ => finding,
        }
    }

    /// What the change is, in terms that a later promotion of the entry leaves alone.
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

    fn about(&self, rule: &'static Rule, old_name: &Name, span: Span, message: String) -> Finding {
        rule.at(span, message)
            .entry(self.list.path(old_name))
            .related(old_name.span, "as it was")
            .names(Some(old_name), Some(&self.new.name))
    }

    fn renumbered(&self, rule: &'static Rule, name: &Name) -> Finding {
        let Self { list, old, new, .. } = *self;
        let mut message = format!(
            "{} is renumbered from {} to {}",
            list.show(name),
            self.old_list.of.spell(old.number.value),
            list.of.spell(new.number.value)
        );
        if name.value != new.name.value {
            message += &format!(", which is {}", clip(&new.name));
        }
        self.about(rule, name, new.number.span, message)
    }

    fn printed_differently(&self, rule: &'static Rule) -> Finding {
        let (before, after) = (self.old.printed_name(), self.new.printed_name());
        let message = format!(
            "{} is printed as {} by `ToString`, and no longer as {}",
            self.list.show(&self.new.name),
            clip(after),
            clip(before)
        );
        self.about(rule, &self.old.name, after.span, message)
            .names(Some(before), Some(after))
    }

    fn line_to_add(&self, lost: &str) -> String {
        let (name, aliases) = (clip(&self.new.name), &self.new.aliases);
        if aliases.len() > MOST_NAMES {
            return format!("to keep the old name, add it to the `aliases` of {name}");
        }
        let aliases = aliases
            .iter()
            .map(Name::as_str)
            .chain([lost])
            .map(|alias| format!("\"{}\"", clip(alias)));
        format!(
            "to keep the old name, give {name} this line: \"aliases\" : [ {} ],",
            join(aliases, ", ")
        )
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
        let has_classes = |list: List| {
            !list.unit.is_core()
                || list
                    .table
                    .entries
                    .iter()
                    .take(2)
                    .any(|entry| entry.class.is_some())
        };
        let is_comparable = has_classes(self.old_list) && has_classes(self.list);
        if is_comparable && old.class.as_deref() != new_class.as_deref() {
            details.push(format!("moves from class {} to {}", class(old), class(new)));
        }
        if let (None, Some(Version::FIRST)) | (Some(Version::FIRST), None) =
            (old.first_version(), new.first_version())
        {
            details.push(format!(
                "{} states its version",
                if version.is_some() {
                    "now"
                } else {
                    "no longer"
                }
            ));
        }
        if old.provisional != *provisional {
            details.push(format!(
                "is {} provisional",
                if *provisional { "now" } else { "no longer" }
            ));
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
                    details.push(format!(
                        "calls operand {position} {} instead of {}",
                        label(name.as_deref()),
                        label(before.name.as_deref())
                    ));
                }
            }
        }
        details
    }
}

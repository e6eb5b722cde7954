//! Aliases that an overlay adds to an entry which is not there.

use foldhash::HashSet;

use super::Checker;
use crate::base::source::Name;
use crate::base::text::did_you_mean;
use crate::diagnostic::catalogue::OVERLAY_TARGET;
use crate::model::grammar::Table;
use crate::model::registry::{Edition, Unit};

pub fn check(checker: &mut Checker, _: &Edition, unit: &Unit) {
    let unread = checker.unread(unit);
    for list in unit.lists() {
        if unread.whole_file || list.table.extra_aliases.is_empty() {
            continue;
        }
        let merged = unit.table(list.of.name()).into_iter();
        let unnumbered = &unread.table(list.of).unnumbered;
        let names = merged.flat_map(Table::names).chain(unnumbered);
        let known = HashSet::from_iter(names.map(Name::as_str));
        let targets = list.table.extra_aliases.iter().map(|extra| &extra.name);
        for name in targets.filter(|name| !known.contains(name.as_str())) {
            let help = did_you_mean(name, known.iter().copied())
                .unwrap_or("name an entry of the registry, or give this one a number".into());
            let shown = list.show(name);
            let message =
                format!("the overlay adds aliases to {shown}, which the registry does not have");
            let finding = OVERLAY_TARGET.at(name.span, message);
            checker.report(finding.entry(list.path(name)).help(help));
        }
    }
}

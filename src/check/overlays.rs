use foldhash::HashSet;

use super::Checker;
use crate::base::text::nearest;
use crate::diagnostic::catalogue::OVERLAY_TARGET;
use crate::model::registry::Unit;

pub fn check(checker: &mut Checker, unit: &Unit) {
    for list in unit
        .lists()
        .filter(|list| !list.table.extra_aliases.is_empty() && !unit.merged.unreadable)
    {
        let same_kind = unit.lists().filter(|other| {
            other.kind.map(|kind| kind.name.as_str()) == list.kind.map(|kind| kind.name.as_str())
        });
        let names = same_kind.flat_map(|other| {
            other
                .table
                .entries
                .iter()
                .flat_map(|entry| entry.names())
                .chain(&other.table.unnumbered)
        });
        let known: HashSet<&str> = names.map(|name| name.as_str()).collect();
        for extra in list
            .table
            .extra_aliases
            .iter()
            .filter(|extra| !known.contains(extra.name.as_str()))
        {
            let help = match nearest(&extra.name, known.iter().copied()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => "name an entry of the registry, or give this one a number".to_owned(),
            };
            let message = format!(
                "the overlay adds aliases to {}, which the registry does not have",
                list.show(&extra.name)
            );
            checker.report(
                OVERLAY_TARGET
                    .at(extra.name.span, message)
                    .entry(list.path(&extra.name))
                    .help(help),
            );
        }
    }
}

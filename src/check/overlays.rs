use foldhash::{HashMap, HashSet};

use super::Checker;
use crate::base::source::Name;
use crate::base::text::nearest;
use crate::diagnostic::catalogue::OVERLAY_TARGET;
use crate::model::grammar::Entry;
use crate::model::registry::{Edition, List, Unit};

pub fn check(checker: &mut Checker, _: &Edition, unit: &Unit) {
    let damage = checker.damage(unit);
    if damage.is_unreadable || unit.files.len() == 1 {
        return;
    }
    let merged: HashMap<Option<&str>, List> = unit
        .merged_lists()
        .map(|list| (list.kind_name(), list))
        .collect();
    for list in unit
        .lists()
        .filter(|list| !list.table.extra_aliases.is_empty())
    {
        let names = merged[&list.kind_name()]
            .table
            .entries
            .iter()
            .flat_map(Entry::names);
        let known: HashSet<&str> = names
            .chain(damage.unnumbered(list.of))
            .map(Name::as_str)
            .collect();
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

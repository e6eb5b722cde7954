use foldhash::HashSet;

use super::Checker;
use crate::registry::Unit;
use crate::text::nearest;

rules! {
    "Overlays";

    OVERLAY_PUBLISHED = "overlay-published", Warning, OverlayInstructions,
    "Upstream now has an overlay's entry, alias or reservation, so the overlay's copy can go. Upstream's is used.",
    bad r#"{ "opname" : "OpUpstream", "opcode" : 7 }"#,
    good r#"{ "opname" : "OpPrivate", "opcode" : 8 }"#;

    OVERLAY_RENAMED = "overlay-renamed", Error, OverlayInstructions,
    "Upstream now has an overlay's number and operands under another name. Only you can tell whether it means the same; if so, keep your name as an alias.",
    bad r#"{ "opname" : "OpPrivate", "opcode" : 7 }"#,
    good r#"{ "opname" : "OpUpstream", "aliases" : [ "OpPrivate" ] }"#;

    OVERLAY_CLASH = "overlay-clash", Fatal, OverlayInstructions,
    "Upstream uses an overlay's number with other operands, or its name for another number.",
    bad r#"{ "opname" : "OpPrivate", "opcode" : 7, "operands" : [ { "kind" : "IdRef" } ] }"#,
    good r#"{ "opname" : "OpPrivate", "opcode" : 8, "operands" : [ { "kind" : "IdRef" } ] }"#;

    OVERLAY_TARGET = "overlay-target", Fatal, OverlayInstructions,
    "An overlay adds aliases to an entry that the registry does not have.",
    bad r#"{ "opname" : "OpUpstrem", "aliases" : [ "OpPrivate" ] }"#,
    good r#"{ "opname" : "OpUpstream", "aliases" : [ "OpPrivate" ] }"#;
}

pub fn check(checker: &mut Checker, unit: &Unit) {
    for list in unit.lists().filter(|list| !list.table.extra_aliases.is_empty() && !unit.merged.unreadable) {
        let same_kind =
            unit.lists().filter(|other| other.kind.map(|kind| &*kind.name) == list.kind.map(|kind| &*kind.name));
        let names = same_kind.flat_map(|other| {
            other.table.entries.iter().flat_map(|entry| entry.names()).chain(&other.table.unnumbered)
        });
        let known: HashSet<&str> = names.map(|name| &**name).collect();
        for extra in list.table.extra_aliases.iter().filter(|extra| !known.contains(&*extra.name)) {
            let help = match nearest(&extra.name, known.iter().copied()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => "name an entry of the registry, or give this one a number".to_owned(),
            };
            let message =
                format!("the overlay adds aliases to {}, which the registry does not have", list.show(&extra.name));
            checker.report(OVERLAY_TARGET.at(extra.name.span, message).entry(list.path(&extra.name)).help(help));
        }
    }
}

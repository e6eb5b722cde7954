use super::Checker;
use crate::grammar::{CAPABILITY, Entry, Version};
use crate::registry::{Edition, List, Unit};
use crate::text::{clip, is_plain};

rules! {
    "Availability";

    MALFORMED_VERSION = "malformed-version", Error, Instructions,
    "A version is major.minor, from 1.0 on. `version` may also be `None`.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "version" : "v1.3" }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "version" : "1.3" }"#;

    FUTURE_VERSION = "future-version", Error, Instructions,
    "An entry names a SPIR-V version later than the core grammar's own.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "version" : "1.7" }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "version" : "1.6" }"#;

    VERSION_ORDER = "version-order", Error, Instructions,
    "`lastVersion` is before `version`, so no module could use the entry.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "version" : "1.4", "lastVersion" : "1.3" }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "version" : "1.3", "lastVersion" : "1.3" }"#;

    NEVER_ENABLED = "never-enabled", Error, Instructions,
    "An instruction of version `None` needs a capability or an extension, and such a capability needs an extension. Other enumerants may go without.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "version" : "None" }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "version" : "None", "capabilities" : [ "Shader" ] }"#;

    MALFORMED_EXTENSION = "malformed-extension", Fatal, Instructions,
    "An extension is named `SPV_<VENDOR>_<name>`, in letters, digits and underscores.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "extensions" : [ "KHR_example" ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "extensions" : [ "SPV_KHR_example" ] }"#;
}

pub fn check(checker: &mut Checker, edition: &Edition, unit: &Unit) {
    let core = &edition.core().merged;
    let own_version = core
        .major_version
        .zip(core.minor_version)
        .map(|(major, minor)| Version::Release(major.value as u8, minor.value as u8));
    for list in unit.lists() {
        for entry in list.table.entries.iter() {
            check_versions(checker, list, entry, own_version);
            for name in entry.extensions.iter().filter(|name| !is_extension_name(name)) {
                let finding = MALFORMED_EXTENSION.at(
                    name.span,
                    format!("{} lists the malformed extension name `{}`", list.show(&entry.name), clip(name)),
                );
                checker.report(
                    finding
                        .entry(list.path(&entry.name))
                        .help("write SPV_<VENDOR>_<name>; a capability goes in `capabilities`"),
                );
            }
        }
    }
    for list in unit.merged_lists().filter(|list| list.kind.is_none_or(|kind| &*kind.name == CAPABILITY)) {
        for entry in list.table.entries.iter().filter(|entry| !entry.damaged && entry.extensions.is_empty()) {
            // A capability's own list says what it implies, not what enables it.
            let is_guarded = list.kind.is_none() && !entry.capabilities.is_empty();
            if entry.first_version() == Some(Version::Reserved) && !is_guarded {
                let means = if list.kind.is_none() { "capability or extension" } else { "extension" };
                let finding = NEVER_ENABLED.at(
                    entry.name.span,
                    format!("nothing enables {}: it has version None and no {means}", list.show(&entry.name)),
                );
                checker.report(finding.entry(list.path(&entry.name)).help(format!("list the {means} that enables it")));
            }
        }
    }
}

fn check_versions(checker: &mut Checker, list: List, entry: &Entry, own_version: Option<Version>) {
    let mut report = |rule: &'static super::Rule, span, what: String, help: &str| {
        checker.report(
            rule.at(span, format!("{} {what}", list.show(&entry.name))).entry(list.path(&entry.name)).help(help),
        );
    };
    for (key, version) in [("version", entry.version), ("lastVersion", entry.last_version)] {
        if let Some((version, own)) =
            version.zip(own_version).filter(|(version, own)| version.value > *own && version.value != Version::Reserved)
        {
            let help = "write \"None\" until a release has it, or raise the grammar's `minor_version`";
            return report(
                &FUTURE_VERSION,
                version.span,
                format!("has {key} {version}, but the grammar is only at {own}"),
                help,
            );
        }
    }
    match (entry.first_version(), entry.last_version) {
        (_, Some(last)) if last.value == Version::Reserved => {
            report(
                &MALFORMED_VERSION,
                last.span,
                "has the lastVersion None".into(),
                "delete `lastVersion` if every later version has it",
            );
        }
        (Some(first @ Version::Release(..)), Some(last)) if last.value < first => {
            report(
                &VERSION_ORDER,
                last.span,
                format!("has lastVersion {last}, before its version {first}"),
                "correct one of the two",
            );
        }
        _ => {}
    }
}

fn is_extension_name(name: &str) -> bool {
    let parts = name.strip_prefix("SPV_").and_then(|rest| rest.split_once('_'));
    is_plain(name, "_")
        && parts.is_some_and(|(vendor, rest)| {
            !vendor.is_empty() && !vendor.contains(|c: char| c.is_ascii_lowercase()) && !rest.is_empty()
        })
}

//! Core as the C headers and the bindings show it.

use serde::Serialize;

use super::enums::Enums;
use super::object::{list, object};
use super::sets;
use crate::check::{Checked, CoreVersion};
use crate::model::grammar::Version;
use crate::model::notice::notice;

pub fn edition(registry: &Checked, index: usize, header: Enums) -> impl Serialize {
    let edition = &registry.editions[index];
    let core = &edition.core().merged;
    let facts = &registry.manifest.core;
    let CoreVersion {
        magic_number,
        major,
        minor,
        revision,
    } = registry.core_version(index);
    let version_word = core.spirv_version().map_or(0, Version::word);
    let constants = [
        ("MagicNumber", format!("{magic_number:#010x}")),
        ("Version", format!("{version_word:#010x}")),
        ("Revision", revision.to_string()),
        ("OpCodeMask", "0xffff".to_owned()),
        ("WordCountShift", "16".to_owned()),
    ];

    object! {
        name: edition.name.as_str(),
        frozen: edition.is_frozen(),
        grammar_path: sets::include_path(edition, &edition.core().file_name()),
        notice: notice(&core.copyright, facts),
        magic_number: magic_number,
        major: major,
        minor: minor,
        revision: revision,
        version_word: version_word,
        constants: list(constants.map(|(name, literal)| object! { name: name, literal: literal })),
        sets: sets::all(facts, edition),
        enums: header.enums,
        macro_clashes: header.macro_clashes,
    }
}

//! The project's own constants whose name or number the new headers publish.

use foldhash::{HashMap, HashSet};
use heck::ToSnakeCase;
use smol_str::SmolStr;

use super::report::{Impact, Touch};
use crate::base::text::clip;
use crate::diagnostic::catalogue::{ENTRY_ADDED, ENTRY_RENUMBERED};
use crate::model::naming::{Language, Owner};
use crate::model::registry::{List, Registry};
use crate::pin::inventory::Inventory;
use crate::pin::search::Constant;
use crate::query::symbols::Symbol;

/// Numbers from here on lie in vendors' blocks, and a project's other enums hardly reach them.
const FIRST_VENDOR_NUMBER: u32 = 4096;

/// A name of an entry in the C or C++ headers, which the old headers lack.
#[derive(Clone, Copy)]
struct Arrival<'a> {
    symbol: &'a Symbol<'a>,
    list: List<'a>,
    name: &'a str,
    number: u32,
}

#[derive(Default)]
pub struct Arrivals<'a> {
    /// By the identifier that the headers declare.
    by_identifier: HashMap<&'a str, Arrival<'a>>,
    /// Core's, by what follows the kind in that identifier: `abort_khr` for `OpAbortKHR`.
    by_stem: HashMap<String, Vec<Arrival<'a>>>,
    /// Core's, where the old side has no entry with the number.
    by_number: HashMap<u32, Vec<Arrival<'a>>>,
}

impl<'a> Arrivals<'a> {
    /// `symbols` are those of the new side.
    pub fn new(old: &Registry, before: &Inventory, symbols: &'a [Symbol]) -> Self {
        let (mut all, core) = (Self::default(), old.current().core());
        let is_flat = |it: &&Symbol| matches!(it.language, Language::C | Language::Cpp);
        for symbol in symbols.iter().filter(is_flat).filter(|it| !before.has(it)) {
            let (
                Owner::Entry {
                    list,
                    entry,
                    name,
                    value,
                },
                Some(identifier),
            ) = (symbol.owner, symbol.path.last())
            else {
                continue;
            };
            let arrival = Arrival {
                symbol,
                list,
                name,
                number: value,
            };
            all.by_identifier.insert(identifier, arrival);
            if let Some(stem) = identifier
                .strip_prefix(kind(list))
                .filter(|_| list.unit.is_core())
            {
                all.by_stem
                    .entry(stem.to_snake_case())
                    .or_default()
                    .push(arrival);
                let mut lists = core
                    .merged_lists()
                    .filter(|it| it.kind_name() == list.kind_name());
                if value == entry.number.value && lists.all(|it| it.table.numbered(value).is_none())
                {
                    all.by_number.entry(value).or_default().push(arrival);
                }
            }
        }
        all
    }

    /// The new entry that the constant stands in for, with `true`; or else one that takes its number.
    fn find(&self, constant: &Constant) -> Option<(Arrival<'a>, bool)> {
        let is_plausible = |it: &&Arrival| {
            constant
                .number
                .is_some_and(|own| own.max(it.number) >= FIRST_VENDOR_NUMBER)
                || names_spirv(constant)
        };
        let same = self.by_identifier.get(constant.name.as_str());
        if let Some(&same) = same.filter(|it| it.symbol.language == Language::C || is_plausible(it))
        {
            return Some((same, true));
        }
        let (number, name) = (constant.number?, constant.name.to_snake_case());
        let is_of_its_kind = |it: &&Arrival| {
            let kind = kind(it.list).to_snake_case();
            is_plausible(it)
                && (has_words(constant, &kind) || (kind == "op" && has_words(constant, "opcode")))
        };
        // Before the stem may stand the kind or a piece of it, as in `IDecHostAccessINTEL`.
        let cuts = name
            .match_indices('_')
            .map(|(at, _)| (&name[..at], &name[at + 1..]));
        let namesake = [("", name.as_str())]
            .into_iter()
            .chain(cuts)
            .find_map(|(start, stem)| {
                let piece = start
                    .rsplit('_')
                    .next()
                    .filter(|it| it.len() > 1)
                    .unwrap_or_default();
                let mut arrivals = self.by_stem.get(stem)?.iter().filter(is_of_its_kind);
                arrivals
                    .find(|it| it.number == number || kind(it.list).to_lowercase().contains(piece))
            });
        let rival = || self.by_number.get(&number)?.iter().find(is_of_its_kind);
        namesake
            .map(|&it| (it, true))
            .or_else(|| Some((*rival()?, false)))
    }

    pub fn concern(&self, constant: &Constant) -> bool {
        self.find(constant).is_some()
    }

    /// `included` are the names of the files that the project includes.
    pub fn touch(&self, constant: &Constant, included: &HashSet<SmolStr>) -> Option<Touch> {
        let (
            Arrival {
                symbol,
                list,
                name,
                number,
            },
            is_namesake,
        ) = self.find(constant)?;
        let (own, entry) = (clip(&constant.name), list.path(name));
        let spell = |number| list.of.spell(number);
        let header = match list.unit.set() {
            Some(set) => set.header.as_str(),
            None if symbol.language == Language::C => "spirv.h",
            None => "spirv.hpp",
        };
        let (identifier, namespace) = symbol.path.split_last()?;
        let is_redeclared = *identifier == constant.name
            && constant.namespace.as_deref() == Some(&namespace.concat());
        let differs = !is_namesake || constant.number.is_some_and(|own| own != number);
        let impact = if is_redeclared && included.contains(header) {
            Impact::StopsCompiling
        } else if differs && names_spirv(constant) {
            Impact::ChangesMeaning
        } else {
            Impact::MayChangeMeaning
        };
        let is = constant
            .number
            .map_or(String::new(), |own| format!(" as {}", spell(own)));
        let (verb, help) = match is_namesake {
            true => (
                "bring",
                format!("use `{}`, and delete this one", symbol.path.join("::")),
            ),
            false => (
                "give that number to",
                "take another number; a module with this one will be read as having that entry"
                    .to_owned(),
            ),
        };
        let message = format!(
            "the project defines {own}{is}, and the new headers {verb} {entry} ({})",
            list.of.spell_with_noun(number)
        );
        let rule = if differs {
            &ENTRY_RENUMBERED
        } else {
            &ENTRY_ADDED
        };
        let finding = rule.at(constant.span, message).entry(entry).help(help);
        Some(Touch::new(finding, impact))
    }
}

/// As the identifiers of core's entries start.
fn kind<'a>(list: List<'a>) -> &'a str {
    list.kind_name().unwrap_or("Op")
}

fn names_spirv(constant: &Constant) -> bool {
    has_words(constant, "spv") || has_words(constant, "spirv")
}

/// Whether the constant's name, type or scope has these words, which are in snake case.
fn has_words(constant: &Constant, words: &str) -> bool {
    let mut names = constant.context.iter().chain([&constant.name]);
    names.any(|name| format!("_{}_", name.to_snake_case()).contains(&format!("_{words}_")))
}

//! The project's own constants whose name or number the new headers publish.

use foldhash::{HashMap, HashSet};
use heck::ToSnakeCase;
use smol_str::SmolStr;

use super::report::{Impact, LineFinding};
use crate::base::text::clip;
use crate::diagnostic::catalogue::{ENTRY_ADDED, ENTRY_RENUMBERED};
use crate::model::naming::{Language, Owner};
use crate::model::registry::{List, Registry};
use crate::pin::search::Constant;
use crate::pin::symbol_index::SymbolIndex;
use crate::query::symbols::Symbol;

/// Numbers from here on lie in vendors' blocks, and a project's other enums seldom reach them.
const FIRST_VENDOR_NUMBER: u32 = 4096;

/// A name of an entry in the C or C++ headers, which the old headers lack.
#[derive(Clone, Copy)]
struct NewName<'a> {
    symbol: &'a Symbol<'a>,
    list: List<'a>,
    name: &'a str,
    number: u32,
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    /// The name as the headers declare it.
    Identifier(SmolStr),
    /// For an entry of core: the name after its kind, in snake case: `abort_khr` for `OpAbortKHR`.
    Stem(String),
    /// The last letters of a stem, which rule out most constants at little cost.
    Ending([u8; 3]),
    /// For an entry of core: a number that the old side gives to no entry of the kind.
    Number(u32),
}

pub struct NewNames<'a>(HashMap<Key, Vec<NewName<'a>>>);

impl<'a> NewNames<'a> {
    /// `symbols` are those of the new side.
    pub fn new(old: &Registry, before: &SymbolIndex, symbols: &'a [Symbol]) -> Self {
        let mut all = HashMap::<Key, Vec<NewName>>::default();
        let is_flat = |it: &&Symbol| matches!(it.language, Language::C | Language::Cpp);
        for symbol in symbols.iter().filter(is_flat).filter(|it| !before.has(it)) {
            let Owner::Entry {
                list,
                entry,
                name,
                value: number,
            } = symbol.owner
            else {
                continue;
            };
            let mut add = |key| {
                all.entry(key).or_default().push(NewName {
                    symbol,
                    list,
                    name,
                    number,
                })
            };
            let identifier = &symbol.path[symbol.path.len() - 1];
            add(Key::Identifier(identifier.into()));
            if let (Some(stem), true) = (identifier.strip_prefix(kind(list)), list.unit.is_core()) {
                add(Key::Stem(stem.to_snake_case()));
                add(ending(stem));
                let mut lists = old.current().core().merged_lists();
                let is_old =
                    lists.any(|it| kind(it) == kind(list) && it.table.numbered(number).is_some());
                // The other number is that of a bit's `Shift`.
                if !is_old && number == entry.number.value {
                    add(Key::Number(number));
                }
            }
        }
        Self(all)
    }

    fn get(&self, key: Key) -> impl Iterator<Item = &NewName<'a>> {
        self.0.get(&key).into_iter().flatten()
    }

    /// The new entry that the constant stands in for.
    fn with_same_name(&self, constant: &Constant) -> Option<&NewName<'a>> {
        let mut same = self.get(Key::Identifier(constant.name.clone()));
        let same = same.find(|it| {
            it.symbol.language == Language::C || names_spirv(constant) || is_of_kind(constant, it)
        });
        same.or_else(|| {
            self.get(ending(&constant.name)).next()?;
            let number = constant.number?;
            let name = format!("_{}", constant.name.to_snake_case());
            name.match_indices('_').find_map(|(cut, _)| {
                // Before the stem may stand the kind or a piece of it, as in `IDecHostAccessINTEL`.
                let piece = name[..cut].rsplit('_').next().filter(|it| it.len() > 1);
                let piece = piece.unwrap_or_default();
                let abridges = |it: &&NewName| kind(it.list).to_lowercase().contains(piece);
                let new_names = self.get(Key::Stem(name[cut + 1..].to_owned()));
                let mut of_kind = new_names.filter(|it| is_of_kind(constant, it));
                of_kind.find(|it| it.number == number || abridges(it))
            })
        })
    }

    /// The new entry that takes the constant's number.
    fn with_same_number(&self, constant: &Constant) -> Option<&NewName<'a>> {
        let mut new_names = self.get(Key::Number(constant.number?));
        new_names.find(|it| is_of_kind(constant, it))
    }

    /// Whether a new entry has the constant's name or number.
    pub fn overlap(&self, constant: &Constant) -> bool {
        self.with_same_name(constant)
            .or(self.with_same_number(constant))
            .is_some()
    }

    /// `included` are the names of the files that the project includes.
    pub fn findings(
        &self,
        constants: &[Constant],
        included: &HashSet<SmolStr>,
    ) -> Vec<LineFinding> {
        let mut lines = Vec::from_iter(
            constants
                .iter()
                .filter_map(|it| self.finding_at(it, included)),
        );
        // A project's mirror of the headers has hundreds of constants that agree with them.
        let agrees = |it: &mut LineFinding| {
            it.finding.rule == &ENTRY_ADDED && it.impact != Impact::StopsCompiling
        };
        let agreeing = lines.extract_if(.., agrees).reduce(|mut first, next| {
            let (span, message) = (next.finding.span, next.finding.message);
            first.finding.detail.related.push((span, message));
            first
        });
        lines.extend(agreeing);
        lines
    }

    fn finding_at(&self, constant: &Constant, included: &HashSet<SmolStr>) -> Option<LineFinding> {
        let with_same_name = self.with_same_name(constant);
        let new = with_same_name.or(self.with_same_number(constant))?;
        let (symbol, list, number) = (new.symbol, new.list, new.number);
        let header = match list.unit.set() {
            Some(set) => set.header.as_str(),
            None if symbol.language == Language::C => "spirv.h",
            None => "spirv.hpp",
        };
        let (identifier, namespace) = symbol.path.split_last()?;
        let is_redeclared =
            *identifier == constant.name && constant.namespace == Some(namespace.concat().into());
        let differs = with_same_name.is_none() || constant.number.is_some_and(|own| own != number);
        let impact = if is_redeclared && included.contains(header) {
            Impact::StopsCompiling
        } else if differs && names_spirv(constant) {
            Impact::ChangesMeaning
        } else {
            Impact::MayChangeMeaning
        };
        let (own, entry) = (clip(&constant.name), list.path(new.name));
        let value = constant
            .number
            .map(|it| format!(" as {}", list.of.spell(it)));
        let value = value.unwrap_or_default();
        let number = list.of.spell_with_noun(number);
        let (verb, help) = match with_same_name {
            Some(_) => ("bring", "use the headers' name, and delete this one"),
            None => (
                "give that number to",
                "take another number, or tools will mistake the two",
            ),
        };
        let message = format!(
            "the project defines {own}{value}, and the new headers {verb} {entry} ({number})"
        );
        let rule = match differs {
            true => &ENTRY_RENUMBERED,
            false => &ENTRY_ADDED,
        };
        let finding = rule.at(constant.span, message).entry(entry).help(help);
        Some(LineFinding::new(finding, impact))
    }
}

fn ending(name: &str) -> Key {
    let mut letters = name.bytes().rev().filter(|&byte| byte != b'_');
    Key::Ending([(); 3].map(|()| letters.next().unwrap_or(0).to_ascii_lowercase()))
}

/// The start of the identifiers of this table's entries, in core: the kind's name, or `Op`.
fn kind<'a>(list: List<'a>) -> &'a str {
    list.kind_name().unwrap_or("Op")
}

/// Whether the constant seems to be of the entry's kind. A type or an enum that is named for the
/// kind says so. The constant's own name is less sure, and so is a small number.
fn is_of_kind(constant: &Constant, new_name: &NewName) -> bool {
    let abbreviated = |name: &str| name.replace("Opcode", "Op").replace("OPCODE", "OP");
    let position = |name: &str| position_of(&abbreviated(name), kind(new_name.list));
    let is_typed = || constant.context.iter().any(|it| position(it).is_some());
    if constant.number.map(|own| own.max(new_name.number)) >= Some(FIRST_VENDOR_NUMBER) {
        // `kMyOpSpin` is an opcode, and `NV50_3D_LOGIC_OP_AND` is not.
        is_typed()
            || position(&constant.name).is_some_and(|words| words <= 2 || names_spirv(constant))
    } else {
        // A project's parallel enum, such as `spv_fp_encoding_t`, has small numbers of its own.
        let is_ours = |word: &SmolStr| word.starts_with("Spv") || word == "spv" || word == "spirv";
        (constant.context.iter().any(is_ours) && is_typed())
            || (is_ours(&constant.name) && position(&constant.name).is_some())
    }
}

/// Whether `spv` or `spirv` is a word of the constant's name, of its type or of a scope around it.
fn names_spirv(constant: &Constant) -> bool {
    let mut names = constant.context.iter().chain([&constant.name]);
    names.any(|name| position_of(name, "spv").is_some() || position_of(name, "spirv").is_some())
}

/// How many words of an identifier come before those of `part`, if it has them.
fn position_of(name: &str, part: &str) -> Option<usize> {
    let name = format!("_{}_", name.to_snake_case());
    let start = name.find(&format!("_{}_", part.to_snake_case()))?;
    Some(name[..start].matches('_').count())
}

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

/// Numbers from here on lie in vendors' blocks, and a project's other enums seldom reach them.
const FIRST_VENDOR_NUMBER: u32 = 4096;

/// A name of an entry in the C or C++ headers, which the old headers lack.
#[derive(Clone, Copy)]
struct Arrival<'a> {
    symbol: &'a Symbol<'a>,
    list: List<'a>,
    name: &'a str,
    number: u32,
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    /// As the headers declare it.
    Identifier(SmolStr),
    /// In core, what follows the kind, in snake case: `abort_khr` for `OpAbortKHR`.
    Stem(String),
    /// The last letters of a stem, which rule out most constants at little cost.
    Ending([u8; 3]),
    /// In core, a number that the old side gives to no entry of the kind.
    Number(u32),
}

pub struct Arrivals<'a>(HashMap<Key, Vec<Arrival<'a>>>);

impl<'a> Arrivals<'a> {
    /// `symbols` are those of the new side.
    pub fn new(old: &Registry, before: &Inventory, symbols: &'a [Symbol]) -> Self {
        let mut all = HashMap::<Key, Vec<Arrival>>::default();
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
                all.entry(key).or_default().push(Arrival {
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

    fn get(&self, key: Key) -> impl Iterator<Item = &Arrival<'a>> {
        self.0.get(&key).into_iter().flatten()
    }

    /// The new entry that the constant stands in for.
    fn namesake(&self, constant: &Constant) -> Option<&Arrival<'a>> {
        let mut same = self.get(Key::Identifier(constant.name.clone()));
        let same = same.find(|it| {
            it.symbol.language == Language::C || names_spirv(constant) || is_of_kind(constant, it)
        });
        same.or_else(|| {
            self.get(ending(&constant.name)).next()?;
            let (number, name) = (
                constant.number?,
                format!("_{}", constant.name.to_snake_case()),
            );
            name.match_indices('_').find_map(|(cut, _)| {
                // Before the stem may stand the kind or a piece of it, as in `IDecHostAccessINTEL`.
                let piece = name[..cut].rsplit('_').next().filter(|it| it.len() > 1);
                let abridges = |it: &Arrival| {
                    kind(it.list)
                        .to_lowercase()
                        .contains(piece.unwrap_or_default())
                };
                let mut arrivals = self.get(Key::Stem(name[cut + 1..].to_owned()));
                arrivals
                    .find(|it| is_of_kind(constant, it) && (it.number == number || abridges(it)))
            })
        })
    }

    /// The new entry that takes the constant's number.
    fn rival(&self, constant: &Constant) -> Option<&Arrival<'a>> {
        let mut arrivals = self.get(Key::Number(constant.number?));
        arrivals.find(|it| is_of_kind(constant, it))
    }

    pub fn concern(&self, constant: &Constant) -> bool {
        self.namesake(constant).or(self.rival(constant)).is_some()
    }

    /// `included` are the names of the files that the project includes.
    pub fn touches(&self, constants: &[Constant], included: &HashSet<SmolStr>) -> Vec<Touch> {
        let mut touches =
            Vec::from_iter(constants.iter().filter_map(|it| self.touch(it, included)));
        // A project's mirror of the headers has hundreds of constants that agree with them.
        let agrees =
            |it: &mut Touch| it.finding.rule == &ENTRY_ADDED && it.impact != Impact::StopsCompiling;
        let agreeing = touches
            .extract_if(.., agrees)
            .reduce(|mut first, Touch { finding, .. }| {
                first
                    .finding
                    .detail
                    .related
                    .push((finding.span, finding.message));
                first
            });
        touches.extend(agreeing);
        touches
    }

    fn touch(&self, constant: &Constant, included: &HashSet<SmolStr>) -> Option<Touch> {
        let namesake = self.namesake(constant);
        let &Arrival {
            symbol,
            list,
            name,
            number,
        } = namesake.or(self.rival(constant))?;
        let header = match list.unit.set() {
            Some(set) => set.header.as_str(),
            None if symbol.language == Language::C => "spirv.h",
            None => "spirv.hpp",
        };
        let (identifier, namespace) = symbol.path.split_last()?;
        let is_redeclared =
            *identifier == constant.name && constant.namespace == Some(namespace.concat().into());
        let differs = namesake.is_none() || constant.number.is_some_and(|own| own != number);
        let impact = if is_redeclared && included.contains(header) {
            Impact::StopsCompiling
        } else if differs && names_spirv(constant) {
            Impact::ChangesMeaning
        } else {
            Impact::MayChangeMeaning
        };
        let (own, entry, number) = (
            clip(&constant.name),
            list.path(name),
            list.of.spell_with_noun(number),
        );
        let value = constant
            .number
            .map_or(String::new(), |it| format!(" as {}", list.of.spell(it)));
        let (verb, help) = match namesake {
            Some(_) => ("bring", "use the headers' name, and delete this one"),
            None => (
                "give that number to",
                "take another number, or tools will mistake the two",
            ),
        };
        let message = format!(
            "the project defines {own}{value}, and the new headers {verb} {entry} ({number})"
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

fn ending(name: &str) -> Key {
    let mut letters = name.bytes().rev().filter(|&byte| byte != b'_');
    Key::Ending([(); 3].map(|()| letters.next().unwrap_or(0).to_ascii_lowercase()))
}

/// As the identifiers of core's entries start.
fn kind<'a>(list: List<'a>) -> &'a str {
    list.kind_name().unwrap_or("Op")
}

/// Whether the constant seems to be of the entry's kind. A type or an enum that is named for the
/// kind says so. The constant's own name is less sure, and so is a small number.
fn is_of_kind(constant: &Constant, arrival: &Arrival) -> bool {
    let position = |name: &str| {
        position_of(
            &name.replace("Opcode", "Op").replace("OPCODE", "OP"),
            kind(arrival.list),
        )
    };
    let is_typed = || constant.context.iter().any(|it| position(it).is_some());
    if constant
        .number
        .is_some_and(|own| own.max(arrival.number) >= FIRST_VENDOR_NUMBER)
    {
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

/// Whether the constant's name, its type or a scope around it does.
fn names_spirv(constant: &Constant) -> bool {
    is_spirv(&constant.name) || constant.context.iter().any(|word| is_spirv(word))
}

fn is_spirv(name: &str) -> bool {
    position_of(name, "spv")
        .or(position_of(name, "spirv"))
        .is_some()
}

/// How many words of an identifier come before those of `part`, if it has them.
fn position_of(name: &str, part: &str) -> Option<usize> {
    let name = format!("_{}_", name.to_snake_case());
    let start = name.find(&format!("_{}_", part.to_snake_case()))?;
    Some(name[..start].matches('_').count())
}

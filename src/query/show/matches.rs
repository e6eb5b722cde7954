//! What `show` says of each thing that it finds, as JSON and as text.

use serde::Serialize;
use serde_json::{Value, json};

use super::found::Found;
use super::rows::{self, row};
use crate::base::source::Span;
use crate::base::text::{count, join, printable};
use crate::model::grammar::{Kind, Operand};
use crate::model::registry::{List, Registry, Unit};
use crate::query::declaration::Declaration;
use crate::query::enabling::{Addition, Listed};
use crate::query::guide::{Guide, import_string};
use crate::query::links::Link;
use crate::query::versions::Changes;

/// How many of the entries that take a kind the text lists. JSON has them all.
const MOST_USERS: usize = 12;

#[derive(Default, Serialize)]
pub struct Match<'a> {
    name: String,
    /// `None` for core, an extension and a version.
    set: Option<&'a str>,
    file: &'a str,
    line: usize,
    /// `type`, and the keys that come with that type.
    #[serde(flatten)]
    facts: Value,
    /// `None` for a kind and a version.
    declare: Option<Declaration<'a>>,
    specifications: Vec<Link>,
    /// The heading, and the rows that show `facts`.
    #[serde(skip)]
    facts_text: String,
    /// The label of the row that shows `file` and `line`, if there is one.
    #[serde(skip)]
    place_label: Option<&'static str>,
}

impl<'a> Match<'a> {
    /// Of an extension, only what it adds to `units` is listed.
    pub fn of(guide: &Guide<'a>, found: Found<'a>, units: &[&Unit]) -> Self {
        match found {
            Found::Entry(listed) => Self::entry(guide, listed),
            Found::Kind(unit, kind) => Self::kind(guide, unit, kind),
            Found::Extension(name) => Self::extension(guide, name, units),
            Found::Set(unit) => Self::set(guide, unit),
            Found::Version(index) => Self::version(guide, &guide.versions[index]),
        }
    }

    pub fn text(&self) -> String {
        let place = |label| row(label, [format!("{}:{}", self.file, self.line)]);
        self.facts_text.clone()
            + &join(self.declare.iter().map(rows::declaration), "")
            + &row(
                "specification",
                self.specifications.iter().map(|it| &it.url),
            )
            + &join(self.place_label.map(place), "")
    }

    fn new(guide: &Guide<'a>, name: &str, place: Span, heading: &str, rows: &[String]) -> Self {
        let source = &guide.registry.sources[place.file];
        Self {
            name: name.to_owned(),
            file: &source.name,
            line: source.line_at(place.start as usize).0,
            facts_text: printable(heading) + "\n" + &rows.concat(),
            place_label: Some("defined at"),
            ..Self::default()
        }
    }

    fn entry(guide: &Guide<'a>, listed: Listed<'a>) -> Self {
        let (Listed { list, entry }, word_count) = (listed, guide.word_count(listed));
        let (noun, operands_label) = match list.kind() {
            Some(_) => ("enumerant", "parameters"),
            None => ("instruction", "operands"),
        };
        let block = guide.block_of(listed);
        let reserved = block.and_then(|block| Some((block.owner()?, block.start, block.end)));
        let mut facts = json!(entry);
        facts["type"] = json!(noun);
        facts["kind"] = json!(list.kind_name());
        facts["word_count"] = json!(word_count);
        facts["reservation"] =
            json!(reserved.map(
                |(vendor, start, end)| json!({ "vendor": vendor, "start": start, "end": end })
            ));
        let reserved = reserved.map(|(vendor, start, end)| format!("{vendor} ({start}..{end})"));
        let rows = [
            row("aliases", [join(&entry.aliases, ", ")]),
            row("class", listed.class()),
            row("word count", word_count),
            row(
                operands_label,
                entry.operands.iter().map(Operand::with_name),
            ),
            match list.is_capabilities() {
                true => row("implies", [join(&entry.capabilities, ", ")]),
                false => row("capabilities", [join(&entry.capabilities, " or ")]),
            },
            row("extensions", [join(&entry.extensions, " or ")]),
            row("version", entry.version),
            row("last version", entry.last_version),
            row("provisional", entry.provisional.then_some("yes")),
            row("reserved by", reserved),
        ];
        let (name, number) = (list.show(&entry.name), list.number(entry));
        let heading = format!("{name}: {noun}, {number}, in {}", list.unit.name());
        Self {
            set: list.unit.scope.set(),
            facts,
            declare: Some(guide.entry_declaration(listed)),
            specifications: guide.entry_links(listed),
            ..Self::new(guide, &entry.name, entry.name.span, &heading, &rows)
        }
    }

    fn kind(guide: &Guide<'a>, unit: &'a Unit, kind: &'a Kind) -> Self {
        let (list, category) = (List::of_kind(unit, kind), kind.category.name());
        let id_kind = guide.kinds.id_kind(unit, kind).map(Kind::name);
        let value_kind = guide.kinds.value_kind(unit, kind).map(Kind::name);
        let users = Vec::from_iter(guide.kinds.users(kind).iter().map(Listed::path));
        let more = users.len().saturating_sub(MOST_USERS);
        let more = (more > 0).then(|| format!("and {more} more"));
        let rows = [
            row("bases", [join(&kind.bases, ", ")]),
            row("passed as", id_kind),
            row("id of a", value_kind),
            row("enumerants", Listed::all(list).map(member_text)),
            row("operand of", users.iter().take(MOST_USERS).chain(&more)),
        ];
        let heading = format!("{}: {category} kind, in {}", kind.name, unit.name());
        Self {
            set: unit.scope.set(),
            facts: json!({
                "type": "kind",
                "category": category,
                "bases": kind.bases,
                "enumerants": Value::from_iter(Listed::all(list).map(member_json)),
                "id_kind": id_kind,
                "value_kind": value_kind,
                "operand_of": users,
            }),
            specifications: guide.kind_links(unit, kind),
            ..Self::new(guide, &kind.name, kind.name.span, &heading, &rows)
        }
    }

    fn extension(guide: &Guide<'a>, name: &'a str, units: &[&Unit]) -> Self {
        let (mut additions, mut kinds) = guide.enabling.added_by(name);
        let mention = additions
            .iter()
            .find_map(|it| it.listed.entry.mention_of(name));
        let place = mention.map_or_else(|| place_in_facts(guide.registry, name), |it| it.span);
        additions.retain(|it| units.iter().any(|unit| it.listed.is_in(unit)));
        kinds.retain(|_| units.iter().any(|unit| unit.is_core()));
        let (groups, text) = groups(&additions, "");
        let heading = format!(
            "{name}: extension, with {}",
            count(additions.len(), "addition")
        );
        let rows = [text, row("new kinds", [join(&kinds, ", ")])];
        Self {
            facts: json!({ "type": "extension", "groups": groups, "kinds": kinds }),
            declare: Some(guide.extension_declaration(name)),
            specifications: Vec::from_iter(guide.extension_link(name)),
            place_label: Some("named at"),
            ..Self::new(guide, name, place, &heading, &rows)
        }
    }

    fn set(guide: &Guide<'a>, unit: &'a Unit) -> Self {
        let (name, import) = (unit.name(), import_string(unit).unwrap_or_default());
        let instructions = || Listed::all(unit.instructions());
        let heading = format!("{name}: extended instruction set, imported as {import}");
        let rows = [row("instructions", instructions().map(member_text))];
        let instructions = Value::from_iter(instructions().map(member_json));
        Self {
            set: unit.scope.set(),
            facts: json!({ "type": "set", "import": import, "instructions": instructions }),
            declare: Some(guide.set_declaration(unit)),
            specifications: Vec::from_iter(guide.unit_link(unit)),
            ..Self::new(guide, name, unit.merged.head(), &heading, &rows)
        }
    }

    fn version(guide: &Guide<'a>, changes: &Changes<'a>) -> Self {
        let grouped = |entries: &[Listed<'a>], lead| {
            groups(
                &Addition::sorted(entries.iter().map(|&it| (it, Vec::new()))),
                lead,
            )
        };
        let (added, added_text) = grouped(&changes.added, "added: ");
        let (removed, removed_text) = grouped(&changes.removed, "removed: ");
        let (name, core) = (changes.version.to_string(), guide.registry.current().core());
        let additions = count(changes.added.len(), "addition");
        let removals = count(changes.removed.len(), "removal");
        let heading = format!("SPIR-V {name}: version, with {additions} and {removals}");
        let rows = [removed_text, added_text];
        Self {
            facts: json!({ "type": "version", "added": added, "removed": removed }),
            specifications: Vec::from_iter(guide.unit_link(core)),
            place_label: None,
            ..Self::new(guide, &name, core.merged.head(), &heading, &rows)
        }
    }
}

/// The built-in facts are stored without spans, so there the name is looked for in the text.
fn place_in_facts(registry: &Registry, extension: &str) -> Span {
    let stated = registry.manifest.extensions.get(extension);
    stated.and_then(|facts| facts.span).unwrap_or_else(|| {
        let facts = &registry.sources[registry.input.facts.file];
        let at = facts.text.find(&format!("\"{extension}\""));
        facts.span(at.map_or(0..0, |at| at..at))
    })
}

/// One group for each table that the entries are in, as JSON and as text. The names of kinds are
/// too long for a row's label, so each group has a heading, which starts with `lead`.
fn groups(additions: &[Addition], lead: &str) -> (Vec<Value>, String) {
    let (mut groups, mut text) = (Vec::new(), String::new());
    for group in additions.chunk_by(|a, b| a.listed.list == b.listed.list) {
        let list = group[0].listed.list;
        let (set, kind) = (list.unit.scope.set(), list.kind_name());
        let title = join(
            [kind.unwrap_or("instructions")].into_iter().chain(set),
            " of ",
        );
        text += &format!("  {lead}{title}\n");
        let mut entries = Vec::new();
        for Addition { listed, through } in group {
            let comma = if through.is_empty() { "" } else { ", through " };
            text += &format!(
                "    {}{comma}{}\n",
                member_text(*listed),
                through.join(" or ")
            );
            let mut member = member_json(*listed);
            member["through"] = json!(through);
            entries.push(member);
        }
        groups.push(json!({ "set": set, "kind": kind, "entries": entries }));
    }
    (groups, text)
}

fn member_json(Listed { entry, .. }: Listed) -> Value {
    json!({ "name": entry.name, "number": entry.number })
}

fn member_text(Listed { list, entry }: Listed) -> String {
    format!("{} = {}", entry.name, list.of.spell(entry.number.value))
}

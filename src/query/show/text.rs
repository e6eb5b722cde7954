//! A match as people read it: a heading, and labelled rows.

use super::facts::{Added, EntryFacts, Facts, Group, Match, Member};
use super::found::{Meaning, Reading};
use crate::base::text::{count, join, printable};
use crate::model::grammar::{CAPABILITY, Operand};
use crate::query::declaration::Declaration;
use crate::query::enabling::EXCLUDED;

/// Of the entries that take a kind. JSON has them all.
const MOST_TAKERS: usize = 12;

/// A label and its lines. Empty lines are left out, and with the last of them the label.
type Row<'a> = (&'a str, Vec<String>);

impl Reading<'_> {
    pub fn lines(&self) -> String {
        let operands = match &self.meaning {
            Meaning::Mask { operands, .. } => operands.as_slice(),
            _ => &[],
        };
        let operands = operands
            .iter()
            .map(|it| format!("{}, for {}", it.operand.with_name(), it.bit));
        printable(&self.text) + "\n" + &table(&[("followed by", operands.collect())])
    }
}

impl Match<'_> {
    pub fn text(&self) -> String {
        let name = &self.name;
        let set = self.set.unwrap_or("core");
        let mut lists = String::new();
        let mut place_label = Some("defined at");
        let (heading, mut rows) = match &self.facts {
            Facts::Kind {
                category,
                bases,
                enumerants,
                id_kind,
                value_kind,
                operand_of,
            } => {
                let rows = vec![
                    ("bases", vec![join(*bases, ", ")]),
                    ("passed as", optional(*id_kind)),
                    ("id of a", optional(*value_kind)),
                    ("enumerants", enumerants.iter().map(Member::line).collect()),
                    ("operand of", first_takers(operand_of)),
                ];
                (format!("{name}: {category} kind, in {set}"), rows)
            }
            Facts::Instruction(entry) => (
                format!("{name}: instruction, {}, in {set}", entry.spelt),
                entry.rows(),
            ),
            Facts::Enumerant(entry) => {
                let kind = entry.kind.unwrap_or_default();
                (
                    format!("{kind}.{name}: enumerant, {}, in {set}", entry.spelt),
                    entry.rows(),
                )
            }
            Facts::Extension { groups, kinds } => {
                lists = join(groups.iter().map(|group| group.text("")), "");
                place_label = Some("named at");
                let heading = format!("{name}: extension, with {}", total(groups, "addition"));
                (heading, vec![("new kinds", vec![join(kinds, ", ")])])
            }
            Facts::Set {
                import,
                instructions,
            } => (
                format!("{name}: extended instruction set, imported as {import}"),
                vec![(
                    "instructions",
                    instructions.iter().map(Member::line).collect(),
                )],
            ),
            Facts::Version { added, removed } => {
                lists = join(removed.iter().map(|group| group.text("removed: ")), "")
                    + &join(added.iter().map(|group| group.text("added: ")), "");
                place_label = None;
                let (added, removed) = (total(added, "addition"), total(removed, "removal"));
                let heading = format!("SPIR-V {name}: version, with {added} and {removed}");
                (heading, Vec::new())
            }
        };
        rows.extend(self.declare.iter().flat_map(declaration_rows));
        let links = self.specifications.iter().map(|link| link.url.clone());
        rows.push(("specification", links.collect()));
        let place = format!("{}:{}", self.file, self.line);
        rows.extend(place_label.map(|label| (label, vec![place])));
        printable(&heading) + "\n" + &lists + &table(&rows)
    }
}

fn optional(text: Option<&str>) -> Vec<String> {
    Vec::from_iter(text.map(str::to_owned))
}

fn total(groups: &[Group], noun: &str) -> String {
    count(groups.iter().map(|group| group.entries.len()).sum(), noun)
}

fn first_takers(paths: &[String]) -> Vec<String> {
    let (first, rest) = paths.split_at(paths.len().min(MOST_TAKERS));
    let more = (!rest.is_empty()).then(|| format!("and {} more", rest.len()));
    first.iter().cloned().chain(more).collect()
}

/// The versions stand as a comment, so that a way can be pasted whole.
fn declaration_rows(declaration: &Declaration) -> Vec<Row<'static>> {
    let ways = declaration.ways.iter().enumerate().map(|(index, way)| {
        let mut lines = way.lines.clone();
        let nothing = if lines.is_empty() { "nothing " } else { "" };
        lines.insert(0, format!("{nothing}; {}", way.versions));
        (if index == 0 { "declare" } else { "or" }, lines)
    });
    let label = if declaration.ways.is_empty() {
        "declare"
    } else {
        "note"
    };
    ways.chain([(label, vec![declaration.remark.clone()])])
        .collect()
}

fn table(rows: &[Row]) -> String {
    let mut out = String::new();
    for (label, lines) in rows {
        for (index, line) in lines.iter().filter(|line| !line.is_empty()).enumerate() {
            let label = if index == 0 { label } else { "" };
            out += &format!("  {label:<13} {}\n", printable(line));
        }
    }
    out
}

impl Member<'_> {
    fn line(&self) -> String {
        format!("{} = {}", self.name, self.spelt)
    }
}

impl Group<'_> {
    /// Kinds have names too long for a label, so each group has a heading.
    fn text(&self, lead: &str) -> String {
        let kind = self.kind.unwrap_or("instructions");
        let heading = match self.set {
            Some(set) => format!("{kind} of {set}"),
            None => kind.to_owned(),
        };
        let line = |Added { member, through }: &Added| match through.as_slice() {
            [] => format!("    {}\n", member.line()),
            _ => format!("    {}, through {}\n", member.line(), through.join(" or ")),
        };
        format!(
            "  {lead}{heading}\n{}",
            join(self.entries.iter().map(line), "")
        )
    }
}

impl EntryFacts<'_> {
    fn rows(&self) -> Vec<Row<'static>> {
        let entry = self.entry;
        let operands_label = if self.kind.is_some() {
            "parameters"
        } else {
            "operands"
        };
        let capabilities = if self.kind == Some(CAPABILITY) {
            ("implies", vec![join(&entry.capabilities, ", ")])
        } else {
            ("capabilities", vec![join(&entry.capabilities, " or ")])
        };
        let provisional = if entry.provisional { "yes" } else { "" };
        let blocks = self.reservation.iter();
        let blocks =
            blocks.map(|block| format!("{} ({}..{})", block.vendor, block.start, block.end));
        vec![
            ("aliases", vec![join(&entry.aliases, ", ")]),
            (
                "class",
                optional(entry.class.as_deref().filter(|&tag| tag != EXCLUDED)),
            ),
            ("word count", vec![join(self.word_count, "")]),
            (
                operands_label,
                entry.operands.iter().map(Operand::with_name).collect(),
            ),
            capabilities,
            ("extensions", vec![join(&entry.extensions, " or ")]),
            ("version", vec![join(entry.version, "")]),
            ("last version", vec![join(entry.last_version, "")]),
            ("provisional", vec![provisional.to_owned()]),
            ("reserved by", blocks.collect()),
        ]
    }
}

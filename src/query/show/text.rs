//! A match as people read it: a heading, and labelled rows.

use super::facts::{Added, EntryFacts, Facts, Group, Match, Member, OperandFacts};
use crate::base::text::{count, join, printable};
use crate::model::grammar::CAPABILITY;

/// A label and its lines. Empty lines are left out, and with the last of them the label.
type Row<'a> = (&'a str, Vec<String>);

impl Match<'_> {
    pub fn text(&self) -> String {
        let name = self.name;
        let set = self.set.unwrap_or("core");
        let place = vec![format!("{}:{}", self.file, self.line)];
        let (heading, mut rows) = match &self.facts {
            Facts::Kind {
                category,
                bases,
                enumerants,
            } => {
                let rows = vec![
                    ("bases", vec![bases.join(", ")]),
                    ("enumerants", enumerants.iter().map(Member::line).collect()),
                ];
                (format!("{name}: {category} kind"), rows)
            }
            Facts::Instruction(entry) => (
                format!("{name}: instruction, {}", entry.spelt),
                entry.rows(),
            ),
            Facts::Enumerant(entry) => {
                let kind = entry.kind.unwrap_or_default();
                (
                    format!("{kind}.{name}: enumerant, {}", entry.spelt),
                    entry.rows(),
                )
            }
            Facts::Extension { groups, kinds } => {
                let added = groups.iter().map(|group| group.entries.len()).sum();
                let heading = format!("{name}: extension, with {}\n", count(added, "addition"));
                let rows = [("new kinds", vec![join(kinds, ", ")]), ("named at", place)];
                return heading + &join(groups.iter().map(Group::text), "") + &table(&rows);
            }
        };
        rows.push(("defined at", place));
        printable(&format!("{heading}, in {set}")) + "\n" + &table(&rows)
    }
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
    fn text(&self) -> String {
        let kind = self.kind.unwrap_or("instructions");
        let heading = match self.set {
            Some(set) => format!("{kind} of {set}"),
            None => kind.to_owned(),
        };
        let line = |Added { member, through }: &Added| match through.as_slice() {
            [] => format!("    {}\n", member.line()),
            _ => format!("    {}, through {}\n", member.line(), through.join(" or ")),
        };
        format!("  {heading}\n{}", join(self.entries.iter().map(line), ""))
    }
}

impl EntryFacts<'_> {
    fn rows(&self) -> Vec<Row<'static>> {
        let operand = |operand: &OperandFacts| match operand.name {
            Some(name) => format!("{}{} \"{name}\"", operand.kind, operand.quantifier),
            None => format!("{}{}", operand.kind, operand.quantifier),
        };
        let operands_label = if self.kind.is_some() {
            "parameters"
        } else {
            "operands"
        };
        let capabilities = if self.kind == Some(CAPABILITY) {
            ("implies", vec![self.capabilities.join(", ")])
        } else {
            ("capabilities", vec![self.capabilities.join(" or ")])
        };
        let provisional = if self.provisional { "yes" } else { "" };
        let blocks = self.reservation.iter();
        let blocks =
            blocks.map(|block| format!("{} ({}..{})", block.vendor, block.start, block.end));
        vec![
            ("aliases", vec![self.aliases.join(", ")]),
            ("class", Vec::from_iter(self.class.map(str::to_owned))),
            (operands_label, self.operands.iter().map(operand).collect()),
            capabilities,
            ("extensions", vec![self.extensions.join(" or ")]),
            ("version", Vec::from_iter(self.version.clone())),
            ("last version", Vec::from_iter(self.last_version.clone())),
            ("provisional", vec![provisional.to_owned()]),
            ("reserved by", blocks.collect()),
        ]
    }
}

//! The words that a reference without a label, such as `<<anchor>>`, is shown as.

use foldhash::HashMap;

use super::attributes::Attributes;
use super::blocks::Table;
use crate::base::text::clip;

#[derive(Default)]
pub struct Anchors(HashMap<String, String>);

impl Anchors {
    /// Notes each `[[anchor,label]]`.
    pub fn scan(&mut self, markup: &str) {
        for rest in markup.split("[[").skip(1) {
            let inner = rest.split_once("]]").map(|(inner, _)| inner);
            if let Some((anchor, label)) = inner.and_then(|inner| inner.split_once(',')) {
                self.0.insert(anchor.to_owned(), clip(label.trim()));
            }
        }
    }

    /// A section goes by the anchor before it, or else by one that is made of its title.
    pub fn add_section(&mut self, anchor: Option<&str>, title: &str) {
        let words = title.split(|c: char| !c.is_alphanumeric());
        let words = words.filter(|word| !word.is_empty());
        let made_up = || {
            words
                .map(|word| format!("_{}", word.to_lowercase()))
                .collect()
        };
        let anchor = anchor.map_or_else(made_up, str::to_owned);
        self.0.entry(anchor).or_insert_with(|| clip(title));
    }

    /// Gives each reference in the table's cells its label.
    pub fn resolve(&self, table: &mut Table, attributes: &mut Attributes) {
        for cell in &mut table.cells {
            for nested in &mut cell.nested {
                self.resolve(nested, attributes);
            }
            if !cell.markup.contains("<<") {
                continue;
            }
            let labelled = |piece: &str| {
                let reference = piece.strip_suffix(">>");
                let found = reference.and_then(|text| self.0.get(text.rsplit_once("<<")?.1));
                match reference.zip(found) {
                    Some((text, label)) if attributes.spend(label.len(), cell.span) => {
                        format!("{text},{label}>>")
                    }
                    _ => piece.to_owned(),
                }
            };
            cell.markup = cell.markup.split_inclusive(">>").map(labelled).collect();
        }
    }
}

//! `spvreg rename`: gives an entry a new name, and keeps the old one as an alias.

use super::Draft;
use super::grammar_editor::GrammarEditor;
use crate::base::edit;
use crate::base::edit::Edit;
use crate::base::error::{Error, Result, bail};
use crate::base::source::{Name, Sources, Span};
use crate::base::text::{clip, did_you_mean, is_plain, join};
use crate::diagnostic::catalogue::{STALE_WAIVER, named};
use crate::json::layout::Layout;
use crate::json::{self, Node};
use crate::model::grammar::Entry;
use crate::model::registry::{Edition, List, Registry, Unit};

/// `old` is spelt as in a waiver: `OpName`, `Kind.Name` or `set/Name`, or any end of that which is unique.
pub fn rename(draft: &mut Draft, old: &str, new: &str) -> Result<()> {
    let registry = draft.registry();
    let (list, entry) = find(registry, old)?;
    let new = unqualified(new, list)?;
    // If the entry has the new name, an earlier run may have been cut short after its file.
    let is_renamed = entry.name.as_str() == new;
    let renaming = Renaming {
        registry,
        list,
        entry,
        old: last_part(old),
        new,
    };
    let mut edits = Vec::new();
    if !is_renamed {
        renaming.refuse_if_unsound(old)?;
        edits = renaming.entry_edits()?;
    }
    if list.is_capabilities() {
        edits.extend(capability_edits(registry, |name| {
            (name == renaming.old).then_some(new)
        }));
    }
    for manifest in registry.input.layers().flat_map(|layer| layer.manifests()) {
        let tree = json::parse_or_empty(&registry.sources[manifest]);
        edits.extend(renaming.waiver_edits(&tree));
        edits.extend(renaming.fact_edits(&tree));
    }
    let path = list.path(&entry.name);
    draft.remarks.push(match is_renamed {
        true => format!("{path} has that name already"),
        false => format!("renamed {path} to {new}; the old name is an alias"),
    });
    draft.apply(edits)?;
    drop_spare_waivers(draft)
}

/// Respells each use of a capability for which there is a `new_name`, unless its list has that already.
pub fn capability_edits<'a>(
    registry: &Registry,
    new_name: impl Fn(&str) -> Option<&'a str>,
) -> Vec<Edit> {
    let (units, mut edits) = (registry.current().units.iter(), Vec::new());
    for (_, record) in units.flat_map(Unit::written_entries) {
        for old in &record.capabilities {
            let new = new_name(old).filter(|new| !record.lists_capability(new));
            edits.extend(new.map(|new| Edit::new(old.span, json::quote(new))));
        }
    }
    edits
}

fn last_part(path: &str) -> &str {
    path.rsplit(['.', '/']).next().unwrap_or(path)
}

fn find<'r>(registry: &'r Registry, word: &str) -> Result<(List<'r>, &'r Entry)> {
    let (edition, name) = (registry.current(), last_part(word));
    let mut found = Vec::from_iter(edition.entries());
    found.retain(|(list, entry)| entry.is_called(name) && list.path(name).is_spelt(word));
    let is_exact = |(list, _): &(List, &Entry)| list.path(name).to_string() == word;
    if found.iter().any(is_exact) {
        found.retain(is_exact);
    }
    match found[..] {
        [one] => Ok(one),
        [] if edition.lists().any(|list| list.kind_name() == Some(word)) => {
            bail!("`{word}` is a kind, and a kind cannot keep its old name as an alias")
        }
        [] => match did_you_mean(name, edition.entries().map(|it| it.1.name.as_str())) {
            Some(help) => bail!("there is no entry `{}`; {help}", clip(word)),
            None => bail!("there is no entry `{}`", clip(word)),
        },
        _ => bail!(
            "`{word}` is ambiguous; name one of: {}",
            join(found.iter().map(|(list, _)| list.path(name)), ", ")
        ),
    }
}

/// The new name may be qualified as the old one is.
fn unqualified<'n>(new: &'n str, list: List) -> Result<&'n str> {
    let (name, shown) = (last_part(new), clip(new));
    if !is_plain(name, "_") {
        bail!("`{shown}` is no name: it may hold only letters, digits and underscores");
    } else if !list.path(name).is_spelt(new) {
        bail!("`{shown}` is in another table; an entry cannot be moved");
    }
    Ok(name)
}

struct Renaming<'a> {
    registry: &'a Registry,
    list: List<'a>,
    entry: &'a Entry,
    old: &'a str,
    new: &'a str,
}

impl Renaming<'_> {
    fn refuse_if_unsound(&self, word: &str) -> Result<()> {
        let (list, entry, new) = (self.list, self.entry, self.new);
        let is_rival = |other: &&Entry| other.span != entry.span && other.is_called(new);
        if self.old != entry.name.as_str() {
            let name = list.path(&entry.name);
            bail!("`{word}` is an alias; the entry's name is `{name}`");
        } else if let Some(other) = list.table.iter().find(is_rival) {
            let (name, number) = (list.path(&other.name), list.number(other));
            bail!("`{new}` is taken by {name}, with {number}");
        }
        Ok(())
    }

    fn entry_edits(&self) -> Result<Vec<Edit>> {
        let (registry, entry, new) = (self.registry, self.entry, self.new);
        let file = GrammarEditor::of(registry, entry.span.file)?;
        let lost = || Error::new(format!("cannot find {} in its file", entry.name));
        let written = || self.list.unit.written_entries().map(|(_, record)| record);
        let own = written().find(|record| record.span == entry.span);
        let own = own.ok_or_else(lost)?;
        let is_new_name = |alias: &&Name| alias.as_str() == new && alias.span.file == own.span.file;
        let alias = entry.aliases.iter().find(is_new_name);
        let repeat =
            alias.and_then(|alias| written().find(|record| record.name.span == alias.span));
        Ok(match (repeat, alias) {
            // Each record of a repeated entry has extensions of its own, so the whole records change places.
            (Some(repeat), _) => swap(&registry.sources, own.span, repeat.span),
            (None, Some(alias)) => swap(&registry.sources, own.name.span, alias.span),
            (None, None) if file.repeats_entries => {
                vec![file.repeat(own, new, true).ok_or_else(lost)?]
            }
            (None, None) => vec![
                Edit::new(own.name.span, json::quote(new)),
                file.extend(own, "aliases", &[&own.name]).ok_or_else(lost)?,
            ],
        })
    }

    /// A waiver that may cover a namesake too, in a frozen edition or another kind, is copied rather than changed.
    fn waiver_edits(&self, manifest: &Node) -> Vec<Edit> {
        let (old, path) = (self.old, self.list.path(self.old));
        let entries = self.registry.editions.iter().flat_map(Edition::entries);
        let namesakes = entries.filter(|(_, entry)| entry.name.as_str() == old);
        let mut namesakes = Vec::from_iter(namesakes.map(|(list, _)| list.path(old)));
        namesakes.retain(|other| *other != path);
        let mut edits = Vec::new();
        // The waiver of a break names the entry as it was before that break.
        let follows_entry = |waiver: &&Node| {
            let rule = waiver.get("rule").and_then(Node::as_str).and_then(named);
            rule.is_none_or(|rule| rule.level.is_none() || rule.is_convention())
        };
        let waivers = ["waivers", "faults_at_adoption"].map(|key| manifest.items_of(key));
        for waiver in waivers.into_iter().flatten().filter(follows_entry) {
            let spelling = waiver.get("entry").and_then(Node::as_name);
            let text = waiver.get("text").filter(|text| text.as_str() == Some(old));
            let mut changes =
                Vec::from_iter(text.map(|it| Edit::new(it.span, json::quote(self.new))));
            match spelling {
                Some(spelling) if path.is_spelt(&spelling) => {
                    let renamed = spelling[..spelling.len() - old.len()].to_owned() + self.new;
                    changes.push(Edit::new(spelling.span, json::quote(&renamed)));
                    if namesakes.iter().any(|other| other.is_spelt(&spelling)) {
                        changes = self.copy(manifest, waiver, changes).into_iter().collect();
                    }
                }
                // Another entry's waiver may point at a use of this capability.
                _ if self.list.is_capabilities() && namesakes.is_empty() => {}
                _ => changes.clear(),
            }
            edits.extend(changes);
        }
        edits
    }

    fn copy(&self, manifest: &Node, waiver: &Node, changes: Vec<Edit>) -> Option<Edit> {
        let text = edit::apply_within(&self.registry.sources, waiver.span, changes);
        Some(Layout::of(&self.registry.sources, manifest)?.insert_beside(waiver, &text, false))
    }

    /// Renames the entry in the facts that list it. The tables of irregular spellings are left
    /// alone: they are about the old name, which stays as an alias.
    fn fact_edits(&self, manifest: &Node) -> Vec<Edit> {
        let table = match self.list.unit.set() {
            Some(set) => manifest.get_path(&["sets", &set.name, "rolling", "added"]),
            None => manifest.get_path(&["core", "rust_predicates"]),
        };
        let (old, new) = (self.list.show(self.old), self.list.show(self.new));
        let lists = table.into_iter().flat_map(Node::members);
        let follow = |mention: &Node| {
            let rest = mention.as_str()?.strip_prefix(&old)?;
            let edit = Edit::new(mention.span, json::quote(&format!("{new}{rest}")));
            (rest.is_empty() || rest.starts_with('#')).then_some(edit)
        };
        let mentions = lists.flat_map(|member| member.value.items());
        mentions.filter_map(follow).collect()
    }
}

fn swap(sources: &Sources, one: Span, other: Span) -> Vec<Edit> {
    vec![
        Edit::new(one, sources.text(other)),
        Edit::new(other, sources.text(one)),
    ]
}

/// After a waiver is copied for the new name, one of the two may match nothing.
fn drop_spare_waivers(draft: &mut Draft) -> Result<()> {
    loop {
        let findings = draft.new_findings();
        let mut stale = findings.iter().filter(|it| it.rule == &STALE_WAIVER);
        let spare =
            stale.find_map(|it| json::edit::remove_from_list(&draft.sources, "waivers", it.span));
        match spare {
            Some(removal) => draft.apply(vec![removal])?,
            None => return Ok(()),
        }
    }
}

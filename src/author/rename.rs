//! `spvreg rename`: gives an entry a new name, and keeps the old one as an alias.

use super::Draft;
use super::grammar_editor::GrammarEditor;
use crate::base::edit::Edit;
use crate::base::error::{Error, Result, bail};
use crate::base::source::{Sources, Span};
use crate::base::text::{clip, is_plain, join, nearest};
use crate::diagnostic::EntryPath;
use crate::diagnostic::catalogue::{STALE_WAIVER, named};
use crate::json::layout::Layout;
use crate::json::{self, Node};
use crate::model::grammar::Entry;
use crate::model::registry::{List, Registry};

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
        old: old.rsplit(['.', '/']).next().unwrap_or(old),
        new,
    };
    let mut edits = Vec::new();
    if !is_renamed {
        renaming.refuse_if_unsound(old)?;
        edits = renaming.entry_edits()?;
    }
    edits.extend(renaming.capability_edits());
    for manifest in registry.input.layers().flat_map(|layer| layer.manifests()) {
        if let Ok(tree) = json::parse(&registry.sources[manifest]) {
            edits.extend(renaming.waiver_edits(&tree));
            edits.extend(renaming.fact_edits(&tree));
        }
    }
    let remark = if is_renamed {
        format!("{} has that name already", list.path(new))
    } else {
        format!(
            "renamed {} to {new}; the old name is an alias",
            list.path(&entry.name)
        )
    };
    draft.remarks.push(remark);
    draft.apply(edits)?;
    drop_spare_waivers(draft)
}

fn find<'r>(registry: &'r Registry, word: &str) -> Result<(List<'r>, &'r Entry)> {
    let edition = registry.current();
    let name = word.rsplit(['.', '/']).next().unwrap_or(word);
    let is_meant = |list: &List| {
        list.path(name)
            .spellings()
            .iter()
            .any(|spelling| spelling == word)
    };
    let mut found: Vec<_> = edition
        .entries()
        .filter(|(list, entry)| entry.is_called(name) && is_meant(list))
        .collect();
    if found
        .iter()
        .any(|(list, _)| list.path(name).to_string() == word)
    {
        found.retain(|(list, _)| list.path(name).to_string() == word);
    }
    match found[..] {
        [one] => Ok(one),
        [] if edition.lists().any(|list| list.kind_name() == Some(word)) => {
            bail!("`{word}` is a kind, and a kind cannot keep its old name as an alias")
        }
        [] => match nearest(
            name,
            edition.entries().map(|(_, entry)| entry.name.as_str()),
        ) {
            Some(near) => bail!("there is no entry `{}`; did you mean `{near}`?", clip(word)),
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
    let name = new.rsplit(['.', '/']).next().unwrap_or(new);
    if !is_plain(name, "_") {
        bail!(
            "`{}` is no name: it may hold only letters, digits and underscores",
            clip(new)
        );
    } else if !list
        .path(name)
        .spellings()
        .iter()
        .any(|spelling| spelling == new)
    {
        bail!(
            "`{}` is in another table; an entry cannot be moved",
            clip(new)
        );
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
        let Self {
            list, entry, new, ..
        } = self;
        if self.old != entry.name.as_str() {
            bail!(
                "`{word}` is an alias; the entry's name is `{}`",
                list.path(&entry.name)
            );
        }
        match list
            .table
            .entries
            .iter()
            .find(|other| other.span != entry.span && other.is_called(new))
        {
            Some(other) => bail!(
                "`{new}` is taken by {}, with {}",
                list.path(&other.name),
                list.number(other)
            ),
            None => Ok(()),
        }
    }

    fn entry_edits(&self) -> Result<Vec<Edit>> {
        let Self {
            registry,
            entry,
            new,
            ..
        } = *self;
        let file = GrammarEditor::of(registry, entry.span.file)?;
        let lost = || Error::new(format!("cannot find {} in its file", entry.name));
        let written = || self.list.unit.written_entries().map(|(_, record)| record);
        let own = written()
            .find(|record| record.span == entry.span)
            .ok_or_else(lost)?;
        let alias = entry
            .aliases
            .iter()
            .find(|alias| alias.as_str() == new && alias.span.file == entry.span.file);
        let repeat =
            alias.and_then(|alias| written().find(|record| record.name.span == alias.span));
        Ok(match (repeat, alias) {
            // Each record of a repeated entry has extensions of its own, so the whole records change places.
            (Some(repeat), _) => swap(&registry.sources, own.span, repeat.span),
            (None, Some(alias)) => swap(&registry.sources, own.name.span, alias.span),
            (None, None) if file.repeats_entries => {
                vec![file.repeat(own, new, true).ok_or_else(lost)?]
            }
            (None, None) => {
                vec![
                    Edit::new(own.name.span, json::quote(new)),
                    file.extend(own, "aliases", &[&own.name]).ok_or_else(lost)?,
                ]
            }
        })
    }

    fn capability_edits(&self) -> Vec<Edit> {
        if !self.list.is_capabilities() {
            return Vec::new();
        }
        let records = self
            .registry
            .current()
            .units
            .iter()
            .flat_map(|unit| unit.written_entries());
        let lists = records.map(|(_, record)| &record.capabilities);
        let lists = lists.filter(|names| names.iter().all(|name| name.as_str() != self.new));
        let uses = lists.flatten().filter(|name| name.as_str() == self.old);
        uses.map(|name| Edit::new(name.span, json::quote(self.new)))
            .collect()
    }

    /// A waiver that may cover a namesake too, in a frozen edition or another kind, is copied rather than changed.
    fn waiver_edits(&self, manifest: &Node) -> Vec<Edit> {
        let old = self.old;
        let path = self.list.path(old);
        let lists = self
            .registry
            .units()
            .flat_map(|(_, unit)| unit.merged_lists());
        let namesakes = lists.filter(|list| {
            list.table
                .entries
                .iter()
                .any(|entry| entry.name.as_str() == old)
        });
        let namesakes: Vec<EntryPath> = namesakes
            .map(|list| list.path(old))
            .filter(|other| *other != path)
            .collect();
        let names =
            |path: &EntryPath, spelling: &str| path.spellings().iter().any(|own| own == spelling);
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
            let mut changes: Vec<Edit> = text
                .iter()
                .map(|text| Edit::new(text.span, json::quote(self.new)))
                .collect();
            match spelling {
                Some(spelling) if names(&path, &spelling) => {
                    let qualifier = &spelling[..spelling.len() - old.len()];
                    changes.push(Edit::new(
                        spelling.span,
                        json::quote(&format!("{qualifier}{}", self.new)),
                    ));
                    if namesakes.iter().any(|other| names(other, &spelling)) {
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

    fn copy(&self, manifest: &Node, waiver: &Node, mut changes: Vec<Edit>) -> Option<Edit> {
        for Edit { span, .. } in &mut changes {
            (span.start, span.end) = (span.start - waiver.span.start, span.end - waiver.span.start);
        }
        let text = crate::base::edit::apply(self.registry.sources.text(waiver.span), changes);
        Some(Layout::of(&self.registry.sources, manifest)?.insert_beside(waiver, &text, false))
    }

    /// The lists that mean the entry. Tables of irregular spellings are about the old name, which stays.
    fn fact_edits(&self, manifest: &Node) -> Vec<Edit> {
        let table = match self.list.unit.set() {
            Some(set) => ["sets", &set.name, "rolling", "added"]
                .iter()
                .try_fold(manifest, |node, key| node.get(key)),
            None => manifest
                .get("core")
                .and_then(|core| core.get("rust_predicates")),
        };
        let (old, new) = (self.list.show(self.old), self.list.show(self.new));
        let mentions = table
            .into_iter()
            .flat_map(Node::members)
            .flat_map(|member| member.value.items());
        let follow = |mention: &Node| {
            let rest = mention
                .as_str()?
                .strip_prefix(&old)
                .filter(|rest| rest.is_empty() || rest.starts_with('#'))?;
            Some(Edit::new(
                mention.span,
                json::quote(&format!("{new}{rest}")),
            ))
        };
        mentions.filter_map(follow).collect()
    }
}

fn swap(sources: &Sources, one: Span, other: Span) -> Vec<Edit> {
    vec![
        Edit::new(one, sources.text(other)),
        Edit::new(other, sources.text(one)),
    ]
}

/// Of a waiver and its copy, only one may be needed.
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

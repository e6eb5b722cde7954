//! Records the facts that a specification states and that no grammar can hold.

use super::destination::Destination;
use super::entries::NewEntries;
use crate::author::Draft;
use crate::author::draft::EMPTY_MANIFEST;
use crate::base::error::Result;
use crate::base::source::FileId;
use crate::base::text::clip;
use crate::diagnostic::Scope;
use crate::json::path::OldList;
use crate::json::{self, Node};
use crate::model::grammar::is_extension_name;
use crate::model::manifest::{PARTS_FOLDER, Requirement};
use crate::specs::compare::requirements::{missing, missing_for_import};

/// Records the extension's least version and its requirements. If no grammar names the extension,
/// it also records an entry that shows it.
pub fn record_extension(
    draft: &mut Draft,
    destination: &Destination,
    added: &[NewEntries],
) -> Result<()> {
    let (registry, specification) = (draft.shared_registry(), destination.specification);
    let name = specification.name.as_str();
    for (extension, import) in missing_for_import(&registry.manifest, specification) {
        let known = registry.manifest.extensions.get(extension.value);
        let known = known.iter().flat_map(|it| it.for_imports.iter().flatten());
        let imports = known.map(String::as_str).chain([import]).map(Node::string);
        let imports = Node::array(imports);
        record(draft, destination, extension.value, "for_imports", imports)?;
    }
    let known = registry.manifest.extensions.get(name);
    if !is_extension_name(name) || (known.is_some() && !destination.request.update) {
        return Ok(());
    }
    let known = known.cloned().unwrap_or_default();
    if let Some(version) = specification.front.requires
        && known.version.map(|it| it.get()) != Some(version.value)
    {
        let version = Node::string(version.to_string());
        record(draft, destination, name, "version", version)?;
    }
    if let Some(table) = added.first()
        && !registry.offered_extensions().contains_key(name)
    {
        let scope = Scope {
            of: table.grammar.clone(),
            ..Default::default()
        };
        let entry = scope.entry(table.table_in(&registry).name(), &table.entries[0].name);
        let entry = Node::string(entry.to_string());
        record(draft, destination, name, "shown_by", entry)?;
    }
    // A known requirement stays, since someone may have taken it from prose that is not read.
    let known = known.requires.unwrap_or_default();
    let new = Vec::from_iter(missing(&known, specification).map(|it| &it.value));
    if !new.is_empty() {
        let all = Node::array(known.iter().chain(new).map(requirement_node));
        record(draft, destination, name, "requires", all)?;
    }
    Ok(())
}

fn requirement_node(requirement: &Requirement) -> Node<'_> {
    let names = requirement.one_of.iter().map(|name| Node::string(&**name));
    let mut node = Node::from_members([("one_of", Node::array(names))]);
    if !requirement.conditions.is_empty() {
        let names = requirement.conditions.iter();
        node.set("if", Node::array(names.map(|name| Node::string(&**name))));
    }
    node
}

fn record(
    draft: &mut Draft,
    destination: &Destination,
    extension: &str,
    key: &str,
    value: Node,
) -> Result<()> {
    let known = draft.registry().manifest.extensions.get(extension);
    let stated_in = known.and_then(|facts| facts.span).map(|span| span.file);
    let file = file_for(draft, destination, extension, stated_in)?;
    let (name, text) = (clip(extension), json::print_line(&value));
    let remark = format!("recorded `{key}` of {name} as {text}");
    draft.remarks.push(remark);
    let keys = ["extensions", extension, key];
    draft.state(file, &keys, value, OldList::IsReplaced)
}

/// The file for a fact about an extension or a set. `stated_in` is the uppermost file that has facts
/// about it, and so would override any other. A new subject gets a file of its own, so that two
/// branches which add unrelated ones do not conflict.
pub fn file_for(
    draft: &mut Draft,
    destination: &Destination,
    subject: &str,
    stated_in: Option<FileId>,
) -> Result<FileId> {
    let input = &draft.registry().input;
    let folder = match (destination.overlay_folder(), stated_in) {
        (Some(_), Some(file)) if input.is_in_overlay(file) => return Ok(file),
        (Some(folder), _) => folder,
        (None, Some(file)) if file != input.facts.file || input.facts.is_own => return Ok(file),
        (None, _) => &destination.request.manifest_folder,
    };

    destination.single_file(
        draft,
        folder.join(PARTS_FOLDER).join(format!("{subject}.json")),
        |layer, file| layer.manifest_parts.push(file),
        &EMPTY_MANIFEST,
    )
}

//! Records what no grammar can say: in the registry's own facts, or else in a manifest.

use super::destination::Destination;
use super::entries::NewEntries;
use crate::author::Draft;
use crate::author::draft::EMPTY_MANIFEST;
use crate::base::error::Result;
use crate::base::source::FileId;
use crate::base::text::clip;
use crate::diagnostic::Scope;
use crate::json::Node;
use crate::json::path::OldList;
use crate::model::grammar::is_extension_name;
use crate::model::manifest::FILE_NAME;

/// The least version that the text states, and an entry that shows an extension which no grammar names.
pub fn record_extension(
    draft: &mut Draft,
    destination: &Destination,
    added: &[NewEntries],
) -> Result<()> {
    let (registry, name) = (draft.registry(), destination.specification.name.as_str());
    let known = registry.manifest.extensions.get(name);
    if !is_extension_name(name) || (known.is_some() && !destination.request.update) {
        return Ok(());
    }
    let mut facts = Vec::new();
    if let Some(version) = destination.specification.front.requires
        && known
            .and_then(|facts| facts.version.as_ref())
            .map(|own| own.get())
            != Some(version.value)
    {
        facts.push(("version", version.to_string()));
    }
    if let Some(table) = added
        .first()
        .filter(|_| !registry.offered_extensions().contains_key(name))
    {
        let scope = Scope {
            of: table.grammar.clone(),
            ..Default::default()
        };
        facts.push((
            "shown_by",
            scope
                .entry(table.table_in(registry).name(), &table.entries[0].name)
                .to_string(),
        ));
    }
    let stated_in = known.and_then(|facts| facts.span).map(|span| span.file);
    for (key, value) in facts {
        let file = file_for(draft, destination, stated_in)?;
        draft.state(
            file,
            &["extensions", name, key],
            Node::string(value.as_str()),
            OldList::IsReplaced,
        )?;
        draft
            .remarks
            .push(format!("recorded the {key} of {} as {value}", clip(name)));
    }
    Ok(())
}

/// `stated_in` is the uppermost file that speaks of the subject, and so would override any other.
pub fn file_for(
    draft: &mut Draft,
    destination: &Destination,
    stated_in: Option<FileId>,
) -> Result<FileId> {
    let facts = draft.registry().input.facts;
    let folder = match (destination.overlay_folder(), stated_in) {
        (Some(folder), _) => folder,
        (None, Some(file)) if file != facts.file => return Ok(file),
        (None, _) if facts.is_own => return Ok(facts.file),
        (None, _) => &destination.request.manifest_folder,
    };

    destination.single_file(
        draft,
        folder.join(FILE_NAME),
        |layer| &mut layer.manifest,
        &EMPTY_MANIFEST,
    )
}

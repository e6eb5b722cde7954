//! Records what no grammar can say: in the registry's own facts, or else in a manifest.

use super::destination::Destination;
use super::entries::NewEntries;
use crate::author::Draft;
use crate::author::members::set_member;
use crate::base::error::{Error, Result};
use crate::base::source::FileId;
use crate::base::text::clip;
use crate::diagnostic::Scope;
use crate::json::layout::Layout;
use crate::json::{self, Node};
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
            set: table.set.clone(),
            ..Default::default()
        };
        facts.push((
            "shown_by",
            scope
                .entry(table.kind.as_deref(), &table.entries[0].name)
                .to_string(),
        ));
    }
    let stated_in = known.and_then(|facts| facts.span).map(|span| span.file);
    for (key, value) in facts {
        let file = file_for(draft, destination, stated_in)?;
        state(
            draft,
            file,
            &["extensions", name, key],
            Node::string(value.as_str()),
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
    let empty = ["{", r#"  "format" : 1"#, "}"];
    destination.single_file(
        draft,
        folder.join(FILE_NAME),
        |layer| &mut layer.manifest,
        &empty,
    )
}

/// Sets the value at the end of the keys, and makes the objects on the way to it.
pub fn state(draft: &mut Draft, file: FileId, keys: &[&str], value: Node) -> Result<()> {
    let sources = &draft.sources;
    let unreadable = || {
        Error::new(format!(
            "cannot edit {}, as it is no manifest",
            sources[file].name
        ))
    };
    let tree = json::parse(&sources[file]).map_err(|_| unreadable())?;
    // An empty manifest shows no habits.
    let core = draft.registry().current().core().files[0].span.file;
    let layout = Layout::of(sources, &tree)
        .or_else(|| Layout::of(sources, &json::parse(&sources[core]).ok()?));
    let (mut object, mut depth) = (&tree, 0);
    while let Some(inner) = object.get(keys[depth]).filter(|_| depth + 1 < keys.len()) {
        (object, depth) = (inner, depth + 1);
    }
    let value = keys[depth + 1..].iter().rfold(value, |value, key| {
        let mut object = Node::object();
        object.set(key.to_string(), value);
        object
    });
    // Names stand in order, so that two branches seldom add at one place.
    let siblings = object.members().iter().map(|member| member.key.as_ref());
    let earlier: Vec<&str> = siblings
        .filter(|key| depth == 1 && *key < keys[depth])
        .collect();
    let layout = layout.ok_or_else(unreadable)?;
    let edits = match depth {
        // A whole new section has nothing to take its shape from.
        0 => vec![layout.append_member(object, keys[0], &json::print(&value, 1, &[]))],
        _ => set_member(
            &layout,
            object,
            &earlier,
            keys[depth],
            Some(&value),
            &[object],
        ),
    };
    draft.apply(edits)
}

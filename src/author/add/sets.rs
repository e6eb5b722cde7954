//! The grammar of a new set, and the version of one that grows.

use std::path::Path;

use foldhash::HashSet;

use super::destination::{Destination, unit_named};
use super::facts;
use super::notes::Notes;
use crate::author::Draft;
use crate::author::grammar_editor::GrammarEditor;
use crate::base::error::{Result, bail};
use crate::base::source::FileId;
use crate::base::text::{clip, is_plain};
use crate::diagnostic::GrammarOf;
use crate::json::path::OldList;
use crate::json::{self, Node};
use crate::model::grammar::Quantifier;
use crate::model::input::grammar_file_name;
use crate::model::manifest::{Rolling, VERSION_MARK};
use crate::model::registry::{Registry, Unit, history};
use crate::specs::definitions::Sort;
use crate::specs::link::set_of;

/// Starts the grammar of a set that the specification defines and the registry lacks.
pub fn start(draft: &mut Draft, destination: &Destination, notes: &mut Notes) -> Result<()> {
    let (registry, specification) = (draft.registry(), destination.specification);
    let (front, span) = (&specification.front, specification.name.span);
    let defines_set = specification
        .groups
        .iter()
        .any(|group| group.sort == Sort::SetInstructions);
    if !defines_set || set_of(specification, registry.current()).is_some() {
        return Ok(());
    }
    let import = front.imports.first();
    let title = import.map_or(specification.name.as_str(), |import| {
        import.trim_end_matches(VERSION_MARK)
    });
    let mut known = registry.manifest.sets.keys();
    let known = known.find(|set| import == Some(&registry.manifest.set(set).import));
    let name = known
        .cloned()
        .unwrap_or_else(|| title.trim_end_matches('.').to_lowercase().replace('_', "-"));
    if !is_plain(&name, ".-") {
        bail!(
            "`{}` cannot name a set; call the file after the set's import string",
            clip(title)
        );
    }
    let core = &draft.sources[registry.current().core().files[0].span.file];
    let Some(folder) = destination
        .overlay_folder()
        .or(core.path.as_deref().and_then(Path::parent))
    else {
        bail!("the built-in registry cannot be changed; use --into OVERLAY");
    };
    let file = destination.create_grammar(
        draft,
        folder.join(grammar_file_name(&GrammarOf::Set(name.clone()))),
        &GrammarOf::Set(name.clone()),
    )?;
    match &front.copyright {
        Some(holder) => {
            let notice = Node::array([Node::string(format!("Copyright: {holder}"))]);
            set_top_level(draft, file, "copyright", &notice)?;
            notes.guess(
                span,
                "the grammar has the specification's copyright holder, and no licence yet",
            );
        }
        None if destination.overlay_folder().is_some() => {}
        None => notes.guess(
            span,
            "the set's header has core's copyright, as the specification states none",
        ),
    }
    let revision = front.revision.unwrap_or(1);
    set_top_level(draft, file, "revision", &Node::number(revision))?;
    if let Some(import) =
        import.filter(|import| **import != draft.registry().manifest.set(&name).import)
    {
        let file = facts::file_for(draft, destination, &name, None)?;
        draft.state(
            file,
            &["sets", &name, "import"],
            Node::string(import.as_str()),
            OldList::IsReplaced,
        )?;
    }
    let import = draft.registry().manifest.set(&name).import_string(revision);
    notes.guess(
        span,
        format!("a new set `{name}` of revision {revision}, imported as {import}"),
    );
    Ok(())
}

fn set_top_level(draft: &mut Draft, file: FileId, key: &str, value: &Node) -> Result<()> {
    let edits = GrammarEditor::of(draft.registry(), file)?.set_top_level(key, value);
    draft.apply(edits)
}

/// A set that has grown since `before` gets the version that its specification states. If that is
/// no later one, `--update` gives a rolling set the next, since a published version cannot grow.
pub fn raise_version(
    draft: &mut Draft,
    destination: &Destination,
    before: &Registry,
    notes: &mut Notes,
) -> Result<()> {
    let (registry, specification) = (draft.registry(), destination.specification);
    let Some(unit) = set_of(specification, registry.current()) else {
        return Ok(());
    };
    let (name, file) = (unit.name().to_owned(), unit.files[0].span.file);
    let Some(old) = unit_named(before, &GrammarOf::Set(name.clone()))
        .filter(|_| destination.may_edit(registry, file))
    else {
        return Ok(());
    };
    let (facts, current) = (registry.manifest.set(&name), unit.merged.import_version());
    let copies = facts
        .rolling
        .iter()
        .flat_map(|rolling| history::snapshots(registry.current(), unit, rolling));
    let mut added = gains(unit, copies.map(|(_, copy)| copy).chain([old]));
    let has_grown = !added.is_empty();
    let recorded: HashSet<&String> = facts
        .rolling
        .iter()
        .flat_map(|rolling| rolling.added.values().flatten())
        .collect();
    added.retain(|key| !recorded.contains(key));
    let must_rise = facts.rolling.is_some() && !added.is_empty();
    let version = match specification
        .front
        .revision
        .filter(|stated| *stated > current)
    {
        // Where the version is fixed in the import string, the grammar's `version` is not the text's revision.
        Some(stated) if has_grown && (facts.rolling.is_some() || unit.merged.version.is_none()) => {
            stated
        }
        _ if must_rise && destination.request.update => {
            let next = current.saturating_add(1);
            notes.guess(
                specification.name.span,
                format!("{name} is at version {next}, as {current} cannot grow"),
            );
            next
        }
        _ => return Ok(()),
    };
    let has_version = unit.merged.version.is_some();
    let restarts_revision = has_version && unit.merged.revision.is_some();
    let key = if has_version { "version" } else { "revision" };
    set_top_level(draft, file, key, &Node::number(version))?;
    if restarts_revision {
        set_top_level(draft, file, "revision", &Node::number(1))?;
    }
    draft.remarks.push(format!(
        "raised the {key} of {name} from {current} to {version}"
    ));
    match facts.rolling.filter(|_| must_rise) {
        Some(rolling) => record(draft, destination, &name, rolling, version, added),
        None => Ok(()),
    }
}

/// The entries and the optional operands that none of the earlier units has, as the record names them.
fn gains<'a>(unit: &Unit, earlier: impl Iterator<Item = &'a Unit>) -> Vec<String> {
    let parts = |unit: &Unit| {
        let mut parts = Vec::new();
        for (kind, table) in unit.merged.tables() {
            for entry in table.entries.iter() {
                let optional = entry
                    .operands
                    .iter()
                    .zip(1..)
                    .filter(|(own, _)| own.quantifier != Quantifier::One);
                for place in std::iter::once(None).chain(optional.map(|(_, place)| Some(place))) {
                    let identity = (
                        kind.map(|kind| kind.name.to_string()),
                        entry.number.value,
                        place,
                    );
                    parts.push((identity, history::key(kind, &entry.name, place)));
                }
            }
        }
        parts
    };
    let old: HashSet<_> = earlier
        .flat_map(parts)
        .map(|(identity, _)| identity)
        .collect();
    let new = parts(unit)
        .into_iter()
        .filter(|(identity, _)| !old.contains(identity));
    new.map(|(_, key)| key).collect()
}

/// A manifest's `rolling` replaces that of the facts as a whole, so one that has none gets all of it.
fn record(
    draft: &mut Draft,
    destination: &Destination,
    set: &str,
    mut rolling: Rolling,
    version: u32,
    added: Vec<String>,
) -> Result<()> {
    let stated_in = draft
        .registry()
        .manifest
        .set(set)
        .span
        .map(|span| span.file);
    let file = facts::file_for(draft, destination, set, stated_in)?;
    rolling.added.entry(version).or_default().extend(added);
    let tree = json::parse(&draft.sources[file]).ok();
    let has_record = tree.is_some_and(|tree| {
        ["sets", set, "rolling"]
            .iter()
            .try_fold(&tree, |node, key| node.get(key))
            .is_some()
    });
    if has_record {
        let keys = ["sets", set, "rolling", "added", &version.to_string()];
        draft.state(
            file,
            &keys,
            node(serde_json::json!(rolling.added[&version])),
            OldList::IsReplaced,
        )
    } else {
        draft.state(
            file,
            &["sets", set, "rolling"],
            node(serde_json::json!(rolling)),
            OldList::IsReplaced,
        )
    }
}

/// A record has only objects, lists, strings and versions.
fn node(value: serde_json::Value) -> Node<'static> {
    use serde_json::Value;
    match value {
        Value::Object(members) => {
            let mut object = Node::object();
            members
                .into_iter()
                .for_each(|(key, value)| object.set(key, node(value)));
            object
        }
        Value::Array(items) => Node::array(items.into_iter().map(node)),
        Value::String(text) => Node::string(text),
        number => json::Value::Number(number.to_string().into()).into(),
    }
}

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
use crate::model::manifest::{Rolling, VERSION_MARK, with_case_of};
use crate::model::registry::{Registry, Unit, history};
use crate::specs::definitions::Sort;
use crate::specs::link::{outside_version, set_of, stated_version};

/// Starts the grammar of a set that the specification defines and the registry lacks, and records
/// the import string that it shows.
pub fn start(draft: &mut Draft, destination: &Destination, notes: &mut Notes) -> Result<()> {
    let (registry, specification) = (draft.shared_registry(), destination.specification);
    if let Some((set, version)) = outside_version(specification, registry.current()) {
        bail!(
            "{} defines version {version} of {}, which the facts put outside that rolling set; nothing is changed",
            clip(&specification.name),
            set.name
        );
    } else if !specification.has_table(Sort::SetInstructions) || !specification.may_define_set() {
        return Ok(());
    }
    let name = match set_of(specification, registry.current()) {
        Some(unit) => unit.name().to_owned(),
        None => create_grammar(draft, destination, notes)?,
    };
    let set = draft.registry().manifest.set(&name);
    let Some(import) = specification
        .front
        .imports
        .first()
        .filter(|_| set.is_import_guessed)
    else {
        return Ok(());
    };
    let mut facts = vec![("import", import.clone())];
    // The name of a grammar is in lower case, so only the import string has the header's capitals.
    let stem = set.header.trim_end_matches(".h");
    let header = with_case_of(stem, import.trim_end_matches(VERSION_MARK)) + ".h";
    let is_new = unit_named(&registry, &GrammarOf::Set(name.clone())).is_none();
    if is_new && !set.is_header_stated && set.tree_header.is_none() && header != set.header {
        facts.push(("header", header));
    }
    let file = facts::file_for(draft, destination, &name, set.span.map(|span| span.file))?;
    for (key, value) in facts {
        draft
            .remarks
            .push(format!("recorded `{key}` of {name} as {value}"));
        let keys = ["sets", &name, key];
        draft.state(file, &keys, Node::string(value), OldList::IsReplaced)?;
    }
    Ok(())
}

/// Returns the set's name.
fn create_grammar(
    draft: &mut Draft,
    destination: &Destination,
    notes: &mut Notes,
) -> Result<String> {
    let (registry, specification) = (draft.shared_registry(), destination.specification);
    let (front, span) = (&specification.front, specification.name.span);
    let import = front.imports.first();
    let title = import.map_or(specification.name.as_str(), |it| {
        it.trim_end_matches(VERSION_MARK)
    });
    let mut known = registry.manifest.sets.keys().cloned();
    let known = known.find(|set| import == Some(&registry.manifest.set(set).import));
    let name = known.unwrap_or(title.trim_end_matches('.').to_lowercase().replace('_', "-"));
    if !is_plain(&name, ".-") {
        let title = clip(title);
        bail!("`{title}` cannot name a set; call the file after the set's import string");
    }
    let core = &registry.sources[registry.current().core().files[0].span.file];
    let beside_core = core.path.as_deref().and_then(Path::parent);
    let Some(folder) = destination.overlay_folder().or(beside_core) else {
        bail!("the built-in registry cannot be changed; use --into OVERLAY");
    };
    let of = GrammarOf::Set(name.clone());
    let file = destination.create_grammar(draft, folder.join(grammar_file_name(&of)), &of)?;
    if let Some(owner) = &front.copyright {
        let notice = Node::array([Node::string(format!("Copyright: {owner}"))]);
        set_top_level(draft, file, "copyright", &notice)?;
        let what = "the grammar has the specification's copyright holder, and no licence yet";
        notes.guess(span, what);
    } else if destination.overlay_folder().is_none() {
        let what = "the set's header has core's copyright, as the specification states none";
        notes.guess(span, what);
    }
    let revision = front.revision.unwrap_or(1);
    set_top_level(draft, file, "revision", &Node::number(revision))?;
    notes.guess(span, format!("a new set `{name}` of revision {revision}"));
    Ok(name)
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
    let old = unit_named(before, &unit.scope.of);
    let Some(old) = old.filter(|_| destination.may_edit(registry, file)) else {
        return Ok(());
    };
    let (rolling, current) = (
        registry.manifest.set(&name).rolling,
        unit.merged.import_version(),
    );
    let copies = rolling
        .iter()
        .flat_map(|it| history::snapshots(registry.current(), unit, it));
    let mut added = gains(unit, &Vec::from_iter(copies.map(|it| it.1).chain([old])));
    let has_grown = !added.is_empty();
    let recorded = HashSet::from_iter(rolling.iter().flat_map(|it| it.added.values().flatten()));
    added.retain(|key| !recorded.contains(key));
    let must_rise = rolling.is_some() && !added.is_empty();
    // Where the version is fixed in the import string, the grammar's `version` is not the text's revision.
    let stated = match &rolling {
        Some(_) => stated_version(specification),
        None => specification
            .front
            .revision
            .filter(|_| unit.merged.version.is_none() && specification.may_define_set()),
    };
    let span = specification.name.span;
    let version = match stated.filter(|stated| has_grown && *stated > current) {
        Some(stated) => stated,
        None if must_rise && destination.request.update => {
            let next = current.saturating_add(1);
            notes.guess(
                span,
                format!("{name} is at version {next}, as {current} cannot grow"),
            );
            next
        }
        None if must_rise => {
            notes.guess(
                span,
                format!("version {current} of {name} may still grow; if it is published, raise it"),
            );
            return Ok(());
        }
        None => return Ok(()),
    };
    let has_version = unit.merged.version.is_some();
    let restarts_revision = has_version && unit.merged.revision.is_some();
    let key = if has_version { "version" } else { "revision" };
    set_top_level(draft, file, key, &Node::number(version))?;
    if restarts_revision {
        set_top_level(draft, file, "revision", &Node::number(1))?;
    }
    let remark = format!("raised the {key} of {name} from {current} to {version}");
    draft.remarks.push(remark);
    match rolling.filter(|_| must_rise) {
        Some(mut rolling) => {
            rolling.added.entry(version).or_default().extend(added);
            record(draft, destination, &name, &rolling, version)
        }
        None => Ok(()),
    }
}

/// The entries and the optional operands that none of the earlier units has, as the record names them.
fn gains(unit: &Unit, earlier: &[&Unit]) -> Vec<String> {
    let mut keys = Vec::new();
    for (list, entry) in unit.merged_entries() {
        let operand_count = |old: &&Unit| {
            let table = old.table(list.of.name())?;
            Some(table.numbered(entry.number.value)?.operands.len())
        };
        let known = earlier.iter().filter_map(operand_count).max();
        let later = entry.operands.iter().zip(1..).skip(known.unwrap_or(0));
        let optional = later.filter(|(own, _)| own.quantifier != Quantifier::One);
        let places = known
            .is_none()
            .then_some(None)
            .into_iter()
            .chain(optional.map(|it| Some(it.1)));
        keys.extend(places.map(|place| history::key(list.of, &entry.name, place)));
    }
    keys
}

/// A manifest's `rolling` replaces that of the facts as a whole, so one that has none gets all of it.
fn record(
    draft: &mut Draft,
    destination: &Destination,
    set: &str,
    rolling: &Rolling,
    version: u32,
) -> Result<()> {
    let stated_in = draft.registry().manifest.set(set).span.map(|it| it.file);
    let file = facts::file_for(draft, destination, set, stated_in)?;
    let (whole, version) = (serde_json::json!(rolling), version.to_string());
    let keys = ["sets", set, "rolling", "added", &version];
    let tree = json::parse(&draft.sources[file]).ok();
    let has_record = tree.is_some_and(|tree| tree.get_path(&keys[..3]).is_some());
    let (keys, value) = match has_record {
        true => (&keys[..], &whole["added"][&version]),
        false => (&keys[..3], &whole),
    };
    draft.state(
        file,
        keys,
        Node::from_serde(value.clone()),
        OldList::IsReplaced,
    )
}

//! All that templates see; docs/templates.md describes it.
//!
//! Names, order and escaping are settled here.

mod core_facts;
mod enables;
mod encoding;
mod entries;
mod enums;
mod headers;
mod object;
mod order;
mod package_version;
mod sets;
mod signature;
mod summary;
mod tables;
mod unit;
mod unit_id;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use tera::{Context, Value};

use object::{list, object, value};
use package_version::package_version;
use unit::UnitView;
pub use unit_id::UnitId;

use crate::check::Checked;
use crate::diff::digest::digest;

#[derive(Serialize)]
pub struct Package<'a> {
    pub name: &'a str,
    pub version: String,
}

#[derive(Serialize)]
pub struct File<'a> {
    pub path: &'a str,
    pub target: &'a str,
    /// The header of a set, rather than of core.
    pub of_set: bool,
}

/// The view for the outputs of each of these units. `shared` has the variables that do not come of
/// the registry alone. `readers` gives the units whose templates may read a large variable.
pub fn contexts(
    registry: &Checked,
    unit_ids: BTreeSet<UnitId>,
    readers: impl Fn(&str) -> BTreeSet<UnitId>,
    mut shared: Context,
) -> BTreeMap<UnitId, Context> {
    let core_of = |id: &UnitId| UnitId { unit: 0, ..*id };
    let with_cores = BTreeSet::from_iter(unit_ids.iter().flat_map(|id| [*id, core_of(id)]));
    let headers = BTreeMap::from_iter(with_cores.into_iter().map(|id| (id, header(registry, id))));
    let is_listed = !readers("grammars").is_empty();
    let listed = Vec::from_iter(UnitId::all(registry).filter(|id| id.edition == 0 && is_listed));
    let mut with_grammar = readers("grammar");
    with_grammar.extend(&listed);
    let grammars = BTreeMap::from_iter(with_grammar.into_iter().map(|id| {
        let (edition, unit) = id.within(registry);
        (id, UnitView::of(registry, edition, unit).grammar())
    }));
    shared.insert_value(
        "grammars",
        list(listed.iter().map(|id| grammars[id].clone())).into(),
    );
    add_registry(registry, &mut shared);
    #[cfg(feature = "cli")]
    add_page(registry, !readers("reference").is_empty(), &mut shared);
    let context = |id: UnitId| {
        let (mut context, edition) = (shared.clone(), &headers[&core_of(&id)]);
        context.insert_value("sets", edition.get_from_path("sets").cloned().into());
        context.insert_value("edition", edition.clone());
        context.insert_value("set", (id.unit > 0).then(|| headers[&id].clone()).into());
        context.insert_value("grammar", grammars.get(&id).cloned().into());
        (id, context)
    };
    unit_ids.into_iter().map(context).collect()
}

/// Adds the variables that come of `query`, which a build script does without.
#[cfg(feature = "cli")]
fn add_page(registry: &Checked, has_reference: bool, context: &mut Context) {
    use crate::query::{gaps, reference};
    if let Ok(gaps) = gaps::survey(registry, &Default::default(), None, None) {
        context.insert_value("map", Value::safe_string(&gaps::svg(&gaps)));
    }
    context.insert("reference", &has_reference.then(|| reference::of(registry)));
}

/// The variable `edition` for core, and `set` for a set.
fn header(registry: &Checked, id: UnitId) -> Value {
    let ((edition, unit), facts) = (id.within(registry), &registry.manifest.core);
    match unit.set() {
        Some(set) => value(sets::set(facts, edition, set, unit, enums::of(unit, facts))),
        None => value(headers::edition(
            registry,
            id.edition,
            enums::of(unit, facts),
        )),
    }
}

/// Adds the variables that are the same for every output.
fn add_registry(registry: &Checked, context: &mut Context) {
    let (edition, manifest) = (registry.current(), &registry.manifest);
    let editions = (0..registry.editions.len())
        .map(|index| headers::edition(registry, index, Default::default()));
    let generators = registry.reservations.generators().map(|block| {
        object! { id: block.start, vendor: block.vendor.as_deref(), tool: block.tool.as_deref() }
    });
    let has_digest = manifest.generate.digest != Some(false);
    let core_version = edition.core().merged.full_version();
    context.insert("editions", &list(editions));
    context.insert("generators", &list(generators));
    context.insert("capabilities", &enables::by(edition, |it| &it.capabilities));
    context.insert("extensions", &enables::by(edition, |it| &it.extensions));
    context.insert("offered", &enables::offered(registry));
    context.insert("digest", &has_digest.then(|| digest(&registry.editions)));
    context.insert("release", &manifest.release);
    context.insert("named_release", &manifest.named_release());
    context.insert(
        "package_version",
        &package_version(&core_version, manifest.named_release()),
    );
}

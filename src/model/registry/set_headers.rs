//! Finds the header that the tree has for a set which the facts do not know.

use super::Unit;
use crate::base::source::{Source, Sources};
use crate::model::header::{self, Declaration};
use crate::model::input::SetHeaders;
use crate::model::manifest::{Manifest, TreeHeader, spelling_key};

/// Gives each such set the name, prefix and guard of its header, unless a manifest states them.
pub fn take_names<'u>(
    units: impl Iterator<Item = &'u mut Unit>,
    found: &SetHeaders,
    sources: &Sources,
    manifest: &mut Manifest,
) {
    let mut units =
        Vec::from_iter(units.filter(|it| found.sets.iter().any(|set| set == it.name())));
    let mut unclaimed = Vec::from_iter(&found.files);
    // Names decide first, since the headers of two versions of one set have the same entries.
    for goes_by_name in [true, false] {
        for unit in &units {
            let set = manifest.set(unit.name());
            let is_its_header = |name: &str, source| match goes_by_name {
                true => spelling_key(name) == spelling_key(&set.header),
                false => !set.is_header_stated && declares_instructions(source, unit),
            };
            let mut places = (0..unclaimed.len())
                .filter(|&at| is_its_header(&unclaimed[at].0, &sources[unclaimed[at].1]));
            if let (None, Some(place), None) = (&set.tree_header, places.next(), places.next()) {
                let (name, file) = unclaimed.remove(place);
                let header = read(name, &sources[*file]);
                manifest.tree_headers.insert(set.name.clone(), header);
            }
        }
    }
    for unit in &mut units {
        unit.of = unit.scope.of.map(|name| manifest.set(name));
    }
}

fn read(name: &str, source: &Source) -> TreeHeader {
    let declarations = header::declarations(&source.text);
    let mut types = declarations.iter().filter(|it| !it.is_enumerator);
    let prefix = types.find_map(|it| it.name.text.strip_suffix("Instructions"));
    TreeHeader {
        name: name.to_owned(),
        span: source.head(),
        prefix: prefix.and_then(|prefix| prefix.parse().ok()),
        guard: header::guard(&source.text).and_then(|guard| guard.parse().ok()),
    }
}

/// Whether the header has the set's first instructions. It may lag behind in the later ones.
fn declares_instructions(source: &Source, unit: &Unit) -> bool {
    let declarations = header::declarations(&source.text);
    let instructions = &unit.merged.instructions.entries;
    let is_declared = |name: &str, opcode: u32| {
        declarations.iter().any(|it: &Declaration| {
            it.value.as_ref().is_some_and(|(value, _)| *value == opcode)
                && spelling_key(it.name.text).ends_with(&spelling_key(name))
        })
    };
    let mut first = instructions.iter().take(3);
    !instructions.is_empty() && first.all(|it| is_declared(&it.name, it.number.value))
}

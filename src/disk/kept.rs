//! Reads the files that a project keeps by hand where spvreg could generate them.

use std::path::Path;

use super::Location;
use super::ledger::{self, Ledger};
use crate::base::error::Result;
use crate::base::source::Sources;
use crate::model::input::{Kept, LISTING_BUILD_FILES};
use crate::model::manifest::is_kept;

/// They are added with no path, as they are no input that `generate` must spare.
pub fn load_kept(
    location: &Location,
    out: &Path,
    keep: &[String],
    sources: &mut Sources,
) -> Result<Kept> {
    let store = &location.store;
    let mut kept = Kept::default();
    for edition in store.list(&out.join("include/spirv"))? {
        let folder = format!("include/spirv/{edition}");
        let names = store.list(&out.join(&folder))?.into_iter();
        kept.listing
            .extend(names.map(|name| format!("{folder}/{name}")));
    }
    kept.paths = kept
        .listing
        .iter()
        .filter(|path| is_kept(keep, path))
        .cloned()
        .collect();

    let written = store
        .bytes(&out.join(ledger::FILE_NAME))
        .unwrap_or_default();
    let written = Ledger::parse(&String::from_utf8_lossy(&written)).unwrap_or_default();
    kept.listing.extend(written.0.keys().cloned());
    let mut names = store.list(out)?;
    names.retain(|name| {
        LISTING_BUILD_FILES.contains(&name.as_str())
            && (!written.0.contains_key(name) || is_kept(keep, name))
    });
    let is_header = |path: &&String| {
        [".h", ".hpp", ".hpp11"]
            .iter()
            .any(|end| path.ends_with(end))
    };
    names.extend(kept.paths.iter().filter(is_header).cloned());
    for name in names {
        let path = out.join(&name);
        let file = sources.add(store.name_of(&path), None, store.bytes(&path)?);
        kept.files.push((name, file));
    }
    Ok(kept)
}

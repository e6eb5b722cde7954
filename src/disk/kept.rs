//! Reads the files that a project keeps by hand where spvreg could generate them.

use std::path::Path;

use super::Location;
use super::ledger::{self, Ledger};
use crate::base::error::Result;
use crate::base::source::Sources;
use crate::model::input::{Kept, LISTING_BUILD_FILES};
use crate::model::manifest::is_kept;

/// The files are added to `sources` with no path. One with a path would count as an input, which
/// `generate` never replaces.
pub fn load_kept(
    location: &Location,
    out: &Path,
    keep: &[String],
    sources: &mut Sources,
) -> Result<Kept> {
    let (store, mut kept) = (&location.store, Kept::default());
    for edition in store.list(&out.join("include/spirv"))? {
        let folder = format!("include/spirv/{edition}");
        for name in store.list(&out.join(&folder))? {
            kept.listing.push(format!("{folder}/{name}"));
        }
    }
    kept.paths = kept.listing.clone();
    kept.paths.retain(|path| is_kept(keep, path));

    let written = store.text(&out.join(ledger::FILE_NAME));
    let written = Ledger::parse(&written.unwrap_or_default()).unwrap_or_default();
    kept.listing.extend(written.0.keys().cloned());
    let mut names = store.list(out)?;
    names.retain(|name| {
        LISTING_BUILD_FILES.contains(&name.as_str())
            && (!written.0.contains_key(name) || is_kept(keep, name))
    });
    names.extend(kept.paths.iter().filter(|path| is_header(path)).cloned());
    for name in names {
        let path = out.join(&name);
        let file = sources.add(store.name_of(&path), None, store.bytes(&path)?);
        kept.files.push((name, file));
    }
    Ok(kept)
}

pub fn is_header(path: &str) -> bool {
    [".h", ".hpp", ".hpp11"].iter().any(|it| path.ends_with(it))
}

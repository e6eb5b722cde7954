//! Reads the files that a project keeps by hand where spvreg could generate them.

use std::path::Path;

use super::files::read_bytes;
use super::ledger;
use super::store::Store;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::source::{FileId, Sources};
use crate::model::input::LISTING_BUILD_FILES;
use crate::model::manifest::is_kept;

/// They are added with no path, as they are no input that `generate` must spare.
pub fn load_kept(
    out: &Path,
    keep: &[String],
    sources: &mut Sources,
) -> Result<Vec<(String, FileId)>> {
    let written = ledger::read(out)?.unwrap_or_default();
    let mut names = LISTING_BUILD_FILES.map(str::to_owned).to_vec();
    names.retain(|name| !written.0.contains_key(name) || is_kept(keep, name));
    for edition in Store::Disk.list(&out.join("include/spirv"))? {
        let folder = format!("include/spirv/{edition}");
        let paths = Store::Disk
            .list(&out.join(&folder))?
            .into_iter()
            .map(|name| format!("{folder}/{name}"));
        let is_header = |path: &String| {
            [".h", ".hpp", ".hpp11"]
                .iter()
                .any(|end| path.ends_with(end))
        };
        names.extend(paths.filter(|path| is_header(path) && is_kept(keep, path)));
    }
    let mut kept = Vec::new();
    for name in names {
        let path = out.join(&name);
        if let Some(bytes) = read_bytes(&path, limits::FILE_BYTES)? {
            kept.push((name, sources.add(Store::Disk.name_of(&path), None, bytes)));
        }
    }
    Ok(kept)
}

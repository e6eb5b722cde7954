//! Finds the names that a C or C++ header loses when it is replaced.

use std::collections::BTreeSet;
use std::path::Path;

use foldhash::HashSet;

use crate::model::header::{Declaration, declarations};

/// The names in spirv_tables.h are private, or repeat those of the other headers.
pub fn is_header(path: &Path) -> bool {
    !path.ends_with("spirv_tables.h")
        && path
            .extension()
            .is_some_and(|extension| extension == "h" || extension == "hpp" || extension == "hpp11")
}

/// A member of an `enum class` is given as `Enum::Member`.
pub fn names(old: &str, new: &str) -> BTreeSet<String> {
    // Most edits only add lines.
    let mut lines = new.lines();
    if old.lines().all(|line| lines.any(|other| other == line)) {
        return BTreeSet::new();
    }
    let kept = declarations(new).into_iter();
    let kept = HashSet::from_iter(kept.map(|it| (it.scope, it.name.text)));
    let mut lost = declarations(old);
    lost.retain(|it| !kept.contains(&(it.scope, it.name.text)));
    let spell = |it: Declaration| match it.scope {
        "" => it.name.text.to_owned(),
        scope => format!("{scope}::{}", it.name.text),
    };
    lost.into_iter().map(spell).collect()
}

//! Finds the names that a C or C++ header loses when it is replaced.

use std::collections::BTreeSet;
use std::path::Path;

use crate::model::header::tokens;

/// The names in spirv_tables.h are private, or repeat those of the other headers.
pub fn is_header(path: &Path) -> bool {
    !path.ends_with("spirv_tables.h")
        && path
            .extension()
            .is_some_and(|extension| extension == "h" || extension == "hpp" || extension == "hpp11")
}

/// Sorted; a member of an `enum class` is given as `Enum::Member`.
pub fn names(old: &str, new: &str) -> Vec<String> {
    let kept = declared(new);
    let lost = declared(old)
        .into_iter()
        .filter(|name| !kept.contains(name));
    lost.map(|(scope, name)| {
        if scope.is_empty() {
            name.to_owned()
        } else {
            format!("{scope}::{name}")
        }
    })
    .collect()
}

/// Enums, their members, typedefs of them, constants and macros, each with its scope.
fn declared(header: &str) -> BTreeSet<(&str, &str)> {
    let mut names = BTreeSet::new();
    // The scope of the members of the enum that is being read.
    let mut open_enum: Option<&str> = None;
    let mut is_inside = false;
    let mut previous = ["", ""];
    for token in tokens(header) {
        let is_word = token.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
        match (previous, token) {
            (_, "enum") => open_enum = Some(""),
            ([_, "enum"], "class") => {}
            (["enum", "class"], _) if is_word => {
                open_enum = Some(token);
                names.insert(("", token));
            }
            ([_, "enum"] | ["#", "define"] | ["const", "int"] | ["unsigned", "int"], _)
                if is_word =>
            {
                names.insert(("", token));
            }
            (_, "{") => is_inside = open_enum.is_some(),
            ([_, "{" | ","], _) if is_word && is_inside => {
                names.insert((open_enum.unwrap_or_default(), token));
            }
            ([_, "}"], _) if is_word && open_enum.is_some() => {
                names.insert(("", token));
            }
            (_, ";") => (open_enum, is_inside) = (None, false),
            _ => {}
        }
        previous = [previous[1], token];
    }
    names
}

//! How a path is written in a message, a patch or JSON.

use std::path::{MAIN_SEPARATOR, Path};

pub trait Slashed {
    /// With forward slashes on Windows too, since git and GitHub take no others.
    fn slashed(&self) -> String;
}

impl Slashed for Path {
    fn slashed(&self) -> String {
        let text = self.to_string_lossy();
        // On Windows, `canonicalize` puts `\\?\` in front of a path. Users do not write that.
        let plain = match text.strip_prefix(r"\\?\UNC\") {
            Some(share) => format!(r"\\{share}"),
            None => text.trim_start_matches(r"\\?\").to_owned(),
        };
        plain.replace(MAIN_SEPARATOR, "/")
    }
}

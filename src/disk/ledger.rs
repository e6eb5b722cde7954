//! `.spvreg-outputs`: the files that `generate` wrote, and so may replace or remove.

use std::collections::BTreeMap;
use std::path::Path;

use crate::base::error::{Error, bail};
use crate::base::paths::Slashed;
use crate::base::{limits, text};

pub const FILE_NAME: &str = ".spvreg-outputs";

const HEADING: &str =
    "# The files that spvreg wrote here, as `target path`. Commit this list with them.\n";

/// The target of each path.
#[derive(Clone, Default, PartialEq)]
pub struct Ledger(pub BTreeMap<String, String>);

impl Ledger {
    /// The error is the number of the first line that is not understood.
    pub fn parse(text: &str) -> Result<Self, usize> {
        let mut outputs = BTreeMap::new();
        for (index, line) in text.trim_start_matches('\u{feff}').lines().enumerate() {
            match *line.split_whitespace().collect::<Vec<_>>() {
                [] | ["#", ..] => {}
                [target, path] if is_output_path(target) && is_output_path(path) => {
                    outputs.insert(path.to_owned(), target.to_owned());
                }
                _ => return Err(index + 1),
            }
        }
        Ok(Self(outputs))
    }

    /// Whether the bytes are those of a list that has a copy of core's grammar. A Khronos tree that
    /// is generated in place has a list too, but owns its grammars.
    #[cfg(feature = "cli")]
    pub fn lists_grammars(bytes: &[u8]) -> bool {
        let is_core = |path: &String| path.ends_with(crate::model::input::CORE_FILE);
        Self::parse(&String::from_utf8_lossy(bytes)).is_ok_and(|it| it.0.keys().any(is_core))
    }

    pub fn text(&self) -> String {
        let line = |(path, target)| format!("{target} {path}\n");
        HEADING.to_owned() + &String::from_iter(self.0.iter().map(line))
    }
}

/// Whether a path stays inside the output folder, and can stand in a build file as it is.
pub fn is_output_path(path: &str) -> bool {
    let is_plain = |part: &str| text::is_plain(part, "._-+") && !part.ends_with('.');
    path != FILE_NAME
        && path
            .split('/')
            .all(|part| is_plain(part) && !part.eq_ignore_ascii_case(".git"))
}

/// The ledger of an output folder, if it has one.
pub fn read(out: &Path) -> Result<Option<Ledger>, Error> {
    let path = out.join(FILE_NAME);
    let Some(bytes) = super::read_bytes(&path, limits::FILE_BYTES)? else {
        return Ok(None);
    };
    match Ledger::parse(&String::from_utf8_lossy(&bytes)) {
        Ok(ledger) => Ok(Some(ledger)),
        Err(line) => bail!(
            "{}:{line}: this is not a target and a path inside the output folder; mend or delete the line",
            path.slashed()
        ),
    }
}

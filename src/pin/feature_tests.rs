//! Evaluates an `#if` that tests the headers, to tell whether a use beneath it is compiled.

use foldhash::HashSet;

use super::search::{FeatureTest, Use};
use crate::base::lexer::number;
use crate::model::grammar::Version;
use crate::model::naming::HAS_EXTENSION;
use crate::model::registry::Registry;

/// What one tree of headers says about itself.
pub struct Package {
    /// The core grammar's version, as in `1.6.4`.
    pub version: String,
    /// The value of `SPV_VERSION`.
    version_word: u32,
    /// The release that the manifest names.
    pub release: Option<String>,
    pub extensions: HashSet<String>,
}

impl Package {
    pub fn of(registry: &Registry) -> Self {
        let core = &registry.current().core().merged;
        let extensions = registry.offered_extensions().into_keys();
        Self {
            version: core.full_version(),
            version_word: core.spirv_version().map_or(0, Version::word),
            release: registry.manifest.named_release().map(str::to_owned),
            extensions: extensions.map(str::to_owned).collect(),
        }
    }

    /// A condition that cannot be evaluated counts as false: it guards its own branch, and not the
    /// `#else`.
    pub fn compiles(&self, test: &FeatureTest) -> bool {
        self.answer(&test.condition).unwrap_or(false) == test.is_met
    }

    fn answer(&self, condition: &[String]) -> Option<bool> {
        let version = self.version_word;
        match Vec::from_iter(condition.iter().map(String::as_str))[..] {
            ["!", _] => self.answer(&condition[1..]).map(|it| !it),
            ["SPV_VERSION" | "SPV_REVISION"] => Some(true),
            ["SPV_VERSION", ">", "=", other] => Some(version >= number(other)?),
            ["SPV_VERSION", ">", other] => Some(version > number(other)?),
            ["SPV_VERSION", "<", "=", other] => Some(version <= number(other)?),
            ["SPV_VERSION", "<", other] => Some(version < number(other)?),
            [name] => Some(self.extensions.contains(name.strip_prefix(HAS_EXTENSION)?)),
            _ => None,
        }
    }
}

/// The tests whose branch contains the use. `tests` are sorted by file.
pub fn tests_around<'t>(found: &Use, tests: &'t [FeatureTest]) -> Vec<&'t FeatureTest> {
    let start = tests.partition_point(|test| test.span.file < found.span.file);
    let earlier = tests[start..]
        .iter()
        .take_while(|test| test.span <= found.span);
    Vec::from_iter(earlier.filter(|test| found.span.start < test.span.end))
}

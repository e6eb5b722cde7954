//! The version that CMake and pkg-config compare: core's three numbers, and then the release.

use crate::model::release::Release;

/// For core's `1.6.4`, the release `1.4.341.0` gives `1.6.4.341`, and `1.4.341.1` gives
/// `1.6.4.341.1`. A name that does not tell its place among the releases adds nothing.
pub fn package_version(core: &str, release: Option<&str>) -> String {
    let release = release.and_then(|name| Release::parse(name, core));
    release.map_or(core.to_owned(), |release| release.package_version(core))
}

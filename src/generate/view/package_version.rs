//! The version that CMake and pkg-config compare: core's three numbers, and then the release.

/// Up to this line of Vulkan SDKs, one count runs through all releases: 1.3.296, then 1.4.304.
const LAST_LINE_OF_ONE_COUNT: (u32, u32) = (1, 4);

/// For core's `1.6.4`, the release `1.4.341.0` gives `1.6.4.341`, and `1.4.341.1` gives
/// `1.6.4.341.1`. A release with no such number adds nothing.
pub fn package_version(core: &str, release: Option<&str>) -> String {
    match release.and_then(|release| rank(core, release)) {
        None => core.to_owned(),
        Some((count, 0)) => format!("{core}.{count}"),
        Some((count, respin)) => format!("{core}.{count}.{respin}"),
    }
}

/// Two numbers that grow from release to release.
fn rank(core: &str, release: &str) -> Option<(u32, u32)> {
    let runs = release.split(|c: char| !c.is_ascii_digit() && c != '.');
    let mut numbers = runs.filter_map(|run| {
        let parts = run.trim_matches('.').split('.');
        let parts: Vec<u32> = parts.map(|part| part.parse().ok()).collect::<Option<_>>()?;
        match parts[..] {
            [major, minor, count, respin] => Some((major, minor, count, respin)),
            // Khronos' early tags, such as 1.5.4, are named for core's version and not for an SDK.
            [major, minor, count] if !core.starts_with(&format!("{major}.{minor}.")) => {
                Some((major, minor, count, 0))
            }
            _ => None,
        }
    });
    // Debian puts the SDK last, as in 1.6.1+1.4.341.0.
    let (major, minor, count, respin) = numbers.next_back()?;
    if (major, minor) <= LAST_LINE_OF_ONE_COUNT {
        return Some((count, respin));
    }
    // A later line may start its count again, so it goes in front. CMake's numbers have 32 bits.
    let joined = format!("{major}{minor:02}{count:04}").parse().ok()?;
    Some((joined, respin))
}

//! Where a release stands among Khronos' releases, by its name. docs/packagers.md has the scheme.

/// Up to this line of Vulkan SDKs, one count runs through all releases: 1.3.296, then 1.4.304.
const LAST_LINE_OF_ONE_COUNT: [u32; 2] = [1, 4];
/// From this version of SPIR-V on, no tag is named for the grammar's version.
const FIRST_VERSION_WITH_SDK_TAGS: [u32; 2] = [1, 6];
/// Each date tag whose place is known, with the last SDK release before it.
const DATE_TAGS: [(u32, Sdk); 1] = [(20260800, [1, 4, 357, 0])];
/// Every date tag from this month on comes after this SDK release.
const NEWEST_SDK: (u32, Sdk) = (20260900, [1, 4, 363, 0]);

/// The four numbers of a Vulkan SDK release. The last is the respin.
pub type Sdk = [u32; 4];

#[derive(Clone, Copy, PartialEq)]
pub enum Release {
    /// A tag from before the SDK's, such as `1.5.4.raytracing`: its third number, and how many
    /// words follow it.
    Early(u32, u32),
    Sdk(Sdk),
    /// `v2026.08.0` is 20260800. It comes with the last SDK release before it, if that is known.
    Date(u32, Option<Sdk>),
}

impl Release {
    /// `core` is the version of the release's core grammar, as in `1.6.4`.
    pub fn parse(name: &str, core: &str) -> Option<Self> {
        let (mut release, mut date) = (None, None);
        // Debian puts the SDK last, as in 1.6.1+1.4.341.0.
        for run in name.split(|c: char| !c.is_ascii_digit() && c != '.') {
            let run = run.trim_matches('.');
            let numbers: Option<Vec<u32>> = run.split('.').map(|it| it.parse().ok()).collect();
            match numbers.unwrap_or_default()[..] {
                [year @ 2000..2100, month @ 1..=12, serial @ 0..100]
                    if year >= 2026 || name.contains(&format!("v{year}.{month:02}.")) =>
                {
                    date = Some(year * 10_000 + month * 100 + serial);
                }
                [major, minor, third] if core.starts_with(&format!("{major}.{minor}.")) => {
                    let is_early =
                        [major, minor] < FIRST_VERSION_WITH_SDK_TAGS && name.starts_with(run);
                    let words = name.matches('.').count() as u32 - 2;
                    release = is_early.then_some(Self::Early(third, words)).or(release);
                }
                [major, minor, count] => release = Some(Self::Sdk([major, minor, count, 0])),
                [major, minor, count, respin] => {
                    release = Some(Self::Sdk([major, minor, count, respin]))
                }
                _ => {}
            }
        }
        let Some(date) = date else { return release };
        let known = DATE_TAGS.iter().find(|(known, _)| *known == date);
        Some(Self::Date(
            date,
            release.and_then(Self::sdk).or(known.map(|it| it.1)),
        ))
    }

    pub fn sdk(self) -> Option<Sdk> {
        match self {
            Self::Sdk(sdk) | Self::Date(_, Some(sdk)) => Some(sdk),
            Self::Early(..) | Self::Date(_, None) => None,
        }
    }

    /// What CMake and pkg-config compare. `core` is the version of the core grammar.
    pub fn package_version(self, core: &str) -> String {
        let rank = self.rank().unwrap_or_default();
        rank.iter().fold(core.to_owned(), |version, number| {
            format!("{version}.{number}")
        })
    }

    /// The numbers that follow core's. They grow from release to release.
    fn rank(self) -> Option<Vec<u32>> {
        let mut rank = match self {
            Self::Early(third, words) => vec![0, third, words],
            Self::Sdk(sdk) => vec![count(sdk)?, sdk[3]],
            Self::Date(date, Some(sdk)) => vec![count(sdk)?, date],
            // As low as the tag can stand, so that to learn its place never lowers its version.
            Self::Date(date, None) => {
                let known = DATE_TAGS.iter().chain([&NEWEST_SDK]);
                let before = known.rev().find(|(known, _)| *known <= date);
                vec![before.map_or(Some(0), |&(_, sdk)| count(sdk))?, 0, date]
            }
        };
        rank.pop_if(|last| *last == 0);
        Some(rank)
    }
}

/// A later line of SDKs may start its count again, so it goes in front. CMake's numbers have 32 bits.
fn count([major, minor, count, _]: Sdk) -> Option<u32> {
    match [major, minor] <= LAST_LINE_OF_ONE_COUNT {
        true => Some(count),
        false => format!("{major}{minor:02}{count:04}").parse().ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::Release;

    #[test]
    fn the_early_tags_of_one_grammar_rank_in_their_order_and_before_the_sdk() {
        let names = [
            "1.5.4",
            "1.5.4.raytracing",
            "1.5.4.raytracing.fixed",
            "sdk-1.2.198.0",
        ];
        let version = |name| {
            Release::parse(name, "1.5.4")
                .unwrap()
                .package_version("1.5.4")
        };
        assert_eq!(
            names.map(version),
            ["1.5.4.0.4", "1.5.4.0.4.1", "1.5.4.0.4.2", "1.5.4.198"]
        );
    }
}
